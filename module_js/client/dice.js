/**
 * The tabletop's part of a roll. The sidecar gives the bonus and rolls nothing.
 * @import { Attack, Check, Option, Roll, Sheet, TokenState } from "./protocol.js"
 * @typedef {{total: number, working: string}} Sum
 * @typedef {NonNullable<Sheet["attacks"]>[number]} Weapon
 */
import { signed } from "./words.js";

/**
 * @param {string} text such as "7 (1d8 + 3) slashing plus 1d6 fire"
 * @returns {string | null} its dice alone, as 1d8+3+1d6
 */
export function diceIn(text) {
  const dice = text
    .toLowerCase()
    .replace(/\d+\s*\(([^)]*\d[^)]*)\)/g, "$1")
    .replace(/[−–]/g, "-")
    .replace(/\b(plus|and)\b|,/g, "+")
    .replace(/\p{L}{2,}|[().]/gu, " ")
    .trim()
    .replace(/\s*([+-])[\s+]*/g, "$1")
    .replace(/^\+|\+$/g, "");
  return /^(\d{0,2}d\d{1,3}|\d{1,3})([+-](\d{0,2}d\d{1,3}|\d{1,3}))*$/.test(dice) ? dice : null;
}

/** @param {number} sides */
export function die(sides) {
  return 1 + Math.floor(Math.random() * sides);
}

/** @param {Roll | undefined} roll */
export const takesTwo = (roll) => roll === "advantage" || roll === "disadvantage";

/** @param {Roll | undefined} roll */
export function d20s(roll) {
  return takesTwo(roll) ? [die(20), die(20)] : [die(20)];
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
 * @param {string | undefined} text
 * @param {boolean} doubled
 * @returns {Sum | null} null if there are no dice that can be read
 */
export function rollDamage(text, doubled) {
  const dice = diceIn(text ?? "");
  if (!dice) return null;
  let total = 0;
  for (const [, sign, number, sides] of dice.matchAll(/([+-]?)(?=[\dd])(\d*)(?:d(\d+))?/g)) {
    const rolls = Array.from({ length: sides ? Number(number || 1) * (doubled ? 2 : 1) : 0 }, () => die(Number(sides)));
    total += (sign === "-" ? -1 : 1) * (sides ? rolls.reduce((sum, face) => sum + face, 0) : Number(number));
  }
  total = Math.max(total, 0);
  return { total, working: `${total} damage (${dice}${doubled ? ", dice doubled" : ""})` };
}

/**
 * @param {Pick<TokenState, "sheet"> | undefined} token
 * @param {Attack["kind"]} kind
 * @returns {Weapon[]} its attacks of that kind; failing any, the sheet's own figures, which may be blank
 */
export function weaponsFor(token, kind) {
  const { to_hit, damage, tags, attacks = [] } = token?.sheet ?? {};
  const usual = { name: "Usual attack", to_hit, damage, tags: kind === "ranged" ? undefined : tags };
  const named = attacks.filter(({ ranged = false }) => ranged === (kind === "ranged"));
  if (!named.length) return [usual];
  if (kind === "ranged" || (to_hit === undefined && !damage && !tags?.length)) return named;
  const isUsual = (/** @type {Weapon} */ one) =>
    one.to_hit === to_hit && one.damage === damage && `${one.tags ?? []}` === `${tags ?? []}`;
  const [first = usual] = named.filter(isUsual).sort((a, b) => (b.reach ?? 1000) - (a.reach ?? 1000));
  return [first, ...named.filter((one) => one !== first)];
}

/** @type {(option: Option) => Check} what is rolled, with the ability that stands in for a skill */
export const checkOf = ({ check, ability }) => ({ ability, ...check });

/**
 * @param {TokenState | undefined} token
 * @param {Check} check
 * @returns {number | undefined} its bonus on that roll, if the table keeps one
 */
export function bonusFor(token, { save, skill, ability }) {
  const figures = /** @type {Record<string, number | undefined>} */ (
    /** @type {object} */ ({ ...token, ...token?.sheet })
  );
  const own = skill ? token?.sheet?.skills?.[skill] : figures[`${save}_save`];
  // A modifier that nobody has filled in is 0 too.
  return own ?? (figures[`${save ?? ability}_mod`] || undefined);
}

/**
 * @param {(string | undefined)[]} typed
 * @param {Roll | undefined} roll
 * @returns {number[] | null} null until each die that this roll needs shows a d20's face
 */
export function facesOf([first, second], roll) {
  const faces = (takesTwo(roll) ? [first, second] : [first]).map(Number);
  return faces.every((face) => Number.isInteger(face) && face >= 1 && face <= 20) ? faces : null;
}
