/**
 * The features that the sidecar knows, as a dnd5e sheet shows them.
 * @import { SheetActor, SheetItem } from "./shapes.js"
 */

import { present } from "../generic.js";
import { featuresNamed } from "../names.js";
import { editionOf, identify, isA } from "./names.js";

/** @param {SheetItem} weapon @param {...string} kinds */
const isOfKind = (weapon, ...kinds) => kinds.includes(weapon.system.type?.baseItem ?? "") || isA(weapon, ...kinds);

/** The weapons that a feat needs. @type {Record<string, (weapon: SheetItem) => boolean>} */
const NEEDS = {
  "polearm-master": (weapon) => isOfKind(weapon, "glaive", "halberd", "pike", "quarterstaff", "spear"),
  "polearm-master-2024": (weapon) =>
    NEEDS["polearm-master"](weapon) || ["hvy", "rch"].every((property) => weapon.system.properties?.has(property)),
};

/** @param {SheetActor} actor */
export const shieldOf = ({ items }) =>
  items.contents.find(({ system }) => system.equipped && system.type?.value === "shield");

/**
 * @param {SheetActor} actor
 * @param {SheetItem[]} readied  the items of its melee attacks
 * @param {"2014" | "2024"} edition  for an item that does not say
 * @returns {string[]}
 */
export function featuresOf(actor, readied, edition) {
  const feats = actor.items.contents
    .filter(({ type }) => type === "feat")
    .flatMap((item) => featuresNamed("5e", identify(item), editionOf(item) ?? edition))
    .filter((feature) => !NEEDS[feature] || readied.some(NEEDS[feature]));
  const { movement, senses } = actor.system.attributes;
  const ranges = senses?.ranges ?? senses;
  // Monsters have other features of these names.
  const learnt = (/** @type {string} */ name) =>
    actor.items.contents.some(
      (item) => item.type === "feat" && item.system.type?.value !== "monster" && isA(item, name),
    );
  const ignores = (/** @type {string} */ kind) => movement.ignoredDifficultTerrain?.has(kind);
  const body = {
    protection: shieldOf(actor) && learnt("Protection"),
    riposte: learnt("Riposte"),
    shield: shieldOf(actor),
    no_melee: actor.type !== "character" && !readied.length,
    ignores_difficult: ignores("all") || (ignores("magical") && ignores("nonmagical")),
    ignores_nonmagical: ignores("nonmagical"),
    hover: movement.hover,
    blindsight: ranges?.blindsight,
    truesight: ranges?.truesight,
    // The 2024 spell's effect writes this among the senses, in any language.
    "see-invisibility":
      /invisible creatures|see invisib/i.test(senses?.special ?? "") ||
      actor.appliedEffects?.some((effect) => isA(effect, "See Invisibility")),
    conjured: actor.flags.dnd5e?.summon,
    swarm: actor.system.details.type?.swarm,
  };
  return [...new Set([...present(body), ...feats])];
}
