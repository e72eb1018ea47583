/**
 * What is drawn on the map: marks that the fog must cover, and above it the squares on offer and a drag's way.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Box } from "../../client/map/shapes.js"
 * @import { Locate } from "../../client/map/offer.js"
 * @import { Child } from "../../client/view.js"
 * @import { Seat } from "./seat.js"
 * @import { Piece, Point } from "./tabletop.js"
 */

import { offerOnMap } from "../../client/map/offer.js";
import { apart, arrow, CELL, focusArrows, line, plate } from "../../client/map/shapes.js";
import { html } from "../../client/view.js";
import { tagsOf } from "../../client/words.js";
import { Frame } from "../frame.js";

/**
 * @param {Seat} seat
 * @param {(map: {frame: Frame, pieces: Piece[], scaled: (point: Point) => Point}) => Child} content
 */
function onMap({ tabletop, sight }, content) {
  if (!sight || sight.state.status === "ended" || !tabletop.scene()) return null;
  const { zoom, pan, level } = tabletop.camera();
  const frame = Frame.of(tabletop.layout());
  if (!frame) return null;
  const scale = frame.layout.cell / CELL;
  const pieces = tabletop.pieces().filter((piece) => piece.level === level);
  return html`<g transform="scale(${zoom}) translate(${pan.join(" ")}) scale(${scale})">
    ${content({ frame, pieces, scaled: ([x, y]) => [x / scale, y / scale] })}
  </g>`;
}

/** @type {(piece: Piece, centre: Point) => Box} */
const boxOf = ({ span }, [x, y]) => ({ x, y, w: span[0] * CELL, h: span[1] * CELL });

/** @param {Seat} seat */
export function marks(seat) {
  return onMap(seat, ({ pieces, scaled }) => {
    /** @type {Map<TokenState, Box>} */
    const boxes = new Map();
    for (const piece of pieces) {
      const token = seat.token(piece.id);
      if (token) boxes.set(token, boxOf(piece, scaled(piece.centre)));
    }
    const tags = Array.from(boxes, ([token, { x, y, w, h }]) => {
      const { id, name } = token;
      const number = name !== pieces.find((piece) => piece.id === id)?.name && name.match(/ (\d+)$/)?.[1];
      const words = tagsOf(token).join(" · ");
      return html`<g key=${id} transform="translate(${x} ${y})">
        ${seat.marked === id && html`<circle class="landing" r=${Math.max(w, h) / 2 + 3} />`}
        ${number && plate("state", number, 9 - w / 2, 9 - h / 2)}
        ${words && plate("state", words, 0, h / 2 - 6, 1.5 * w)}
      </g>`;
    });
    return [focusArrows(boxes, ({ side }) => (side === "party" ? "side-0" : "side-1")), tags];
  });
}

/** @param {Seat} seat */
export function offers(seat) {
  return onMap(seat, ({ frame, pieces, scaled }) => {
    /** @type {Locate} */
    const locate = ({ id, name }, at) => {
      const piece = pieces.find((each) => each.id === id);
      if (!piece) return null;
      const box = boxOf(piece, scaled(frame.centre(piece, at)));
      const [left, right, top, bottom] = [box.x - box.w / 2, box.x + box.w / 2, box.y - box.h / 2, box.y + box.h / 2];
      const outline =
        frame.grid.kind === "square"
          ? `${line([[left, top]])}H${right}V${bottom}H${left}z`
          : `${line([[left, box.y]])}A1 1 0 0 0 ${right} ${box.y}A1 1 0 0 0 ${left} ${box.y}`;
      return { from: boxOf(piece, scaled(piece.centre)), box, outline, ghost: plate("name side-none", name, 0, 0) };
    };
    const way = seat.trail.length ? frame.bends(seat.trail).map(scaled) : [];
    const gone = way.some((point) => apart(point, way[0]) > CELL / 2);
    return [offerOnMap(seat, locate), gone && arrow("side-none", way, { fill: "none" })];
  });
}
