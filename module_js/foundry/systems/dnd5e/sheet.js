/**
 * Reads a dnd5e actor, under the 2014 or the 2024 rules.
 * @import { Size } from "../../../client/protocol.js"
 * @import { Sheet, Weapon } from "../../types.js"
 * @import { SheetActivity } from "./shapes.js"
 * @import { Activity, Actor5e } from "./types.js"
 */

import { numberOr } from "../../../client/tools.js";
import { foreignSetting } from "../../support/foreign.js";
import { conditionsFrom } from "../generic.js";
import { featuresOf, shieldOf } from "./features.js";
import { gripFigures } from "./grapples.js";
import { activitiesOf, asSheet, feet, isA, isAttack, isRemote, isSpellEffect, reachOf } from "./items.js";
import { prowessOf } from "./prowess.js";

export { reachOf };

/** @type {Record<string, Size>} */
const SIZES = { tiny: "tiny", sm: "small", med: "medium", lg: "large", huge: "huge", grg: "gargantuan" };
/** An attack that is made only at such a time is no attack of opportunity. */
const SPECIAL_TIMES = ["bonus", "legendary", "mythic", "lair"];

/** In feet. */
const DEVILS_SIGHT = 120;

/** A 2024 stat block gives it among the senses. @param {Actor.Implementation} actor */
function hasDevilsSight(actor) {
  const { items, system } = asSheet(actor);
  const isSaid = /unimpeded by magical|devil.s sight/i.test(system.attributes.senses?.special ?? "");
  return isSaid || items.contents.some((item) => item.type === "feat" && isA(item, "Devil's Sight"));
}

/**
 * @param {Actor.Implementation} actor
 * @param {"blindsight" | "truesight" | "darkvision"} sense
 * @returns {number} in feet
 */
export function rangeOf(actor, sense) {
  const { senses } = asSheet(actor).system.attributes ?? {};
  return feet((senses?.ranges ?? senses)?.[sense], senses?.units) ?? 0;
}

/** @param {Actor.Implementation} actor */
export const as5e = (actor) => /** @type {Actor5e} */ (/** @type {unknown} */ (actor));

export const worldEdition = () => (foreignSetting("dnd5e", "rulesVersion") === "legacy" ? "2014" : "2024");

/** @param {Activity} activity */
export const weaponId = (activity) => `${activity.item.id}.${activity.id}`;

/**
 * @template T
 * @param {T[]} all
 * @param {(each: T) => unknown} test
 */
const preferring = (all, test) => (all.some(test) ? all.filter(test) : all);

/**
 * Its readied melee attacks. A monster whose weapons are all marked unequipped still fights with them.
 * @param {Actor.Implementation} actor
 */
export function meleeActivities(actor) {
  const { items, type } = asSheet(actor);
  const attacks = items.contents
    .filter((item) => item.type === "weapon" || item.type === "feat")
    .flatMap(activitiesOf)
    .filter((activity) => isAttack(activity) && activity.getActionType().startsWith("m") && !isRemote(activity));
  /** A hero's horns and claws are unarmed strikes. @param {SheetActivity} activity */
  const isUnarmed = ({ attack, item }) =>
    attack?.type?.classification === "unarmed" ||
    isA(item, "Unarmed Strike") ||
    (type === "character" && item.system.type?.value === "natural");
  /** @param {SheetActivity} activity */
  const isReadied = (activity) => {
    const { equipped, quantity, type: kind } = activity.item.system;
    const held = equipped && quantity !== 0;
    return held || activity.item.type === "feat" || kind?.value === "natural" || isUnarmed(activity);
  };
  const readied = preferring(
    type === "character" ? attacks.filter(isReadied) : preferring(attacks, isReadied),
    ({ activation }) => !SPECIAL_TIMES.includes(activation?.type ?? ""),
  );
  // One who is armed may still kick, but threatens with the weapon: a glaive is not provoked at 5 ft.
  const armed = preferring(readied, (activity) => !isUnarmed(activity));
  const kicks = readied.filter((each) => !armed.includes(each) && armed.map(reachOf).includes(reachOf(each)));
  return [...armed, ...kicks];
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

/** A flat armour class includes the shield without saying so. @param {Actor.Implementation} actor */
export function shieldWorth(actor) {
  return as5e(actor).system.attributes.ac.shield || (shieldOf(asSheet(actor))?.system.armor?.value ?? 0);
}

/**
 * @param {Actor.Implementation} actor
 * @returns {Sheet | null}
 */
export function sheet(actor) {
  const { system, type } = asSheet(actor);
  if (!(system.isCreature ?? (type === "character" || type === "npc")) || isSpellEffect(actor)) return null;
  const { movement, prof, ac } = system.attributes;
  // dnd5e 6 keeps them one level down.
  const speeds = movement.speeds ?? movement;
  const attacks = meleeActivities(actor);
  const [reach = 5, ...reaches] = [...new Set(attacks.map(reachOf))].sort((a, b) => b - a);
  const edition = worldEdition();
  return {
    size: SIZES[system.traits.size],
    reach,
    reaches,
    speed: feet(speeds.walk || speeds.swim, movement.units) ?? 0,
    fly: feet(speeds.fly, movement.units) ?? 0,
    str_mod: system.abilities.str?.mod,
    dex_mod: system.abilities.dex?.mod,
    proficiency: prof ?? undefined,
    cr: system.details.cr ?? null,
    sheet: {
      // The sidecar counts the cover status itself.
      ac: numberOr(ac.value - (as5e(actor).coverBonus ?? 0), undefined),
      shield: shieldWorth(actor) || undefined,
      ...gripFigures(attacks),
      ...prowessOf(actor, attacks),
      str_save: system.abilities.str?.save.value,
      dex_save: system.abilities.dex?.save.value,
    },
    features: featuresOf(
      asSheet(actor),
      attacks.map(({ item }) => item),
      edition,
    ),
    senses: {
      blindsight: rangeOf(actor, "blindsight"),
      truesight: rangeOf(actor, "truesight"),
      "devils-sight": hasDevilsSight(actor) ? DEVILS_SIGHT : 0,
    },
    immune: [...(system.traits.ci?.value ?? [])],
    // Since 2024, surprise only lowers initiative, and takes no reaction away.
    conditions: conditionsFrom(actor.statuses).filter((condition) => condition !== "surprised" || edition === "2014"),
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
  // It names the summoning item, which may be a scroll that is gone.
  const owner = as5e(actor).flags.dnd5e?.summon?.origin?.match(/^((?:Actor|Scene)\..*)\.Item\./)?.[1];
  return /** @type {Actor.Implementation | null} */ (owner ? foundry.utils.fromUuidSync(owner) : null) ?? null;
}
