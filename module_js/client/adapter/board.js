/**
 * A tabletop's map, in the sidecar's terms.
 * @import { Token, Wall } from "../protocol.js"
 * @import { Tabletop } from "./tabletop.js"
 * @typedef {ReturnType<typeof boardOf>} Board
 */

import { tellApart } from "../numbering.js";
import { FARTHEST, shortened, tame } from "../tame.js";
import { SIZES, spoken } from "../words.js";
import { figuresIn } from "./figures.js";
import { Frame } from "./frame.js";

/** The sidecar is never told a secret name, so no sentence that it writes for a player can hold one. */
const ALIAS = "Creature";
const ALIASES = /\bCreature\b( \d+)?/g;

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
    const { id, name, nameless, centre, span, level, hidden, owners, initiative } = piece;
    const { side, size, conditions, ...figures } = figuresIn(tabletop.notes(id));
    const switched = Object.keys(piece.conditions).filter((condition) => piece.conditions[condition]);
    const { token, oddities } = tame({
      ...{ id, hidden, owners, initiative, ...figures, ...frame.space(piece) },
      name: nameless ? ALIAS : name,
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
  const names = tellApart(tokens, earlier);
  for (const token of tokens) token.name = names.get(token.id);
  const secrets = pieces.filter(({ nameless }) => nameless).map(({ id, name }) => [names.get(id) ?? "", name]);
  return { grid: frame.grid, tokens, walls: wallsOf(tabletop, frame), turn: tabletop.turn(), secrets, remarks };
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
 * Puts the true names back, for the GM. Each keeps its number, by which the players know it.
 * @template T
 * @param {T} view
 * @param {Board["secrets"]} secrets
 * @returns {T}
 */
export function unmasked(view, secrets) {
  const trueName = (/** @type {string} */ alias, number = "") => {
    // Those out of sight have no number yet, and a sentence does not say which of them it means.
    const names = new Set(secrets.filter(([each]) => each === alias).map(([, name]) => name + number));
    return [...names].join(" or ") || alias;
  };
  const restored = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.replace(ALIASES, trueName) : value;
  return secrets.length ? JSON.parse(JSON.stringify(view), restored) : view;
}
