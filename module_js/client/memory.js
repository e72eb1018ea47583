/**
 * What the browser remembers. A browser that blocks storage throws on any use of it, and then simply forgets.
 * @typedef {"sessionStorage" | "localStorage"} Shelf
 */

/**
 * @param {Shelf} shelf
 * @param {string} name
 */
export function recall(shelf, name) {
  try {
    return window[shelf].getItem(`melee-sidecar ${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {Shelf} shelf
 * @param {string} kind the first word of their names
 * @returns {Map<string, string>} by the rest of the name
 */
export function recallAll(shelf, kind) {
  const start = `melee-sidecar ${kind} `;
  try {
    const found = Object.entries(window[shelf]).filter(([name]) => name.startsWith(start));
    return new Map(found.map(([name, value]) => [name.slice(start.length), value]));
  } catch {
    return new Map();
  }
}

/**
 * @param {Shelf} shelf
 * @param {string} name
 * @param {string | null} value null forgets it
 * @returns {boolean} whether the browser kept it
 */
export function remember(shelf, name, value) {
  try {
    if (value === null) window[shelf].removeItem(`melee-sidecar ${name}`);
    else window[shelf].setItem(`melee-sidecar ${name}`, value);
    return true;
  } catch {
    return false;
  }
}
