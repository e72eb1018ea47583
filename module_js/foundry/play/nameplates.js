/** Keeps from a player's chat the names that the map keeps from them. */

import { sceneOf } from "../board/roster.js";
import { t } from "../support/text.js";

/** The ways of showing a nameplate that only its owners get: never, when controlled, on their hover, and always. */
export const FOR_OWNERS = [0, 10, 20, 40];

/** @param {TokenDocument.Implementation | null} token */
export function isUnnamed(token) {
  const owner = () => game.users.find((user) => !user.isGM && !!token?.actor?.testUserPermission(user, "OWNER"));
  return FOR_OWNERS.includes(token?.displayName ?? -1) && !owner();
}

/**
 * To be kept on a message, which outlasts the tokens.
 * @param {string | null} id  a combat's
 * @returns {{unnamed?: string[]}}
 */
export function unnamedIn(id) {
  const combat = game.combats.get(id ?? "");
  const names = (combat && sceneOf(combat)?.tokens.filter(isUnnamed))?.flatMap(({ name }) => name || []);
  return names?.length ? { unnamed: [...new Set(names)] } : {};
}

/**
 * @param {string} text
 * @param {string[]} [names]
 * @returns {string} as this user may read it
 */
export function withoutNames(text, names = []) {
  return game.user.isGM ? text : replaceNames(text, names, t("unnamed"));
}

/**
 * @param {string} text
 * @param {string[]} names
 * @param {string} word
 */
export function replaceNames(text, names, word) {
  if (!names.length) return text;
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const any = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return text.replace(new RegExp(`(?<!\\p{L})(?:${any})(?!\\p{L})`, "gu"), () => word);
}
