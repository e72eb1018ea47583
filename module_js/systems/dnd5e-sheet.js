/**
 * Reads a dnd5e actor, under the 2014 or the 2024 rules.
 * @import { Size } from "../client/protocol.js"
 * @import { RollFigures, Sheet, Weapon } from "../types.js"
 * @import { Activity, Actor5e } from "./dnd5e-types.js"
 */

import { feetIn } from "../board/frame.js";
import { numberOr } from "../client/tools.js";
import { conditionsFrom } from "./generic.js";

/** @type {Record<string, Size>} */
const SIZES = { tiny: "tiny", sm: "small", med: "medium", lg: "large", huge: "huge", grg: "gargantuan" };

/** @param {Actor.Implementation} actor */
export const as5e = (actor) => /** @type {Actor5e} */ (/** @type {unknown} */ (actor));

/**
 * @param {unknown} length
 * @param {string | undefined} units
 */
function feet(length, units) {
  const number = numberOr(length, undefined);
  const scale = feetIn(units);
  return number === undefined || !scale ? undefined : Math.round(number * scale);
}

/** @param {Activity} activity */
export const weaponId = (activity) => `${activity.item.id}.${activity.id}`;

/**
 * A swarm's reach is 0, which is not unset.
 * @param {Activity} activity
 */
export function reachOf({ range, item }) {
  const own = range?.override || item.type !== "weapon";
  return (own ? feet(range?.value, range?.units) : feet(item.system.range?.reach, item.system.range?.units)) ?? 5;
}

/**
 * Its readied melee attacks. A monster whose weapons are all marked unequipped still fights with them.
 * @param {Actor.Implementation} actor
 */
export function meleeActivities(actor) {
  const attacks = as5e(actor)
    .items.contents.filter(({ type }) => type === "weapon" || type === "feat")
    .flatMap((item) => item.system.activities?.contents ?? [])
    .filter((activity) => activity.type === "attack" && activity.getActionType().startsWith("m"));
  const readied = attacks.filter(
    ({ item }) => item.type === "feat" || item.system.equipped || item.system.type?.value === "natural",
  );
  return readied.length || as5e(actor).type === "character" ? readied : attacks;
}

/**
 * @param {Actor.Implementation} actor
 * @returns {Weapon[]}
 */
export function weapons(actor) {
  return meleeActivities(actor).map((activity, _, all) => {
    const several = all.some((other) => other !== activity && other.item === activity.item);
    const name = several ? `${activity.item.name}: ${activity.name}` : activity.item.name;
    return { id: weaponId(activity), name, reach: reachOf(activity) };
  });
}

/** @param {Actor.Implementation} actor */
function shieldOf(actor) {
  return as5e(actor).items.contents.find(({ system }) => system.equipped && system.type?.value === "shield");
}

/** A flat armour class includes the shield without saying so. @param {Actor.Implementation} actor */
function shieldWorth(actor) {
  return as5e(actor).system.attributes.ac.shield || (shieldOf(actor)?.system.armor?.value ?? 0);
}

/**
 * @param {Actor.Implementation} actor
 * @returns {Sheet | null}
 */
export function sheet(actor) {
  const { system, items, flags, type } = as5e(actor);
  if (!(system.isCreature ?? (type === "character" || type === "npc"))) return null;
  const { movement, senses, prof, ac } = system.attributes;
  // dnd5e 6 keeps them one level down.
  const speeds = movement.speeds ?? movement;
  const reaches = weapons(actor).map(({ reach }) => reach);
  const has = (/** @type {string} */ feature) => items.contents.some((item) => item.identifier === feature);
  const traits = {
    shield: shieldOf(actor),
    no_melee: type !== "character" && !reaches.length,
    ignores_difficult: ["all", "nonmagical"].some((kind) => movement.ignoredDifficultTerrain?.has(kind)),
    blindsight: senses?.ranges ? senses.ranges.blindsight : senses?.blindsight,
    no_provoke: has("flyby"),
    conjured: flags.dnd5e?.summon,
    swarm: system.details.type?.swarm,
    incorporeal: has("incorporeal-movement"),
  };
  return {
    size: SIZES[system.traits.size],
    reach: reaches.length ? Math.max(...reaches) : 5,
    speed: feet(speeds.walk || speeds.swim, movement.units) ?? 0,
    fly: feet(speeds.fly, movement.units) ?? 0,
    str_mod: system.abilities.str?.mod,
    dex_mod: system.abilities.dex?.mod,
    proficiency: prof ?? undefined,
    cr: system.details.cr ?? null,
    sheet: {
      ac: numberOr(ac.value, undefined),
      shield: shieldWorth(actor) || undefined,
      str_save: system.abilities.str?.save.value,
      dex_save: system.abilities.dex?.save.value,
    },
    traits: Object.entries(traits).flatMap(([trait, present]) => (present ? [trait] : [])),
    conditions: conditionsFrom(actor.statuses),
  };
}

/** @param {Actor.Implementation} actor */
export function down(actor) {
  const { system, type } = as5e(actor);
  const hp = system.attributes?.hp;
  if (!hp?.max || hp.value === null || hp.value > 0) return null;
  // A monster that was knocked out, not killed, has the status to show for it.
  return type === "character" || actor.statuses.has("unconscious") ? "unconscious" : "dead";
}

/** @param {Actor.Implementation} actor */
export function summoner(actor) {
  const origin = as5e(actor).flags.dnd5e?.summon?.origin;
  const item = origin ? foundry.utils.fromUuidSync(origin, { strict: false }) : null;
  return /** @type {{actor?: Actor.Implementation} | null} */ (item)?.actor ?? null;
}

/**
 * @param {Actor.Implementation} actor
 * @param {boolean} ignoreShield
 * @returns {number | null} null under total cover
 */
export function armourClass(actor, ignoreShield) {
  const ac = as5e(actor).system.attributes?.ac;
  if (typeof ac?.value !== "number" || actor.statuses.has("coverTotal")) return null;
  return ac.value - (ignoreShield ? shieldWorth(actor) : 0);
}

/**
 * @param {RollFigures} roll
 * @param {Actor.Implementation} target
 */
export function hits({ total, sure, ignoreShield }, target) {
  const ac = armourClass(target, ignoreShield);
  return sure || ac === null ? null : total >= ac;
}
