// Old-School Essentials: no hooks, damage rolled with the attack, and a weapon's bonus added to both.

import { Roll } from "../../dice.js";
import { Actor } from "../../documents.js";

const setting = (key) => game.settings.get("ose", key);

async function post(actor, attackParts, damageParts, target, item) {
  const attack = await new Roll(attackParts.join("+"), { actor, item }).evaluate();
  const damage = await new Roll(damageParts.join("+"), { actor, item }).evaluate();
  const armour = target?.actor.system;
  const lands = setting("ascendingAC")
    ? attack.total >= armour?.aac.value
    : attack.total + armour?.ac.value >= actor.system.thac0.value;
  const content = attack.render() + (lands || !target ? `<div class="damage-roll">${damage.render()}</div>` : "");
  const flags = { ose: { roll: "attack", itemId: item?._id } };
  ChatMessage.create({ content, flags, formula: attack.formula, speaker: ChatMessage.getSpeaker({ actor }) });
  return attack;
}

class OseActor extends Actor {
  async targetAttack(data, type, { skipDialog }) {
    for (const target of game.user.targets.size ? game.user.targets : [null]) {
      data.roll.target = target;
      await this.rollAttack(data, { type, skipDialog });
    }
  }

  rollAttack({ item, roll }, { type } = {}) {
    const { scores, thac0, config } = this.system;
    const strength = type === "melee" ? [scores.str.mod, thac0.mod.melee] : [];
    const aim = type === "missile" ? [scores.dex.mod, thac0.mod.missile] : strength;
    const bonusHurts = !setting("ignoreAttackBonusOnDamageRoll") && !config?.ignoreBonusDamage;
    const attackParts = ["1d20", setting("ascendingAC") && thac0.bba, ...aim, item?.system.bonus];
    const damageParts = [item?.system.damage ?? "1d6", bonusHurts && item?.system.bonus, ...strength];
    return post(this, attackParts.filter(Boolean), damageParts.filter(Boolean), roll.target, item);
  }
}

export function init() {
  CONFIG.Actor.documentClass = OseActor;
  const defaults = { ascendingAC: false, ignoreAttackBonusOnDamageRoll: false, initiative: "group" };
  for (const [key, value] of Object.entries(defaults))
    game.settings.register("ose", key, { scope: "world", default: value });
}
