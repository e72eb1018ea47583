/**
 * Finds room on the map for a creature that has no position yet.
 * @import { Position, Size, State } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Box } from "../../client/map/shapes.js"
 */
import { CELL } from "../../client/map/shapes.js";

/** About how many cells across each size is. It only keeps new pieces apart; the sidecar works out real spaces. */
export const ACROSS = { tiny: 1, small: 1, medium: 1, large: 2, huge: 3, gargantuan: 4 };
const RINGS = 30;

/**
 * @param {Table} table
 * @param {State} state
 * @returns {(size: Size) => Position} each call gives the free place nearest to the middle of the view
 */
export function roomFinder({ layout, camera, level }, { tokens, terrain, grid }) {
  /** @type {Box[]} */
  const taken = [
    ...Object.values(tokens).flatMap((token) =>
      token.at && (token.level ?? null) === level ? [layout.box(token, token.at)] : [],
    ),
    ...terrain
      .filter(({ kind }) => kind === "solid" || kind === "drop")
      .flatMap(({ cells }) => cells.map((cell) => layout.box({ width: 1, length: 1 }, cell))),
  ];
  const [middleX, middleY] = layout.cellAt([camera.x, camera.y]);
  return (size) => {
    const across = ACROSS[size];
    for (let ring = 0; ring < RINGS; ring++) {
      for (let index = 0; index < (2 * ring + 1) ** 2; index++) {
        const [dx, dy] = [(index % (2 * ring + 1)) - ring, Math.floor(index / (2 * ring + 1)) - ring];
        if (Math.max(Math.abs(dx), Math.abs(dy)) < ring) continue;
        const [x, y] = [middleX + dx, middleY + dy];
        const off =
          (grid.width && (x < 0 || x + across > grid.width)) || (grid.height && (y < 0 || y + across > grid.height));
        const box = layout.box({ width: across, length: across }, [x, y]);
        // A big creature's hexes may lie on any side of its position.
        if (grid.kind === "hex") box.w = box.h = (2 * across - 1) * CELL;
        if (off || taken.some((other) => overlap(box, other))) continue;
        taken.push(box);
        return [x, y];
      }
    }
    return [middleX, middleY];
  };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return Math.abs(a.x - b.x) < (a.w + b.w) / 2 - 1 && Math.abs(a.y - b.y) < (a.h + b.h) / 2 - 1;
}
