/**
 * PUBLIC: `game.modules.get("melee-sidecar").api`, and the hooks "melee-sidecar.*". docs/foundry-api.md describes them.
 * Nothing else in the module is for macros or other packages. What is handed out is a copy, of what this user may know.
 * @import { Attack } from "../client/protocol.js"
 * @import { Seat } from "../bridge/seat.js"
 * @import { Adapter } from "./types.js"
 * @typedef {{document?: unknown} | Actor.Implementation | TokenDocument.Implementation | string} Who
 *   a token, its document, its UUID, or an actor
 */

import { SidecarError } from "../client/sidecar-client.js";
import { fights, watch } from "./fights.js";
import { creaturesChanged } from "./host.js";
import { findActor, findAll } from "./play/find.js";
import { bonusTerms, Swing } from "./play/swing.js";
import { callHook } from "./support/foreign.js";
import { MODULE, t } from "./support/text.js";
import { useAdapter } from "./systems/adapter.js";
import { generic } from "./systems/generic.js";

/** @param {Who} who */
function find(who) {
  const document = /** @type {{document?: unknown} | undefined} */ (who)?.document ?? who;
  const [byToken] = findAll(({ id, token }) => id === who || (token !== null && token === document));
  const found = byToken ?? findActor(/** @type {Actor.Implementation} */ (who));
  const fight = fights.get(found?.combat ?? "");
  return found && fight ? { fight, id: found.creature.id } : null;
}

/** @param {Who} who */
function need(who) {
  const found = find(who);
  if (!found) throw new SidecarError({ code: "unknown_token", message: t("api.absent") });
  return found;
}

/** @param {Seat} fight */
function copyOf({ id: combat, revision, state, attack, prompt }) {
  return structuredClone({ combat, revision, state, attack, prompt });
}

export const api = Object.freeze({
  version: 1,

  /** @param {Who} who */
  fight(who) {
    const found = find(who);
    return found && copyOf(found.fight);
  },

  /** @param {Who} who */
  creature(who) {
    const found = find(who);
    return structuredClone(found?.fight.token(found.id) ?? null);
  },

  /**
   * @param {Who} who
   * @param {string} action
   * @param {Record<string, unknown>} [fields]
   */
  async act(who, action, fields = {}) {
    const { fight, id } = need(who);
    await fight.request("token.act", { ...fields, token: id, action });
  },

  /**
   * @param {Who} who
   * @param {string} option
   * @param {number} [total]
   */
  async answer(who, option, total) {
    const { fight, id } = need(who);
    if (fight.prompt?.token !== id) throw new SidecarError({ code: "stale", message: t("api.unasked") });
    await fight.request("prompt.answer", { prompt: fight.prompt.id, option, total });
  },

  /**
   * @param {Who} attacker
   * @param {Who} target
   * @param {Attack["kind"]} [kind]
   */
  async preview(attacker, target, kind = "melee") {
    const { fight, id } = need(attacker);
    const { attack, warnings } = await fight.request("attack.preview", { attacker: id, target: need(target).id, kind });
    return attack && { ...attack, warnings };
  },

  /**
   * @param {Actor.Implementation} actor
   * @param {{kind?: "melee" | "ranged", reach?: number, weapon?: string}} [blow]
   */
  async beginAttack(actor, { kind = "melee", reach, weapon } = {}) {
    const swing = await Swing.begin(actor, { kind, reach, weapon });
    const attack = swing?.attack;
    return {
      calledOff: Boolean(swing?.calledOff),
      target: swing?.target?.actor ?? null,
      terms: bonusTerms(attack?.modifiers ?? []),
      roll: attack?.roll ?? "normal",
      ignoreShield: Boolean(attack?.ignore_shield),
      criticalOnHit: Boolean(attack?.critical_on_hit),
      /** @param {{hit?: boolean | null, damage?: number, critical?: boolean}} [result] */
      async finish({ hit = null, damage, critical } = {}) {
        if (!swing || swing.calledOff) return;
        await swing.post({ manual: hit === null });
        await swing.report(hit, { damage, critical, harmless: damage === undefined });
      },
      async cancel() {
        await swing?.report("cancelled");
      },
    };
  },

  /**
   * @param {string} system
   * @param {Partial<Adapter>} adapter
   */
  registerAdapter(system, { preset = generic.preset, sheet, down, setCondition, summoner, weapons, strike, check }) {
    if (system !== game.system.id) return;
    /** @type {Adapter["sheet"]} */
    const withStatuses = (actor) => {
      const own = sheet?.(actor);
      return own === null ? null : { ...generic.sheet(actor), ...own };
    };
    useAdapter({ name: system, preset, sheet: withStatuses, down, setCondition, summoner, weapons, strike, check });
    creaturesChanged();
  },
});

/** Gives other packages their chance to register an adapter. */
export function offerApi() {
  Object.assign(game.modules.get(MODULE) ?? {}, { api });
  callHook("init", api);
}

export function announceFights() {
  /** @type {WeakMap<Seat, {revision: number, attack?: string | null, prompt?: string}>} */
  const announced = new WeakMap();
  watch(() => {
    for (const fight of fights.values()) {
      const last = announced.get(fight);
      if (last?.revision === fight.revision) continue;
      announced.set(fight, { revision: fight.revision, attack: fight.attack?.id, prompt: fight.prompt?.id });
      const copy = copyOf(fight);
      callHook("update", copy);
      if (copy.attack && copy.attack.id !== last?.attack) callHook("attack", copy.attack, copy);
      if (copy.prompt && copy.prompt.id !== last?.prompt) callHook("question", copy.prompt, copy);
    }
  });
}
