/**
 * How hard a creature hits, and how often. The rules never read it: it is for trying a fight out.
 * @import { SheetActivity } from "./shapes.js"
 * @import { Activity } from "./types.js"
 */

import { numberOr } from "../../../client/tools.js";
import { grappleTags } from "./grapples.js";
import { activitiesOf, asSheet, isA, isAttack, reachOf, tagsOf } from "./items.js";

const COUNTS = ["one", "two", "three", "four", "five", "six"];
const COUNT = `\\b(${COUNTS.join("|")})\\b`;
/** The sidecar takes no more of each. */
const [MOST_ATTACKS, LONGEST, MOST_BONUS] = [20, 200, 100];

/**
 * By the first of a Multiattack's choices.
 * @param {string} description
 */
function strikesIn(description) {
  const plain = description.replace(/\[\[.*?\]\]|@\w+\[.*?\]|<.*?>/gs, "").toLowerCase();
  const [first] = (plain.match(/\bmakes\s([^.:]*)/)?.[1] ?? "").split(/\bor\b|,\s(?:only|each|using)/);
  const counts = first.match(new RegExp(COUNT, "g")) ?? [];
  return counts.reduce((sum, word) => sum + COUNTS.indexOf(word) + 1, 0) || undefined;
}

/** @param {Actor.Implementation} actor */
function strikesOf(actor) {
  const { items, classes } = asSheet(actor);
  const feat = (/** @type {string} */ name) => items.contents.find((item) => item.type === "feat" && isA(item, name));
  if (!feat("Extra Attack")) return strikesIn(feat("Multiattack")?.system.description?.value ?? "");
  const levels = classes?.fighter?.system.levels ?? 0;
  return levels >= 20 ? 4 : levels >= 11 ? 3 : 2;
}

/**
 * dnd5e has worked its figures out for the sheet to show.
 * @param {Activity} activity
 */
function attackOf(activity) {
  const { labels, item } = /** @type {SheetActivity} */ (activity);
  const bonus = numberOr(labels?.modifier, Number.NaN);
  const damage = (labels?.damages ?? []).flatMap(({ formula }) => formula?.replaceAll(" ", "") || []).join("+");
  const isPlain = /^\d+(d\d+)?([+-]\d+(d\d+)?)*$/.test(damage) && damage.length <= LONGEST;
  if (!isPlain || !Number.isInteger(bonus) || Math.abs(bonus) > MOST_BONUS) return [];
  const tags = [...tagsOf(activity), ...grappleTags(activity)];
  const melee = activity.getActionType().startsWith("m");
  const range = melee ? { reach: Math.min(reachOf(activity), LONGEST) } : { ranged: true };
  return [
    { name: [...item.name].slice(0, 60).join(""), to_hit: bonus, damage, ...range, ...(tags.length > 0 && { tags }) },
  ];
}

/** @param {string} dice */
const average = (dice) =>
  [...dice.matchAll(/(-?\d+)(?:d(\d+))?/g)].reduce((sum, [, count, sides = 1]) => sum + (+count * (+sides + 1)) / 2, 0);

/**
 * @param {Actor.Implementation} actor
 * @param {Activity[]} readied  its melee attacks
 */
export function prowessOf(actor, readied) {
  const { items, type, system } = asSheet(actor);
  const isShot = (/** @type {SheetActivity} */ activity) => {
    const { type: kind, system: held } = activity.item;
    const isAtHand = kind === "spell" ? held.level === 0 : type === "npc" || held.equipped;
    return isAttack(activity) && activity.getActionType().startsWith("r") && isAtHand;
  };
  const melee = readied.flatMap(attackOf).sort((a, b) => average(b.damage) - average(a.damage));
  const shots = items.contents.flatMap(activitiesOf).filter(isShot).flatMap(attackOf);
  const attacks = [...melee, ...shots].slice(0, MOST_ATTACKS);
  const { to_hit, damage, tags } = melee[0] ?? {};
  const figures = { hp: system.attributes.hp?.max || undefined, strikes: strikesOf(actor) };
  return { ...figures, to_hit, damage, tags, attacks: attacks.length ? attacks : undefined };
}
