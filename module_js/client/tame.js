/**
 * Brings a creature's figures within what the sidecar takes, so that one odd token does not stop a fight.
 * @import { Token } from "./protocol.js"
 * @typedef {{figure: string, was: unknown, now: unknown}} Oddity
 * @typedef {{least: number, most: number, whole?: boolean, usual?: number | null}} Range
 */

import { numberOr, withoutNulls } from "./tools.js";
import { SIZES } from "./words.js";

export const LONGEST_REACH = 200;
export const WIDEST = 20;
export const FARTHEST = 10000;
/** Of 200 characters, some are left for a number. */
const LONGEST_NAME = 190;

const BONUS = { least: -100, most: 100, whole: true };
/** `usual` stands in for what is no number at all. @type {Record<string, Range>} */
const FIGURES = {
  reach: { least: 0, most: LONGEST_REACH, usual: 5 },
  min_reach: { least: 0, most: LONGEST_REACH, usual: 0 },
  speed: { least: 0, most: FARTHEST, usual: 30 },
  fly: { least: 0, most: FARTHEST, usual: 0 },
  initiative: { least: -FARTHEST, most: FARTHEST, usual: 0 },
  elevation: { least: -FARTHEST, most: FARTHEST, usual: 0 },
  width: { least: 1, most: WIDEST, usual: 1 },
  length: { least: 1, most: WIDEST, usual: 1 },
  str_mod: { ...BONUS, usual: 0 },
  dex_mod: { ...BONUS, usual: 0 },
  proficiency: { ...BONUS, least: 0, usual: 2 },
  cr: { least: 0, most: 1000, usual: null },
};
/** @type {Record<string, Range>} */
const SHEET = {
  escape_dc: { ...BONUS, least: 0 },
  ac: BONUS,
  str_save: BONUS,
  dex_save: BONUS,
  shield: { ...BONUS, least: 0 },
};
const SENSE = { least: 0, most: 100000, usual: 0 };

const GRAPHEMES = new Intl.Segmenter();

/**
 * Half an emoji is no text, and the sidecar would refuse the whole message.
 * @param {string} text
 */
export function shortened(text) {
  const whole = text.replace(/\p{Surrogate}/gu, "\uFFFD");
  return whole.length > LONGEST_NAME ? whole.slice(0, GRAPHEMES.segment(whole).containing(LONGEST_NAME)?.index) : whole;
}

/** @param {unknown} list */
const listOf = (list) => /** @type {unknown[]} */ (Array.isArray(list) ? list : []);

/** @param {unknown} list */
function words(list) {
  const texts = listOf(list).flatMap((word) => (typeof word === "string" && shortened(word)) || []);
  return [...new Set(texts)].slice(0, 100);
}

/**
 * @param {Token} token
 * @returns {{token: Token, oddities: Oddity[]}} with what had to be changed that bears on a ruling
 */
export function tame(token) {
  /** @type {Oddity[]} */
  const oddities = [];
  /** @type {<T>(figure: string, was: unknown, now: T) => T} */
  const changed = (figure, was, now) => {
    if (was != null && String(was) !== String(now)) oddities.push({ figure, was, now });
    return now;
  };
  /** @param {Record<string, unknown>} figures @param {Record<string, Range>} ranges */
  const within = (figures, ranges) => {
    const given = Object.entries(ranges).filter(([figure]) => figure in figures);
    const tamed = given.map(([figure, { least, most, whole, usual = null }]) => {
      const was = figures[figure];
      const number = was === Infinity ? most : numberOr(was, undefined);
      if (number === undefined) return [figure, changed(figure, was, usual)];
      return [figure, changed(figure, was, Math.min(most, Math.max(least, whole ? Math.round(number) : number)))];
    });
    return /** @type {Record<string, number>} */ (Object.fromEntries(tamed));
  };
  const figures = within(token, FIGURES);
  // `reach` is the longest, also where the GM has corrected it downwards.
  const reaches = listOf(token.reaches).filter((each) => typeof each === "number" && each >= 0 && each < figures.reach);
  const cells = token.cells?.filter((cell) => cell.every((offset) => Math.abs(offset) <= WIDEST));
  if (cells) changed("cells", token.cells?.length, cells.length);
  const senses = Object.fromEntries(
    words(Object.keys(token.senses ?? {}))
      .slice(0, 20)
      .map((name) => [name, SENSE]),
  );
  const tamed = {
    ...token,
    ...figures,
    name: shortened(token.name ?? "") || token.id,
    side: changed("side", token.side, shortened(String(token.side ?? "")) || null),
    size: changed("size", token.size, SIZES.find((size) => size === token.size) ?? "medium"),
    reaches: /** @type {number[]} */ (reaches.slice(0, 10)),
    min_reach: Math.min(figures.min_reach, figures.reach),
    sheet: withoutNulls(within(token.sheet ?? {}, SHEET)),
    conditions: words(token.conditions),
    features: words(token.features),
    immune: words(token.immune),
    ...(token.senses && { senses: within(token.senses, senses) }),
    ...(cells && { cells }),
  };
  return { token: tamed, oddities };
}
