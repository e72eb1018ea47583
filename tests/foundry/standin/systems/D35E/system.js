// D35E: a use without a dialog is a full attack, and all its rolls go on one card.

import { Hooks } from "../../core.js";
import { Actor, Item } from "../../documents.js";
import { ChatAttack } from "./module/item/chat/chatAttack.js";

class Item35 extends Item {
  get hasDamage() {
    return Boolean(this.system.damage);
  }

  /** `ticked` stands for the dialog, in which Prone is ticked already for one who is. */
  async use({ ticked } = {}) {
    if (!this.system.bonuses) return ChatMessage.create({ content: this.name, speaker: ChatMessage.getSpeaker(this) });
    return { wasRolled: true, roll: this.#fullAttack(ticked) };
  }

  async #fullAttack(ticked) {
    const boxes = ticked
      ? [...ticked, ...(this.actor.system.attributes.conditions.prone ? ["@pronePenalty"] : [])]
      : [];
    const extraParts = boxes.map((part) => ({ part, value: -4, source: part }));
    const attacks = this.system.bonuses.map((bonus) => ({ bonus }));
    Hooks.call("D35E.ItemUse.preRollAllAttacks", this, {}, attacks, game.user.id);
    const lines = [];
    for (const { bonus } of attacks) {
      const attack = new ChatAttack(this);
      await attack.addAttack({ bonus, extraParts, actor: this.actor });
      await attack.addDamage({});
      lines.push(...attack.lines);
    }
    await ChatMessage.create({
      content: lines.join("<br>"),
      formula: lines.join("; "),
      speaker: ChatMessage.getSpeaker(this),
    });
  }
}

class Actor35 extends Actor {
  async rollSkill(skill) {
    const roll = await new Roll(`1d20 + ${this.system.skills[skill].mod}`).evaluate();
    await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor: this }) });
    return roll;
  }
}

export function init() {
  CONFIG.Actor.documentClass = Actor35;
  CONFIG.Item.documentClass = Item35;
  game.settings.register("D35E", "automate-flanking-threat", { scope: "world", default: false });
}
