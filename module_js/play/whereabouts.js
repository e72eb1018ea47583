/**
 * Finds the fight that a token or an actor is in, and what this user is aiming at.
 * @import { Creature } from "../types.js"
 * @typedef {{combat: string, creature: Creature, roster: Map<string, Creature>}} Found
 */

import { hasTurn, rosterOf, startedCombats } from "../board/roster.js";
import { fights, uses } from "../link/fights.js";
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
    const rules = worldRules();
    const roster = rosterOf(document, fight ? uses(fight, "ranks") : rules.preset === "theatre" || !!rules.ranks);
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
 * One actor may have several linked tokens: take the one being asked, selected, or whose turn it is.
 * @param {Actor.Implementation | null | undefined} actor
 * @returns {Found | undefined}
 */
export function findActor(actor) {
  const likelihood = (/** @type {Found} */ { combat, creature }) => {
    const fight = fights.get(combat);
    if (fight?.waiting?.token === creature.id) return 3;
    return creature.token?.object?.controlled ? 2 : Number(hasTurn(fight?.state.turn ?? null, creature.id));
  };
  return findAll((creature) => creature.actor === actor).sort((a, b) => likelihood(b) - likelihood(a))[0];
}

/**
 * @param {Found} found  the attacker
 * @returns {Creature | null} null without exactly one target in the fight
 */
export function targetOf({ creature, roster }) {
  const targets = [...game.user.targets].map((token) => token.document.uuid);
  const id = targets.length ? targets.length === 1 && targets[0] : boardTargets.get(creature.id);
  return (id && id !== creature.id && roster.get(id)) || null;
}
