/** Wraps another package's method. Where libWrapper is in use, it reports one that is assigned over as a conflict. */

import { MODULE } from "../support/text.js";

/**
 * @template T
 * @template {unknown[]} A
 * @template R
 * @param {string} path  from the global scope
 * @param {(this: T, wrapped: (...args: A) => R, ...args: A) => R} wrapper
 */
export function wrap(path, wrapper) {
  const { libWrapper } = /** @type {{libWrapper?: {register(...args: unknown[]): void}}} */ (globalThis);
  if (libWrapper) return libWrapper.register(MODULE, path, wrapper, "MIXED");
  const keys = path.split(".");
  const name = keys.pop() ?? "";
  const owner = /** @type {Record<string, (...args: A) => R>} */ (
    foundry.utils.getProperty(globalThis, keys.join("."))
  );
  const original = owner[name];
  /** @this {T} */
  owner[name] = function (...args) {
    return wrapper.call(this, original.bind(this), ...args);
  };
}
