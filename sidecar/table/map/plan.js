/**
 * A move being planned by drag or arrow keys: its path and where it would provoke, both from the sidecar.
 * @import { Position, Result, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Child } from "../kit/dom.js"
 * @typedef {{token: string, turns: Position[], to: Position, placing: boolean, preview: Result | null}} Plan
 */
import { h } from "../kit/dom.js";
import { glyph, icon } from "../kit/icons.js";
import { count, listed, QUESTIONS } from "../kit/words.js";
import { line } from "./layout.js";
import { piece } from "./sides.js";

/**
 * @param {Table} table
 * @param {TokenState} token
 * @returns {Plan | null}
 */
export function beginPlan(table, token) {
  const { fight } = table;
  if (!token.at || !fight.controls(token) || fight.driven) return null;
  table.select(token);
  table.plan = { token: token.id, turns: [], to: token.at, placing: false, preview: null };
  return table.plan;
}

/**
 * @param {Table} table
 * @param {Plan} plan
 * @param {Position} to kept inside the map's edges
 */
export function aim({ fight }, plan, [x, y]) {
  const { width, height } = fight.state.grid;
  const token = fight.token(plan.token);
  /** @type {(at: number, size: number, edge?: number) => number} */
  const inside = (at, size, edge) => (edge ? Math.max(0, Math.min(at, edge - Math.max(size, 1))) : at);
  plan.to = [inside(x, token?.width ?? 1, width), inside(y, token?.length ?? 1, height)];
}

/** @param {Plan} plan */
export function addTurn(plan) {
  plan.turns.push(plan.to);
}

/**
 * @param {Table} table
 * @param {Plan} plan
 */
function moveOf(table, plan) {
  const mode = plan.placing || table.settingUp ? "place" : table.moveMode;
  const jumps = mode === "place" || mode === "teleport";
  const stops = [table.fight.token(plan.token)?.at, ...(jumps ? [] : plan.turns), plan.to];
  const path = stops.filter((stop, index) => index > 0 && String(stop) !== String(stops[index - 1]));
  return { token: plan.token, path: /** @type {Position[]} */ (path), mode };
}

/** @param {Table} table */
export function commitPlan(table) {
  const { plan, fight } = table;
  table.plan = null;
  if (!plan) return;
  const move = moveOf(table, plan);
  if (!move.path.length) return;
  // In set-up a move is part of the board, and nothing for undo or the log.
  if (table.settingUp)
    fight.send("scene.update", { tokens: [{ id: fight.token(plan.token)?.mount ?? plan.token, at: plan.to }] });
  else fight.send("token.move", move);
  table.rolled = null;
}

/**
 * @param {Table} table
 * @returns {{drawing: Child, caption: Child} | null}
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
  const centre = (at, who = token) => [layout.box(who, at).x, layout.box(who, at).y];
  const end = layout.box(token, plan.to);
  const style = table.sideStyle(token.side);
  const drawing = h(
    "g.plan",
    null,
    h("path.landing", { d: layout.footprint(token, plan.to) }),
    h("path.route", { d: line([token.at, ...path].map((at) => centre(at))) }),
    path.map((at) => h("circle.pace", { cx: centre(at)[0], cy: centre(at)[1], r: 4 })),
    h(
      "g.ghost",
      { class: `side-${style}`, transform: `translate(${end.x} ${end.y})` },
      piece(token.name, style, end.w - 18, end.h - 18),
    ),
    provokes.map(({ at, token: id }) => {
      const [x, y] = centre(at);
      const foe = fight.token(id);
      return h(
        "g.provoke",
        { "data-at": at.join(",") },
        foe?.at && h("path.threat", { d: line([centre(foe.at, foe), [x, y]]) }),
        h("circle", { cx: x, cy: y, r: 14 }),
        glyph("swords", x, y, 19),
      );
    }),
  );
  const threats = [...new Set(provokes.map(({ kind }) => kind))].map((kind) => {
    const names = provokes.filter((offer) => offer.kind === kind).map((offer) => fight.name(offer.token));
    return h("span.caution", null, icon("swords"), `${QUESTIONS[kind]} from ${listed(names)}`);
  });
  const caption = h(
    "div.caption",
    { role: "status" },
    h("strong", null, plan.preview ? count(path.length, "step") : `Move ${token.name}`),
    threats.length ? threats : plan.preview && h("span", null, "Provokes nothing"),
    walking && h("span.note.keys", null, "Space adds a turn · Esc cancels"),
  );
  return { drawing, caption };
}
