/** The module's id, and its strings. */

export const MODULE = "melee-sidecar";

/**
 * @param {string} key  under MELEE in the language file
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values) {
  if (!values) return game.i18n.localize(`MELEE.${key}`);
  const words = Object.entries(values).map(([name, value]) => [name, String(value)]);
  return game.i18n.format(`MELEE.${key}`, Object.fromEntries(words));
}

/** @param {string} text */
export function escapeHtml(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Foundry shows a notification as HTML, and ours may hold a token's name.
 * @param {string} text
 */
export function warn(text) {
  ui.notifications.warn(escapeHtml(text));
}
