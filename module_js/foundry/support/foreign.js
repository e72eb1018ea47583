/** Settings and hooks that the core types do not list: other packages', and those that we offer them. */

import { MODULE } from "./text.js";

/**
 * A setting of another package, which may not have registered it.
 * @param {string} namespace
 * @param {string} key
 * @returns {unknown}
 */
export function foreignSetting(namespace, key) {
  const settings = /** @type {{settings: Map<string, unknown>, get(namespace: string, key: string): unknown}} */ (
    game.settings
  );
  return settings.settings.has(`${namespace}.${key}`) ? settings.get(namespace, key) : undefined;
}

/**
 * @template {unknown[]} A
 * @param {string} name
 * @param {(...args: A) => unknown} listener
 * @returns {() => void} stops listening
 */
export function onHook(name, listener) {
  const hooks = /** @type {{on(name: string, listener: unknown): number, off(name: string, id: number): void}} */ (
    /** @type {unknown} */ (Hooks)
  );
  const id = hooks.on(name, listener);
  return () => hooks.off(name, id);
}

/**
 * Fires one of the module's public hooks. Foundry keeps a listener's error from the caller.
 * @param {"init" | "update" | "attack" | "question" | "effect"} name
 * @param {...unknown} args
 */
export function callHook(name, ...args) {
  /** @type {{callAll(name: string, ...args: unknown[]): unknown}} */ (Hooks).callAll(`${MODULE}.${name}`, ...args);
}
