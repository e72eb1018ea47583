/**
 * Has the tabletop apply the sidecar's effects, one revision after another.
 * @import { Result } from "../client/protocol.js"
 * @import { Asked, FightLink, HostedFight, TokenEffect, Walker } from "./host.js"
 */

import { Queue } from "../client/tools.js";
import { logError } from "./errors.js";

export class Effects {
  #hosted;
  #link;
  #queue = new Queue();
  /** The effects that are still to be applied, each token's of one revision together. @type {Set<TokenEffect[]>} */
  #owed = new Set();
  /** By token. @type {Map<string, Walker>} */
  #walkers = new Map();

  /** @param {HostedFight} hosted @param {FightLink} link */
  constructor(hosted, link) {
    this.#hosted = hosted;
    this.#link = link;
  }

  applied() {
    return this.#queue.add(async () => {});
  }

  /** @param {string} token */
  isApplying(token) {
    return [...this.#owed].some(([first]) => first.token === token);
  }

  /**
   * Notes who sends a walk, so that the tabletop can have their page carry it out.
   * @type {(request: Asked, send: () => Promise<Result>) => Promise<Result>}
   */
  async during({ type, fields, extras, from }, send) {
    const before = new Map(this.#walkers);
    if (type === "token.move") this.#walkers.set(String(fields.token), { address: from, ticket: extras.ticket });
    return send().catch((error) => {
      this.#walkers = before;
      throw error;
    });
  }

  /** Each token's effects go in order, and all tokens at once: an Advance is one movement. @param {Result} update */
  apply(update) {
    const afterwards = this.#hosted.heard?.(update);
    const effects = update.effects.filter(
      (each) => each.kind === "move" || each.kind === "condition" || each.kind === "mount",
    );
    const tokens = new Set(effects.map(({ token }) => token));
    const threads = Array.from(tokens, (id) => effects.filter(({ token }) => token === id));
    for (const thread of threads) this.#owed.add(thread);
    const walkers = new Map(this.#walkers);
    if (!update.waiting) this.#walkers.clear();
    const applyThread = async (/** @type {TokenEffect[]} */ thread) => {
      await this.#apply(
        thread.filter(({ kind }) => kind !== "mount"),
        walkers,
      );
      this.#owed.delete(thread);
      // If the tabletop would not have it, the sidecar now hears how things really stand.
      this.#link.changed("creatures");
    };
    const job = async () => {
      // Before anyone moves, since a rider goes wherever its mount does.
      for (const effect of effects) if (effect.kind === "mount") await this.#apply([effect], walkers);
      await Promise.all(threads.map(applyThread));
      if (!this.#link.closed) await afterwards?.();
    };
    this.#queue.add(job).catch(logError);
  }

  /** @type {(effects: TokenEffect[], walkers: Map<string, Walker>) => Promise<void>} */
  async #apply(effects, walkers) {
    const token = effects[0]?.token;
    if (token && !this.#link.closed) await this.#hosted.apply(token, effects, walkers.get(token)).catch(logError);
  }
}
