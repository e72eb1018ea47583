/**
 * The GM's pairing with a sidecar, which this browser keeps and the game never sees.
 * @import { Pairing } from "../sidecar-client.js"
 * @import { Keeper } from "./keeper.js"
 * @import { Seat } from "./seat.js"
 */

import { readPairing, SidecarClient } from "../sidecar-client.js";
import { html } from "../view.js";
import { button, form, input, note, row, submit } from "../views/controls.js";

const LINK = { name: "link", type: "password" };

/** @param {string} name */
function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`melee-sidecar ${name}`) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(name: string, value: unknown) => void} */
function remember(name, value) {
  try {
    localStorage.setItem(`melee-sidecar ${name}`, JSON.stringify(value));
  } catch {
    // A browser that blocks storage simply forgets.
  }
}

export const stored = {
  get rules() {
    return recall("rules");
  },
  set rules(rules) {
    remember("rules", rules);
  },
};

export class Link {
  #keeper;
  #seat;

  /** @param {Keeper} keeper @param {Seat} seat */
  constructor(keeper, seat) {
    this.#keeper = keeper;
    this.#seat = seat;
    this.#use(recall("pairing"));
  }

  /** @param {Pairing | null | undefined} pairing */
  #use(pairing) {
    remember("pairing", pairing ?? null);
    this.#keeper.use(pairing ? new SidecarClient({ ...pairing, relay: true }) : null);
  }

  close() {
    this.#keeper.use(null);
  }

  get paired() {
    const { client } = this.#keeper;
    return Boolean(client) && client?.status !== "refused";
  }

  get status() {
    if (!this.paired) return "Melee rules: not paired";
    if (this.#keeper.client?.status !== "online") return "Melee rules: no sidecar";
    if (this.#keeper.trouble) return "Melee rules off";
    return this.#seat.sight ? `Melee rules ${this.#seat.running ? "on" : "off"}` : "Melee rules ready";
  }

  get problems() {
    const { trouble, board } = this.#keeper;
    return trouble ? [trouble] : this.#seat.sight && board ? board.remarks : [];
  }

  view() {
    const { client } = this.#keeper;
    const paste = (/** @type {Record<string, string>} */ { link }) => {
      const pairing = readPairing(link);
      if (pairing) this.#use(pairing);
      else this.#seat.say("That is not the sidecar's link, which has #key= in it.", true);
    };
    if (!this.paired) {
      return html`<div class="stack">
        ${client && note("The sidecar no longer takes this browser's key.")}
        ${form({ class: "inline" }, paste, input("Paste the sidecar's link", LINK), submit("Use it"))}
      </div>`;
    }
    const waiting = "Start the sidecar, and it is found by itself. Until then the game plays as it does without it.";
    return [
      client?.status !== "online"
        ? note(waiting)
        : !this.#seat.sight && note("The rules run while initiative does, for those in its list."),
      row(button("Pair with another sidecar", () => this.#use(null))),
    ];
  }
}
