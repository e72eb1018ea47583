/**
 * A tabletop's map, in the sidecar's terms.
 * @import { Position, Terrain, Token, Wall } from "../../client/protocol.js"
 * @import { Tabletop } from "./tabletop.js"
 * @typedef {ReturnType<typeof boardOf>} Board
 */

import { isUnseen, tellApart } from "../../client/numbering.js";
import { FARTHEST, shortened, tame } from "../../client/tame.js";
import { SIZES, spoken } from "../../client/words.js";
import { Frame } from "../frame.js";
import { figuresIn } from "./figures.js";

/**
 * The sidecar is never told a secret name, so no sentence that it writes for a player can hold one. Those out of sight
 * are numbered apart, since a gap would betray them.
 */
const ALIAS = { seen: "Creature", unseen: "Stranger" };
const ALIASES = /\b(?:Creature|Stranger) \d+/g;

/** The sidecar's limit on terrain. */
const MOST_FOG = 100000;

/** @param {number[]} place */
const isNear = (place) => place.every((value) => Math.abs(value) <= FARTHEST);

/**
 * @param {Tabletop} tabletop
 * @param {(id: string) => string | undefined} [earlier] the name under which the sidecar knows a creature
 */
export function boardOf(tabletop, earlier) {
  const frame = new Frame(tabletop.layout());
  const pieces = tabletop.pieces().filter((piece) => isNear(frame.at(piece, piece.centre)));
  /** @type {string[]} */
  const remarks = [];
  const tokens = pieces.map((piece) => {
    const { id, name, centre, span, level, hidden, owners, initiative } = piece;
    const { side, size, conditions, ...figures } = figuresIn(tabletop.notes(id));
    const switched = Object.keys(piece.conditions).filter((condition) => piece.conditions[condition]);
    const { token, oddities } = tame({
      ...{ id, hidden, owners, initiative, ...figures, ...frame.space(piece) },
      name,
      at: frame.at(piece, centre),
      level: shortened(level),
      side: side ?? (owners.length ? "party" : "foes"),
      size: size ?? SIZES[Math.min(Math.max(...span), 4) + 1],
      conditions: [...conditions, ...switched].sort(),
    });
    for (const { figure, was, now } of oddities)
      remarks.push(`${spoken(figure)} ${was} for ${name} is taken as ${now}.`);
    return token;
  });
  const secret = tokens.filter((_, index) => pieces[index].nameless);
  const open = tokens.filter((token) => !secret.includes(token));
  const aliases = aliasesOf(secret, earlier);
  // With several, each keeps the number by which the players know it.
  const secrets = secret.map(({ id, name }) => {
    const alias = aliases.get(id) ?? "";
    return [alias, secret.length > 1 && alias.startsWith(ALIAS.seen) ? `${name} ${alias.split(" ")[1]}` : `${name}`];
  });
  const names = new Map([...tellApart(open, earlier), ...aliases]);
  for (const token of tokens) token.name = names.get(token.id);
  const map = { grid: frame.grid, walls: wallsOf(tabletop, frame), terrain: fogOf(tabletop, frame, remarks) };
  return { ...map, tokens, turn: tabletop.turn(), secrets, remarks };
}

/** @type {(tokens: Token[], earlier?: (id: string) => string | undefined) => Map<string, string>} */
function aliasesOf(tokens, earlier) {
  const masked = tokens.map((token) => ({ id: token.id, name: isUnseen(token) ? ALIAS.unseen : ALIAS.seen }));
  // These twins give even a lone one a number, so that a count in a sentence is never taken for it.
  const twins = Object.values(ALIAS).map((name) => ({ id: name, name }));
  return tellApart([...masked, ...twins], earlier);
}

/** @type {(tabletop: Tabletop, frame: Frame) => Wall[]} */
function wallsOf(tabletop, frame) {
  return tabletop.barriers().flatMap(({ points, level, ...traits }) => {
    const places = points.map((point) => frame.place(point));
    const sort = { levels: [shortened(level)], ...Object.fromEntries(Object.entries(traits).filter(([, is]) => is)) };
    return places
      .slice(1)
      .map((to, index) => ({ from: places[index], to, ...sort }))
      .filter(({ from, to }) => isNear([...from, ...to]) && (from[0] !== to[0] || from[1] !== to[1]));
  });
}

/**
 * The cells whose centres lie in fog, row by row between the crossings of its outline.
 * @type {(tabletop: Tabletop, frame: Frame, remarks: string[]) => Terrain[]}
 */
function fogOf(tabletop, frame, remarks) {
  const centre = frame.grid.kind === "hex" ? 0 : 0.5;
  let room = MOST_FOG;
  return tabletop.fog().flatMap(({ points, level }) => {
    const places = points.map((point) => frame.place(point).map((axis) => axis - centre));
    const [columns, rows] = [0, 1].map((axis) => places.map((place) => place[axis]).sort((a, b) => a - b));
    const spread = (/** @type {number[]} */ sorted) => Number(sorted.at(-1)) - sorted[0] + 1;
    if (places.length < 3 || !isNear(places.flat())) return [];
    if (spread(columns) * spread(rows) > room) {
      remarks.push(`Fog may span ${MOST_FOG} cells in all, so a shape that is marked as fog is left out.`);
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
    return cells.length ? { kind: "obscured", cells, levels: [shortened(level)] } : [];
  });
}

/**
 * Puts the true names back, for the GM.
 * @template T
 * @param {T} view
 * @param {Board["secrets"]} secrets
 * @returns {T}
 */
export function unmasked(view, secrets) {
  const trueName = (/** @type {string} */ alias) => secrets.find(([each]) => each === alias)?.[1] ?? alias;
  const restored = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.replace(ALIASES, trueName) : value;
  return secrets.length ? JSON.parse(JSON.stringify(view), restored) : view;
}
