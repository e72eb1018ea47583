/**
 * Messages between a game's pages, over the tabletop's channel. Where that does not say who wrote, nobody is a GM.
 * @import { Address, Channel, Sender } from "./host.js"
 * @typedef {{kind: string, user: string, tab: string, to: Address | null, body: unknown}} Envelope
 */

import { randomId, SidecarError } from "../client/sidecar-client.js";
import { within } from "../client/tools.js";
import { logError, messageOf, refusal } from "./errors.js";
import { Seals } from "./seals.js";

export class Messenger {
  tab = randomId();
  /** @type {Map<string, ((body: any, from: Sender) => unknown)[]>} */
  #listeners = new Map();
  /** @type {Map<string, (answer: unknown, from: Sender) => void>} */
  #calls = new Map();
  #seals;

  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
    this.#seals = channel.secret && new Seals(channel);
    this.listen("answer", (answer, from) => this.#calls.get(answer?.id)?.(answer, from));
  }

  /** @returns {Sender} */
  get self() {
    return { user: this.channel.user, gm: this.channel.gm, tab: this.tab };
  }

  /** @param {() => void} met on a sealed channel, a page can now be reached that could not before */
  open(met) {
    /** @type {Parameters<Channel["listen"]>[0]} */
    const hear = (message, sender) => {
      const { user, tab, to } = /** @type {Envelope} */ (message ?? {});
      const from = this.channel.signed ? sender : { user, gm: false };
      const isOurs = !to || (to.user === this.channel.user && (to.tab ?? this.tab) === this.tab);
      if (!from || typeof tab !== "string" || tab === this.tab || !isOurs) return;
      this.#dispatch(/** @type {Envelope} */ (message), { ...from, tab });
    };
    if (!this.#seals) return this.channel.listen(hear);
    // The seal says which player wrote, whatever name is inside.
    this.#seals.listen((message, user) => hear({ ...Object(message), ...(this.channel.gm && { user }) }), met);
  }

  /** @type {(kind: string, listener: (body: any, from: Sender) => unknown) => void} */
  listen(kind, listener) {
    this.#listeners.set(kind, [...(this.#listeners.get(kind) ?? []), listener]);
  }

  /**
   * @param {Address | null} to null for every other page
   * @param {string} kind
   * @param {unknown} [body]
   */
  send(to, kind, body = null) {
    const envelope = { kind, user: this.channel.user, tab: this.tab, to: to && { user: to.user, tab: to.tab }, body };
    if (to?.tab === this.tab) this.#dispatch(envelope, this.self);
    else (this.#seals ?? this.channel).post(envelope, to?.user);
  }

  /**
   * Asks a page, which answers with `serve`.
   * @type {(to: Address | null, kind: string, body: unknown, ms: number) => Promise<any>}
   */
  async call(to, kind, body, ms) {
    const id = randomId();
    const answered = new Promise((resolve) => {
      this.#calls.set(id, (answer, from) => (!to || to.user === from.user) && resolve(answer));
    });
    this.send(to, kind, { id, body });
    const answer = await within(ms, answered);
    this.#calls.delete(id);
    if (!answer) throw refusal("timeout");
    if (answer.error) throw new SidecarError(answer.error);
    return answer.value;
  }

  /**
   * @param {string} kind
   * @param {(body: any, from: Sender) => unknown} handler gives undefined to leave the answer to another page
   */
  serve(kind, handler) {
    this.listen(kind, async (request, from) => {
      try {
        const value = await handler(request?.body ?? {}, from);
        if (value !== undefined) this.send(from, "answer", { id: request?.id, value });
      } catch (error) {
        if (!(error instanceof SidecarError)) logError(error);
        const { code, waiting } = error instanceof SidecarError ? error : { code: "internal", waiting: null };
        this.send(from, "answer", { id: request?.id, error: { code, waiting, message: messageOf(error) } });
      }
    });
  }

  /** @type {(envelope: Envelope, from: Sender) => void} */
  #dispatch({ kind, body }, from) {
    for (const listener of this.#listeners.get(kind) ?? []) {
      Promise.resolve()
        .then(() => listener(body, from))
        .catch(logError);
    }
  }
}
