/**
 * The tabletop's part of a roll. The sidecar gives the bonus and rolls nothing.
 * @import { Attack, Check, Roll, TokenState } from "./protocol.js"
 * @typedef {{total: number, working: string}} Sum
 */
import { signed } from "./words.js";

/** What the damage field accepts, as `2d6+3`; also the pattern of its input. */
export const DICE = String.raw`\s*(\d{0,2}d\d{1,3}|\d{1,3})(\s*[+\-]\s*(\d{0,2}d\d{1,3}|\d{1,3}))*\s*`;

/** @param {number} sides */
export function die(sides) {
  return 1 + Math.floor(Math.random() * sides);
}

/** @param {Roll | undefined} roll */
export function d20s(roll) {
  return roll && roll !== "normal" ? [die(20), die(20)] : [die(20)];
}

/**
 * @param {number[]} faces
 * @param {Roll | undefined} roll
 * @param {number[]} bonuses
 * @returns {Sum & {natural: number}}
 */
export function addUp(faces, roll, bonuses) {
  const natural = roll === "disadvantage" ? Math.min(...faces) : Math.max(...faces);
  const added = bonuses.filter(Boolean);
  const total = added.reduce((sum, bonus) => sum + bonus, natural);
  const kept = faces.length > 1 ? `${natural} (of ${faces.join(" and ")})` : `${natural}`;
  return { natural, total, working: added.length ? `${kept} ${added.map(signed).join(" ")} = ${total}` : kept };
}

/**
 * @param {string | undefined} dice
 * @param {boolean} doubled
 * @returns {Sum | null} null if there are no dice that can be read
 */
export function rollDamage(dice, doubled) {
  if (!dice || !new RegExp(`^${DICE}$`).test(dice)) return null;
  let total = 0;
  for (const [, sign, number, sides] of dice.replace(/\s/g, "").matchAll(/([+-]?)(?=[\dd])(\d*)(?:d(\d+))?/g)) {
    const rolls = Array.from({ length: sides ? Number(number || 1) * (doubled ? 2 : 1) : 0 }, () => die(Number(sides)));
    total += (sign === "-" ? -1 : 1) * (sides ? rolls.reduce((sum, face) => sum + face, 0) : Number(number));
  }
  total = Math.max(total, 0);
  return { total, working: `${total} damage (${dice}${doubled ? ", dice doubled" : ""})` };
}

/**
 * Compares a roll with the target's AC. There is no verdict where the viewer lacks a figure, as players do for monsters.
 * @param {number[]} faces
 * @param {Attack} attack
 * @param {TokenState | undefined} attacker
 * @param {TokenState | undefined} target
 * @param {string | undefined} system
 * @returns {{outcome: "hit" | "miss" | null, critical: boolean, working: string}}
 */
export function judge(faces, attack, attacker, target, system) {
  const toHit = attacker?.sheet?.to_hit;
  const { natural, total, working } = addUp(faces, attack.roll, [toHit ?? 0, attack.bonus]);
  if (natural === 20) return { outcome: "hit", critical: system === "5e", working: `${working}, a natural 20: hit` };
  if (natural === 1) return { outcome: "miss", critical: false, working: `${working}, a natural 1: miss` };
  if (toHit === undefined)
    return { outcome: null, critical: false, working: `${working}, before its own attack bonus` };
  if (target?.sheet?.ac === undefined) return { outcome: null, critical: false, working: `${working} to hit` };
  const shield = attack.ignore_shield ? (attack.shield ?? 0) : 0;
  const ac = target.sheet.ac - shield;
  const outcome = total >= ac ? "hit" : "miss";
  const against = `AC ${ac}${shield ? ` (${target.sheet.ac} less its shield)` : ""}`;
  return { outcome, critical: false, working: `${working} against ${against}: ${outcome}` };
}

/**
 * @param {TokenState | undefined} token
 * @param {Check} check
 * @returns {number | undefined} its bonus on that roll, if the table keeps one
 */
export function bonusFor(token, { save, ability }) {
  const figures = /** @type {Record<string, number | undefined>} */ (
    /** @type {object} */ ({ ...token, ...token?.sheet })
  );
  // A modifier that nobody has filled in is 0 too.
  return figures[`${save}_save`] ?? (figures[`${save ?? ability}_mod`] || undefined);
}

/**
 * @param {(string | undefined)[]} typed
 * @returns {number[]} those that a d20 can show
 */
export function facesOf(typed) {
  return typed.map(Number).filter((face) => Number.isInteger(face) && face >= 1 && face <= 20);
}
