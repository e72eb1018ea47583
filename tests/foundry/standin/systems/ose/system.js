// Old-School Essentials: no hooks, damage rolled with the attack, and a weapon's bonus added to both.

import { Hooks } from "../../core.js";
import { Roll } from "../../dice.js";
import { Actor, Combat } from "../../documents.js";
import { rollDialog } from "../../interface.js";

const setting = (key) => game.settings.get("ose", key);

/** Only a button settles the promise, and the dialog has closed before the roll is done. */
function ask(roll) {
  const dialog = {};
  const fields = '<input name="bonus"><select name="rollMode"><option>publicroll<option>gmroll</select>';
  return new Promise((resolve) => {
    rollDialog(fields, ["Roll", "Cancel"], null, (form) => Hooks.callAll("renderDialogV2", dialog, form)).then(
      (form) => {
        if (form) resolve(form.button === "Roll" && roll(form.rollMode));
        Hooks.callAll("closeDialogV2", dialog);
      },
    );
  });
}

async function post(actor, attackParts, damageParts, target, item, mode) {
  const data = { actor, item, roll: { dmg: damageParts, target } };
  const attack = await new Roll(attackParts.join("+"), data).evaluate();
  const damage = await new Roll(damageParts.join("+"), data).evaluate();
  const armour = target?.actor.system;
  const lands = setting("ascendingAC")
    ? attack.total >= armour?.aac.value
    : attack.total + armour?.ac.value >= actor.system.thac0.value;
  const content = attack.render() + (lands || !target ? `<div class="damage-roll">${damage.render()}</div>` : "");
  const flags = { ose: { roll: "attack", itemId: item?._id } };
  const whisper = mode === "gmroll" ? ChatMessage.getWhisperRecipients("GM").map(({ id }) => id) : [];
  ChatMessage.create({ content, flags, whisper, formula: attack.formula, speaker: ChatMessage.getSpeaker({ actor }) });
  return attack;
}

class OseActor extends Actor {
  async targetAttack(data, type, { skipDialog }) {
    for (const target of game.user.targets.size ? game.user.targets : [null]) {
      data.roll.target = target;
      await this.rollAttack(data, { type, skipDialog });
    }
  }

  rollAttack({ item, roll }, { type, skipDialog } = {}) {
    const { scores, thac0, config } = this.system;
    const strength = type === "melee" ? [scores.str.mod, thac0.mod.melee] : [];
    const aim = type === "missile" ? [scores.dex.mod, thac0.mod.missile] : strength;
    const bonusHurts = !setting("ignoreAttackBonusOnDamageRoll") && !config?.ignoreBonusDamage;
    const attackParts = ["1d20", setting("ascendingAC") && thac0.bba, ...aim, item?.system.bonus];
    const damageParts = [item?.system.damage ?? "1d6", bonusHurts && item?.system.bonus, ...strength];
    const send = (mode) =>
      post(this, attackParts.filter(Boolean), damageParts.filter(Boolean), roll.target, item, mode);
    return skipDialog ? send() : ask(send);
  }
}

/** Initiative is cleared only after the new round has been announced. */
class OseCombat extends Combat {
  async nextTurn() {
    await super.nextTurn();
    if (this.turn > 0 || setting("rerollInitiative") !== "reset") return;
    for (const combatant of this.combatants) await combatant.update({ initiative: null });
  }
}

export function init() {
  CONFIG.Combat.documentClass = OseCombat;
  CONFIG.Actor.documentClass = OseActor;
  const defaults = {
    ascendingAC: false,
    ignoreAttackBonusOnDamageRoll: false,
    initiative: "group",
    rerollInitiative: "reset",
  };
  for (const [key, value] of Object.entries(defaults))
    game.settings.register("ose", key, { scope: "world", default: value });
}
