/**
 * The map, and the bar of controls beneath it.
 * @import { Position, State, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Choices } from "../../client/views/controls.js"
 * @import { Child } from "../../client/view.js"
 * @import { Box } from "../../client/map/shapes.js"
 */

import { offerOnMap } from "../../client/map/offer.js";
import { CELL, focusArrows, line } from "../../client/map/shapes.js";
import { once } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { dropdown, iconButton, withValue } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { scaleOf, spoken } from "../../client/words.js";
import { strokePreview } from "../setup/drawing.js";
import { gestures } from "./gestures.js";
import { extent, layoutOf } from "./layout.js";
import { planned } from "./plan.js";
import { floor, standsOn, terrainShapes, wallLines } from "./scenery.js";
import { ghostOf } from "./sides.js";
import { standing, tokenPiece } from "./tokens.js";

const REPEATS = { "data-repeats": true };
const HELP =
  "Tab to a creature. Arrow keys plan its move, Space adds a waypoint, Enter makes the move or picks the creature. " +
  "On the map itself, arrow keys pan, plus and minus zoom, and zero frames the fight.";

/** The scenery of each level, drawn once for each state. */
const sceneries = once((/** @type {State} */ _) => /** @type {Map<string | null, Child>} */ (new Map()));

export const levelsOf = once((/** @type {State} */ { tokens, walls, terrain }) => {
  const scenery = [...walls, ...terrain].flatMap(({ levels }) => levels ?? []);
  return [...new Set([...Object.values(tokens).map(({ level }) => level ?? null), ...scenery])];
});

/**
 * @param {State} state
 * @param {string | null} level
 */
function scenery(state, level) {
  const drawn = sceneries(state);
  if (!drawn.has(level)) {
    const layout = layoutOf(state.grid);
    const here = (/** @type {{levels?: string[]}} */ feature) => standsOn(feature, level);
    const parts = [terrainShapes(layout, state.terrain.filter(here)), wallLines(layout, state.walls.filter(here))];
    drawn.set(level, html`<g class="scenery">${floor(layout, state.grid, "floor")}${parts}</g>`);
  }
  return drawn.get(level);
}

/**
 * @param {Table} table
 * @param {Box[]} pieces
 * @returns {[Box, number][]} from the whole map to one creature's surroundings, each with the least scale worth having
 */
function views(table, pieces) {
  const { fight, settingUp, actor } = table;
  const { width, height } = fight.state.grid;
  const [w, tall] = [(width ?? 14) * CELL, (height ?? 10) * CELL];
  const whole = extent([{ x: w / 2, y: tall / 2, w, h: tall }], CELL / 4);
  const edged = Boolean(width && height);
  if (!pieces.length || (settingUp && edged)) return [[whole, 0]];
  const near = actor?.at && table.levelOf(actor) === table.level ? table.box(actor) : pieces[0];
  return [
    [whole, edged ? 0.75 : Infinity],
    [extent(pieces, CELL * 2.6), 0.65],
    [extent(pieces, CELL * 1.3), table.camera.everyone ? 0 : 0.6],
    [extent([near], CELL * (table.camera.width > 700 ? 5 : 2.8)), 0],
  ];
}

/** @param {Table} table */
export function map(table) {
  const { fight, camera } = table;
  const boxes = standing(table);
  camera.frame(() => views(table, [...boxes.values()]));
  const plan = planned(table);
  return html`<section class="map" aria-label="Map">
    <div class="window">
      <svg
        class="board ${table.tool === "move" ? "" : "drawing"}"
        role="application"
        tabindex="0"
        aria-label="Battle map"
        aria-describedby="map-help"
        ref=${camera.watch}
        ...${gestures(table)}
      >
        ${
          camera.width > 0 &&
          html`<g class="world" transform=${camera.transform}>
            ${scenery(fight.state, table.level)}
            ${table.trails.map((points) => html`<path class="trail" d=${line(points)} />`)}
            ${plan?.under}
            <g class="tokens">${Array.from(boxes, ([token, box]) => tokenPiece(table, token, box))}</g>
            <g class="links">${focusArrows(boxes, ({ side }) => `side-${table.sideStyle(side)}`)}</g>
            ${!table.settingUp && offerOnMap(fight, (token, at) => locate(table, token, at))}
            ${plan?.over}
            ${strokePreview(table)}
          </g>`
        }
      </svg>
    </div>
    <p class="unseen" id="map-help">${HELP}</p>
    ${plan?.caption}
    <div class="map-bar">
      ${moveChoice(table)}
      ${levelChoice(table)}
      ${legend(fight.state)}
      <div class="zoom">
        ${iconButton("plus", "Zoom in", () => camera.zoom(1.25), REPEATS)}
        ${iconButton("minus", "Zoom out", () => camera.zoom(0.8), REPEATS)}
        ${iconButton("fit", "Frame the fight", () => camera.unsettle(true))}
      </div>
    </div>
  </section>`;
}

/**
 * @param {Table} table
 * @param {TokenState} token
 * @param {Position} at
 */
function locate(table, token, at) {
  if (table.levelOf(token) !== table.level) return null;
  const [from, box] = [table.box(token), table.box(token, at)];
  return { from, box, outline: table.layout.footprint(...table.space(token, at)), ghost: ghostOf(table, token, box) };
}

/** @param {Table} table */
function levelChoice(table) {
  const levels = [...new Set([...levelsOf(table.fight.state), table.level])];
  const onchange = withValue((level) => {
    table.putDown();
    Object.assign(table, { level: level || null, trails: [] });
  });
  /** @type {Choices} */
  const choices = levels.map((level) => [level ?? "", level === null ? "Main level" : `Level: ${level}`]);
  return levels.length > 1 && dropdown(choices, { "aria-label": "Level shown", value: table.level ?? "", onchange });
}

/** @param {Table} table */
function moveChoice(table) {
  const { fight } = table;
  if (table.settingUp || fight.driven || !table.actor) return null;
  /** @type {[boolean, string, string][]} */
  const modes = [
    [true, "walk", "Drag to walk"],
    [fight.state.rules.system === "3.5", "step", "Drag to take a 5-foot step"],
    [true, "teleport", "Drag to teleport"],
    [fight.gm, "forced", "Drag to move by force"],
    [fight.gm, "place", "Drag to place"],
  ];
  return dropdown(
    modes.filter(([offered]) => offered).map(([, mode, label]) => [mode, label]),
    {
      "aria-label": "Kind of move",
      value: table.moveMode,
      onchange: withValue((moveMode) => Object.assign(table, { moveMode })),
    },
  );
}

const legend = once((/** @type {State} */ { grid, terrain, walls }) => {
  const kinds = [...new Set(terrain.filter(({ cells }) => cells.length).map(({ kind }) => kind))];
  const swatch = (/** @type {string} */ kind) =>
    html`<svg class="swatch" viewBox="0 0 32 32" aria-hidden="true">
      <rect width="32" height="32" fill="url(#texture-${kind})" />
    </svg>`;
  return html`<ul class="legend" aria-label="Legend">
    <li>${scaleOf(grid)}</li>
    ${kinds.map((kind) => html`<li>${swatch(kind)}${spoken(kind)}</li>`)}
    ${walls.some(({ low }) => low) && html`<li>${icon("low")}Low wall</li>`}
    ${walls.some(({ one_way }) => one_way) && html`<li>${icon("one_way")}One-way wall</li>`}
  </ul>`;
});
