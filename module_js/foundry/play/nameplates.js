/** Keeps from the players the names that the map keeps from them. The sidecar does so in its own words, by `alias`. */

/** The ways of showing a nameplate that only its owners get: never, when controlled, on their hover, and always. */
export const FOR_OWNERS = [0, 10, 20, 40];

/** @param {TokenDocument.Implementation | null} token */
export function isUnnamed(token) {
  if (!token) return false;
  const isKept = FOR_OWNERS.includes(token.displayName) || token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET;
  return isKept && !game.users.find((user) => !user.isGM && !!token.actor?.testUserPermission(user, "OWNER"));
}

/**
 * For the chat, what was put into words for the GM.
 * @param {import("../../client/driver.js").Driver | undefined} fight
 * @param {string} text
 */
export function inPublic(fight, text) {
  const tokens = fight?.tokens ?? [];
  if (!tokens.some(({ alias }) => alias)) return text;
  // All of them, so that "Orc" is not found in "Orc chief".
  const open = tokens.map(({ name, alias }) => [
    name,
    alias ? [alias, ...(name.match(/(?<= #)\d+$/) ?? [])].join(" ") : name,
  ]);
  return replaceNames(text, new Map(/** @type {[string, string][]} */ (open)));
}

/**
 * @param {string} text
 * @param {Map<string, string>} names  each with what takes its place
 */
export function replaceNames(text, names) {
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  const any = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return text.replace(new RegExp(`(?<!\\p{L})(?:${any})(?!\\p{L})`, "gu"), (name) => names.get(name) ?? name);
}
