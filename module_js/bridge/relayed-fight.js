/**
 * One fight, on the relay. Every request goes through one queue, and after what has changed on the tabletop.
 * @import { Option, Prompt, Result } from "../client/protocol.js"
 * @import { SidecarClient } from "../client/sidecar-client.js"
 * @import { Asked, FightLink, Host, Look, Reply, Request, Sender } from "./host.js"
 * @import { Messenger } from "./messenger.js"
 * @import { Presence } from "./presence.js"
 */

import { isSameQuestion } from "../client/driver.js";
import { say } from "../client/language.js";
import { SidecarError, withChanges } from "../client/sidecar-client.js";
import { Queue, same } from "../client/tools.js";
import { Unattended } from "../client/unattended.js";
import { Effects } from "./effects.js";
import { hasCode, isOutage, logError, messageOf, refusal } from "./errors.js";
import { isRelayed, vetted } from "./permissions.js";
import { Publisher, withShown } from "./publisher.js";
import { Reporter } from "./reporter.js";

const BATCH_MS = 40;
const PLAYS_ON = ["token.move", "attack.declare"];

/** Gives an update, and each view within it, its whole state. @type {(view: Result, before?: Result) => Look} */
function whole({ changes, onlooker, views, ...view }, before) {
  const each = Object.entries(views ?? {}).map(([player, own]) => [player, whole(own, before?.views?.[player])]);
  const state = changes && before?.state ? withChanges(before.state, changes) : view.state;
  const parts = { onlooker: onlooker && whole(onlooker, before?.onlooker), views: Object.fromEntries(each) };
  return /** @type {Look} */ ({ ...view, ...parts, state });
}

/** @implements {FightLink} */
export class RelayedFight {
  closed = false;

  /** The latest whose effects have been taken up. */
  #revision = 0;
  #parts;
  #reporter;
  #effects;
  #publisher;
  #queue = new Queue();
  /** @type {Look | null} */
  #seen = null;
  /** The players that the sidecar has been told are there. @type {string[]} */
  #present = [];
  /** Why the fight is running without house rules. @type {string | null} */
  #trouble = null;
  #refreshing = false;
  #rolling = false;
  #unattended = new Unattended((prompt, option) => this.#roll(prompt, option));
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #batch;
  /** @type {Set<string>} */
  #givenUp = new Set();
  /** @type {{ticket: string, type: string, result: Result} | null} */
  #last = null;

  /**
   * @param {string} id the tabletop's
   * @param {{client: SidecarClient, host: Host, messenger: Messenger, presence: Presence}} parts
   * @param {boolean} begun
   */
  constructor(id, parts, begun) {
    this.#parts = parts;
    this.version = parts.client.hello?.version;
    this.hosted = parts.host.open(id, this, begun);
    this.#reporter = new Reporter(this.hosted, this);
    this.#effects = new Effects(this.hosted, this);
    this.#publisher = new Publisher(id, parts.messenger, parts.presence);
    this.#refresh();
  }

  /** @param {boolean} ended on the tabletop */
  async close(ended) {
    this.closed = true;
    clearTimeout(this.#batch);
    this.#unattended.stop();
    this.#publisher.withdraw([]);
    if (!ended || !this.#seen || this.#seen.state.status === "ended") return;
    await this.#parts.client.request("gm.override", { encounter: this.hosted.encounter, op: "end" });
  }

  /** @type {FightLink["changed"]} */
  changed(what) {
    this.#reporter.stale.add(what);
    this.#batch ??= setTimeout(() => {
      this.#batch = undefined;
      this.#refresh();
    }, BATCH_MS);
  }

  republish() {
    this.#publisher.stale = true;
    this.#refresh();
  }

  get revision() {
    return this.#seen?.revision;
  }

  applied() {
    return this.#effects.applied();
  }

  /** @type {FightLink["pageOf"]} */
  pageOf(users) {
    return this.#parts.presence.pages.findLast(({ user }) => users.includes(user)) ?? null;
  }

  look() {
    if (!this.#seen) throw refusal("offline");
    return this.#seen;
  }

  /** Has every view pushed from now on, each before the answer to the request that changed it. */
  async watch() {
    this.#present = this.#parts.presence.players();
    this.#seen = /** @type {Look} */ (await this.send("relay.watch", { present: this.#present }));
    this.#publisher.collect(this.#seen, true);
    return this.#seen;
  }

  /** @param {Result} update */
  receive(update) {
    if (update.deleted) {
      [this.#revision, this.#seen] = [0, null];
      this.#reporter.forget();
      return this.#refresh();
    }
    if (update.state || update.changes) this.#seen &&= whole(update, this.#seen);
    else this.#publisher.stale = true;
    if (update.revision > this.#revision) {
      this.#revision = update.revision;
      for (const effect of update.effects) this.#reporter.heard(effect);
      this.#effects.apply(update);
      this.#publisher.collect(update);
    }
    this.#refresh();
  }

  /** @type {FightLink["send"]} */
  async send(type, fields = {}) {
    const { client } = this.#parts;
    if (this.closed) throw refusal("offline");
    return client.request(type, { ...fields, encounter: this.hosted.encounter }).catch((error) => {
      // What became of the request is unknown, so start afresh.
      if (hasCode(error, "timeout") && !this.closed) client.connect();
      throw error;
    });
  }

  /** @type {FightLink["run"]} */
  run(job) {
    return this.#queue.add(async () => {
      await this.#report();
      if (this.#trouble) throw refusal("offline");
      return job(this.look());
    });
  }

  /** @type {(request: Request, from: Sender) => Promise<Reply>} */
  handle(request, from) {
    const { type, extras } = request;
    const fields = vetted(request, from, this.#parts.messenger.channel);
    /** @type {Asked["send"]} */
    const send = (name, body) => this.send(name, from.gm ? body : { ...body, as: from.user });
    const asked = { ...request, fields, from, send };
    const ticket = `${from.user}.${extras.ticket}`;
    const relay = async (/** @type {Look} */ seen) => {
      if (this.#givenUp.delete(ticket)) throw refusal("timeout");
      if (!isRelayed(type)) throw refusal("forbidden");
      // The sidecar tells only a player `busy`. But a GM who drags three goblins at once does not mean to decline a
      // player's attack on the first, so here the GM waits too, unless they insist.
      if (from.gm && !extras.insist && PLAYS_ON.includes(type) && seen.blocking) throw refusal("busy", seen.waiting);
      const result = await this.#effects.during(asked, () => this.hosted.send(asked, seen));
      this.#last = { ticket, type, result };
      await this.#takeBack();
      return from.gm ? { ...result, attack: withShown(result.attack, this.look()) } : result;
    };
    return this.hosted.intercept?.(asked) ?? this.run(relay);
  }

  /** The sender has stopped waiting and played on without us. @type {(ticket: string, from: Sender) => void} */
  giveUp(ticket, from) {
    const key = `${from.user}.${ticket}`;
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
    const before = this.#trouble;
    try {
      if (await this.#reporter.report((id) => this.#effects.isApplying(id))) this.#trouble = null;
    } catch (error) {
      if (isOutage(error)) throw error;
      if (!(error instanceof SidecarError)) logError(error);
      this.#trouble = say`This fight runs without house rules. ${messageOf(error)}`;
    }
    if (this.#trouble !== before) this.republish();
  }

  #refresh() {
    if (this.#refreshing || this.closed) return;
    this.#refreshing = true;
    const job = async () => {
      this.#refreshing = false;
      await this.#report();
      const problems = this.hosted.problems?.(this.#seen?.state) ?? [];
      if (this.#trouble) return this.#publisher.withdraw([this.#trouble, ...problems]);
      this.#publisher.problems = [...problems, ...this.#reporter.remarks];
      // Asked anew, since the clock of what is open has run on.
      if (this.#publisher.stale || !same(this.#parts.presence.players(), this.#present)) {
        await this.watch().catch((error) => {
          if (!hasCode(error, "too_large")) throw error;
          // Opening it anew tells the GM why it cannot be played.
          this.#reporter.forget();
          this.#refresh();
          throw refusal("offline");
        });
      }
      if (this.closed) return;
      this.#publisher.publish(this.look(), this.#present);
      this.#unattended.review(this.look().prompts[0]);
      await this.#reporter.follow();
      await this.hosted.follow?.();
    };
    // If it has just been deleted, the update that says so starts it afresh.
    this.#queue.add(job).catch((error) => isOutage(error) || hasCode(error, "unknown_encounter") || logError(error));
  }

  /** @param {Prompt} prompt @param {Option} option */
  #roll(prompt, option) {
    const roll = !this.#rolling && this.hosted.roller(prompt, option);
    if (!roll) return false;
    this.#rolling = true;
    const answer = (/** @type {number | null | undefined} */ total) =>
      this.run(async ({ prompts: [now] }) => {
        if (total == null || !isSameQuestion(now, prompt)) return;
        await this.send("prompt.answer", { prompt: now.id, option: option.id, total });
      });
    return roll()
      .then(answer)
      .catch((error) => isOutage(error) || hasCode(error, "stale") || logError(error))
      .finally(() => {
        this.#rolling = false;
        this.#refresh();
      });
  }
}
