/**
 * The GM's pairing with a sidecar, which this browser keeps and the game never sees.
 * @import { Pairing } from "../../client/sidecar-client.js"
 * @import { Keeper } from "./keeper.js"
 * @import { Seat } from "./seat.js"
 */

import { recall, remember } from "../../client/memory.js";
import { ADDRESSES, locate, Pairer } from "../../client/pairing.js";
import { readPairing, SidecarClient } from "../../client/sidecar-client.js";
import { html, redraw } from "../../client/view.js";
import { button, caution, note, row } from "../../client/views/controls.js";
import { howToStart, pairingView } from "../../client/views/pairing.js";

const LOOK_AGAIN_MS = 2000;

/** The rules and orders of the last fight. */
export const stored = {
  get rules() {
    return JSON.parse(recall("localStorage", "rules") ?? "null");
  },
  set rules(rules) {
    remember("localStorage", "rules", JSON.stringify(rules));
  },
};

export class Link {
  #keeper;
  #seat;
  /** @type {Pairing | null} */
  #pairing = null;
  /** @type {Pairer | null} */
  #pairer = null;
  #refused = false;
  /** Counts the searches, of which only the latest goes on. */
  #search = 0;

  /** @param {Keeper} keeper @param {Seat} seat */
  constructor(keeper, seat) {
    this.#keeper = keeper;
    this.#seat = seat;
    this.open();
  }

  open() {
    if (!this.#keeper.client) this.#use(JSON.parse(recall("localStorage", "pairing") ?? "null"));
  }

  close() {
    this.#search++;
    this.ask(false);
    this.#keeper.use(null);
  }

  /** Nobody is asked to pair but while the GM is looking at it. @param {boolean} looking */
  ask(looking) {
    this.#pairer?.stop();
    this.#pairer = null;
    const { tabletop } = this.#seat;
    if (!looking || this.#isPaired) return;
    const name = `${tabletop.title}: ${tabletop.scene()?.title}, as ${tabletop.user}`;
    const paired = (/** @type {string} */ link) => this.#use(readPairing(link));
    this.#pairer = new Pairer({ name, tabletop: tabletop.name, addresses: ADDRESSES, paired });
    this.#pairer.start();
  }

  /** @param {Pairing | null} pairing */
  #use(pairing) {
    this.close();
    this.#pairing = pairing;
    this.#refused = false;
    remember("localStorage", "pairing", pairing && JSON.stringify(pairing));
    if (pairing) this.#connect(pairing, this.#search);
    redraw();
  }

  /**
   * Each try begins by finding the sidecar, which may have moved. A refusal ends nothing, since any program can refuse.
   * @param {Pairing} pairing
   * @param {number} search
   */
  async #connect(pairing, search) {
    const again = () => setTimeout(() => search === this.#search && this.#connect(pairing, search), LOOK_AGAIN_MS);
    const found = await locate(pairing, ADDRESSES);
    if (search !== this.#search) return;
    this.#refused = found?.proven === false;
    redraw();
    if (!found?.proven) return void again();
    this.ask(false);
    const client = new SidecarClient({ ...found, relay: true });
    const stop = client.on("status", (status) => {
      if (search !== this.#search || status === "online" || status === "connecting") return;
      stop();
      this.#keeper.use(null);
      again();
    });
    this.#keeper.use(client);
  }

  get #isPaired() {
    return this.#pairing !== null && !this.#refused;
  }

  get status() {
    if (!this.#isPaired) return "Melee rules: not paired";
    if (this.#keeper.client?.status !== "online") return "Melee rules: no sidecar";
    if (this.#keeper.trouble) return "Melee rules off";
    return this.#seat.sight ? `Melee rules ${this.#seat.running ? "on" : "off"}` : "Melee rules ready";
  }

  get problems() {
    const { trouble, board } = this.#keeper;
    return trouble ? [trouble] : this.#seat.sight && board ? board.remarks : [];
  }

  view() {
    const refusal = this.#refused && caution("The sidecar does not take this browser's key. Pair again.");
    if (this.#pairer) return [refusal, pairingView(this.#pairer)];
    const anew = () => {
      this.#use(null);
      this.ask(true);
    };
    const idle = !this.#seat.sight && note("The rules run while initiative is on, for those in its list.");
    return html`<div class="stack">
      ${this.#isPaired ? (this.#keeper.client ? idle : howToStart()) : refusal}
      ${row(button(this.#isPaired ? "Pair with another sidecar" : "Pair", anew))}
    </div>`;
  }
}
