/**
 * Makes the sidecar's effects true in Foundry, one revision after another.
 * @import { Effect, Result } from "../../client/protocol.js"
 * @import { Address } from "../types.js"
 * @import { Encounter } from "../relay/encounter.js"
 * @typedef {{address: Address, ticket: string | undefined}} Walker
 */

import { Queue } from "../../client/tools.js";
import { setCondition } from "../board/conditions.js";
import { mountOf } from "../board/roster.js";
import { call } from "../channel.js";
import { moveToken, seat, waypointsOf } from "../play/moves.js";
import { patience } from "../support/settings.js";
import { escapeHtml, logError, MODULE, t } from "../support/text.js";

const LEG_MS = 5000;

export class Effects {
  #encounter;
  #queue = new Queue();
  /** How many effects on each token are still to be applied. @type {Map<string, number>} */
  #owed = new Map();
  /** The tab that began each token's walk. @type {Map<string, Walker>} */
  #walkers = new Map();

  /** @param {Encounter} encounter */
  constructor(encounter) {
    this.#encounter = encounter;
  }

  /** Settles when Foundry has caught up with the effects so far. */
  applied() {
    return this.#queue.add(async () => {});
  }

  /** @param {string} token */
  isApplying(token) {
    return Boolean(this.#owed.get(token));
  }

  /**
   * A walk is carried out by whoever dragged the token, so that regions and the movement history see it as theirs.
   * @param {string} type
   * @param {Record<string, unknown>} fields
   * @param {Address} address
   * @param {string | undefined} ticket
   * @returns {() => void} to call if the request is refused
   */
  expect(type, fields, address, ticket) {
    if (type !== "token.move") return () => {};
    const token = String(fields.token);
    const before = this.#walkers.get(token);
    this.#walkers.set(token, { address, ticket });
    return () => (before ? this.#walkers.set(token, before) : this.#walkers.delete(token));
  }

  /** @param {Result} update */
  apply(update) {
    /** Each token's effects in order, and all tokens at once: an Advance is one movement. */
    const threads = /** @type {Map<string, Effect[]>} */ (new Map());
    for (const effect of update.effects) {
      this.#encounter.reporter.heard(effect);
      if (effect.kind !== "move" && effect.kind !== "condition" && effect.kind !== "mount") continue;
      threads.set(effect.token, [...(threads.get(effect.token) ?? []), effect]);
    }
    for (const token of threads.keys()) this.#owe(token, 1);
    const walkers = new Map(this.#walkers);
    if (!update.waiting) this.#walkers.clear();
    this.#queue
      .add(async () => {
        // Before anyone moves, since a rider goes wherever its mount does.
        for (const effect of update.effects) if (effect.kind === "mount") await this.#seat(effect).catch(logError);
        await Promise.all([...threads].map(([token, effects]) => this.#applyTo(token, effects, walkers.get(token))));
        if (!this.#encounter.closed) await postNotices(update);
      })
      .catch(logError);
  }

  /** @param {Extract<Effect, {kind: "mount"}>} effect */
  async #seat(effect) {
    const [rider, mount] = [effect.token, effect.mount].map(
      (id) => this.#encounter.reporter.roster.get(id ?? "")?.token,
    );
    if (rider && !this.#encounter.closed) await seat(rider, mount ?? null);
  }

  /**
   * @param {string} token
   * @param {number} count
   */
  #owe(token, count) {
    this.#owed.set(token, (this.#owed.get(token) ?? 0) + count);
  }

  /**
   * @param {string} id
   * @param {Effect[]} effects
   * @param {Walker | undefined} walker
   */
  async #applyTo(id, effects, walker) {
    for (const effect of effects) {
      if (!this.#encounter.closed) await this.#applyOne(id, effect, walker).catch(logError);
    }
    this.#owe(id, -1);
    // If Foundry would not have it, the sidecar now hears how things really stand.
    this.#encounter.changed("creatures");
  }

  /**
   * @param {string} id
   * @param {Effect} effect
   * @param {Walker | undefined} walker
   */
  async #applyOne(id, effect, walker) {
    const { roster, frame } = this.#encounter.reporter;
    const creature = roster.get(id);
    if (creature && effect.kind === "condition") await setCondition(creature, effect.condition, effect.on);
    const token = creature?.token;
    if (effect.kind !== "move" || !token || !frame || mountOf(token)) return;
    if (walker && !effect.forced) {
      const leg = { ticket: walker.ticket, effect };
      if (await call(walker.address, "leg", leg, LEG_MS + patience()).catch(() => false)) return;
    }
    await moveToken(token, waypointsOf(token, frame, effect), { forced: effect.forced });
  }
}

/**
 * A notice asks something of the GM, such as falling damage, so it goes where it will not vanish.
 * @param {Result} update
 */
async function postNotices(update) {
  const messages = (/** @type {Result | undefined} */ view) =>
    (view?.effects ?? []).flatMap((effect) => (effect.kind === "notice" ? [effect.message] : []));
  for (const message of messages(update)) {
    const open = messages(update.onlooker).includes(message);
    await ChatMessage.create({
      speaker: { alias: t("title") },
      content: `<p class="${MODULE}-notice">${escapeHtml(message)}</p>`,
      whisper: open ? [] : ChatMessage.getWhisperRecipients("GM").map((user) => user.id),
    });
  }
}
