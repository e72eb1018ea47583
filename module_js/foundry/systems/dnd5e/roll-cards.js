/**
 * Follows an attack roll onto whichever chat card ends up holding it. Ready Set Roll and its fork RSReforged move it to
 * the item's card, and can add advantage to it afterwards.
 * @import { AttackRoll } from "./attack.js"
 * @import { D20Roll, Message } from "./types.js"
 * @typedef {Record<string, {quickRoll?: boolean, processed?: boolean, rolls?: Roll.Data[]} | undefined>} Flags
 */

import { logError } from "../../../bridge/errors.js";
import { same } from "../../../client/tools.js";
import { afterTheDice, diceOf } from "../../play/dice-animation.js";
import { MODULE } from "../../support/text.js";

const SCOPES = ["rsr5e", "rsreforged"];

/** Only the latest attack can be amended. @type {RollCard | null} */
let followed = null;

/** @param {{flags?: unknown} | undefined} data */
const flagsOf = (data) => /** @type {Flags} */ (data?.flags ?? {});

/** @param {Message} message */
export const isQuickRoll = ({ data }) => SCOPES.some((scope) => flagsOf(data)[scope]?.quickRoll);

/**
 * With no roll, one throws and the other goes on to roll damage. So its card is finished without rolls, and it gets no answer.
 * @returns {Promise<never>}
 */
export function abandonQuickRoll() {
  for (const scope of SCOPES) {
    const card = game.messages.contents.findLast((each) => each.isAuthor && flagsOf(each)[scope]?.quickRoll);
    if (!card || flagsOf(card)[scope]?.processed) continue;
    card.update({ flags: { [scope]: { processed: true, renderAttack: false, renderDamage: false } } }).catch(logError);
  }
  return new Promise(() => {});
}

export function followCards() {
  Hooks.on("updateChatMessage", (message) => followed?.look(message));
}

export class RollCard {
  #roll;
  /** @type {ChatMessage.Implementation | undefined} */
  #holder;
  /** The total that the attack's result rests on. @type {number | null} */
  #total = null;
  /** @type {(card: ChatMessage.Implementation) => void} */
  #show = () => {};
  /** When a card has taken the roll in. @type {Promise<ChatMessage.Implementation>} */
  shown = new Promise((resolve) => {
    this.#show = resolve;
  });

  /** @param {AttackRoll} roll */
  constructor(roll) {
    this.#roll = roll;
    followed = this;
  }

  /** @param {D20Roll} d20 */
  judged({ total }) {
    this.#total = total;
  }

  /** @param {ChatMessage.Implementation} [own]  the roll's own message */
  async annotate(own) {
    const [card, { note }] = [this.#holder ?? own, this.#roll];
    if (card && game.messages.has(card.id ?? "") && !same(card.getFlag(MODULE, "card"), note)) {
      await card.setFlag(MODULE, "card", note);
    }
  }

  /** @param {ChatMessage.Implementation} message  which has been changed */
  look(message) {
    const stored = flagsOf(message).rsreforged?.rolls?.map((data) => Roll.fromData(data));
    const rolls = /** @type {D20Roll[]} */ (/** @type {unknown} */ (stored ?? message.rolls));
    const d20 = rolls.find(({ options }) => options.meleeSidecar === this.#roll.ticket);
    if (!d20 || this.#roll.workflow) return;
    if (this.#holder !== message) {
      this.#holder = message;
      this.#show(message);
      this.annotate().catch(logError);
    }
    if (this.#total === null || this.#total === d20.total) return;
    this.#total = d20.total;
    const { hit, critical, roll } = this.#roll.judge(d20);
    if (hit !== null) afterTheDice(diceOf(message), () => this.#roll.swing.amend(hit, { critical, roll }));
  }
}
