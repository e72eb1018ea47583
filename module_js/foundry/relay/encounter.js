/**
 * One started combat, on the relay. Every request goes through one queue, and after what has changed in Foundry.
 * @import { Result, State } from "../../client/protocol.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 * @import { Extras, Sender } from "../types.js"
 * @typedef {{type: string, fields: Record<string, unknown>, extras: Extras}} Request
 * @typedef {Result & {state: State}} Look
 */

import { SidecarError } from "../../client/sidecar-client.js";
import { Queue } from "../../client/tools.js";
import { Results } from "../combat/amendments.js";
import { ChatRecord } from "../combat/chat-record.js";
import { Effects } from "../combat/effects.js";
import { Reactions } from "../combat/reactions.js";
import { Referee } from "../combat/rollers.js";
import { hasCode, isOutage } from "../fights.js";
import { logError, messageOf, t } from "../support/text.js";
import { Publisher } from "./publisher.js";
import { Reporter } from "./reporter.js";

const BATCH_MS = 40;
/** What a tab may send. The sidecar judges whether it is that user's to do. */
const RELAYED =
  /^(token\.(move|act)|attack\.(declare|result|preview)|path\.preview|prompt\.(answer|reopen)|scene\.update|gm\.(override|undo|redo))$/;
const PLAYS_ON = ["token.move", "attack.declare"];

export class Encounter {
  /** The GM's latest view, with the state. @type {Look | null} */
  seen = null;
  /** Why the fight is running without house rules. @type {string | null} */
  trouble = null;
  closed = false;
  reporter = new Reporter(this);
  effects = new Effects(this);
  publisher = new Publisher(this);
  referee = new Referee(this);
  results = new Results(this);
  reactions = new Reactions(this);
  record = new ChatRecord(this);

  #queue = new Queue();
  /** The latest revision whose effects have been taken up. */
  #revision = 0;
  #refreshing = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #batch;
  /** @type {Set<string>} */
  #givenUp = new Set();
  /** @type {{ticket: string, type: string, result: Result} | null} */
  #last = null;

  /**
   * @param {SidecarClient} client
   * @param {Combat.Implementation} combat
   * @param {boolean} begun  the combat has been started just now
   */
  constructor(client, combat, begun) {
    this.client = client;
    this.combat = combat;
    this.begun = begun;
    this.id = `${game.world.id.slice(0, 150)}.${combat.id}`;
    this.#refresh();
  }

  close() {
    this.closed = true;
    clearTimeout(this.#batch);
    this.referee.stop();
  }

  async end() {
    this.close();
    this.publisher.withdraw([]);
    if (this.seen && this.seen.state.status !== "ended") {
      await this.client.request("gm.override", { encounter: this.id, op: "end" });
    }
  }

  /** @param {"creatures" | "map"} what */
  changed(what) {
    this.reporter.stale.add(what);
    this.#batch ??= setTimeout(() => {
      this.#batch = undefined;
      this.#refresh();
    }, BATCH_MS);
  }

  republish() {
    this.publisher.stale = true;
    this.#refresh();
  }

  /** @param {Result} update */
  receive(update) {
    if (update.deleted) {
      this.#revision = 0;
      this.seen = null;
      this.reporter.forget();
    } else if (update.revision > this.#revision) {
      this.#revision = update.revision;
      this.effects.apply(update);
      this.publisher.collect(update);
    }
    this.#refresh();
  }

  /**
   * Only for a job that is in the queue.
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   */
  async send(type, fields = {}) {
    if (this.closed) throw new SidecarError({ code: "offline", message: t("error.offline") });
    try {
      const body = { ...fields, encounter: this.id };
      const result = await (type === "state.get" ? this.client.look(body) : this.client.request(type, body));
      if (this.seen && result.revision > this.seen.revision) this.seen = null;
      return result;
    } catch (error) {
      // What became of the request is unknown, so start afresh.
      if (hasCode(error, "timeout") && !this.closed) this.client.connect();
      throw error;
    }
  }

  /** The GM's view as of now. Only for a job that is in the queue. */
  async look() {
    if (!this.seen || this.seen.revision < this.#revision) {
      this.seen = /** @type {Look} */ (await this.send("state.get"));
    }
    return this.seen;
  }

  /**
   * Runs `job` in its turn, with the board up to date.
   * @template T
   * @param {(seen: Look) => Promise<T>} job
   */
  run(job) {
    return this.#queue.add(async () => {
      await this.#report();
      if (this.trouble) throw new SidecarError({ code: "offline", message: t("error.offline") });
      return job(await this.look());
    });
  }

  /**
   * @param {Request} request
   * @param {Sender} from
   */
  handle({ type, fields, extras }, from) {
    const ticket = `${from.user.id}.${extras.ticket}`;
    // Who is asking, and under which id, is never the asker's to say.
    const { as: _as, id: _id, type: _type, ...own } = fields;
    /** @param {string} name @param {Record<string, unknown>} body */
    const send = (name, body) => this.send(name, from.user.isGM ? body : { ...body, as: from.user.id });
    if (type === "log.get") return this.run(() => send(type, own));
    if (type === "shove") return this.referee.shove(own, from, send);
    if (PLAYS_ON.includes(type) && this.reporter.rounds.playOn(this.combat)) this.changed("creatures");
    return this.run(async (seen) => {
      if (this.#givenUp.delete(ticket)) throw new SidecarError({ code: "timeout", message: t("error.timeout") });
      if (type === "damage") return this.results.addDamage(seen, own, send);
      if (type === "prompt.extend") return this.referee.prolong(seen, own, from);
      if (!RELAYED.test(type)) throw new SidecarError({ code: "forbidden", message: t("error.forbidden") });
      // The sidecar tells only a player `busy`. But a GM who drags three goblins at once does not mean to decline a
      // player's attack on the first, so here the GM waits too, unless they insist.
      if (from.user.isGM && !extras.insist && PLAYS_ON.includes(type) && seen.blocking) {
        throw new SidecarError({ code: "busy", message: t("error.busy"), waiting: seen.waiting });
      }
      if (extras.wary) await this.referee.warn(seen, own, send);

      const address = { user: from.user.id ?? "", tab: from.tab };
      const wasWalking = this.effects.expect(type, own, address, extras.ticket);
      const result = await send(type, own).catch((error) => {
        wasWalking();
        if (type !== "attack.declare" || !hasCode(error, "unknown_token")) throw error;
        return this.referee.attackUnseen(seen, own, from, error);
      });
      this.#last = { ticket, type, result };
      await this.#takeBack();
      this.referee.note(type, own, seen, address, extras);
      this.results.note(type, own, extras);
      this.referee.review(await this.look());
      return from.user.isGM ? { ...result, attack: this.publisher.withShown(result.attack) } : result;
    });
  }

  /**
   * The sender has stopped waiting and played on without us.
   * @param {string} ticket
   * @param {Sender} from
   */
  giveUp(ticket, from) {
    const key = `${from.user.id}.${ticket}`;
    this.#givenUp.add(key);
    this.#queue
      .add(() => this.#takeBack())
      .catch((error) => isOutage(error) || logError(error))
      .finally(() => this.#givenUp.delete(key));
  }

  /** A late answer must raise no question about a walk or a roll that is over. */
  async #takeBack() {
    const last = this.#last;
    if (!last || !this.#givenUp.delete(last.ticket) || last.result.revision < this.#revision) return;
    const { attack, waiting } = last.result;
    if (!PLAYS_ON.includes(last.type)) return;
    if (attack?.cause === "action") await this.send("attack.result", { attack: attack.id, outcome: "cancelled" });
    else if (waiting) await this.send("gm.override", { op: "cancel" });
  }

  async #report() {
    const before = this.trouble;
    try {
      if (await this.reporter.report()) this.trouble = null;
    } catch (error) {
      if (isOutage(error)) throw error;
      if (!(error instanceof SidecarError)) logError(error);
      this.trouble = t("problem.refused", { message: messageOf(error) });
    }
    if (this.trouble !== before) this.republish();
  }

  #refresh() {
    if (this.#refreshing || this.closed) return;
    this.#refreshing = true;
    const job = async () => {
      this.#refreshing = false;
      await this.#report();
      if (this.trouble) return this.publisher.withdraw([this.trouble]);
      await this.reporter.keepOwnSettings((await this.look()).state);
      await this.reporter.adopt((await this.look()).state);
      await this.reactions.match(await this.look());
      const seen = await this.look();
      this.referee.review(seen);
      await this.publisher.publish(seen);
      await this.record.follow(seen);
    };
    // If it has just been deleted, the update that says so starts it afresh.
    this.#queue.add(job).catch((error) => isOutage(error) || hasCode(error, "unknown_encounter") || logError(error));
  }
}
