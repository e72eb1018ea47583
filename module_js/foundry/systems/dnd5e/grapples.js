/**
 * A monster's attack that grapples on a hit. The 2024 books attach an effect to it, and the 2014 ones only say so.
 * @import { Size } from "../../../client/protocol.js"
 * @import { SheetActivity } from "./shapes.js"
 * @import { Activity } from "./types.js"
 */

import { SIZES } from "../../../client/words.js";
import { activitiesOf, asSheet } from "./items.js";

/**
 * @param {Activity} attack
 * @returns {{tag: string, dc?: number, largest?: Size} | null} null also if it takes a save or a choice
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
    largest: /** @type {Size | undefined} */ (SIZES.find((size) => size === limit)),
  };
}

/** @param {Activity} attack */
export const grappleTags = (attack) => [gripOf(attack)?.tag ?? []].flat();

/**
 * For the sheet, where the sidecar's grappling reads them.
 * @param {Activity[]} attacks
 */
export function gripFigures(attacks) {
  const grips = attacks.flatMap((attack) => gripOf(attack) ?? []);
  return {
    escape_dc: grips.find(({ dc }) => dc)?.dc,
    grapples_up_to: grips.find(({ largest }) => largest)?.largest,
  };
}
