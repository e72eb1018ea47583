/**
 * Pairing with nothing to paste: finds a sidecar on this computer, asks it for a key, and waits for the GM to approve.
 * @import { Pairing, Status } from "./sidecar-client.js"
 * @typedef {{address: string, version: string, old: boolean}} Sighting `old` if it cannot be asked to pair
 * @typedef {"looking" | "absent" | "old" | "waiting" | "declined" | "expired" | "busy" | "barred" | "crowded"
 *   | "paired"} Step
 */

import { randomId, SidecarClient } from "./sidecar-client.js";
import { redraw } from "./view.js";

/** The app listens on the first of these that is free. */
export const ADDRESSES = [8765, 8766, 8767, 8768, 8769].map((port) => `http://127.0.0.1:${port}`);

const LOOK_AGAIN_MS = 1500;
const PATIENCE_MS = 5000;
const LONGEST_NAME = 200;

/** @param {string} address */
const socketAt = (address) => `${address.replace(/^http/, "ws")}/ws`;

/** @param {Pairing} pairing */
export const addressOf = ({ url }) => url.replace(/^ws/, "http").replace(/\/ws$/, "");

/**
 * The sidecar at an address, if what listens there is one. Unlike a WebSocket, a fetch makes the browser ask leave to
 * reach the local network.
 * @param {string} address
 * @returns {Promise<Sighting | null>}
 */
export async function sidecarAt(address) {
  try {
    const response = await fetch(`${address}/health`, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    const { name, status, version } = await response.json();
    // Version 0.1 does not give its name.
    const old = name === undefined && status === "ok" && version === "0.1.0";
    return old || name === "melee-sidecar" ? { address, version: String(version), old } : null;
  } catch {
    return null;
  }
}

/**
 * The first sidecar that can pair, or else an old one.
 * @param {string[]} addresses
 */
export async function findSidecar(addresses) {
  let old = null;
  for (const looking of addresses.map(sidecarAt)) {
    const found = await looking;
    if (found && !found.old) return found;
    old ??= found;
  }
  return old;
}

/**
 * Where a paired sidecar is now, since the app takes another port when its last is in use. If none proves itself, it
 * gives one that says it does not know the key, so that the GM can be asked to pair again.
 * @param {Pairing} pairing
 * @param {string[]} addresses where it may have moved, if it was at one of them
 * @returns {Promise<(Pairing & {proven: boolean}) | null>}
 */
export async function locate(pairing, addresses) {
  const last = addressOf(pairing);
  const others = addresses.includes(last) ? addresses.filter((address) => address !== last) : [];
  let refusing = null;
  for (const round of [[last], others]) {
    const places = round.map((address) => ({ ...pairing, url: socketAt(address) }));
    for (const [index, trying] of places.map(statusAt).entries()) {
      const status = await trying;
      if (status === "online") return { ...places[index], proven: true };
      if (status === "refused") refusing ??= { ...places[index], proven: false };
    }
  }
  return refusing;
}

/**
 * @param {Pairing} pairing
 * @returns {Promise<Status>}
 */
async function statusAt(pairing) {
  if (!(await sidecarAt(addressOf(pairing)))) return "offline";
  const client = new SidecarClient(pairing);
  return new Promise((resolve) => {
    client.on("status", (status) => status !== "connecting" && resolve(status));
    client.connect();
  }).finally(() => client.close());
}

/** One page's attempt to pair. `pairingView` shows it. */
export class Pairer {
  /** @type {Step} */
  step = "looking";
  /** While waiting, what the sidecar's page shows too. */
  code = "";
  /** The sidecar's own words for a refusal. */
  reason = "";
  /** Whether the GM has told the browser to keep this site from this computer. */
  blocked = false;
  #options;
  #attempt = new AbortController();

  /**
   * @param {{name: string, tabletop?: string, addresses: string[], paired(link: string): unknown}} options `name` says
   *   who asks, and `tabletop` is the one that its fights name
   */
  constructor(options) {
    this.#options = options;
  }

  /** Looks until there is a sidecar, and then asks it. After a refusal, call it again. */
  start() {
    this.stop();
    this.#attempt = new AbortController();
    this.#show("looking");
    return this.#look(this.#attempt.signal);
  }

  /** Stops looking, and withdraws the request. */
  stop() {
    this.#attempt.abort();
  }

  /** @param {string} link one that was granted, or pasted */
  accept(link) {
    this.stop();
    this.#show("paired");
    this.#options.paired(link);
  }

  /** @param {AbortSignal} stopped */
  async #look(stopped) {
    if (stopped.aborted) return;
    const found = await findSidecar(this.#options.addresses);
    this.blocked = !found && (await isBlocked());
    if (stopped.aborted) return;
    if (found && !found.old) return this.#ask(found.address, stopped);
    this.#show(found ? "old" : "absent");
    setTimeout(() => this.#look(stopped), LOOK_AGAIN_MS);
  }

  /**
   * @param {string} address
   * @param {AbortSignal} stopped
   */
  #ask(address, stopped) {
    /** @type {WebSocket} */
    let socket;
    try {
      socket = new WebSocket(socketAt(address));
    } catch {
      // Mixed content throws at once, in place of closing.
      return this.#end("barred");
    }
    stopped.addEventListener("abort", () => {
      Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    });
    const name = [...this.#options.name].slice(0, LONGEST_NAME).join("");
    const { tabletop } = this.#options;
    socket.onopen = () => socket.send(JSON.stringify({ type: "pair.ask", id: randomId(), name, tabletop }));
    socket.onclose = () => this.#end("barred");
    socket.onmessage = ({ data }) => {
      // It hears this page, so from now on a close means that it has been stopped.
      socket.onclose = () => this.start();
      const { type, code, key, message } = JSON.parse(data);
      if (type === "paired") this.accept(`${address}/#${new URLSearchParams({ key })}`);
      else if (type === "result") return this.#showCode(code, address, stopped);
      else if (code === "unauthorized" || code === "invalid") this.#end("old");
      else this.#end(code === "declined" || code === "expired" ? code : "busy", message);
    };
  }

  /**
   * Another program could pass the request on to the real sidecar, show its code, and keep the key. But then two answer.
   * @param {string} code
   * @param {string} address
   * @param {AbortSignal} stopped
   */
  async #showCode(code, address, stopped) {
    const other = await findSidecar(this.#options.addresses.filter((one) => one !== address));
    if (stopped.aborted) return;
    if (other && !other.old) this.#end("crowded", `${address} and ${other.address}`);
    else this.#show("waiting", { code });
  }

  /**
   * Asking again is left to the GM, or two tabs would replace each other's request for ever.
   * @param {Step} step
   */
  #end(step, reason = "") {
    this.stop();
    this.#show(step, { reason });
  }

  /** @param {Step} step */
  #show(step, { code = "", reason = "" } = {}) {
    Object.assign(this, { step, code, reason });
    redraw();
  }
}

async function isBlocked() {
  try {
    const name = /** @type {PermissionName} */ ("loopback-network");
    return isSecureContext && (await navigator.permissions.query({ name })).state === "denied";
  } catch {
    // Most browsers have no such permission.
    return false;
  }
}
