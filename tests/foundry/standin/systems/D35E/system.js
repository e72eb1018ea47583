// D35E: a use without a dialog is a full attack, and all its rolls go on one card.

import { Hooks } from "../../core.js";
import { Item } from "../../documents.js";
import { ChatAttack } from "./module/item/chat/chatAttack.js";

class Item35 extends Item {
  get hasDamage() {
    return Boolean(this.system.damage);
  }

  async use() {
    return { wasRolled: true, roll: this.#fullAttack() };
  }

  async #fullAttack() {
    const attacks = this.system.bonuses.map((bonus) => ({ bonus }));
    Hooks.call("D35E.ItemUse.preRollAllAttacks", this, {}, attacks, game.user.id);
    const lines = [];
    for (const { bonus } of attacks) {
      const attack = new ChatAttack(this);
      await attack.addAttack({ bonus, extraParts: [], actor: this.actor });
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

export function init() {
  CONFIG.Item.documentClass = Item35;
  game.settings.register("D35E", "automate-flanking-threat", { scope: "world", default: false });
}
