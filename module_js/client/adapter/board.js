/**
 * A tabletop's map, in the sidecar's terms.
 * @import { Token, Wall } from "../protocol.js"
 * @import { Tabletop } from "./tabletop.js"
 * @typedef {ReturnType<typeof boardOf>} Board
 */

import { isUnseen, tellApart } from "../numbering.js";
import { FARTHEST, shortened, tame } from "../tame.js";
import { SIZES, spoken } from "../words.js";
import { figuresIn } from "./figures.js";
import { Frame } from "./frame.js";

/**
 * The sidecar is never told a secret name, so no sentence that it writes for a player can hold one. Those out of sight
 * are numbered apart, since a gap would betray them.
 */
const ALIAS = { seen: "Creature", unseen: "Stranger" };
const ALIASES = /\b(?:Creature|Stranger) \d+/g;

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
  return { grid: frame.grid, tokens, walls: wallsOf(tabletop, frame), turn: tabletop.turn(), secrets, remarks };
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
  return tabletop.barriers().flatMap(({ points, level, low, door }) => {
    const places = points.map((point) => frame.place(point));
    const sort = { levels: [shortened(level)], ...(low && { low }), ...(door && { door }) };
    return places
      .slice(1)
      .map((to, index) => ({ from: places[index], to, ...sort }))
      .filter(({ from, to }) => isNear([...from, ...to]) && (from[0] !== to[0] || from[1] !== to[1]));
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
