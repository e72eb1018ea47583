/**
 * Old-School Essentials, which has no attack hooks and rolls damage with the attack.
 * @import { Adapter } from "../types.js"
 * @typedef {{name: string, img?: string | null, _id?: string, system: {damage?: string, bonus?: number | string,
 *   melee?: boolean, missile?: boolean, equipped?: boolean, save?: string}}} WeaponData
 * @typedef {{item?: WeaponData, actor?: unknown, roll: {target?: unknown, save?: string}}} AttackData
 * @typedef {{content: string, whisper: string[], flags: {ose?: {roll?: string}}}} Card
 * @typedef {{type?: string, skipDialog?: boolean}} Options
 * @typedef {{total: number, data?: {item?: object, roll?: {dmg?: unknown}}, resetFormula(): unknown,
 *   terms: {number: number, modifiers: string[], results: {result: number, active: boolean}[]}[]}} Rolled
 * @typedef {{type: string, items: {contents: (WeaponData & {id: string, type: string, _source: WeaponData})[]},
 *   rollAttack(data: AttackData, options?: Options): Promise<Rolled | false | undefined>,
 *   system: {hp?: {value: number, max: number}, movement?: {encounter?: number}, thac0: {value: number},
 *     ac: {value: number, shield?: number}, aac: {value: number, shield?: number},
 *     scores?: Record<string, {mod: number}>, config?: {ignoreBonusDamage?: boolean}}}} OseActor
 */

import { numberOr, within } from "../../client/tools.js";
import { bonusTerms, Swing } from "../play/swing.js";
import { foreignSetting, onHook } from "../support/foreign.js";
import { t } from "../support/text.js";
import { conditionsFrom, d20Check } from "./generic.js";
import { wrap } from "./wrap.js";

const CARD_MS = 2000;

const asOse = (/** @type {unknown} */ actor) => /** @type {OseActor} */ (actor);
const asActor = (/** @type {unknown} */ actor) => /** @type {Actor.Implementation} */ (actor);
const setting = (/** @type {string} */ key) => foreignSetting(game.system.id, key);
const armourOf = (/** @type {Actor.Implementation} */ actor) =>
  asOse(actor).system[setting("ascendingAC") ? "aac" : "ac"];

/** Monsters' attacks are often marked neither melee nor missile. @param {WeaponData | undefined} item */
const isMissileOnly = (item) => Boolean(item?.system.missile && !item.system.melee);

/** The die to keep of two, by the copy of the weapon that one attack was given. @type {WeakMap<object, "kh" | "kl">} */
const keeping = new WeakMap();

/** How many of the system's attack and damage rolls this tab has begun. */
let begun = 0;

/**
 * The system always writes "1d20", so advantage has to be put into the roll as it is made.
 * @this {Rolled}
 * @param {(options?: object) => Promise<unknown>} wrapped
 * @param {object} [options]
 */
function evaluate(wrapped, options) {
  if (this.data?.roll?.dmg) begun++;
  const item = this.data?.item;
  const keep = item && keeping.get(item);
  if (!keep) return wrapped(options);
  // The damage roll that follows has the same data.
  keeping.delete(item);
  const [die] = this.terms;
  die.number = 2;
  die.modifiers.push(keep);
  this.resetFormula();
  // The system looks for a natural 1 or 20 in the first result.
  return wrapped(options).finally(() => die.results.sort((a, b) => Number(b.active) - Number(a.active)));
}

function install() {
  wrap("Roll.prototype.evaluate", evaluate);
  wrap("CONFIG.Actor.documentClass.prototype.rollAttack", rollAttack);
}

/**
 * @this {OseActor}
 * @param {OseActor["rollAttack"]} wrapped
 * @param {AttackData} data
 * @param {Options} [options]
 */
async function rollAttack(wrapped, data, options = {}) {
  const ranged = options.type === "missile" || (options.type !== "melee" && isMissileOnly(data.item));
  const swing = await Swing.begin(asActor(this), { kind: ranged ? "ranged" : "melee", weapon: data.item?._id });
  if (!swing) return wrapped(data, options);
  if (swing.calledOff) return false;

  const card = nextCard();
  const start = () => withBonus(this, data, swing, (changed) => wrapped(changed, options));
  const roll = await (options.skipDialog ? start() : unlessDismissed(start));
  const { damage, whispered } = (roll && (await within(CARD_MS, card.read))) || {};
  card.stop();
  if (!roll) await swing.report("cancelled");
  else {
    const natural = roll.terms[0].results[0].result;
    const details = { damage, critical: natural === 20, dice: whispered ? undefined : { natural, total: roll.total } };
    await swing.post({}, whispered);
    await swing.report(swing.target && hits(this, roll, swing.target.actor), details);
  }
  return roll;
}

/**
 * The only way into the roll is the weapon's bonus, which the system adds to damage too unless told not to. So the roll
 * gets a copy of the weapon, with its own bonus folded into its damage, and is told not to while it builds its formulas.
 * @template T
 * @param {OseActor} actor
 * @param {AttackData} data
 * @param {Swing} swing
 * @param {(data: AttackData) => T} roll
 */
function withBonus(actor, data, { attack, target }, roll) {
  if (!attack) return roll(data);
  const token = target?.token?.object ?? (target && { name: target.name, actor: target.actor, document: target.token });
  const aimed = { ...data, roll: { ...data.roll, target: token } };
  const terms = bonusTerms(attack.modifiers);
  // The system's card reads the target's own armour class, so a lost shield counts for the attacker.
  const shield = attack.ignore_shield && target ? armourOf(target.actor).shield : 0;
  if (shield) terms.push({ bonus: shield, label: t("card.noShield") });
  if (!terms.length && attack.roll === "normal") return roll(aimed);

  const { config } = actor.system;
  const { damage = "1d6", bonus } = data.item?.system ?? {};
  const ignored = setting("ignoreAttackBonusOnDamageRoll") || config?.ignoreBonusDamage;
  const system = {
    ...data.item?.system,
    damage: bonus && damage && !ignored ? `${damage}+${bonus}` : damage,
    bonus: [bonus, ...terms.map((term) => `${term.bonus}[${term.label}]`)].filter(Boolean).join("+"),
  };
  const item = { name: t("attack.noWeapon"), ...data.item, system };
  if (attack.roll !== "normal") keeping.set(item, attack.roll === "advantage" ? "kh" : "kl");
  actor.system.config = { ...config, ignoreBonusDamage: true };
  try {
    return roll({ ...aimed, item });
  } finally {
    actor.system.config = config;
  }
}

/**
 * The system's promise never settles if its dialog is closed with Escape or the cross.
 * @template T
 * @param {() => Promise<T>} start
 * @returns {Promise<T | false>}
 */
function unlessDismissed(start) {
  const before = begun;
  /** @type {unknown} */
  let dialog;
  /** @type {(() => void)[]} */
  let stops = [];
  return new Promise((resolve, reject) => {
    stops = [
      onHook("renderDialogV2", (opened, /** @type {HTMLElement} */ element) => {
        if (element.querySelector('[name="bonus"]')) dialog ??= opened;
      }),
      // It closes after Roll too, while the dice may still be tumbling.
      onHook("closeDialogV2", (closed) => closed === dialog && begun === before && resolve(false)),
    ];
    Promise.resolve(start()).then(resolve, reject);
  }).finally(() => {
    for (const stop of stops) stop();
  });
}

/** The damage total is kept nowhere but in the card's HTML, and the dialog's roll mode nowhere but in its audience. */
function nextCard() {
  let stop = () => {};
  /** @type {Promise<{damage?: number, whispered?: boolean}>} */
  const read = new Promise((resolve) => {
    stop = onHook("preCreateChatMessage", (/** @type {Card} */ card) => {
      if (card.flags.ose?.roll !== "attack") return;
      const total = new DOMParser()
        .parseFromString(card.content, "text/html")
        .querySelector(".damage-roll .dice-total");
      resolve({ damage: numberOr(total?.textContent, undefined), whispered: card.whisper.length > 0 });
    });
  });
  return { read, stop };
}

/**
 * @param {OseActor} attacker
 * @param {Rolled} roll
 * @param {Actor.Implementation} target
 */
function hits(attacker, { total, terms }, target) {
  const natural = terms[0].results[0].result;
  if (natural === 1 || natural === 20) return natural === 20;
  const armour = armourOf(target).value;
  return setting("ascendingAC") ? total >= armour : total + armour >= attacker.system.thac0.value;
}

/** @param {Actor.Implementation} actor */
function readied(actor) {
  const melee = asOse(actor).items.contents.filter((item) => item.type === "weapon" && !isMissileOnly(item));
  const equipped = melee.filter(({ system }) => system.equipped);
  return equipped.length ? equipped : melee;
}

/** @type {Adapter} */
export const ose = {
  name: "ose",
  preset: "old-school",
  install,
  sheet(actor) {
    const { movement, scores, hp } = asOse(actor).system;
    return {
      speed: Math.floor(numberOr(movement?.encounter, 40)),
      str_mod: scores?.str?.mod,
      dex_mod: scores?.dex?.mod,
      sheet: { hp: hp?.max || undefined, shield: armourOf(actor)?.shield || undefined },
      features: armourOf(actor)?.shield ? ["shield"] : [],
      conditions: conditionsFrom(actor.statuses),
    };
  },
  down(actor) {
    const { hp } = asOse(actor).system;
    return hp?.max && hp.value <= 0 ? "dead" : null;
  },
  sideInitiative: () => setting("initiative") === "group",
  rerollsInitiative: () => ["reset", "reroll"].includes(String(setting("rerollInitiative"))),
  weapons: (actor) => readied(actor).map(({ id, name }) => ({ id, name, reach: 5 })),
  async strike(actor, weapon) {
    const item = readied(actor).find(({ id }) => id === weapon);
    const type = asOse(actor).type === "character" ? "melee" : "attack";
    const data = { item: item?._source, actor, roll: { save: item?.system.save } };
    await asOse(actor).rollAttack(data, { type, skipDialog: true });
  },
  check: d20Check((actor, { save, ability = save }) =>
    ability ? (asOse(actor).system.scores?.[ability]?.mod ?? 0) : undefined,
  ),
  probes: () => [
    ["OseActor#targetAttack", "targetAttack" in CONFIG.Actor.documentClass.prototype],
    ["ose.ascendingAC", setting("ascendingAC") !== undefined],
  ],
};
