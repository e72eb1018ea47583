/**
 * Who takes part in a combat, and whose turn it is.
 * @import { Creature } from "../types.js"
 * @typedef {{token: string, round: number, with: string[]}} Turn
 */

import { MODULE } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { rideableMountOf } from "../systems/rideable.js";

export function startedCombats() {
  return game.combats.filter((combat) => combat.started);
}

/**
 * A combat need not be linked to a scene.
 * @param {Combat.Implementation} combat
 * @returns {Scene.Implementation | null}
 */
export function sceneOf(combat) {
  return combat.scene ?? combat.combatants.find((combatant) => Boolean(combatant.token))?.token?.parent ?? null;
}

/**
 * On a map, every creature on the scene that is not in another combat: a bystander still stands in the way of a push.
 * Ranks count heads, so there it is the combatants and what they have summoned.
 * @param {Combat.Implementation} combat
 * @param {boolean} ranks
 * @returns {Map<string, Creature>}
 */
export function rosterOf(combat, ranks) {
  const scene = sceneOf(combat);
  /** @type {Map<string, Creature>} */
  const roster = new Map();
  for (const combatant of combat.combatants) {
    const { token, actor } = combatant;
    if (!actor || !(ranks || (token && token.parent === scene))) continue;
    const id = (token ?? combatant).uuid;
    roster.set(id, { id, name: token?.name ?? combatant.name ?? actor.name, actor, token, combatant, combat });
  }
  const fighters = new Set([...roster.values()].map(({ actor }) => actor));
  const elsewhere = new Set(startedCombats().flatMap((other) => other.combatants.map(({ token }) => token)));
  for (const token of scene?.tokens ?? []) {
    const { actor, uuid: id, name } = token;
    if (!actor || elsewhere.has(token)) continue;
    const summoner = adapter().summoner?.(actor);
    if (ranks && !(summoner && fighters.has(summoner))) continue;
    roster.set(id, { id, name, actor, token, combatant: null, combat });
  }
  return roster;
}

/**
 * A summon is on its summoner's side, since its own token's disposition is whatever its compendium gave it.
 * @param {Pick<Creature, "token" | "actor">} creature
 * @returns {string | null}
 */
export function sideOf(creature) {
  const actor = adapter().summoner?.(creature.actor);
  if (!actor) return ownSide(creature);
  const token = creature.token?.parent?.tokens.find((each) => each.actor === actor) ?? null;
  return /** @type {string | undefined} */ (actor.getFlag(MODULE, "pins")?.side) ?? ownSide({ actor, token });
}

/** @param {Pick<Creature, "token" | "actor">} creature */
function ownSide({ token, actor }) {
  const disposition = token?.disposition ?? actor.prototypeToken.disposition;
  if (disposition === CONST.TOKEN_DISPOSITIONS.NEUTRAL) return null;
  return disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY ? "party" : "foes";
}

/**
 * @param {TokenDocument.Implementation | null} token
 * @returns {TokenDocument.Implementation | null}
 */
export function mountOf(token) {
  const id = token?.getFlag(MODULE, "saddle")?.mount;
  return (id && token?.parent?.tokens.find((other) => other.uuid === id)) || (token && rideableMountOf(token));
}

/**
 * The tracker steps through a pack of goblins one by one, but they have one turn.
 * @param {Combat.Implementation} combat
 * @param {Map<string, Creature>} roster
 * @returns {Turn | null} null if no creature has the turn
 */
export function turnOf(combat, roster) {
  const creatures = [...roster.values()];
  const order = combat.turns.map((combatant) => creatures.find((creature) => creature.combatant === combatant));
  const index = combat.turn ?? -1;
  const current = order[index];
  if (!current) return null;
  const sharing = [current];
  for (const step of [-1, 1]) {
    for (let next = index + step; actTogether(current, order[next]); next += step) {
      sharing.push(/** @type {Creature} */ (order[next]));
    }
  }
  for (const other of creatures) {
    if (other.combatant) continue;
    const summoner = adapter().summoner?.(other.actor);
    const follows = (/** @type {Creature} */ { actor, token }) =>
      actor === summoner || (token && (mountOf(token) === other.token || mountOf(other.token) === token));
    if (sharing.some(follows)) sharing.push(other);
  }
  return { token: current.id, round: combat.round, with: sharing.slice(1).map(({ id }) => id) };
}

/**
 * @param {Creature} a
 * @param {Creature | undefined} b
 */
function actTogether(a, b) {
  if (!a.combatant || !b?.combatant) return false;
  if (a.combatant._source.group) return a.combatant._source.group === b.combatant._source.group;
  if (a.combatant.initiative === null || a.combatant.initiative !== b.combatant.initiative) return false;
  return sideOf(a) === sideOf(b) && (a.combatant.actorId === b.combatant.actorId || !!adapter().sideInitiative?.());
}
