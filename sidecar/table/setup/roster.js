/**
 * What a creature takes with it into the picker or the next fight, and the ids of newcomers.
 * @import { Figures, State, Token, TokenState } from "../../client/protocol.js"
 * @import { Weapon } from "../../client/dice.js"
 * @typedef {Figures & {name: string}} Kind a creature that is in no fight
 */

import { die } from "../../client/dice.js";

const OWN = [
  ..."size width length reach reaches min_reach speed fly str_mod dex_mod proficiency cr".split(" "),
  ..."sheet traits features immune senses portrait".split(" "),
];
const LASTING = ["dead", "petrified"];
let arrival = 0;

/** @type {(token: TokenState) => TokenState} as it would be with no pin over it */
export const unpinned = (token) => /** @type {TokenState} */ ({ ...token, ...token.unpinned });

/**
 * @param {TokenState} token
 * @param {string} [party] the one side that it keeps
 * @returns {Kind} what is true of it in any fight
 */
export function kindOf(token, party) {
  const real = unpinned(token);
  const figures = Object.entries(real).filter(([name]) => OWN.includes(name));
  const side = party && real.side === party && { side: party };
  return { ...Object.fromEntries(figures), ...side, name: token.unpinned?.name ?? token.unnumbered ?? token.name };
}

/**
 * Those whose names have every word of the search, the likeliest first.
 * @param {Kind[]} kinds
 * @param {string} search
 */
export function matching(kinds, search) {
  const sought = search.trim().toLowerCase();
  const rank = (/** @type {Kind} */ { name }) => name.length + (name.toLowerCase().startsWith(sought) ? 0 : 1000);
  const found = kinds.filter(({ name }) => sought.split(/\s+/).every((word) => name.toLowerCase().includes(word)));
  return found.sort((a, b) => rank(a) - rank(b));
}

/**
 * The party, whoever has a player, and their mounts; rested, and not yet placed.
 * @param {Pick<State, "tokens" | "party">} state
 * @returns {Token[]}
 */
export function heroesOf({ tokens, party }) {
  const all = Object.values(tokens).map(unpinned);
  const heroes = all.filter(({ side, owners }) => side === party || owners?.length);
  return all
    .filter((token) => heroes.some(({ id, mount }) => token.id === id || token.id === mount))
    .map((token) => {
      const { id, name, side, owners, orders, mount, cells, hidden } = token;
      const conditions = token.conditions.filter((one) => LASTING.includes(one) || (one === "flying" && token.fly));
      return { ...kindOf(token), id, name, side, owners, orders, mount, cells, hidden, conditions };
    });
}

/**
 * @param {Pick<State, "tokens" | "grid">} state
 * @param {Kind[]} kinds
 */
export function newcomers({ tokens, grid }, kinds) {
  // On hexes a space goes by size.
  const space = grid.kind === "hex" && { width: null, length: null };
  const late = Object.values(tokens).some(({ initiative }) => initiative);
  // An id is never used again, since the log and the turn would take the newcomer for the one that had it.
  arrival = Math.max(arrival + 1, Date.now());
  return kinds.map((kind, place) => {
    const id = `${kind.name.toLowerCase().replaceAll(" ", "-").slice(0, 100)}-${arrival.toString(36)}${(36 + place).toString(36)}`;
    const aloft = kind.fly && kind.speed === 0 && { conditions: ["flying"] };
    return { ...kind, ...space, ...aloft, ...(late && rolledInitiative(kind)), id };
  });
}

/**
 * An attack that reaches farther than the creature did gives it that reach, and it keeps the shorter one too.
 * @param {Pick<TokenState, "reach" | "reaches">} token
 * @param {Weapon[]} attacks
 */
export function withAttacks({ reach = 5, reaches = [] }, attacks) {
  const longest = Math.max(reach, ...attacks.map((attack) => (attack.ranged ? 0 : (attack.reach ?? 0))));
  return { sheet: { attacks }, ...(longest > reach && { reach: longest, reaches: [...new Set([...reaches, reach])] }) };
}

/** @param {Pick<Token, "dex_mod">} token */
export const rolledInitiative = ({ dex_mod = 0 }) => ({ initiative: die(20) + dex_mod });
