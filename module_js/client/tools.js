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

/** @type {<T extends object>(record: T, keys: string[]) => T} */
export const only = (record, keys) =>
  /** @type {any} */ (Object.fromEntries(Object.entries(record).filter(([key]) => keys.includes(key))));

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
 * @template {number | null | undefined} F
 * @param {unknown} value
 * @param {F} fallback
 * @returns {number | F}
 */
export function numberOr(value, fallback) {
  const number = typeof value === "string" ? Number.parseFloat(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : fallback;
}

/**
 * Remembers what was built from an unchanging object. Preact skips a view that it has seen.
 * @template {object} T
 * @template V
 * @param {(source: T) => V} build
 * @returns {(source: T) => V}
 */
export function once(build) {
  const built = new WeakMap();
  return (source) => {
    if (!built.has(source)) built.set(source, build(source));
    return built.get(source);
  };
}

/**
 * @template T
 * @param {T[] | undefined} list
 * @param {T} item
 * @param {boolean} present
 */
export function toggled(list = [], item, present) {
  return [...list.filter((other) => other !== item), ...(present ? [item] : [])];
}
