/** Finds what has been drawn, to focus, measure or animate it. */

/** @param {string} selectors in order of preference */
export function focusFirst(selectors) {
  const found = selectors.split(",").map((selector) => document.querySelector(selector));
  /** @type {HTMLElement | undefined} */ (found.find(Boolean))?.focus({ preventScroll: true });
}

/**
 * @param {string} id
 * @returns {HTMLElement | null} its piece on the map, or its card on the ranks board
 */
export function tokenElement(id) {
  return document.querySelector(`[data-token="${CSS.escape(id)}"]`);
}
