/**
 * The GM's pairing with a sidecar, which this browser keeps and the game never sees.
 * @import { Pairing } from "../../client/sidecar-client.js"
 * @import { TabletopSeat } from "./seat.js"
 */

import { recall, remember } from "../../client/memory.js";
import { ADDRESSES, Pairer } from "../../client/pairing.js";
import { readPairing } from "../../client/sidecar-client.js";
import { html, redraw } from "../../client/view.js";
import { button, caution, note, row } from "../../client/views/controls.js";
import { howToStart, pairingView } from "../../client/views/pairing.js";

export class StoredPairing {
  /** @type {Pairing | null} */
  current = JSON.parse(recall("localStorage", "pairing") ?? "null");
  /** @type {Pairer | null} */
  #pairer = null;
  #seat;

  /** @param {TabletopSeat} seat */
  constructor(seat) {
    this.#seat = seat;
    seat.bridge.watch(() => seat.bridge.light() === "online" && this.ask(false));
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
    this.current = pairing;
    remember("localStorage", "pairing", pairing && JSON.stringify(pairing));
    this.#seat.bridge.election.pairingChanged();
    this.ask(!pairing);
    redraw();
  }

  get #isPaired() {
    return this.current !== null && !this.#seat.bridge.election.refused;
  }

  get status() {
    const { bridge, isShown, running } = this.#seat;
    if (!this.#isPaired) return "Melee rules: not paired";
    if (bridge.light() !== "online") return "Melee rules: no sidecar";
    if (running) return "Melee rules on";
    return isShown || [...bridge.problems.values()].flat().length ? "Melee rules off" : "Melee rules ready";
  }

  view() {
    const { bridge, isShown } = this.#seat;
    const refusal = bridge.election.refused && caution("The sidecar does not take this browser's key. Pair again.");
    if (this.#pairer) return [refusal, pairingView(this.#pairer)];
    const idle = !isShown && note("The rules run while initiative is on, for those in its list.");
    return html`<div class="stack">
      ${this.#isPaired ? (bridge.light() === "offline" ? howToStart() : idle) : refusal}
      ${row(button(this.#isPaired ? "Pair with another sidecar" : "Pair", () => this.#use(null)))}
    </div>`;
  }
}
