/**
 * Sees that attacks get rolled, by whoever took them, and does for a player what only a GM may ask of the sidecar.
 * @import { Address, Asked, Extras, Look, Sender } from "../../bridge/host.js"
 * @import { Attack } from "../../client/protocol.js"
 * @import { RelayedCombat } from "../types.js"
 */

import { logError, refusal } from "../../bridge/errors.js";
import { withShown } from "../../bridge/publisher.js";
import { SidecarError } from "../../client/sidecar-client.js";
import { isRolled } from "../../client/words.js";
import { messenger } from "../fights.js";
import { postCard } from "../play/card-notes.js";
import { adapter } from "../systems/adapter.js";

/** @type {(state: Look["state"], token: string | null | undefined, from: Sender) => unknown} */
const controls = ({ tokens }, token, { user, gm }) => gm || tokens[token ?? ""]?.owners?.includes(user);

export class Rollers {
  #relayed;
  /** Who asked for each creature's next attack. @type {Map<string, Extras & {address: Address, reach?: number}>} */
  #askers = new Map();
  /** Attacks that have been seen to. @type {Set<string>} */
  #done = new Set();

  /** @param {RelayedCombat} relayed */
  constructor(relayed) {
    this.#relayed = relayed;
  }

  /** An attack left by the relay before us may be in somebody's hand already. @param {Look} seen */
  inherit({ attack }) {
    if (attack?.id) this.#done.add(attack.id);
  }

  /** @param {Asked} request @param {Look} before */
  note({ type, fields, extras, from: address }, before) {
    if (type === "attack.declare") this.#askers.set(String(fields.attacker), { ...extras, address });
    const [prompt] = before.prompts;
    if (type === "prompt.answer" && prompt?.form === "attack" && fields.option !== "decline") {
      this.#askers.set(prompt.token, { ...extras, address, reach: prompt.reach });
    }
  }

  /** @param {Look} seen */
  review(seen) {
    const { attack, waiting } = seen;
    if (attack?.id && !this.#done.has(attack.id)) {
      this.#done.add(attack.id);
      this.#findRoller(attack, seen);
    }
    if (!waiting) this.#askers.clear();
  }

  /**
   * @param {Attack} attack
   * @param {Look} seen
   */
  #findRoller(attack, seen) {
    const { combat, roster, link } = this.#relayed;
    const asker = this.#askers.get(attack.attacker);
    this.#askers.delete(attack.attacker);
    const attacker = roster.get(attack.attacker);
    if (asker?.rolls || !attacker) return;
    if (attack.cause === "action") {
      // Declared at the browser table, which may roll it or leave it to Foundry.
      postCard(attacker, combat.id ?? "", withShown(attack, seen) ?? attack, { manual: true }).catch(logError);
      return;
    }
    const owner = link.pageOf(seen.state.tokens[attack.attacker]?.owners ?? []);
    const roller = asker?.address ?? owner ?? messenger.self;
    const order = { combat: combat.id, attack: attack.id, weapon: asker?.weapon, reach: asker?.reach };
    // Its target may not have got to the square yet.
    link.applied().then(() => messenger.send(roller, "strike", order));
  }

  /**
   * Refuses a walk that a standing order would attack, as far as the walker can know.
   * @param {Asked} request
   * @param {Look} seen
   */
  async warn({ fields: walk, send }, { state }) {
    const { provokes = [] } = await send("path.preview", walk);
    const unasked = provokes.find(({ token, kind }) => {
      const order = state.tokens[token]?.orders_in_force?.[kind];
      return token !== walk.token && (order === "always" || order === "notable");
    });
    if (unasked) throw new SidecarError({ code: "provokes", message: "It would be attacked.", waiting: unasked });
  }

  /**
   * The sidecar keeps an invisible or hiding foe from a player, yet Foundry may let them target it.
   * @param {Asked} request
   * @param {Look} seen
   * @param {unknown} unknown  the refusal, which stands for a token that the GM has hidden
   */
  async attackUnseen({ fields: attack, from, send }, { state, blocking }, unknown) {
    const target = state.tokens[String(attack.target)];
    if (!target || target.hidden || !controls(state, String(attack.attacker), from)) throw unknown;
    if (blocking) throw refusal("busy");
    await this.#relayed.link.send("attack.declare", attack);
    return send("state.get");
  }

  /**
   * The sidecar restarts a clock only for a GM, and here for whoever is still rolling against it.
   * @param {Asked} request
   * @param {Look} seen
   */
  prolong({ fields: { prompt }, from }, { state, waiting }) {
    if (!controls(state, waiting?.token, from)) throw refusal("stale");
    return this.#relayed.link.send("prompt.extend", { prompt });
  }

  /**
   * In a shove or a grapple both creatures may have to roll, and only a GM owns both.
   * @param {Asked} request
   */
  async shove({ fields: { attack: id, shove }, from, send }) {
    const { attack, state } = await this.#relayed.link.run(async (seen) => seen);
    const [attacker, target] = [attack?.attacker, attack?.target].map((each) => this.#relayed.roster.get(each ?? ""));
    const owns = controls(state, attack?.attacker, from);
    if (!attack || attack.id !== id || isRolled(attack) || !attacker || !target || !owns) {
      throw refusal("stale");
    }
    const won = (await adapter().shove?.(attacker.actor, target.actor, attack)) ?? null;
    const result = won ? { outcome: "hit", shove } : { outcome: won === null ? "cancelled" : "miss" };
    return this.#relayed.link.run(() => send("attack.result", { attack: id, ...result }));
  }
}
