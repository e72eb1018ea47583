/**
 * What a dnd5e item or activity is and does. Nothing here needs Foundry.
 * @import { Deed, SheetActivity, SheetActor, SheetItem, Use } from "./shapes.js"
 * @import { Activity, Item5e } from "./types.js"
 */

import { feetIn } from "../../../bridge/frame.js";
import { numberOr } from "../../../client/tools.js";
import { keysIn } from "../names.js";
import { editionOf, identify, isA } from "./names.js";

export { isA };

const TELEPORTS = [
  "Misty Step",
  "Dimension Door",
  "Teleport",
  "Thunder Step",
  "Far Step",
  "Fey Step",
  "Shadow Step",
  "Moonlight Step",
  "Starlight Step",
  "Cloud's Jaunt",
  "Steps of the Fey",
  "Boon of Dimensional Travel",
  "Deathly Teleport",
  "Radiant Teleport",
];
/** Each is a choice between Disengage and something else. */
const ESCAPES = ["Cunning Action", "Nimble Escape", "Step of the Wind", "Deathless Agility"];
/** Melee attacks that a conjured thing makes, wherever its caster stands. */
const CONJURED_WEAPONS = ["Spiritual Weapon", "Arcane Sword", "Mordenkainen's Sword", "Arcane Hand", "Bigby's Hand"];
/** What spells put on the map, as importers name it. */
const SPELL_EFFECTS = [...CONJURED_WEAPONS, "Dancing Lights", "Flaming Sphere", "Mage Hand", "Moonbeam", "Arcane Eye"];
/** In feet. Thorn Whip is the longest melee spell attack that its caster makes. */
const LONGEST_LASH = 30;

/** The 2024 rogue's and monk's activities, by the ids that a translation keeps. @type {Record<string, Deed[]>} */
const ACTIVITIES = {
  NtS3iThuWWwm8O62: [],
  AeCciDTvw3kS583a: ["disengage"],
  NiI5qEhg9TepZxMh: ["hide"],
  EFzidO6yAapw8d60: ["disengage"],
  "7xj7b6e8tDznDSrE": ["disengage", "dodge"],
  "0MuRZ0Ur95xQTKFq": ["disengage"],
};

export const asSheet = (/** @type {unknown} */ actor) => /** @type {SheetActor} */ (actor);

/** @param {Item5e} item */
export const activitiesOf = (item) =>
  /** @type {SheetActivity[]} */ (item.system.activities?.contents ?? []).filter(({ canUse }) => canUse !== false);

/** @param {Activity} activity */
export const isAttack = ({ type }) => type === "attack" || type === "midiAttack";

/**
 * @param {unknown} length
 * @param {string | undefined} units
 */
export function feet(length, units) {
  const number = numberOr(length, undefined);
  const scale = feetIn(units);
  return number === undefined || !scale ? undefined : Math.round(number * scale);
}

/**
 * A swarm's reach is 0, which is not unset.
 * @param {Activity} activity
 */
export function reachOf({ range, item }) {
  const own = range?.override || item.type !== "weapon";
  return (own ? feet(range?.value, range?.units) : feet(item.system.range?.reach, item.system.range?.units)) ?? 5;
}

/**
 * Whether it is a melee attack that something else makes for the caster, far off.
 * @param {Activity} activity
 */
export function isRemote(activity) {
  if (!isAttack(activity) || !activity.getActionType().startsWith("m")) return false;
  const { item } = activity;
  return isA(item, ...CONJURED_WEAPONS) || (item.type === "spell" && reachOf(activity) > LONGEST_LASH);
}

/**
 * Its weapon mastery, which dnd5e offers only to one who has mastered the weapon, or what its spell does to reactions.
 * @param {Activity} activity
 * @param {string} [chosen]  in the roll's dialog; by default the one last used
 * @returns {string[]}
 */
export function tagsOf({ id, item }, chosen = item.getFlag("dnd5e", `last.${id}.mastery`)) {
  if (isA(item, "Shocking Grasp"))
    return [editionOf(/** @type {SheetItem} */ (item)) === "2024" ? "no-opportunity" : "no-reactions"];
  const masteries = /** @type {SheetItem} */ (item).system.masteryOptions?.map(({ value }) => value) ?? [];
  return chosen && masteries.includes(chosen) ? [chosen] : masteries.slice(0, 1);
}

/**
 * What using an item does, as far as the item alone says: all there is to go by if it only posts its card.
 * @param {Item5e} item
 * @returns {Use}
 */
export function deedsOfCard(item) {
  if (item.type !== "feat" && item.type !== "spell") return { does: [], may: [] };
  const is = identify(item);
  if (TELEPORTS.some(is)) return { does: ["teleport"], may: [] };
  if (is("Disengage") || is("Hasten")) return { does: ["disengage"], may: [] };
  if (is("Dodge") || is("Patient Defense")) return { does: ["dodge"], may: [] };
  if (is("Reckless Attack") || is("Reckless")) return { does: ["reckless"], may: [] };
  if (is("Hide")) return { does: ["hide"], may: [] };
  // One that calls for a roll of its own is settled by that, and its effect names the grappler.
  if (is("Grapple") && activitiesOf(item).every(({ type }) => type === "utility"))
    return { does: ["grapple"], may: [] };
  return { does: [], may: ESCAPES.some(is) ? ["disengage"] : [] };
}

/**
 * @param {Activity} activity
 * @returns {Use}
 */
export function useOf({ id, type, name, item }) {
  // Such an activity goes on to use a spell or another activity, which is asked about in its turn.
  if (type === "cast" || type === "forward") return { does: [], may: [] };
  if (id in ACTIVITIES) return { does: ACTIVITIES[id], may: [] };
  const called = keysIn(name);
  const named = /** @type {Deed[]} */ (["disengage", "dodge", "teleport", "hide"]).filter((deed) =>
    called.includes(deed),
  );
  if (named.length) return { does: named, may: [] };
  return called.includes("dash") ? { does: [], may: [] } : deedsOfCard(item);
}

/** @param {SheetActor} actor @param {SheetItem} item */
function isAtHand(actor, { type, system, flags }) {
  if (type !== "spell") return type === "feat";
  const needsPreparing = actor.type === "character" && system.method === "spell" && !flags?.dnd5e?.cachedFor;
  return !needsPreparing || Boolean(system.prepared);
}

/**
 * The ways of leaving a melee unharmed that it has beyond the Disengage action, each kind once.
 * @param {Actor.Implementation} document
 * @returns {{deed: Deed, name: string}[]}
 */
export function waysOut(document) {
  const actor = asSheet(document);
  const ways = actor.items.contents
    .filter((item) => isAtHand(actor, item) && !isA(item, "Disengage"))
    .flatMap((item) => {
      // A spell's later activities are of use only while it lasts.
      const activities = item.type === "spell" ? [] : activitiesOf(item);
      const uses = activities.length ? activities.map(useOf) : [deedsOfCard(item)];
      return uses.flatMap(({ does, may }) => [...does, ...may]).map((deed) => ({ deed, name: item.name }));
    });
  return ["disengage", "teleport"].flatMap((kind) => ways.find(({ deed }) => deed === kind) ?? []);
}

/**
 * dnd5e makes an NPC of a light, an illusion or a Spiritual Weapon, so that it can have a token.
 * @param {Actor.Implementation} document
 */
export function isSpellEffect(document) {
  const actor = asSheet(document);
  if (actor.type !== "npc") return false;
  const { abilities, attributes, details } = actor.system;
  const mindless = ["int", "wis", "cha"].every((ability) => abilities[ability]?.value === 0);
  const ofNoKind = [undefined, null, "", "custom"].includes(details.type?.value);
  const bodiless = (attributes.hp.max ?? 0) <= 1 && (details.cr === null || Boolean(actor.flags.dnd5e?.summon));
  return (ofNoKind && (mindless || bodiless)) || isA(actor, ...SPELL_EFFECTS);
}
