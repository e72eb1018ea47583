/**
 * A tabletop's map, in the sidecar's terms.
 * @import { Position, Terrain, Token, TokenState, Wall } from "../../client/protocol.js"
 * @import { Frame } from "../frame.js"
 * @import { Piece, Tabletop } from "./tabletop.js"
 */

import { SIZES } from "../../client/words.js";
import { FARTHEST } from "../frame.js";
import { RIDES } from "./claims.js";
import { figuresIn } from "./figures.js";

/**
 * The sidecar is never told a secret name, so no sentence that it writes for a player can hold one. Those out of sight
 * are numbered apart, since a gap would betray them.
 */
const ALIAS = { seen: "Creature", unseen: "Stranger" };
const ALIASES = /\b(?:Creature|Stranger) \d+/g;

/** The sidecar's limit on terrain. */
const MOST_CELLS = 100000;

/** @param {number[]} place */
const isNear = (place) => place.every((value) => Math.abs(value) <= FARTHEST);
/** @param {string} level */
const idOf = (level) => level.slice(0, 190);

/** @type {(tabletop: Tabletop, frame: Frame) => Token[]} */
export function tokensOf(tabletop, frame) {
  return tabletop.pieces().map((piece) => {
    const { id, name, nameless, centre, span, level, hidden, owners, initiative } = piece;
    const notes = tabletop.notes(id);
    const mount = piece.mount || notes.get(RIDES) || null;
    const { side, size, conditions: noted, ...figures } = figuresIn(notes);
    const switched = Object.keys(piece.conditions).filter((condition) => piece.conditions[condition]);
    const conditions = [...new Set([...noted, ...switched])].sort();
    const unseen = hidden || conditions.includes("invisible") || conditions.includes("hiding");
    return {
      ...{ id, hidden, owners, initiative, mount, conditions, ...figures, ...frame.space(piece) },
      name: nameless ? ALIAS[unseen ? "unseen" : "seen"] : name,
      // Even a lone one, so that the plain word in a sentence is never taken for it.
      always_numbered: nameless,
      at: frame.at(piece, centre),
      level: idOf(level),
      side: side ?? (owners.length ? "party" : "foes"),
      size: size ?? SIZES[Math.min(Math.max(...span), 4) + 1],
    };
  });
}

/** @type {(tabletop: Tabletop, frame: Frame) => {walls: Wall[], terrain: Terrain[], remarks: string[]}} */
export function sceneryOf(tabletop, frame) {
  /** @type {string[]} */
  const remarks = [];
  return { walls: wallsOf(tabletop, frame), terrain: terrainOf(tabletop, frame, remarks), remarks };
}

/** @type {(tabletop: Tabletop, frame: Frame) => Wall[]} */
function wallsOf(tabletop, frame) {
  return tabletop.barriers().flatMap(({ points, level, ...traits }) => {
    const places = points.map((point) => frame.place(point));
    const sort = { levels: [idOf(level)], ...Object.fromEntries(Object.entries(traits).filter(([, is]) => is)) };
    return places
      .slice(1)
      .map((to, index) => ({ from: places[index], to, ...sort }))
      .filter(({ from, to }) => isNear([...from, ...to]) && (from[0] !== to[0] || from[1] !== to[1]));
  });
}

/**
 * The cells whose centres lie in each area, row by row between the crossings of its outline.
 * @type {(tabletop: Tabletop, frame: Frame, remarks: string[]) => Terrain[]}
 */
function terrainOf(tabletop, frame, remarks) {
  const centre = frame.grid.kind === "hex" ? 0 : 0.5;
  let room = MOST_CELLS;
  return (tabletop.terrain?.() ?? []).flatMap(({ kind, points, level, secret }) => {
    const places = points.map((point) => frame.place(point).map((axis) => axis - centre));
    const [columns, rows] = [0, 1].map((axis) => places.map((place) => place[axis]).sort((a, b) => a - b));
    const spread = (/** @type {number[]} */ sorted) => Number(sorted.at(-1)) - sorted[0] + 1;
    if (places.length < 3 || !isNear(places.flat())) return [];
    if (spread(columns) * spread(rows) > room) {
      remarks.push(`Fog and terrain may span ${MOST_CELLS} cells in all, so one such shape is left out.`);
      return [];
    }
    /** @type {Position[]} */
    const cells = [];
    for (let row = Math.ceil(rows[0]) + 0; row <= Number(rows.at(-1)); row++) {
      const crossings = places
        .flatMap(([x, y], index) => {
          const [a, b] = places[(index + 1) % places.length];
          return y <= row === b <= row ? [] : x + ((row - y) * (a - x)) / (b - y);
        })
        .sort((a, b) => a - b);
      for (let n = 0; n < crossings.length; n += 2) {
        for (let column = Math.ceil(crossings[n]) + 0; column < crossings[n + 1]; column++) cells.push([column, row]);
      }
    }
    room -= cells.length;
    return cells.length ? { kind, cells, levels: [idOf(level)], ...(secret && { secret }) } : [];
  });
}

/**
 * Puts the true names back, for the GM. With several, each keeps the number by which the players know it.
 * @type {(pieces: Piece[], tokens: Record<string, TokenState>) => <T>(view: T) => T}
 */
export function unmasker(pieces, tokens) {
  const secret = pieces.filter(({ nameless }) => nameless);
  const trueName = (/** @type {string} */ alias) => {
    const name = secret.find(({ id }) => tokens[id]?.name === alias)?.name;
    return name && secret.length > 1 && alias.startsWith(ALIAS.seen) ? `${name} ${alias.split(" ")[1]}` : name || alias;
  };
  const restored = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.replace(ALIASES, trueName) : value;
  return (view) => (secret.length ? JSON.parse(JSON.stringify(view), restored) : view);
}
