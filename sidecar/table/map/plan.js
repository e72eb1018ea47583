/**
 * A move being planned by drag or arrow keys: its path and where it would provoke, both from the sidecar.
 * @import { Position, Result, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Child } from "../../client/view.js"
 * @typedef {{token: string, waypoints: Position[], to: Position, placing: boolean, preview: Result | null}} Plan
 */

import { line } from "../../client/map/shapes.js";
import { html } from "../../client/view.js";
import { glyph, icon } from "../../client/views/icons.js";
import { count, listed } from "../../client/words.js";
import { obstacleOn } from "./obstacles.js";
import { ghostOf } from "./sides.js";

/**
 * @param {Table} table
 * @param {TokenState} token
 * @returns {Plan | null}
 */
export function beginPlan(table, token) {
  const { fight } = table;
  if (!token.at || !fight.controls(token.id) || fight.driven) return null;
  table.select(token);
  table.plan = { token: token.id, waypoints: [], to: token.at, placing: false, preview: null };
  return table.plan;
}

/**
 * @param {Table} table
 * @param {Plan} plan
 * @param {Position} to kept inside the map's edges
 */
export function aim(table, plan, [x, y]) {
  const { width, height } = table.fight.state.grid;
  const token = table.fight.token(plan.token);
  if (!token) return;
  const [body, [right, down]] = table.space(token, [0, 0]);
  /** @type {(at: number, size: number, edge?: number) => number} */
  const inside = (at, size, edge) => (edge ? Math.max(0, Math.min(at, edge - Math.max(size, 1))) : at);
  plan.to = [inside(x + right, body.width, width) - right, inside(y + down, body.length, height) - down];
}

/** @param {Plan} plan */
export function addWaypoint(plan) {
  plan.waypoints.push(plan.to);
}

/**
 * @param {Table} table
 * @param {Plan} plan
 */
function moveOf(table, plan) {
  const mode = plan.placing || table.settingUp ? "place" : table.moveMode;
  const jumps = mode === "place" || mode === "teleport";
  const stops = [table.fight.token(plan.token)?.at, ...(jumps ? [] : plan.waypoints), plan.to];
  const path = stops.filter((stop, index) => index > 0 && String(stop) !== String(stops[index - 1]));
  return { token: plan.token, path: /** @type {Position[]} */ (path), mode };
}

/** @param {Table} table */
export function commitPlan(table) {
  const { plan, fight } = table;
  table.plan = null;
  const token = fight.token(plan?.token);
  if (!plan || !token) return;
  const [{ id }, at] = table.space(token, plan.to);
  const move = moveOf(table, plan);
  if (!move.path.length) return;
  // In set-up a move is part of the board, and nothing for undo or the log.
  if (table.settingUp) fight.send("scene.update", { tokens: [{ id, at }] });
  else fight.send("token.move", move);
  fight.rolled = null;
}

/**
 * @param {Table} table
 * @returns {{under: Child, over: Child, caption: Child} | null} what goes under the pieces, over them, and in words
 */
export function planned(table) {
  const { plan, fight, layout } = table;
  const token = fight.token(plan?.token);
  if (!plan || !token?.at) return null;
  const move = moveOf(table, plan);
  const walking = move.path.length > 0 && move.mode !== "place" && move.mode !== "teleport";
  // The last answer stays on show until the next comes, or the path would flicker at every cell.
  plan.preview = walking ? (fight.look("path.preview", move) ?? plan.preview) : null;
  const path = plan.preview?.path ?? [];
  const provokes = plan.preview?.provokes ?? [];
  /** @type {(at: Position, who?: TokenState) => Position} */
  const centre = (at, who = token) => [table.box(who, at).x, table.box(who, at).y];
  const end = table.box(token, plan.to);
  const route = [token.at, ...path].map((at) => centre(at));
  const cautions = [obstacleOn(table, route), ...(plan.preview?.warnings ?? []).map(({ message }) => message)];
  const under = html`<g class="plan">
    <path class="landing" d=${layout.footprint(...table.space(token, plan.to))} />
    <path class="route" d=${line(route)} />
    ${path.map((at) => html`<circle class="pace" cx=${centre(at)[0]} cy=${centre(at)[1]} r="4" />`)}
    ${provokes.map(({ at, token: id }) => {
      const foe = fight.token(id);
      return foe?.at && html`<path class="threat" d=${line([centre(foe.at, foe), centre(at)])} />`;
    })}
  </g>`;
  const over = html`<g class="plan">
    <g transform="translate(${end.x} ${end.y})">${ghostOf(table, token, end)}</g>
    ${provokes.map(({ at }) => {
      const [x, y] = centre(at);
      return html`<g class="provokes" data-at=${at.join(",")}>
        <circle cx=${x} cy=${y} r="14" />
        ${glyph("swords", x, y, 19)}
      </g>`;
    })}
  </g>`;
  const threats = [...new Set(provokes.map(({ kind }) => kind))].map((kind) => {
    const names = provokes.filter((offer) => offer.kind === kind).map((offer) => fight.name(offer.token));
    return html`<span class="caution">${icon("swords")}${fight.label(kind)} from ${listed(names)}</span>`;
  });
  const caption = html`<div class="caption" role="status">
    <strong>${plan.preview ? count(path.length, "step") : `Move ${token.name}`}</strong>
    ${threats.length ? threats : plan.preview && html`<span>Provokes nothing</span>`}
    ${plan.preview?.spared?.map(({ reason }) => html`<span class="note">${reason}</span>`)}
    ${cautions.map((caution) => caution && html`<span class="caution">${icon("warning")}${caution}</span>`)}
    ${walking && html`<span class="note keys">Space adds a waypoint · Esc cancels</span>`}
  </div>`;
  return { under, over, caption };
}
