/**
 * Amends an attack with what is learnt after its roll: the damage, a downed target, a raised armour class.
 * @import { Amendable, Result, Token } from "../client/protocol.js"
 * @import { Extras, RollFigures, Sender } from "../types.js"
 * @import { Encounter, Look } from "./encounter.js"
 * @typedef {(type: string, fields: Record<string, unknown>) => Promise<Result>} Send
 * @typedef {Partial<Pick<Amendable, "outcome" | "damage" | "down" | "shove">>} Change
 */

import { SidecarError } from "../client/sidecar-client.js";
import { t } from "../support/text.js";
import { withoutNulls } from "../support/tools.js";
import { adapter } from "../systems/adapter.js";

/**
 * A new result replaces the old one whole, so it repeats what has not changed.
 * @param {Amendable} attack
 * @param {Change} change
 */
function amended(attack, change) {
  const { outcome, damage, down, shove } = { ...attack, ...change };
  return { attack: attack.id, outcome, ...(outcome === "hit" && withoutNulls({ damage, down, shove })) };
}

export class Results {
  #encounter;
  /** Each attack's damage rolls by source: a smite adds to the sword, a reroll replaces it. */
  #damage = /** @type {Map<string, Map<string, number>>} */ (new Map());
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
  note(type, { attack, outcome, damage }, { roll, weapon }) {
    if (type !== "attack.result") return;
    if (roll && outcome === "hit") this.#hits.set(String(attack), roll);
    if (typeof damage === "number") this.#damage.set(String(attack), new Map([[weapon ?? "", damage]]));
  }

  /**
   * @param {Look} seen
   * @param {Change & {attack?: string, attacker?: string, source?: string}} request  names the attack, or its attacker
   * @param {Sender} from
   * @param {Send} send
   */
  async amend({ state }, { attack: id, attacker, source, ...change }, from, send) {
    const attack = state.amendable.findLast((each) => (id ? each.id === id : each.attacker === attacker));
    const concerned = [attack?.attacker, attack?.target].flatMap((token) => state.tokens[token ?? ""]?.owners ?? []);
    if (!attack || !(from.user.isGM || concerned.includes(from.user.id ?? ""))) {
      throw new SidecarError({ code: "stale", message: t("error.stale") });
    }
    const rolls = new Map(source ? this.#damage.get(attack.id) : []);
    if (typeof change.damage === "number") this.#damage.set(attack.id, rolls.set(source ?? "", change.damage));
    // Someone has ruled on it, so the dice no longer do.
    if (change.outcome) this.#hits.delete(attack.id);
    else if (attack.outcome !== "hit") return send("state.get", {}).then(({ state: _, ...result }) => result);
    const parts = [...(this.#damage.get(attack.id)?.values() ?? [])];
    const damage = parts.length ? parts.reduce((sum, part) => sum + part) : attack.damage;
    return send("attack.result", amended(attack, { ...change, damage }));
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
      if (!target || attack.outcome !== "hit" || attack.kind === "shove" || attack.down) continue;
      const roll = this.#hits.get(attack.id);
      const down = target.combatant?.isDefeated ? "dead" : adapter().down?.(target.actor);
      const wasDown = known.get(target.id)?.conditions?.some((each) => each === "dead" || each === "unconscious");
      if (down && !wasDown)
        return encounter.send("attack.result", amended(attack, { down })).then(() => encounter.look());
      // A Shield spell: the reaction is spent, and the same roll no longer hits.
      if (roll && !tokens[target.id]?.reaction && adapter().hits?.(roll, target.actor) === false) {
        this.#hits.delete(attack.id);
        return encounter.send("attack.result", amended(attack, { outcome: "miss" })).then(() => encounter.look());
      }
    }
  }
}
