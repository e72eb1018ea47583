/**
 * Drawing walls, painting terrain and erasing both: by drag, by two taps, or by arrow keys and Enter.
 * @import { Position, State, Terrain, Wall } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Layout } from "../map/layout.js"
 */

import { apart, CELL } from "../../client/map/shapes.js";
import { same } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { layoutOf } from "../map/layout.js";
import { standsOn, terrainShapes, wallLines } from "../map/scenery.js";
import { paintedOver, topmost } from "./terrain.js";
import { drawnOver } from "./walls.js";

/** @type {Record<string, Partial<Wall> | undefined>} */
const WALLS = {
  wall: {},
  door: { door: "shut" },
  low: { low: true },
  one_way: { one_way: "left" },
  curtain: { curtain: true },
};
/** The kinds of terrain that can be kept from the players. */
export const SECRETS = ["difficult", "hazard", "drop"];
const ERASER = CELL / 6;

export class Pen {
  /** @type {Position[]} the stroke so far, in pixels */
  points = [];
  /** @type {Position | null} where the pointer or the keyboard is */
  cursor = null;
  /** A wall's first end has been tapped. */
  #anchored = false;

  /**
   * @param {Table} table
   * @param {string} tool a kind of wall or of terrain, or `erase`
   */
  constructor(table, tool) {
    this.table = table;
    this.tool = tool;
  }

  /** @param {Position} point */
  drawTo(point) {
    const [x, y] = this.points.at(-1) ?? point;
    // A quick hand reports few points, and must not skip cells.
    const parts = Math.ceil(apart([x, y], point) / ERASER) || 1;
    for (let part = 1; part <= parts; part++) {
      this.points.push([x + ((point[0] - x) * part) / parts, y + ((point[1] - y) * part) / parts]);
    }
  }

  drop() {
    this.points = [];
    this.#anchored = false;
  }

  lift() {
    const { fight, level, thisLevelOnly } = this.table;
    const { points, tool } = this;
    if (!points.length) return;
    const levels = level !== null && thisLevelOnly ? { levels: [level] } : {};
    const wall = WALLS[tool] && { ...this.#wallTo(points[points.length - 1]), ...levels };
    const tapped = wall && same(wall.from, wall.to);
    if (tapped && !this.#anchored) this.#anchored = true;
    else this.drop();
    if (tapped) return;
    const patch = { ...this.#patch(points), ...levels };
    // What is drawn replaces what was there, which is also how a one-way wall is turned round.
    fight.send("gm.edit", (state) => {
      if (wall) return drawnOver(state.walls, wall);
      return tool === "erase" ? erased(state, level, points) : paintedOver(state.terrain, patch);
    });
  }

  /** @param {Position | undefined} way an arrow key, or else Enter */
  key(way) {
    const { camera, layout } = this.table;
    const [x, y] = this.cursor ?? [camera.x, camera.y];
    // Half a cell at a time reaches both corners and middles, on hexes too.
    const stride = layout.kind === "square" && this.tool !== "erase" ? CELL : CELL / 2;
    const snap = (/** @type {number} */ value) => Math.round(value / (CELL / 2)) * (CELL / 2) + 1;
    this.cursor = way ? [snap(x) + way[0] * stride, snap(y) + way[1] * stride] : [x, y];
    camera.reveal({ x: this.cursor[0], y: this.cursor[1], w: 0, h: 0 });
    if (way) return;
    this.drawTo(this.cursor);
    this.lift();
  }

  sketch() {
    const { layout } = this.table;
    const pointer = this.cursor ?? this.points.at(-1);
    if (!pointer) return null;
    if (WALLS[this.tool]) {
      const wall = this.#wallTo(pointer);
      const ends = [layout.point(wall.from), layout.point(wall.to)];
      return [wallLines(layout, [wall]), ends.map(([x, y]) => html`<circle class="pace" cx=${x} cy=${y} r="6" />`)];
    }
    const patch = this.#patch(this.points);
    return html`
      ${terrainShapes(layout, [patch])}
      ${this.tool === "erase" && html`<circle class="landing" cx=${pointer[0]} cy=${pointer[1]} r=${ERASER} />`}
      <path class="landing" d=${[...patch.cells, layout.cellAt(pointer)].map((cell) => layout.outline(cell)).join("")} />
    `;
  }

  /** @type {(points: Position[]) => Terrain} */
  #patch(points) {
    const { layout, paintsSecretly } = this.table;
    const secret = paintsSecretly && SECRETS.includes(this.tool) && { secret: true };
    return { kind: /** @type {Terrain["kind"]} */ (this.tool), cells: cellsOf(layout, points), ...secret };
  }

  /** @type {(end: Position) => Wall} */
  #wallTo(end) {
    const { layout } = this.table;
    return { from: layout.cornerAt(this.points[0] ?? end), to: layout.cornerAt(end), ...WALLS[this.tool] };
  }
}

/**
 * @param {Layout} layout
 * @param {Position[]} points
 */
function cellsOf(layout, points) {
  return [...new Map(points.map((point) => layout.cellAt(point)).map((cell) => [String(cell), cell])).values()];
}

/**
 * A touch on a wall takes the wall and spares the terrain beside it.
 * @param {State} state
 * @param {string | null} level
 * @param {Position[]} stroke
 */
function erased({ walls, terrain, grid }, level, stroke) {
  const layout = layoutOf(grid);
  /** @type {(wall: Wall, point: Position) => boolean} */
  const touches = (wall, [x, y]) => {
    const [[ax, ay], [bx, by]] = [layout.point(wall.from), layout.point(wall.to)];
    const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
    const along = Math.max(0, Math.min(share, 1));
    return apart([x, y], [ax + (bx - ax) * along, ay + (by - ay) * along]) <= ERASER;
  };
  const hit = walls.filter((wall) => standsOn(wall, level) && stroke.some((point) => touches(wall, point)));
  const points = stroke.filter((point) => !hit.some((wall) => touches(wall, point)));
  const here = terrain.filter((patch) => standsOn(patch, level));
  return { remove_walls: hit, remove_terrain: topmost(here, cellsOf(layout, points)) };
}
