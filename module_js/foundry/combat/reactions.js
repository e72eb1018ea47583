/**
 * Where another module marks reactions too, whichever of the two changes last is followed by the other.
 * @import { Reactions as Marks } from "../types.js"
 * @import { Look } from "../../bridge/host.js"
 * @import { RelayedCombat } from "../types.js"
 */

import { hasCode, logError } from "../../bridge/errors.js";
import { sleep } from "../../client/tools.js";
import { adapter } from "../systems/adapter.js";

/** The other module is often about to make the same change, and Foundry complains of one made twice. */
const THEIR_TURN_MS = 1000;

export class Reactions {
  #relayed;
  /** Whether each side last had it spent; null while the mark is being set. @type {Map<string, [boolean, boolean] | null>} */
  #last = new Map();

  /** @param {RelayedCombat} relayed */
  constructor(relayed) {
    this.#relayed = relayed;
  }

  /** @param {Look} seen */
  async match({ state, prompts: [prompt] }) {
    const marks = adapter().reactions?.();
    if (!marks || state.status !== "running") return;
    for (const { id, actor } of this.#relayed.roster.values()) {
      const last = this.#last.get(id);
      // The mark of a use that is about to take the offer must not use up the reaction that the offer needs.
      const isOffered = prompt?.token === id && prompt.options.some((option) => option.id === "take");
      if (!state.tokens[id] || last === null || isOffered) continue;
      const [ours, theirs] = [!state.tokens[id].reaction, marks.isSpent(actor)];
      const [oursWas, theirsWas] = last ?? [false, false];
      this.#last.set(id, [ours, theirs]);
      if (ours === theirs) continue;
      if (ours !== oursWas) this.#mark(marks, id, actor, ours).catch(logError);
      else if (theirs !== theirsWas) await this.#follow(id, theirs);
    }
  }

  /**
   * @param {Marks} marks
   * @param {string} id
   * @param {Actor.Implementation} actor
   * @param {boolean} spent
   */
  async #mark(marks, id, actor, spent) {
    this.#last.set(id, null);
    try {
      await sleep(THEIR_TURN_MS);
      if (!this.#relayed.link.closed && marks.isSpent(actor) !== spent) await marks.set(actor, spent);
    } finally {
      // It may be set not to mark this creature at all.
      this.#last.set(id, [spent, marks.isSpent(actor)]);
      this.#relayed.link.changed("creatures");
    }
  }

  /**
   * @param {string} token
   * @param {boolean} spent
   */
  async #follow(token, spent) {
    try {
      if (spent) await this.#relayed.link.send("token.act", { token, action: "react" });
      else await this.#relayed.link.send("gm.override", { op: "reaction", token, available: true });
    } catch (error) {
      if (!hasCode(error, "not_allowed")) throw error;
    }
  }
}
