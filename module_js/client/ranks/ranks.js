/**
 * What the rest of a client must know of a fight that needs no map.
 * @import { Rank, Rules, TokenState } from "../protocol.js"
 */

import { say } from "../language.js";

/** @returns {Record<Rank, string>} */
export const rankNames = () => ({ front: say`Front rank`, back: say`Back rank`, air: say`Air` });

/** The board has its own controls for these. */
export const RANK_ACTS = ["rank", "guard", "join", "leave"];

/** @param {TokenState} token */
export const mayGuard = ({ actions = [] }) => actions.some(({ action }) => action === "guard");

/** @param {Rules} rules */
export function hasRanks({ preset, ranks }) {
  return ranks === undefined ? preset === "theatre" : Boolean(ranks);
}
