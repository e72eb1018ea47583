/**
 * A move being planned by drag or arrow keys: its path and where it would provoke, both from the sidecar.
 * @import { Position, Result, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */

import { line } from "../../client/map/shapes.js";
import { same } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { caution, note } from "../../client/views/controls.js";
import { glyph, icon } from "../../client/views/icons.js";
import { count, listed } from "../../client/words.js";
import { unsettled } from "../fight/now.js";
import { toast } from "../kit/toasts.js";

export class Plan {
  /** @type {Position[]} */
  waypoints = [];
  /** Shift is held, so no rule applies. */
  placing = false;
  /** @type {Result | null} */
  #preview = null;
  /** Whether that is of the move as it now is, and not of a moment ago. */
  #previewed = false;

  /**
   * @param {Table} table
   * @param {TokenState} token
   */
  constructor(table, token) {
    this.table = table;
    this.token = token;
    /** @type {Position} */
    this.to = token.at ?? [0, 0];
  }

  /** As it now stands: it may be pushed in mid-drag. */
  get piece() {
    return this.table.piece(this.table.fight.token(this.token.id) ?? this.token);
  }

  get #move() {
    const mode = this.placing || this.table.settingUp ? "place" : this.table.moveMode;
    const jumps = mode === "place" || mode === "teleport";
    const stops = [this.piece.token.at, ...(jumps ? [] : this.waypoints), this.to];
    const path = stops.filter((stop, index) => index > 0 && !same(stop, stops[index - 1]));
    return { move: { token: this.token.id, path, mode }, walking: path.length > 0 && !jumps };
  }

  /** @param {Position} to kept inside the map's edges */
  aim([x, y]) {
    const { width, height } = this.table.fight.state.grid;
    const [{ body }, [right, down]] = [this.piece, this.piece.origin([0, 0])];
    /** @type {(at: number, size: number, edge?: number) => number} */
    const inside = (at, size, edge) => (edge ? Math.max(0, Math.min(at, edge - Math.max(size, 1))) : at);
    this.to = [inside(x + right, body.width, width) - right, inside(y + down, body.length, height) - down];
  }

  addWaypoint() {
    this.waypoints.push(this.to);
  }

  commit() {
    const { table, piece } = this;
    const { move, walking } = this.#move;
    table.plan = null;
    if (!move.path.length) return;
    if (walking && !this.#previewed) {
      // A quick drag outruns its caption, and the warning must still be given.
      const warn = (/** @type {Result} */ { obstacle }) =>
        obstacle && toast(`${piece.token.name}: ${obstacle}`, "warning");
      table.fight.ask("path.preview", { ...move, settle: false }).then(warn, () => {});
    }
    // In set-up a move is part of the board, and no rule applies.
    if (table.settingUp) table.fight.edit(piece.body.id, () => ({ at: piece.origin(this.to) }));
    else table.fight.send("token.move", move);
  }

  /** What goes under the pieces, over them, and in words. */
  view() {
    const { table, piece } = this;
    const { fight } = table;
    const { move, walking } = this.#move;
    // The last answer stays on show until the next comes, or the path would flicker at every cell.
    const fresh = walking ? fight.preview("path.preview", move) : null;
    this.#previewed = fresh !== null;
    this.#preview = walking ? (fresh ?? this.#preview) : null;
    const { path = [], provokes = [], spared = [], warnings = [], obstacle, feet } = this.#preview ?? {};
    const route = [piece.centre(), ...path.map((at) => piece.centre(at))];
    const cautions = [obstacle, ...warnings.map(({ message }) => message)];
    const under = html`<g class="plan">
      <path class="landing" d=${piece.footprint(this.to)} />
      <path class="route" d=${line(route)} />
      ${route.slice(1).map(([x, y]) => html`<circle class="pace" cx=${x} cy=${y} r="4" />`)}
      ${provokes.map(({ at, token }) => {
        const foe = fight.token(token);
        return foe?.at && html`<path class="threat" d=${line([table.piece(foe).centre(), piece.centre(at)])} />`;
      })}
    </g>`;
    const on = (/** @type {Position} */ at) => `translate(${piece.centre(at)})`;
    const swords = [html`<circle r="14" />`, glyph("swords", 0, 0, 19)];
    const over = html`<g class="plan">
      <g transform=${on(this.to)}>${piece.ghost}</g>
      ${provokes.map(({ at }) => html`<g class="provokes" data-at=${at.join(",")} transform=${on(at)}>${swords}</g>`)}
    </g>`;
    const threats = [...new Set(provokes.map(({ kind }) => kind))].map((kind) => {
      const names = provokes.filter((offer) => offer.kind === kind).map((offer) => fight.name(offer.token));
      return html`<span class="caution">${icon("swords")}${fight.label(kind)} from ${listed(names)}</span>`;
    });
    const length = typeof feet === "number" ? `${Number(feet.toFixed(1))} ft` : count(path.length, "step");
    const caption = html`<div class="caption" role="status">
      <strong>${this.#preview ? length : `Move ${piece.token.name}`}</strong>
      ${threats.length ? threats : this.#preview && html`<span>Provokes nothing</span>`}
      ${spared.map(({ reason }) => note(reason))}
      ${cautions.map((message) => message && caution(message))}
      ${walking && unsettled(fight)}
      ${walking && html`<span class="note keys">Space adds a waypoint · Esc cancels</span>`}
    </div>`;
    return { under, over, caption };
  }
}
