/** Finds what has been drawn, to focus, measure or animate it. */

/** @param {string} selectors in order of preference; nobody is taken out of a field that they are using */
export function focusFirst(selectors) {
  if (document.activeElement?.matches("input, select")) return;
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

/** What has just happened is at the top of a long panel, or on a phone of a long page. */
export function showTop() {
  if (document.activeElement?.matches("input")) return;
  for (const scrolled of document.querySelectorAll(":root, .side")) scrolled.scrollTop = 0;
}

/** Scrolls the turn order, and only that, to whoever is acting. */
export function showTurn() {
  const chip = document.querySelector(".turns [aria-current=true]");
  const strip = chip?.closest("ol");
  if (!chip || !strip) return;
  const [inner, outer] = [chip.getBoundingClientRect(), strip.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) strip.scrollLeft += inner.left - outer.left - 6;
  // The one before stays in sight.
  strip.scrollTop += inner.top - outer.top - inner.height - 8;
}
