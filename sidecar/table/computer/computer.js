/**
 * What the sidecar tells only its own key about its computer: who asks to pair, Foundry's folders, and the app.
 * @import { Result } from "../../client/protocol.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 * @typedef {NonNullable<Result["asking"]>[number]} Ask
 * @typedef {NonNullable<Result["folders"]>[number]} Folder
 */

import { same } from "../../client/tools.js";
import { redraw } from "../../client/view.js";

const POLL_MS = 1000;
/** Longer than it takes to stop a click that is already on its way. */
const SETTLE_MS = 800;

export class Computer {
  /** Whether this page has the sidecar's own key. */
  own = false;
  /** @type {Ask[]} */
  asking = [];
  /**
   * The requests have just appeared, or just changed places, and may be under a pointer that was aimed elsewhere.
   * @type {"appeared" | "changed" | null}
   */
  unsettled = null;
  /** @type {NonNullable<Result["pairings"]>} */
  pairings = [];
  /** Null until they have been looked for. @type {Folder[] | null} */
  folders = null;
  app = false;
  phones = false;
  /** By the button on this page. */
  stopped = false;
  /** @type {SidecarClient | null} */
  #client = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #polling;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #settling;

  /** @param {SidecarClient} client one that has yet to connect */
  follow(client) {
    this.#client = client;
    Object.assign(this, { own: false, app: false, phones: false, stopped: false, asking: [] });
    client.on("status", (status) => {
      clearTimeout(this.#polling);
      // A sidecar that has gone has lost its requests. The page also reconnects when it leaves a fight.
      if (status !== "connecting") this.asking = [];
      if (status !== "online") return;
      this.own = client.hello?.role === "gm" && !client.hello.paired;
      this.stopped = false;
      if (!this.own) return;
      this.request("app.get").catch(() => {});
      this.lookAgain();
    });
  }

  /** For when the tab comes into sight: a hidden one's timers are slowed, and a click may be what brought it up. */
  lookAgain() {
    if (!this.own) return;
    if (this.asking.length) this.#unsettle("changed");
    this.#poll();
    this.request("foundry.find").catch(() => {});
  }

  /**
   * Keeps whatever the reply tells.
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   */
  async request(type, fields) {
    const reply = await /** @type {SidecarClient} */ (this.#client).request(type, fields);
    const { asking = this.asking, pairings = this.pairings, folders = this.folders } = reply;
    const { app = this.app, phones = this.phones } = reply;
    const ids = (/** @type {Ask[]} */ asks) => asks.map(({ id }) => id);
    if (!same(ids(asking), ids(this.asking))) this.#unsettle(this.asking.length ? "changed" : "appeared");
    // Most polls bring nothing, and a large fight is dear to draw.
    if (type !== "pair.list" || !same(pairings, this.pairings)) redraw();
    Object.assign(this, { asking, pairings, folders, app, phones });
  }

  /** Timed from the reply, since a browser slows a hidden tab's repeating timers to one a minute. */
  async #poll() {
    await this.request("pair.list").catch(() => {});
    clearTimeout(this.#polling);
    if (this.own && this.#client?.status === "online") this.#polling = setTimeout(() => this.#poll(), POLL_MS);
  }

  /** @param {Computer["unsettled"]} how */
  #unsettle(how) {
    this.unsettled = how;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.unsettled = null;
      redraw();
    }, SETTLE_MS);
    redraw();
  }
}

export const computer = new Computer();
