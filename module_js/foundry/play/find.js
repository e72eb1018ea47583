/**
 * Finds the fight that a token or an actor is in, and what this user is aiming at.
 * @import { Creature } from "../types.js"
 * @typedef {{combat: string, creature: Creature, roster: Map<string, Creature>}} Found
 */

import { hasTurn } from "../../client/driver.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { rosterOf, startedCombats } from "../board/roster.js";
import { fights } from "../fights.js";
import { worldRules } from "../systems/adapter.js";

/** Targets picked on the ranks board, by attacker, for play without a map. @type {Map<string, string>} */
export const boardTargets = new Map();

/**
 * @param {(creature: Creature) => boolean} test
 * @returns {Found[]} also while the sidecar is down; nothing in a fight that the GM has ended
 */
export function findAll(test) {
  return startedCombats().flatMap((document) => {
    const combat = document.id ?? "";
    const fight = fights.get(combat);
    if (fight?.state.status === "ended") return [];
    const roster = rosterOf(document, hasRanks(fight?.state.rules ?? worldRules(null)));
    const known = [...roster.values()].filter(({ id }) => !fight || id in fight.state.tokens);
    return known.filter(test).map((creature) => ({ combat, creature, roster }));
  });
}

/**
 * @param {string} combat
 * @param {string | null | undefined} id
 * @returns {Found | undefined}
 */
export function findById(combat, id) {
  return findAll((creature) => creature.id === id).find((found) => found.combat === combat);
}

/**
 * One actor may have several linked tokens: take the one being asked, in the target's fight, selected, or whose turn
 * it is. One left behind in a fight on another map does not count beside one on the map in view.
 * @param {Actor.Implementation | null | undefined} actor
 * @returns {Found | undefined}
 */
export function findActor(actor) {
  const inView = canvas.scene?.tokens.find((token) => token.actor === actor);
  const likelihood = (/** @type {Found} */ found) => {
    const { id, token } = found.creature;
    const fight = fights.get(found.combat);
    if (fight?.waiting?.token === id) return 6;
    if (inView && token && token.parent !== canvas.scene && !(fight && hasRanks(fight.state.rules))) return -1;
    return (targetOf(found) ? 3 : 0) + (token?.object?.controlled ? 2 : Number(hasTurn(fight?.state.turn ?? null, id)));
  };
  const candidates = findAll((creature) => creature.actor === actor).filter((found) => likelihood(found) >= 0);
  return candidates.sort((a, b) => likelihood(b) - likelihood(a))[0];
}

/**
 * @param {Found} found  the attacker
 * @param {string[]} [targets]  by default, this user's
 * @returns {Creature | null} null without exactly one target in the fight
 */
export function targetOf({ creature, roster }, targets = [...game.user.targets].map((token) => token.document.uuid)) {
  const id = targets.length ? targets.length === 1 && targets[0] : boardTargets.get(creature.id);
  return (id && id !== creature.id && roster.get(id)) || null;
}
