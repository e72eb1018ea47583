/**
 * Sees that the dice get rolled: attacks taken by a click or a standing order, saves that nobody is there to roll.
 * @import { Attack, Option, Prompt } from "../../client/protocol.js"
 * @import { Address, Extras, Sender } from "../types.js"
 * @import { Encounter, Look } from "../relay/encounter.js"
 * @import { Send } from "./amendments.js"
 */

import { SidecarError } from "../../client/sidecar-client.js";
import { Unattended } from "../../client/unattended.js";
import { isRolled } from "../../client/words.js";
import { send, TAB } from "../channel.js";
import { hasCode } from "../fights.js";
import { postCard } from "../play/card-notes.js";
import { prolonged } from "../play/dice-animation.js";
import { rollerFor } from "../play/rolls.js";
import { isSameQuestion } from "../play/sheet-answers.js";
import { seatOf } from "../relay/seats.js";
import { logError, t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";

/**
 * @param {Look["state"]} state
 * @param {string | null | undefined} token
 * @param {Sender} from
 */
function controls({ tokens }, token, { user }) {
  return user.isGM || tokens[token ?? ""]?.owners?.includes(user.id ?? "");
}

export class Referee {
  #encounter;
  /** Who asked for each creature's next attack. @type {Map<string, Extras & {address: Address, reach?: number}>} */
  #askers = new Map();
  /** Attacks that have been seen to. @type {Set<string>} */
  #done = new Set();
  #rolling = false;
  #unattended = new Unattended((prompt, option) => this.#roll(prompt, option));

  /** @param {Encounter} encounter */
  constructor(encounter) {
    this.#encounter = encounter;
  }

  stop() {
    this.#unattended.stop();
  }

  /** An attack left by the relay before us may be in somebody's hand already. @param {Look} seen */
  inherit({ attack }) {
    if (attack?.id) this.#done.add(attack.id);
  }

  /**
   * @param {string} type
   * @param {Record<string, unknown>} fields
   * @param {Look} before
   * @param {Address} address
   * @param {Extras} extras
   */
  note(type, fields, before, address, extras) {
    if (type === "attack.declare") this.#askers.set(String(fields.attacker), { ...extras, address });
    const [prompt] = before.prompts;
    if (type === "prompt.answer" && prompt?.form === "attack" && fields.option !== "decline") {
      this.#askers.set(prompt.token, { ...extras, address, reach: prompt.reach });
    }
  }

  /** @param {Look} seen */
  review(seen) {
    const { attack, prompts, waiting } = seen;
    if (attack?.id && !this.#done.has(attack.id)) {
      this.#done.add(attack.id);
      this.#findRoller(attack, seen);
    }
    if (!waiting) this.#askers.clear();
    const owners = seen.state.tokens[prompts[0]?.token]?.owners ?? [];
    this.#unattended.review(seen, prompts[0], owners.length > 0 && !owners.some((id) => game.users.get(id)?.active));
  }

  /**
   * @param {Attack} attack
   * @param {Look} seen
   */
  #findRoller(attack, { state }) {
    const { combat, reporter, publisher, effects } = this.#encounter;
    const asker = this.#askers.get(attack.attacker);
    this.#askers.delete(attack.attacker);
    const attacker = reporter.roster.get(attack.attacker);
    if (asker?.rolls || !attacker) return;
    if (attack.cause === "action") {
      // Declared at the browser table, which may roll it or leave it to Foundry.
      postCard(attacker, combat.id ?? "", publisher.withShown(attack) ?? attack, { manual: true }).catch(logError);
      return;
    }
    const owner = seatOf(state.tokens[attack.attacker]?.owners ?? []);
    const roller = asker?.address ?? owner ?? { user: game.user.id ?? "", tab: TAB };
    const order = { combat: combat.id, attack: attack.id, weapon: asker?.weapon, reach: asker?.reach };
    // Its target may not have got to the square yet.
    effects.applied().then(() => send(roller, "strike", order));
  }

  /**
   * Refuses a walk that a standing order would attack, as far as the walker can know.
   * @param {Look} seen
   * @param {Record<string, unknown>} walk
   * @param {Send} ask
   */
  async warn({ state }, walk, ask) {
    const { provokes = [] } = await ask("path.preview", walk);
    const unasked = provokes.find(({ token, kind }) => {
      const order = state.tokens[token]?.orders_in_force?.[kind];
      return token !== walk.token && (order === "always" || order === "notable");
    });
    if (unasked) throw new SidecarError({ code: "provokes", message: t("error.busy"), waiting: unasked });
  }

  /**
   * The sidecar keeps an invisible or hiding foe from a player, yet Foundry may let them target it.
   * @param {Look} seen
   * @param {Record<string, unknown>} attack
   * @param {Sender} from
   * @param {unknown} refusal  which stands for a token that the GM has hidden
   */
  async attackUnseen({ state, blocking }, attack, from, refusal) {
    const target = state.tokens[String(attack.target)];
    if (!target || target.hidden || !controls(state, String(attack.attacker), from)) throw refusal;
    if (blocking) throw new SidecarError({ code: "busy", message: t("error.busy") });
    await this.#encounter.send("attack.declare", attack);
    return this.#encounter.send("state.get", { as: from.user.id });
  }

  /**
   * The sidecar restarts a clock only for a GM, and here for whoever is still rolling against it.
   * @param {Look} seen
   * @param {Record<string, unknown>} fields
   * @param {Sender} from
   */
  prolong({ state, waiting }, { prompt }, from) {
    if (!controls(state, waiting?.token, from)) throw new SidecarError({ code: "stale", message: t("error.stale") });
    return this.#encounter.send("prompt.extend", { prompt });
  }

  /**
   * @param {Prompt} prompt
   * @param {Option} option
   */
  #roll(prompt, option) {
    const encounter = this.#encounter;
    const actor = encounter.reporter.roster.get(prompt.token)?.actor;
    const roll = actor && rollerFor(actor, prompt, option);
    if (!roll || this.#rolling) return false;
    this.#rolling = true;
    const answer = (/** @type {number | null | undefined} */ total) =>
      encounter.run(async ({ prompts: [now] }) => {
        if (total == null || !isSameQuestion(now, prompt)) return;
        await encounter.send("prompt.answer", { prompt: now.id, option: option.id, total });
      });
    return prolonged(encounter.combat.id ?? "", prompt.id, roll())
      .then(answer)
      .catch((error) => hasCode(error, "stale", "offline", "timeout") || logError(error))
      .finally(() => {
        this.#rolling = false;
        encounter.republish();
      });
  }

  /**
   * In a shove or a grapple both creatures may have to roll, and only a GM owns both.
   * @param {{attack?: unknown, shove?: unknown}} request
   * @param {Sender} from
   * @param {Send} answer
   */
  async shove({ attack: id, shove }, from, answer) {
    const encounter = this.#encounter;
    const { attack, state } = await encounter.run(async (seen) => seen);
    const [attacker, target] = [attack?.attacker, attack?.target].map((each) =>
      encounter.reporter.roster.get(each ?? ""),
    );
    const owns = controls(state, attack?.attacker, from);
    if (!attack || attack.id !== id || isRolled(attack) || !attacker || !target || !owns) {
      throw new SidecarError({ code: "stale", message: t("error.stale") });
    }
    const won = (await adapter().shove?.(attacker.actor, target.actor, attack)) ?? null;
    const result = won ? { outcome: "hit", shove } : { outcome: won === null ? "cancelled" : "miss" };
    return encounter.run(() => answer("attack.result", { attack: id, ...result }));
  }
}
