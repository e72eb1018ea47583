/**
 * The map, and the bar of controls beneath it.
 * @import { State } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Choices } from "../../client/views/controls.js"
 * @import { Locate } from "../../client/map/offer.js"
 * @import { Box } from "../../client/map/shapes.js"
 */

import { offerOnMap } from "../../client/map/offer.js";
import { CELL, focusArrows, line } from "../../client/map/shapes.js";
import { once } from "../../client/tools.js";
import { classes, html } from "../../client/view.js";
import { bound, dropdown, iconButton } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { scaleOf, spoken } from "../../client/words.js";
import { doorHandles } from "./doors.js";
import { extent } from "./layout.js";
import { pictureOf } from "./picture.js";
import { Scenery } from "./scenery.js";
import { standing, tokenPiece } from "./tokens.js";

const REPEATS = { "data-repeats": true };
const HELP =
  "Tab to a creature. Arrow keys plan its move, Space adds a waypoint, Enter makes the move or picks the creature. " +
  "On the map itself, arrow keys pan, plus and minus zoom, and zero frames the fight.";

export const levelsOf = once((/** @type {State} */ { tokens, walls, terrain }) => {
  const scenery = [...walls, ...terrain].flatMap(({ levels }) => levels ?? []);
  return [...new Set([...Object.values(tokens).map(({ level }) => level ?? null), ...scenery])];
});

/**
 * @param {Table} table
 * @param {Box[]} pieces
 * @returns {[Box, number][]} from the whole map to one creature's surroundings, each with the least scale worth having
 */
function views(table, pieces) {
  const { fight, camera, settingUp, actor, spotlight } = table;
  const { grid, picture } = fight.state;
  // Hexes have no edges but their picture's.
  const { x, y, width, height } = grid.width || !picture ? { x: 0, y: 0, ...grid } : picture;
  const [w, tall] = [(width ?? 14) * CELL, (height ?? 10) * CELL];
  const whole = extent([{ x: x * CELL + w / 2, y: y * CELL + tall / 2, w, h: tall }], CELL / 4);
  const edged = Boolean(width && height);
  if (!pieces.length || (settingUp && edged)) return [[whole, 0]];
  const subjects = (actor ? [actor] : spotlight).filter(
    (token) => token.at && table.piece(token).level === table.level,
  );
  const near = subjects.length ? subjects.map((token) => table.piece(token).box()) : [pieces[0]];
  const cramped = camera.width < 700 || camera.height < 400;
  return [
    [whole, edged ? 0.75 : Infinity],
    [extent(pieces, CELL * 2.6), 0.65],
    [extent(pieces, CELL * 1.3), 0.6],
    // On a phone, small pieces are better than missing ones.
    [extent(pieces, CELL * 0.4), camera.everyone ? 0 : cramped ? 0.36 : 0.6],
    [extent(near, CELL * (cramped ? 2.8 : 4)), 0],
  ];
}

/** @param {Table} table */
export function map(table) {
  const { fight, camera } = table;
  const boxes = standing(table);
  if (fight.display) camera.magnify = Math.max(camera.height / 540, 1);
  camera.frame(() => views(table, [...boxes.values()]));
  const plan = table.plan?.view();
  /** @type {Locate} */
  const locate = (token, at) => {
    const piece = table.piece(token);
    if (piece.level !== table.level) return null;
    return { from: piece.box(), box: piece.box(at), outline: piece.footprint(at), ghost: piece.ghost };
  };
  const world = html`<g class="world" transform=${camera.transform}>
    <${Scenery} scene=${fight.state} level=${table.level} picture=${pictureOf(fight)} />
    ${table.trails.map((points) => html`<path class="trail" d=${line(points)} />`)}
    ${plan?.under}
    <g class="tokens">${Array.from(boxes, ([token, box]) => tokenPiece(table, token, box))}</g>
    <g class="links">${focusArrows(boxes, (token) => table.piece(token).colour)}</g>
    ${doorHandles(table)}
    ${!table.settingUp && offerOnMap(fight, locate)}
    ${plan?.over}
    <g class="sketch">${table.pen?.sketch()}</g>
  </g>`;
  const zoom = html`<div class="zoom">
    ${iconButton("plus", "Zoom in", () => camera.zoom(1.25), REPEATS)}
    ${iconButton("minus", "Zoom out", () => camera.zoom(0.8), REPEATS)}
    ${iconButton("fit", "Frame the fight", () => camera.unsettle(true))}
  </div>`;
  return html`<section class="map" aria-label="Map">
    <div class="window">
      <svg
        class="board ${classes({ drawing: table.pen })}"
        role="application"
        tabindex="0"
        aria-label="Battle map"
        aria-describedby="map-help"
        ref=${camera.watch}
        ...${table.gestures.handlers}
      >
        ${camera.width > 0 && world}
      </svg>
    </div>
    <p class="unseen" id="map-help">${HELP}</p>
    ${plan?.caption}
    <div class="map-bar">
      ${fight.display ? legend(fight.state) : [moveChoice(table), levelChoice(table), legend(fight.state), zoom]}
    </div>
  </section>`;
}

/** @param {Table} table */
function levelChoice(table) {
  const levels = [...new Set([...levelsOf(table.fight.state), table.level])];
  const set = (/** @type {string} */ level) => {
    table.putDown();
    Object.assign(table, { level: level || null, trails: [] });
  };
  /** @type {Choices} */
  const choices = levels.map((level) => [level ?? "", level === null ? "Main level" : `Level: ${level}`]);
  return levels.length > 1 && dropdown(choices, { "aria-label": "Level shown", value: table.level ?? "", set });
}

/** @param {Table} table */
function moveChoice(table) {
  const { fight } = table;
  if (table.settingUp || fight.driven || !table.actor) return null;
  const modes = Object.entries({
    walk: "Drag to walk",
    ...(fight.state.rules.system === "3.5" && { step: "Drag to take a 5-foot step" }),
    teleport: "Drag to teleport",
    ...(fight.gm && { forced: "Drag to move by force", place: "Drag to place" }),
  });
  return dropdown(modes, { "aria-label": "Kind of move", ...bound(table, "moveMode") });
}

const legend = once((/** @type {State} */ { grid, terrain, walls }) => {
  const kinds = [...new Set(terrain.filter(({ cells }) => cells.length).map(({ kind }) => kind))];
  const swatch = (/** @type {string} */ kind) =>
    html`<svg class="swatch" viewBox="0 0 32 32" aria-hidden="true">
      <rect width="32" height="32" fill="url(#texture-${kind})" />
    </svg>`;
  return html`<ul class="legend" aria-label="Legend">
    <li>${scaleOf(grid)}</li>
    ${kinds.map((kind) => html`<li>${swatch(kind)}${kind === "obscured" ? "Fog" : spoken(kind)}</li>`)}
    ${terrain.some(({ secret, cells }) => secret && cells.length) && html`<li><span class="swatch secret" />Secret</li>`}
    ${walls.some(({ curtain, door }) => curtain && !door) && html`<li>${icon("curtain")}Curtain</li>`}
    ${walls.some(({ low, door }) => low && !door) && html`<li>${icon("low")}Low wall</li>`}
    ${walls.some(({ one_way }) => one_way) && html`<li>${icon("one_way")}One-way wall</li>`}
    ${walls.some(({ door }) => door) && html`<li>${icon("door")}Door</li>`}
  </ul>`;
});
