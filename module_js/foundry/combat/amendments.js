/**
 * Amends an attack with what is learnt after its roll: the damage, a downed target, a raised armour class.
 * @import { RollFigures } from "../types.js"
 * @import { Asked, Look } from "../../bridge/host.js"
 * @import { RelayedCombat } from "../types.js"
 */

import { refusal } from "../../bridge/errors.js";
import { isRolled } from "../../client/words.js";
import { adapter } from "../systems/adapter.js";

export class Amendments {
  #relayed;
  /** The rolls that were judged hits. @type {Map<string, RollFigures>} */
  #hits = new Map();

  /** @param {RelayedCombat} relayed */
  constructor(relayed) {
    this.#relayed = relayed;
  }

  /** @param {Asked} request */
  note({ type, fields: { attack, outcome }, extras: { roll } }) {
    if (type !== "attack.result") return;
    if (roll && outcome === "hit") this.#hits.set(String(attack), /** @type {RollFigures} */ (roll));
    // Someone has ruled on it, so the dice no longer do.
    else this.#hits.delete(String(attack));
  }

  /**
   * A damage roll does not say which attack it belongs to, and its roller's view may be behind.
   * @param {Asked} request  names the attack or the attacker
   * @param {Look} seen
   */
  async addDamage({ fields: { attack: id, attacker, source, damage }, send }, { state }) {
    const attack = state.amendable.findLast((each) => (id ? each.id === id : each.attacker === attacker));
    if (!attack || attack.outcome === "cancelled" || !isRolled(attack)) {
      throw refusal("stale");
    }
    return send("attack.result", { attack: attack.id, outcome: attack.outcome, keep: true, source, damage });
  }

  /** Comes before the board's changes, so that the sidecar knows it was this very hit that felled the target. */
  async reportHitPoints() {
    const { link, roster } = this.#relayed;
    const { amendable, tokens } = link.look().state;
    for (const id of this.#hits.keys()) if (!amendable.some((attack) => attack.id === id)) this.#hits.delete(id);
    for (const attack of amendable.toReversed()) {
      const target = roster.get(attack.target ?? "");
      if (!target || attack.outcome !== "hit" || !isRolled(attack) || attack.down) continue;
      const roll = this.#hits.get(attack.id);
      const down = target.combatant?.isDefeated ? "dead" : adapter().down?.(target.actor);
      const wasDown = tokens[target.id]?.conditions.some((each) => each === "dead" || each === "unconscious");
      const amend = (/** @type {object} */ change) =>
        link.send("attack.result", { attack: attack.id, keep: true, ...change });
      if (down && !wasDown) return amend({ outcome: "hit", down });
      // A Shield spell: the reaction is spent, and the same roll no longer hits.
      if (roll && !tokens[target.id]?.reaction && adapter().hits?.(roll, target.actor) === false) {
        this.#hits.delete(attack.id);
        return amend({ outcome: "miss" });
      }
    }
  }
}
