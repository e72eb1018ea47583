/**
 * Public: a reconnecting client for the sidecar's protocol, shared by the Foundry module and the browser table.
 * @import { Hello, Result, State } from "./protocol.js"
 * @typedef {"connecting" | "online" | "offline" | "refused"} Status
 * @typedef {{url: string, key: string}} Pairing
 * @typedef {{status: Status, update: Result}} Events
 */

import { say } from "./language.js";
import { doubtAbout, hintOf } from "./proof.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
const PATIENCE_MS = 10000;

/** A refusal from the sidecar, or the client's own `offline` or `timeout`. */
export class SidecarError extends Error {
  /** @param {{code: string, message: string, path?: string, waiting?: Result["waiting"]}} refusal */
  constructor({ code, message, path, waiting }) {
    super(message);
    this.code = code;
    this.path = path;
    this.waiting = waiting;
  }
}

/**
 * Reads the link that `serve` prints.
 * @param {string} link
 * @returns {Pairing | null}
 */
export function readPairing(link) {
  let address;
  try {
    address = new URL(link.trim());
  } catch {
    return null;
  }
  const key = new URLSearchParams(address.hash.slice(1)).get("key");
  if (!key || !["http:", "https:"].includes(address.protocol)) return null;
  const scheme = address.protocol === "https:" ? "wss:" : "ws:";
  return { url: `${scheme}//${address.host}${address.pathname.replace(/\/$/, "")}/ws`, key };
}

/** `crypto.randomUUID` is missing on plain-HTTP pages, which many tables are. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * What has not changed stays the same object.
 * @param {State} before
 * @param {NonNullable<Result["changes"]>} changes
 * @returns {State}
 */
export function withChanges(before, { fields, tokens, removed, splices }) {
  const state = { ...before, ...fields };
  const kept = Object.entries({ ...before.tokens, ...tokens }).filter(([id]) => !removed.includes(id));
  state.tokens = Object.fromEntries(kept.sort(([a], [b]) => (a < b ? -1 : 1)));
  for (const { at, cut, walls, terrain, patch, cells } of splices) {
    /** @type {<T>(items: T[], added: T[]) => T[]} */
    const spliced = (items, added) => items.slice(0, at).concat(added, items.slice(at + cut));
    if (walls) state.walls = spliced(state.walls, walls);
    if (terrain) state.terrain = spliced(state.terrain, terrain);
    if (cells) {
      const old = state.terrain;
      state.terrain = old.map((one, place) => (place === patch ? { ...one, cells: spliced(one.cells, cells) } : one));
    }
  }
  return state;
}

export class SidecarClient {
  /** @type {Status} */
  status = "offline";
  /** @type {Hello | null} */
  hello = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {resolve(reply: any): void, reject(error: SidecarError): void}>} */
  #pending = new Map();
  /** @type {{[K in keyof Events]: Set<(event: Events[K]) => void>}} */
  #listeners = { status: new Set(), update: new Set() };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #retryMs = FIRST_RETRY_MS;
  #options;
  /** @type {Map<string, {revision: number, state: State}>} the latest of each encounter and viewer */
  #states = new Map();

  /** @param {Pairing & {relay?: boolean}} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * @template {keyof Events} K
   * @param {K} event
   * @param {(event: Events[K]) => void} listener
   * @returns {() => void} stops listening
   */
  on(event, listener) {
    this.#listeners[event].add(listener);
    return () => this.#listeners[event].delete(listener);
  }

  /**
   * Connects, and keeps reconnecting until `close` is called or the key is refused. Each time, the sidecar must prove
   * itself before it is sent the key.
   */
  connect() {
    this.#hangUp();
    this.#setStatus("connecting");
    this.#dial();
  }

  close() {
    this.#hangUp();
    this.#setStatus("offline");
  }

  /**
   * Nothing is queued while offline: an old move must never be replayed onto a board that has moved on.
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   * @param {{timeoutMs?: number}} [options]
   * @returns {Promise<Result>} rejects with a SidecarError
   */
  request(type, fields = {}, { timeoutMs = PATIENCE_MS } = {}) {
    if (this.status !== "online") return Promise.reject(offline());
    return this.#send({ type, ...fields }, timeoutMs);
  }

  /**
   * As `request("state.get")`, but only what has changed since the last look travels. Treat its state as read-only.
   * @param {{encounter: string, as?: string}} fields
   * @param {{timeoutMs?: number}} [options]
   * @returns {Promise<Result & {state: State}>}
   */
  async look(fields, options) {
    const key = JSON.stringify([fields.encounter, fields.as]);
    const known = this.#states.get(key);
    const { changes, ...result } = await this.request("state.get", { ...fields, since: known?.revision ?? 0 }, options);
    const state = /** @type {State} */ (known && changes ? withChanges(known.state, changes) : result.state);
    this.#states.set(key, { revision: result.revision, state });
    return { ...result, state };
  }

  #dial() {
    const { url, key, relay } = this.#options;
    /** @type {WebSocket} */
    let socket;
    try {
      socket = new WebSocket(url);
    } catch {
      // Mixed content throws at once, in place of closing.
      this.#lost();
      return;
    }
    this.#socket = socket;
    this.#retry = setTimeout(() => this.#lost(), PATIENCE_MS);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
    socket.onopen = async () => {
      try {
        const challenge = randomId();
        const answer = await this.#send({ type: "proof.ask", hint: hintOf(key), challenge }, PATIENCE_MS);
        if (socket !== this.#socket) return;
        const doubt = doubtAbout(answer, { key, challenge, url: socket.url });
        if (doubt) {
          console.warn(`Melee Sidecar: the program at ${url} was not sent the key. ${doubt}`);
          return this.#lost();
        }
        this.hello = await this.#send({ type: "hello", protocol: 1, key, ...(relay && { relay }) }, PATIENCE_MS);
      } catch (error) {
        if (!(error instanceof SidecarError) || error.code !== "unauthorized") return;
        this.#hangUp();
        this.#setStatus("refused");
        return;
      }
      clearTimeout(this.#retry);
      this.#retryMs = FIRST_RETRY_MS;
      this.#setStatus("online");
    };
  }

  /**
   * @param {Record<string, unknown>} request
   * @param {number} timeoutMs
   * @returns {Promise<any>}
   */
  #send(request, timeoutMs) {
    if (request.type === "encounter.delete") this.#states.clear();
    const id = typeof request.id === "string" ? request.id : randomId();
    /** @type {ReturnType<typeof setTimeout>} */
    let timer;
    return new Promise((resolve, reject) => {
      timer = setTimeout(() => {
        reject(new SidecarError({ code: "timeout", message: say`The sidecar did not answer in time.` }));
      }, timeoutMs);
      this.#pending.set(id, { resolve, reject });
      // One that is closing would only log an error. Its close rejects the request.
      const socket = this.#socket;
      if (socket && socket.readyState === socket.OPEN) socket.send(frameOf({ ...request, id }));
    }).finally(() => {
      clearTimeout(timer);
      this.#pending.delete(id);
    });
  }

  /** @param {any} message */
  #receive(message) {
    // An encounter made again under the same id counts its revisions afresh.
    if (message.deleted) this.#states.clear();
    if (message.type === "update") for (const listener of this.#listeners.update) listener(message);
    else if (message.type === "error") this.#pending.get(message.id)?.reject(new SidecarError(message));
    else this.#pending.get(message.id)?.resolve(message);
  }

  #lost() {
    this.#hangUp();
    this.#retry = setTimeout(() => this.#dial(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
    this.#setStatus("offline");
  }

  #hangUp() {
    this.#states.clear();
    clearTimeout(this.#retry);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
      this.#socket.close();
      this.#socket = null;
    }
    for (const { reject } of this.#pending.values()) reject(offline());
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    for (const listener of this.#listeners.status) listener(status);
  }
}

/** Half an emoji is no text, and the sidecar would refuse the whole frame. JSON escapes no other surrogate. */
const frameOf = (/** @type {object} */ request) =>
  JSON.stringify(request).replace(/\\(?:\\|ud[89a-f]..)/g, (found) => (found.length > 2 ? "\uFFFD" : found));

function offline() {
  return new SidecarError({ code: "offline", message: say`The sidecar is not connected.` });
}
