/** Small helpers that know nothing of melee. */

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export function same(a, b) {
  return canonical(a) === canonical(b);
}

/** @param {unknown} value */
function canonical(value) {
  return JSON.stringify(value ?? null, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

/**
 * @template {object} T
 * @param {T} record
 * @returns {{[K in keyof T]?: NonNullable<T[K]>}}
 */
export function withoutNulls(record) {
  return Object.assign({}, ...Object.entries(record).map(([key, value]) => (value == null ? {} : { [key]: value })));
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Waits for `work`, but no longer than `ms`.
 * @template T
 * @param {number} ms
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export function within(ms, work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Runs jobs one at a time, in order. */
export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  add(job) {
    const done = this.#last.then(job);
    this.#last = done.catch(() => {});
    return done;
  }
}

/**
 * Sheets hold numbers as numbers, as text or not at all.
 * @template {number | undefined} F
 * @param {unknown} value
 * @param {F} fallback
 * @returns {number | F}
 */
export function numberOr(value, fallback) {
  const number = typeof value === "string" ? Number.parseFloat(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : fallback;
}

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
 * Listens to a hook that the core types do not list.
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
