// dnd5e 5 and 6, as far as a use, an attack, its damage and a save go: the same hooks in the same order, none of them awaited.

import { Hooks, mergeObject } from "../../core.js";
import { Roll } from "../../dice.js";
import { Actor, ChatMessage, Item } from "../../documents.js";
import { rollDialog } from "../../interface.js";
import { TokenDocument } from "../../token.js";

const STATUSES = [
  "dead",
  "unconscious",
  "prone",
  "blinded",
  "stunned",
  "grappled",
  "restrained",
  "frightened",
  "invisible",
  "hiding",
  "surprised",
  "poisoned",
  "coverHalf",
  "coverThreeQuarters",
  "coverTotal",
];
const DICE = { Advantage: "2d20adv", Normal: "1d20", Disadvantage: "2d20dis" };

const isSix = () => game.system.version.startsWith("6");

/** Where a roll's message lists the roller's own targets, unless the caller names others. */
function targeting(type) {
  const targets = [...game.user.targets].map(({ name, actor, document }) => ({
    name,
    ac: actor.system.attributes.ac.value,
    ...(isSix() ? { actor: actor.uuid, token: document.uuid } : { uuid: actor.uuid }),
  }));
  return isSix() ? { type, system: { targets } } : { flags: { dnd5e: { targets } } };
}

/** A message that has a type is filled in after core's hook. */
class ChatMessage5e extends ChatMessage {
  async renderHTML() {
    const element = await super.renderHTML();
    if (this.type) element.querySelector(".message-content").innerHTML = this.content;
    Hooks.callAll("dnd5e.renderChatMessage", this, element);
    return element;
  }
}

async function d20Test(name, config, dialog, message, build) {
  if (!Hooks.call(`dnd5e.preRoll${name}`, config, dialog, message)) return null;
  Hooks.call(`dnd5e.preRoll${name}V2`, config, dialog, message);
  let built;
  const rebuild = (form) => {
    built = build(form);
    Hooks.callAll(`dnd5e.postBuild${name}RollConfig`, config, built, 0);
  };
  rebuild({});
  let button = !config.advantage === !config.disadvantage ? "Normal" : config.advantage ? "Advantage" : "Disadvantage";
  if (dialog.configure !== false) {
    // With the dialog open, advantage only picks the default button.
    const modes = (dialog.modes ?? []).map(
      ({ value }) => `<option ${value === config.attackMode ? "selected" : ""}>${value}</option>`,
    );
    const chosen = await rollDialog(
      `<output>${button}</output><select name="attackMode">${modes}</select>`,
      Object.keys(DICE),
      rebuild,
    );
    if (!chosen) return null;
    button = chosen.button;
  }
  const roll = new Roll([DICE[button], ...built.parts].join(" + "), {}, { target: config.target, ...built.options });
  for (const each of [name, ""]) {
    if (!Hooks.call(`dnd5e.post${each}RollConfiguration`, [roll], config, dialog, message)) return null;
  }
  await roll.evaluate();
  if (message.create !== false) roll.parent = await roll.toMessage(message.data, message);
  return [roll];
}

class Activity {
  constructor(id, data, item) {
    Object.assign(this, { id, item, actor: item.actor, name: "Attack", activation: { type: "action" }, ...data });
  }
  get uuid() {
    return `${this.item.uuid}.Activity.${this.id}`;
  }
  /** It works on a copy, and does not wait for the attack. */
  async use(usage = {}, dialog = {}) {
    const activity = Object.assign(Object.create(Object.getPrototypeOf(this)), this);
    const data = { flavor: this.item.name, speaker: ChatMessage.getSpeaker(this), flags: {} };
    if (!Hooks.call("dnd5e.preUseActivity", activity, usage, dialog, { data })) return undefined;
    const results = { message: await ChatMessage.create(ChatMessage.applyRollMode(data)) };
    if (Hooks.call("dnd5e.postUseActivity", activity, usage, results) && usage.subsequentActions !== false)
      activity.rollAttack?.({}, {}, { data: { "flags.dnd5e.originatingMessage": results.message.id } });
    return results;
  }
  async rollDamage(config = {}, dialog = {}, message = {}) {
    const process = { ...config, subject: this };
    Hooks.call("dnd5e.preRollDamage", process, dialog, message);
    const { isCritical, ability } = process;
    const dice = isCritical ? `${this.damage} + ${this.damage.split("+")[0]}` : this.damage;
    const formula = dice.replace("@mod", this.actor.system.abilities[(isSix() && ability) || "str"].mod);
    const roll = await new Roll(formula).evaluate();
    const data = {
      flavor: `${this.item.name} - Damage`,
      speaker: ChatMessage.getSpeaker(this),
      ...targeting("damage"),
    };
    if (message.create !== false) roll.parent = await roll.toMessage(mergeObject(data, message.data ?? {}));
    Hooks.callAll("dnd5e.rollDamage", [roll], { subject: this });
    return [roll];
  }
}

class AttackActivity extends Activity {
  get labels() {
    return { modifier: String(this.bonus), damages: [{ formula: this.damage }] };
  }
  getActionType(mode = "") {
    return this.actionType === "mwak" && mode.startsWith("thrown") ? "rwak" : this.actionType;
  }
  async rollAttack(config = {}, dialog = {}, message = {}) {
    const ac = game.user.targets.size === 1 ? [...game.user.targets][0].actor.system.attributes.ac.value : undefined;
    const { attackModes: modes } = this.item.system;
    const last = `last.${this.id}.attackMode`;
    const process = mergeObject({ attackMode: this.item.getFlag("dnd5e", last), target: ac }, config);
    if (!modes?.some(({ value }) => value === process.attackMode)) process.attackMode = modes?.[0]?.value;
    process.subject = this;
    const data = {
      flavor: `${this.item.name} - Attack`,
      speaker: ChatMessage.getSpeaker(this),
      ...targeting("attack"),
    };
    const build = (form) => ({
      parts: [String(this.bonus)],
      options: {
        attackMode: form.attackMode ?? process.attackMode,
        mastery: this.item.system.mastery,
        ...(isSix() && { ability: this.item.getFlag("dnd5e", `last.${this.id}.ability`) }),
      },
    });
    const rolls = await d20Test("Attack", process, { ...dialog, modes }, mergeObject({ data }, message), build);
    if (!rolls) return null;
    if (modes?.length > 1) await this.item.setFlag("dnd5e", last, rolls[0].options.attackMode);
    Hooks.callAll("dnd5e.rollAttack", rolls, { subject: this });
    return rolls;
  }
}

class Item5e extends Item {
  #activities;
  get identifier() {
    return this.name.toLowerCase().replaceAll(" ", "-");
  }
  /** An item with no activity only shows its card. */
  async use() {
    const [activity] = this.system.activities.contents;
    if (activity) return activity.use();
    const card = await ChatMessage.create({ flavor: this.name, speaker: ChatMessage.getSpeaker(this) });
    Hooks.callAll("dnd5e.displayCard", this, card);
  }
  get system() {
    this.#activities ??= Object.entries(this._source.system.activities ?? {}).map(
      ([id, data]) => new (CONFIG.DND5E.activityTypes[data.type]?.documentClass ?? Activity)(id, data, this),
    );
    return { ...this._source.system, activities: { contents: this.#activities } };
  }
}

class Actor5e extends Actor {
  get coverBonus() {
    return this.statuses.has("coverThreeQuarters") ? 5 : this.statuses.has("coverHalf") ? 2 : 0;
  }
  get system() {
    const { system } = this._source;
    if (!system.attributes) return system;
    const { ac: plain, movement } = system.attributes;
    const { units, ...speeds } = movement;
    const ac = { ...plain, cover: this.coverBonus, value: plain.value + this.coverBonus };
    return { ...system, attributes: { ...system.attributes, ac, movement: isSix() ? { units, speeds } : movement } };
  }
  async #test(name, modifier, config, dialog) {
    const data = {
      flavor: `${name} ${config.ability ?? config.skill}`,
      speaker: ChatMessage.getSpeaker({ actor: this }),
    };
    const rolls = await d20Test(name, { ...config, subject: this }, dialog, { data }, () => ({
      parts: [String(modifier)],
    }));
    if (rolls)
      Hooks.callAll(`dnd5e.roll${name}`, rolls, { ability: config.ability, skill: config.skill, subject: this });
    return rolls;
  }
  rollSavingThrow(config, dialog = {}) {
    return this.#test("SavingThrow", this.system.abilities[config.ability].save.value, config, dialog);
  }
  rollSkill(config, dialog = {}) {
    return this.#test("Skill", this.system.skills[config.skill].total, config, dialog);
  }
}

/** A path is cut short before a creature of another disposition. */
class Token5e extends TokenDocument {
  isBlockedAt(step) {
    const cells = (token, at) => token.getOccupiedGridSpaceOffsets(at).map(({ i, j }) => `${i},${j}`);
    const wanted = cells(this, step);
    const blockers = this.parent.tokens.filter(
      (other) =>
        other.disposition !== this.disposition && !other.hidden && other.actor && !other.actor.statuses.has("dead"),
    );
    return blockers.some((other) => cells(other, other._source).some((cell) => wanted.includes(cell)));
  }
}

export function init() {
  CONFIG.Actor.documentClass = Actor5e;
  CONFIG.Item.documentClass = Item5e;
  CONFIG.Token.documentClass = Token5e;
  CONFIG.ChatMessage.documentClass = ChatMessage5e;
  const statuses = STATUSES.map((id) => ({ id }));
  CONFIG.statusEffects = isSix() ? Object.fromEntries(statuses.map((status) => [status.id, status])) : statuses;
  const skills = { ath: { fullKey: "athletics" }, acr: { fullKey: "acrobatics" } };
  const activityTypes = { attack: { documentClass: AttackActivity }, utility: { documentClass: Activity } };
  CONFIG.DND5E = { skills, activityTypes };
  game.settings.register("dnd5e", "attackRollVisibility", { scope: "world", default: "none" });
  game.settings.register("dnd5e", "rulesVersion", { scope: "world", default: "modern" });
}
