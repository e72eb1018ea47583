/**
 * The sidecar's playtest of this fight, as far as it has come. The sidecar tells nobody, so it is asked.
 * @import { Result } from "../../client/protocol.js"
 * @import { TableDriver } from "../fight/table-driver.js"
 */

import { recall, remember } from "../../client/memory.js";
import { presetOf } from "../../client/rules.js";
import { SidecarError } from "../../client/sidecar-client.js";
import { Queue } from "../../client/tools.js";
import { redraw } from "../../client/view.js";

export const BASELINE = "plain";
const POLL_MS = 300;

export class Trial {
  /** @type {Result["playtest"] | null} */
  report = null;
  /** @type {string | null} why it could not be begun */
  refusal = null;
  /** @type {string[]} the presets to try beside the fight's own rules */
  others = [];
  fights = "200";
  isOpen = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #queue = new Queue();

  /** @param {TableDriver} fight */
  constructor(fight) {
    this.fight = fight;
    this.isOpen = fight.gm && recall("sessionStorage", `trial ${fight.id}`) !== null;
    if (this.isOpen) this.#ask("playtest.get");
  }

  get isRunning() {
    return this.report?.status === "running";
  }

  /** The preset that the fight's own rules are, if any. */
  get own() {
    const { catalogue, state } = this.fight;
    return catalogue && presetOf(catalogue, state.rules)?.name;
  }

  start() {
    const own = this.own === BASELINE ? [] : [this.fight.state.rules];
    const others = this.others.filter((name) => name !== this.own);
    const rules = others.length ? [BASELINE, ...own, ...others] : undefined;
    Object.assign(this, { isOpen: true, refusal: null });
    remember("sessionStorage", `trial ${this.fight.id}`, "open");
    return this.fight.attempt(this, () => this.#ask("playtest.start", { rules, fights: Number(this.fights) }));
  }

  cancel() {
    return this.#ask("playtest.cancel");
  }

  putAway() {
    if (this.isRunning) this.cancel();
    this.isOpen = false;
    remember("sessionStorage", `trial ${this.fight.id}`, null);
  }

  /** For a page that is left. The playtest goes on, and is found again. */
  close() {
    this.isOpen = false;
  }

  /** One at a time, so that no older answer lands on a newer. @type {(type: string, fields?: object) => Promise<void>} */
  #ask(type, fields) {
    return this.#queue.add(async () => {
      clearTimeout(this.#timer);
      try {
        this.report = (await this.fight.ask(type, { ...fields })).playtest;
      } catch (error) {
        if (!(error instanceof SidecarError)) throw error;
        if (type === "playtest.start") this.refusal = error.message;
      }
      if (this.isRunning && !this.fight.gone) {
        this.#timer = setTimeout(() => this.isOpen && this.#ask("playtest.get"), POLL_MS);
      }
      redraw();
    });
  }
}
