/**
 * A monster's attack that grapples on a hit. The 2024 books attach an effect to it, and the 2014 ones only say so.
 * @import { SheetActivity } from "./shapes.js"
 * @import { Activity } from "./types.js"
 */

import { activitiesOf, asSheet } from "./items.js";

/** dnd5e's sizes, from the least, each with its name. */
const SIZES = Object.entries({
  tiny: "tiny",
  sm: "small",
  med: "medium",
  lg: "large",
  huge: "huge",
  grg: "gargantuan",
});

/**
 * @param {Activity} attack
 * @returns {{tag: string, dc?: number, largest: number} | null} null also if it takes a save or a choice
 */
function gripOf(attack) {
  const { item, actor, effects = [], target } = /** @type {SheetActivity} */ (attack);
  if (!actor || asSheet(actor).type !== "npc") return null;
  const text = item.system.description?.value ?? "";
  const statuses = effects.flatMap(({ effect }) => [...(effect?.statuses ?? [])]);
  const said = text.match(/grappled[^.(]*\(escape/i);
  if (!said && !statuses.includes("grappled")) return null;
  const [before, after] = [text.slice(0, said?.index ?? 0), text.slice(said?.index ?? text.length)];
  if (/saving throw|\/save|can give|instead/i.test(before)) return null;
  const limit = `${text} ${target?.affects?.special}`.match(/(\w+) or smaller/i)?.[1].toLowerCase();
  const stated = Number(after.match(/escape DC (\d+)/i)?.[1]);
  const checked = activitiesOf(item).find(({ check }) => check)?.check?.dc?.value;
  const passive = after.includes("@skills.ath.passive") ? asSheet(actor).system.skills?.ath?.passive : undefined;
  return {
    tag: statuses.includes("restrained") || /restrained/i.test(after) ? "restrain" : "grapple",
    dc: stated || checked || passive,
    largest: SIZES.findIndex(([, name]) => name === (limit ?? "gargantuan")),
  };
}

/**
 * @param {Activity} attack
 * @param {Actor.Implementation | undefined} target
 * @returns {string[]}
 */
export function grappleTags(attack, target) {
  const grip = gripOf(attack);
  const size = SIZES.findIndex(([id]) => target && id === asSheet(target).system.traits?.size);
  return grip && size <= grip.largest ? [grip.tag] : [];
}

/** @param {Activity[]} attacks */
export const escapeDc = (attacks) => attacks.map((attack) => gripOf(attack)?.dc).find(Boolean);
