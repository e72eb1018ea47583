/**
 * Sees that the dice get rolled: attacks taken by a click or a standing order, saves that nobody is there to roll.
 * @import { Attack, Prompt, Result } from "../client/protocol.js"
 * @import { Ability, Address, Extras, Sender } from "../types.js"
 * @import { Encounter, Look } from "./encounter.js"
 * @import { Send } from "./results.js"
 */

import { SidecarError } from "../client/sidecar-client.js";
import { send, TAB } from "../link/channel.js";
import { hasCode } from "../link/fights.js";
import { postCard } from "../play/notes.js";
import { logError, t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { seatOf } from "./seats.js";

/** Long enough to roll and answer before the time-out. */
const MARGIN_SECONDS = 4;

export class Referee {
  #encounter;
  /** Who asked for each creature's next attack. @type {Map<string, Extras & {address: Address}>} */
  #askers = new Map();
  /** Attacks and Halts that have been seen to. @type {Set<string>} */
  #done = new Set();
  /** Hits whose damage the GM will not wait for. @type {Set<string>} */
  #released = new Set();
  #saving = false;
  /** The latest attack came in the middle of somebody's move or shot. */
  #interrupted = false;
  /** @type {{key: string, timer: ReturnType<typeof setTimeout>} | null} */
  #alarm = null;

  /** @param {Encounter} encounter */
  constructor(encounter) {
    this.#encounter = encounter;
  }

  stop() {
    clearTimeout(this.#alarm?.timer);
    this.#alarm = null;
  }

  /** @param {Result} update */
  heard({ attack }) {
    if (attack) this.#interrupted = attack.cause !== "action";
  }

  /**
   * An ordinary attack, and the Advance or Slip that comes of it, may be played straight past. Those that come of an
   * attack of opportunity have a walk standing still behind them.
   * @param {Look} seen
   */
  holdsUpPlay({ waiting }) {
    return waiting !== null && (this.#interrupted || !["attack", "advance", "slip"].includes(waiting.kind ?? ""));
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
    if (type === "prompt.answer" && fields.option === "take" && prompt && prompt.kind !== "advance") {
      this.#askers.set(prompt.token, { ...extras, address });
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
    if (prompts[0]?.kind === "halt" && seen.state.status === "running") this.#watchHalt(prompts[0], seen);
    else this.stop();
  }

  /**
   * @param {Attack} attack
   * @param {Look} seen
   */
  #findRoller(attack, { state }) {
    const { combat, reporter, publisher } = this.#encounter;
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
    send(roller, "strike", { combat: combat.id, attack: attack.id, weapon: asker?.weapon });
  }

  /**
   * The hit whose damage the open Halt's DC still lacks.
   * @param {Look} seen
   */
  #undamaged({ prompts: [halt], state }) {
    const settings = /** @type {{halt_dc?: string} | undefined} */ (state.rules.advance);
    if (halt?.kind !== "halt" || halt.damage !== null || settings?.halt_dc !== "damage") return null;
    const hit = state.amendable.findLast(({ attacker, target }) => attacker === halt.attacker && target === halt.token);
    return hit?.outcome === "hit" && hit.kind !== "shove" && !this.#released.has(hit.id) ? hit : null;
  }

  /** @param {Look} seen */
  heldFor(seen) {
    return this.#undamaged(seen)?.attacker ?? null;
  }

  /** @param {Look} seen */
  async release(seen) {
    const hit = this.#undamaged(seen);
    if (!hit) throw new SidecarError({ code: "stale", message: t("error.stale") });
    this.#released.add(hit.id);
    this.#encounter.republish();
    // Whoever is asked gets their whole time to answer.
    return this.#encounter.send("prompt.extend", { prompt: seen.prompts[0].id });
  }

  /**
   * @param {Prompt} halt
   * @param {Look} seen
   */
  #watchHalt(halt, seen) {
    const hit = this.#undamaged(seen);
    const owners = seen.state.tokens[halt.token]?.owners ?? [];
    const away = owners.length > 0 && !owners.some((id) => game.users.get(id)?.active);
    const free = !halt.grounds?.includes("reaction");
    if (!hit && (halt.automatic || (away && free))) return this.#rollSave(halt);
    const key = `${halt.id} ${seen.revision} ${Boolean(hit)}`;
    if (this.#alarm?.key === key) return;
    this.stop();
    if (halt.seconds_left === null || !(hit || free)) return;
    const seconds = Math.max(halt.seconds_left - MARGIN_SECONDS, halt.seconds_left / 2);
    this.#alarm = { key, timer: setTimeout(() => (hit ? this.#keepHolding() : this.#rollSave(halt)), 1000 * seconds) };
  }

  /** A Halt that waits for damage has not been put to anyone yet, so it must not time out. */
  #keepHolding() {
    const extend = async (/** @type {Look} */ seen) => {
      if (this.#undamaged(seen)) await this.#encounter.send("prompt.extend", { prompt: seen.prompts[0].id });
    };
    this.#encounter.run(extend).catch(ignoreOvertaken);
  }

  /** @param {Prompt} halt */
  #rollSave(halt) {
    const actor = this.#encounter.reporter.roster.get(halt.token)?.actor;
    const saves = halt.options.filter(({ roll }) => roll);
    const option = saves.find(({ id }) => id === halt.suggested) ?? saves[0];
    const { rollSave } = adapter();
    if (!actor || !option || !rollSave || this.#saving || this.#done.has(halt.id)) return;
    this.#done.add(halt.id);
    this.#saving = true;
    const answer = async (/** @type {number | null} */ total) => {
      if (total === null) return;
      // While the die was rolling, late damage may have had the same Halt asked anew.
      await this.#encounter.run(async ({ prompts: [now] }) => {
        if (now?.kind !== "halt" || now.token !== halt.token || now.attacker !== halt.attacker) return;
        await this.#encounter.send("prompt.answer", { prompt: now.id, option: option.id, total });
      });
    };
    rollSave(actor, /** @type {Ability} */ (option.id), option.roll ?? "normal", halt.dc ?? 0)
      .then(answer)
      .catch(ignoreOvertaken)
      .finally(() => {
        this.#saving = false;
        this.#encounter.republish();
      });
  }

  /**
   * Both creatures may have to roll, and only a GM owns both.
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
    const owns = from.user.isGM || state.tokens[attack?.attacker ?? ""]?.owners?.includes(from.user.id ?? "");
    if (attack?.id !== id || attack?.kind !== "shove" || !attacker || !target || !owns) {
      throw new SidecarError({ code: "stale", message: t("error.stale") });
    }
    const won = (await adapter().shove?.(attacker.actor, target.actor)) ?? null;
    const result = won ? { outcome: "hit", shove } : { outcome: won === null ? "cancelled" : "miss" };
    return encounter.run(() => answer("attack.result", { attack: id, ...result }));
  }
}

/** @param {unknown} error */
function ignoreOvertaken(error) {
  if (!hasCode(error, "stale", "offline", "timeout")) logError(error);
}
