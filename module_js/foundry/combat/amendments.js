/**
 * Amends an attack with what is learnt after its roll: the damage, a downed target, a raised armour class.
 * @import { Result, Token } from "../../client/protocol.js"
 * @import { Extras, RollFigures } from "../types.js"
 * @import { Encounter, Look } from "../relay/encounter.js"
 * @typedef {(type: string, fields: Record<string, unknown>) => Promise<Result>} Send
 */

import { SidecarError } from "../../client/sidecar-client.js";
import { isRolled } from "../../client/words.js";
import { t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";

export class Results {
  #encounter;
  /** The rolls that were judged hits. @type {Map<string, RollFigures>} */
  #hits = new Map();

  /** @param {Encounter} encounter */
  constructor(encounter) {
    this.#encounter = encounter;
  }

  /**
   * @param {string} type
   * @param {Record<string, unknown>} fields
   * @param {Extras} extras
   */
  note(type, { attack, outcome }, { roll }) {
    if (type !== "attack.result") return;
    if (roll && outcome === "hit") this.#hits.set(String(attack), roll);
    // Someone has ruled on it, so the dice no longer do.
    else this.#hits.delete(String(attack));
  }

  /**
   * A damage roll does not say which attack it belongs to, and its roller's view may be behind.
   * @param {Look} seen
   * @param {{attack?: string, attacker?: string, source?: string, damage?: number}} roll  by attack or attacker
   * @param {Send} send
   */
  async addDamage({ state }, { attack: id, attacker, source, damage }, send) {
    const attack = state.amendable.findLast((each) => (id ? each.id === id : each.attacker === attacker));
    if (!attack || attack.outcome === "cancelled" || !isRolled(attack)) {
      throw new SidecarError({ code: "stale", message: t("error.stale") });
    }
    return send("attack.result", { attack: attack.id, outcome: attack.outcome, keep: true, source, damage });
  }

  /**
   * Comes before the board's changes, so that the sidecar knows it was this very hit that felled the target.
   * @param {Map<string, Token>} known  the tokens as the sidecar has them
   */
  async reportHitPoints(known) {
    const encounter = this.#encounter;
    const { amendable, tokens } = (await encounter.look()).state;
    for (const id of this.#hits.keys()) if (!amendable.some((attack) => attack.id === id)) this.#hits.delete(id);
    for (const attack of amendable.toReversed()) {
      const target = encounter.reporter.roster.get(attack.target ?? "");
      if (!target || attack.outcome !== "hit" || !isRolled(attack) || attack.down) continue;
      const roll = this.#hits.get(attack.id);
      const down = target.combatant?.isDefeated ? "dead" : adapter().down?.(target.actor);
      const wasDown = known.get(target.id)?.conditions?.some((each) => each === "dead" || each === "unconscious");
      const amend = (/** @type {object} */ change) =>
        encounter.send("attack.result", { attack: attack.id, keep: true, ...change }).then(() => encounter.look());
      if (down && !wasDown) return amend({ outcome: "hit", down });
      // A Shield spell: the reaction is spent, and the same roll no longer hits.
      if (roll && !tokens[target.id]?.reaction && adapter().hits?.(roll, target.actor) === false) {
        this.#hits.delete(attack.id);
        return amend({ outcome: "miss" });
      }
    }
  }
}
