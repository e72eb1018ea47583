/**
 * Names pushes, Slips, Halts and provoked attacks in chat: one card for each exchange, kept equal to what stands.
 * @import { Look } from "../../bridge/host.js"
 * @import { RelayedCombat } from "../types.js"
 * @typedef {{action: number, lines: string[]}} Exchange  `action` is the revision at which it began
 */

import { logError } from "../../bridge/errors.js";
import { Queue, same } from "../../client/tools.js";
import { escapeHtml, MODULE, t } from "../support/text.js";

/** No user has this id, so the sidecar answers as for a player who owns nothing. */
const ONLOOKER = "onlooker";
/** In revisions: well within what the sidecar searches. */
const RECENT = 25;

export class ChatRecord {
  #relayed;
  /** Chat is written apart from the fight's queue, so that play never waits for it. */
  #writing = new Queue();
  #revision = -1;
  /** What happened before this tab became the relay is not told late. */
  #start = 0;
  /** The GM's lines for each exchange that has a card. Null if another relay wrote it. */
  #told = /** @type {Map<number, string[] | null>} */ (new Map());
  /** @type {Map<number, ChatMessage.Implementation | undefined>} */
  #cards = new Map();

  /** @param {RelayedCombat} relayed */
  constructor(relayed) {
    this.#relayed = relayed;
  }

  /**
   * Only for a job that is in the fight's queue.
   * @param {Look} seen
   */
  async follow({ revision }) {
    if (revision === this.#revision) return;
    if (!game.settings.get(MODULE, "record")) {
      this.#revision = -1;
      return;
    }
    if (this.#revision < 0 || revision < this.#revision) this.#begin(revision);
    this.#revision = revision;
    const standing = await this.#takeBack();
    const changed = standing.filter(({ action, lines }) =>
      this.#told.has(action) ? !same(lines, this.#told.get(action)) : action > this.#start,
    );
    if (!changed.length) return;
    const { record: open = [] } = await this.#read(changed[0].action - 1, ONLOOKER);
    for (const { action, lines } of changed) {
      this.#told.set(action, lines);
      const shown = open.find((each) => each.action === action)?.lines;
      this.#writing.add(() => this.#write(action, shown ?? lines, !shown)).catch(logError);
    }
  }

  /** @param {number} revision */
  #begin(revision) {
    this.#start = revision;
    this.#cards = new Map();
    for (const message of game.messages) {
      const about = message.getFlag(MODULE, "record");
      if (about?.combat === this.#relayed.combat.id && about.action <= revision) this.#cards.set(about.action, message);
    }
    this.#told = new Map([...this.#cards.keys()].map((action) => [action, null]));
  }

  /**
   * Removes the cards of what no longer stands, latest first.
   * @returns {Promise<Exchange[]>} from the latest card that does
   */
  async #takeBack() {
    const latest = Math.max(0, ...this.#told.keys());
    const { record = [], more } = await this.#read(latest ? latest - 1 : this.#start);
    if (more) {
      // The sidecar looks back only so far, and what lies beyond has not been undone.
      this.#start = Math.min(record[0]?.action ?? Infinity, this.#revision - RECENT) - 1;
      for (const action of this.#told.keys()) if (action <= this.#start) this.#told.delete(action);
    }
    if (more || !latest || record[0]?.action === latest) return record;
    this.#told.delete(latest);
    this.#writing.add(() => this.#remove(latest)).catch(logError);
    return this.#takeBack();
  }

  /**
   * @param {number} after
   * @param {string} [as]
   */
  #read(after, as) {
    return this.#relayed.link.send("log.get", { record: true, after, as });
  }

  /**
   * @param {number} action
   * @param {string[]} lines
   * @param {boolean} secret
   */
  async #write(action, lines, secret) {
    const content = `<p class="${MODULE}-record">${lines.map((line) => `${escapeHtml(line)}.`).join("<br>")}</p>`;
    const whisper = secret ? ChatMessage.getWhisperRecipients("GM").map((user) => user.id) : [];
    if (!this.#cards.has(action)) {
      const combat = this.#relayed.combat.id ?? "";
      const flags = { [MODULE]: { record: { combat, action } } };
      this.#cards.set(action, await ChatMessage.create({ speaker: { alias: t("title") }, content, whisper, flags }));
      return;
    }
    // One that the GM has deleted stays deleted.
    const card = this.#card(action);
    if (card && card.content !== content) await card.update({ content, whisper });
  }

  /** @param {number} action */
  async #remove(action) {
    const card = this.#card(action);
    this.#cards.delete(action);
    await card?.delete();
  }

  /** @param {number} action */
  #card(action) {
    return game.messages.get(this.#cards.get(action)?.id ?? "");
  }
}
