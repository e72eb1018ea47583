/**
 * A small picture of an example's board, drawn by the same code as the map.
 * @import { Grid, Position, Scenario, Terrain, Token, Wall } from "../../client/protocol.js"
 */

import { arrow, CELL } from "../../client/map/shapes.js";
import { once } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { extent, layoutOf } from "../map/layout.js";
import { floor, terrainShapes, wallLines } from "../map/scenery.js";
import { piece, sideStyles } from "../map/sides.js";
import { ACROSS } from "../setup/placing.js";

export const thumbnail = once((/** @type {Scenario} */ scenario) => {
  const scene = /** @type {{tokens?: Token[], grid?: Grid, walls?: Wall[], terrain?: Terrain[]}} */ (
    /** @type {unknown} */ (scenario.requests[0])
  );
  const tokens = scene.tokens ?? [];
  const mapped = tokens.every((token) => token.at);
  const layout = layoutOf(mapped ? (scene.grid ?? { kind: "square" }) : { kind: "gridless" });
  const styles = sideStyles(tokens);
  const sides = [...new Set(tokens.map((token) => token.side))];
  /** @type {(token: Token) => Position} with no map, the sides face each other in rows */
  const inRank = (token) => {
    const rank = tokens.filter((other) => other.side === token.side);
    return [(rank.indexOf(token) - rank.length / 2) * 1.1, -sides.indexOf(token.side) * 1.4];
  };
  const boxes = tokens.map((token) => {
    const width = mapped ? (token.width ?? ACROSS[token.size ?? "medium"]) : 1;
    return layout.box({ width, length: token.length ?? width, cells: token.cells }, token.at ?? inRank(token));
  });
  // Each creature's first walk hints at what the example is about.
  const walks = tokens.flatMap((token, index) => {
    const move = scenario.requests
      .slice(scenario.setup)
      .find((step) => step.type === "token.move" && step.token === token.id);
    const end = /** @type {Position[] | undefined} */ (move?.path)?.at(-1);
    if (!end || !token.at) return [];
    const [from, to] = [layout.centre(token.at), layout.centre(end)];
    const box = boxes[index];
    return [{ token, start: box, end: { ...box, x: box.x + to[0] - from[0], y: box.y + to[1] - from[1] } }];
  });
  const { x, y, w, h: tall } = extent([...boxes, ...walks.map(({ end }) => end)], CELL * 0.5);
  return html`<svg class="thumbnail" viewBox="${x - w / 2} ${y - tall / 2} ${w} ${tall}" aria-hidden="true">
    ${floor(layout, { kind: layout.kind }, `floor-${scenario.title.replace(/\W/g, "")}`)}
    ${terrainShapes(layout, scene.terrain ?? [])}
    ${wallLines(layout, scene.walls ?? [])}
    ${walks.map(({ token, start, end }) =>
      arrow(`side-${styles(token.side)}`, [
        [start.x, start.y],
        [end.x, end.y],
      ]),
    )}
    ${tokens.map(
      (token, index) =>
        html`<g class="side-${styles(token.side)}" transform="translate(${boxes[index].x} ${boxes[index].y})">
        ${piece(token.name ?? token.id, styles(token.side), boxes[index].w - 12, boxes[index].h - 12)}
      </g>`,
    )}
  </svg>`;
});
