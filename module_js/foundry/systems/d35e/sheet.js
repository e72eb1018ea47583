/**
 * Reads a D35E actor. Nothing here needs Foundry.
 * @import { Check, Size } from "../../../client/protocol.js"
 * @import { Sheet } from "../../types.js"
 * @typedef {{total: number}} Total
 * @typedef {{blindsight?: number, truesight?: number, darkvision?: number}} Senses
 * @typedef {{id: string, name: string, type: string, actor: Actor.Implementation | null, hasDamage?: boolean,
 *   charges?: number, flags?: {babele?: {originalName?: string}},
 *   use(options: {skipDialog?: boolean, replacementId?: string}, user?: Actor.Implementation | null):
 *     Promise<{roll?: Promise<unknown>} | undefined>,
 *   system: {actionType?: string, equipped?: boolean, equipmentType?: string, originalWeaponId?: string | null,
 *     properties?: {rch?: boolean}, armor?: {value?: number, enh?: number}, ability?: {vsTouchAc?: boolean},
 *     active?: boolean, subTypes?: unknown[], activation?: {type?: string}, consumableType?: string,
 *     level?: number, slOffset?: number, atWill?: boolean}}} Item35
 * @typedef {{type: string, items: {contents: Item35[]}, update(changes: Record<string, boolean>): Promise<unknown>,
 *   system: {abilities?: Record<string, {mod: number}>, senses?: Senses, details?: {cr?: number, type?: string},
 *     skills?: Record<string, {mod?: number}>,
 *     traits?: {size?: string, actualSize?: string, reach?: string | number, incorporeal?: boolean},
 *     attributes?: {hp?: {value: number, max: number}, conditions?: Record<string, boolean>, creatureType?: string,
 *       senses?: Senses, speed?: {land?: Total, fly?: Total, swim?: Total}, savingThrows?: Record<string, Total>,
 *       ac?: {normal?: Total, touch?: Total}}}}} Actor35
 */

import { numberOr } from "../../../client/tools.js";
import { conditionsFrom, present } from "../generic.js";
import { featuresNamed, keyOf, keysIn } from "../names.js";

/** @type {Record<string, [Size, tall: number, long: number]>} The sidecar's size, and the natural reach. */
const SIZES = {
  fine: ["tiny", 0, 0],
  dim: ["tiny", 0, 0],
  tiny: ["tiny", 0, 0],
  sm: ["small", 5, 5],
  med: ["medium", 5, 5],
  lg: ["large", 10, 5],
  huge: ["huge", 15, 10],
  grg: ["gargantuan", 20, 15],
  col: ["gargantuan", 30, 20],
};
/** The system's monsters give no reach, and most of these types go on all fours or crawl. */
const LONG = ["animal", "magicalBeast", "ooze", "vermin"];
/** The system's conditions that amount to one of the sidecar's. @type {Record<string, string>} */
const AMOUNTS_TO = {
  bleed: "bleeding",
  dying: "unconscious",
  helpless: "incapacitated",
  pinned: "restrained",
  polymorphed: "transformed",
  wildshaped: "transformed",
};

/** @type {Record<string, string>} */
const SAVES = { dex: "ref", con: "fort", wis: "will" };
/** @type {Record<string, string>} */
export const SKILLS = { tumble: "tmb", concentration: "coc" };

export const as35 = (/** @type {unknown} */ actor) => /** @type {Actor35} */ (actor);
export const isMelee = (/** @type {Item35} */ item) => ["mwak", "msak"].includes(item.system.actionType ?? "");
const sizeOf = (/** @type {Actor35} */ { system }) => SIZES[system.traits?.actualSize || (system.traits?.size ?? "")];

/** @param {Actor35} actor */
function naturalReach(actor) {
  const { traits, attributes } = actor.system;
  return numberOr(traits?.reach, sizeOf(actor)?.[LONG.includes(attributes?.creatureType ?? "") ? 2 : 1] ?? 5);
}

const shieldOf = (/** @type {Actor35} */ { items }) =>
  items.contents.find(({ system }) => system.equipped && system.equipmentType === "shield");

/** @param {Actor35} actor */
export function shieldWorth(actor) {
  const armor = shieldOf(actor)?.system.armor;
  return numberOr(armor?.value, 0) + numberOr(armor?.enh, 0);
}

/**
 * An attack is an item of its own, made from a weapon or natural.
 * @param {Actor35} actor
 * @param {Item35} attack
 */
const weaponOf = (actor, attack) => actor.items.contents.find(({ id }) => id === attack.system.originalWeaponId);

/**
 * @param {Actor35} actor
 * @param {Item35} attack
 */
export const reachOf = (actor, attack) =>
  naturalReach(actor) * (weaponOf(actor, attack)?.system.properties?.rch ? 2 : 1);

/** @param {Actor35} actor */
export function readied(actor) {
  const attacks = actor.items.contents.filter((item) => item.type === "attack" && isMelee(item));
  return attacks.filter((attack) => weaponOf(actor, attack)?.system.equipped ?? true);
}

/**
 * The system's items have nothing but their names to be known by. A spell counts while its buff is on.
 * @param {Actor35} actor
 * @returns {(name: string) => boolean} whether it has one of that name
 */
function featsOf({ items }) {
  const keys = items.contents
    .filter(({ type, system }) => type === "feat" || (type === "buff" && system.active))
    .flatMap(({ name, flags }) => [name, flags?.babele?.originalName])
    .flatMap((name) => keysIn(name?.replace(/\d+ ?ft\.?/, "")));
  return (name) => keys.includes(keyOf(name));
}

/**
 * @param {Actor35} actor
 * @param {keyof Senses} sense
 * @returns {number} in feet, which a monster may have only in a name such as "Blindsight 60 ft."
 */
export function rangeOf({ system, items }, sense) {
  const named = items.contents.find(({ type, name }) => type === "feat" && keyOf(name).startsWith(sense));
  return numberOr(system.attributes?.senses?.[sense] || system.senses?.[sense] || named?.name.match(/\d+/)?.[0], 0);
}

/** @param {Actor35} actor */
function featuresOf(actor) {
  const { attributes, senses, traits, details } = actor.system;
  const subtypes = [details?.type, actor.items.contents.find(({ type }) => type === "race")?.system.subTypes].join();
  const body = present({
    shield: shieldOf(actor),
    no_melee: !readied(actor).length,
    blindsight: attributes?.senses?.blindsight || senses?.blindsight,
    truesight: attributes?.senses?.truesight || senses?.truesight,
    incorporeal: traits?.incorporeal || /incorporeal/i.test(subtypes),
    swarm: /swarm/i.test(subtypes),
    unflankable: ["elemental", "ooze"].includes(attributes?.creatureType ?? ""),
  });
  return [...new Set([...featuresNamed("3.5", featsOf(actor)), ...body])];
}

/**
 * @param {Actor.Implementation} document
 * @returns {Sheet | null}
 */
export function sheet(document) {
  const actor = as35(document);
  if (actor.type !== "character" && actor.type !== "npc") return null;
  const { attributes, abilities, details } = actor.system;
  const reaches = readied(actor).map((attack) => reachOf(actor, attack));
  const natural = naturalReach(actor);
  const ticked = present(attributes?.conditions ?? {});
  return {
    size: sizeOf(actor)?.[0],
    reach: Math.max(natural, ...reaches),
    // A reach weapon cannot strike within its wielder's natural reach.
    min_reach: reaches.length && reaches.every((reach) => reach > natural) ? natural + 5 : 0,
    speed: attributes?.speed?.land?.total,
    fly: attributes?.speed?.fly?.total,
    str_mod: abilities?.str?.mod,
    dex_mod: abilities?.dex?.mod,
    cr: numberOr(details?.cr, undefined),
    sheet: {
      ac: attributes?.ac?.normal?.total,
      hp: attributes?.hp?.max || undefined,
      shield: shieldWorth(actor) || undefined,
      str_save: abilities?.str?.mod,
      dex_save: attributes?.savingThrows?.ref?.total,
    },
    features: featuresOf(actor),
    senses: { blindsight: rangeOf(actor, "blindsight"), truesight: rangeOf(actor, "truesight") },
    conditions: conditionsFrom([...document.statuses, ...ticked]).map((name) => AMOUNTS_TO[name] ?? name),
  };
}

/** @param {Actor.Implementation} actor */
export function down(actor) {
  const hp = as35(actor).system.attributes?.hp;
  if (!hp?.max || hp.value >= 0) return null;
  return hp.value <= -10 ? "dead" : "unconscious";
}

/**
 * @param {Actor.Implementation} actor
 * @param {Check} check
 */
export function modifierOf(actor, { save, skill, ability = save }) {
  const { abilities, attributes, skills } = as35(actor).system;
  if (!skill) return attributes?.savingThrows?.[SAVES[save ?? ""]]?.total ?? abilities?.[ability ?? ""]?.mod;
  const modifier = skills?.[SKILLS[skill] ?? skill]?.mod;
  // The system leaves this feat out of the skill, as a box to tick in the roll's dialog.
  const feat = skill === "concentration" && featsOf(as35(actor))("Combat Casting") ? 4 : 0;
  return modifier === undefined ? undefined : modifier + feat;
}

/**
 * Whether using it provokes. A wand does not, nor does a spell that takes no time.
 * @param {Item35} item
 */
export function provokes({ type, system, charges }) {
  if (charges === 0 && !system.atWill) return false;
  if (type === "consumable") return ["potion", "scroll", "powerstone", "tattoo"].includes(system.consumableType ?? "");
  return type === "spell" && !["passive", "free", "swift", "immediate"].includes(system.activation?.type ?? "");
}

/** @param {Item35} spell */
export const levelOf = ({ system }) =>
  Math.min(9, Math.max(0, numberOr(system.level, 0) + numberOr(system.slOffset, 0)));
