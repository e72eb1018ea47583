/**
 * D35E, the 3.5 edition. A full attack is several attacks to the sidecar, one for each roll.
 * @import { Size } from "../client/protocol.js"
 * @import { Adapter } from "../types.js"
 * @typedef {{total: number}} Total
 * @typedef {{id: string, name: string, type: string, actor: Actor.Implementation | null, hasDamage?: boolean,
 *   use(options: {skipDialog: boolean}): Promise<{roll?: Promise<unknown>} | undefined>,
 *   system: {actionType?: string, equipped?: boolean, equipmentType?: string, originalWeaponId?: string | null,
 *     properties?: {rch?: boolean}, armor?: {value?: number, enh?: number}, ability?: {vsTouchAc?: boolean}}}} Item35
 * @typedef {{type: string, items: {contents: Item35[]}, update(changes: Record<string, boolean>): Promise<unknown>,
 *   system: {abilities?: Record<string, {mod: number}>, senses?: {blindsight?: number}, details?: {cr?: number},
 *     skills?: Record<string, {mod?: number}>,
 *     traits?: {size?: string, actualSize?: string, reach?: string | number, incorporeal?: boolean},
 *     attributes?: {hp?: {value: number, max: number}, conditions?: Record<string, boolean>,
 *       senses?: {blindsight?: number}, speed?: {land?: Total, fly?: Total}, savingThrows?: Record<string, Total>,
 *       ac?: {normal?: Total, touch?: Total}}}}} Actor35
 * @typedef {{part: string, value: number, source: string}} Part
 * @typedef {{critical?: boolean, multiattack?: number, extraParts?: Part[], actor?: Actor.Implementation}} Options
 * @typedef {{item: Item35 | null, attack: Total, damage: Total, natural20: boolean, fumble: boolean,
 *   hasCritConfirm?: boolean, critConfirm?: Total,
 *   addAttack(options?: Options): Promise<unknown>, addDamage(options?: Options): Promise<unknown>}} ChatAttack
 */

import { numberOr, Queue, within } from "../client/tools.js";
import { ask, fights } from "../link/fights.js";
import { bonusTerms, isOffered, Swing } from "../play/swing.js";
import { onHook } from "../support/foreign.js";
import { patience } from "../support/settings.js";
import { logError, t } from "../support/text.js";
import { conditionsFrom, d20Check, present } from "./generic.js";

/** @type {Record<string, [Size, number]>} The sidecar's size, and the natural reach of a tall creature. */
const SIZES = {
  fine: ["tiny", 0],
  dim: ["tiny", 0],
  tiny: ["tiny", 0],
  sm: ["small", 5],
  med: ["medium", 5],
  lg: ["large", 10],
  huge: ["huge", 15],
  grg: ["gargantuan", 20],
  col: ["gargantuan", 30],
};
/** The system's conditions that amount to one of the sidecar's. @type {Record<string, string>} */
const AMOUNTS_TO = { dying: "unconscious", helpless: "incapacitated", pinned: "restrained" };

/** @type {Record<string, string>} */
const SAVES = { dex: "ref", con: "fort", wis: "will" };
/** @type {Record<string, string>} */
const SKILLS = { tumble: "tmb", concentration: "coc" };

/** `done` lets the actor's next attack begin. @type {WeakMap<ChatAttack, {swing: Swing, done(): void}>} */
const swings = new WeakMap();
/** @type {WeakMap<object, Queue>} */
const queues = new WeakMap();
/** @type {{swing: Swing, total: number, hit: boolean | null} | null} */
let latest = null;
let wrapped = false;

const as35 = (/** @type {unknown} */ actor) => /** @type {Actor35} */ (actor);
const isMelee = (/** @type {Item35} */ item) => ["mwak", "msak"].includes(item.system.actionType ?? "");
const sizeOf = (/** @type {Actor35} */ { system }) => SIZES[system.traits?.actualSize || (system.traits?.size ?? "")];
const naturalReach = (/** @type {Actor35} */ actor) => numberOr(actor.system.traits?.reach, sizeOf(actor)?.[1] ?? 5);
const shieldOf = (/** @type {Actor35} */ { items }) =>
  items.contents.find(({ system }) => system.equipped && system.equipmentType === "shield");

/**
 * An attack is an item of its own, made from a weapon or natural.
 * @param {Actor35} actor
 * @param {Item35} attack
 */
const weaponOf = (actor, attack) => actor.items.contents.find(({ id }) => id === attack.system.originalWeaponId);

/**
 * @param {Actor35} actor
 * @param {Item35} attack
 */
const reachOf = (actor, attack) => naturalReach(actor) * (weaponOf(actor, attack)?.system.properties?.rch ? 2 : 1);

/** @param {Actor35} actor */
function readied(actor) {
  const attacks = actor.items.contents.filter((item) => item.type === "attack" && isMelee(item));
  return attacks.filter((attack) => weaponOf(actor, attack)?.system.equipped ?? true);
}

/** Actors whose next use is one attack, though the system makes every use without a dialog a full attack. */
const single = new WeakSet();

/**
 * A Full Attack item begins claw, claw and bite all at once, and each declaration would drop the one before.
 * @param {Actor.Implementation} actor
 * @returns {Promise<() => void>} to call when this attack is over
 */
async function waitInLine(actor) {
  // An offered attack can come in the middle of the creature's own, which is waiting for it.
  if (isOffered(actor)) return () => {};
  const queue = queues.get(actor) ?? new Queue();
  queues.set(actor, queue);
  return new Promise((begin) => queue.add(() => new Promise((done) => begin(() => done(null)))));
}

async function install() {
  const path = foundry.utils.getRoute("systems/D35E/module/item/chat/chatAttack.js");
  const { prototype } = /** @type {{ChatAttack: {prototype: ChatAttack}}} */ (await import(path)).ChatAttack;
  const { addAttack, addDamage } = prototype;
  prototype.addAttack = async function (options = {}) {
    const { item } = this;
    const actor = options.actor ?? item?.actor;
    // The roll to confirm a critical hit is passed the same parts.
    if (options.critical || !item || !actor) return addAttack.call(this, options);
    const kind = isMelee(item) ? "melee" : "ranged";
    const reach = reachOf(as35(actor), item);
    const done = await waitInLine(actor);
    let damageDue = false;
    try {
      const swing = await Swing.begin(actor, { kind, reach, weapon: item.id, spell: item.type === "spell" });
      if (!swing) return addAttack.call(this, options);
      const extraParts = [...(options.extraParts ?? []), ...partsFor(swing, item, options.extraParts ?? [])];
      const result = await addAttack.call(this, { ...options, extraParts });
      // The system cannot leave out one roll of a full attack.
      if (swing.calledOff) swing.note = { plain: "skipped" };
      swings.set(this, { swing, done });
      latest = { swing, total: this.attack.total, hit: swing.target && hits(this, item, swing.target.actor) };
      const { hit } = latest;
      await swing.post({ unapplied: swing.attack?.roll !== "normal" });
      // The system posts its card after the last roll, and must not be kept waiting.
      const confirming = this.hasCritConfirm && this.critConfirm;
      const second = confirming && swing.target && hits({ attack: confirming }, item, swing.target.actor);
      await within(patience(), swing.report(hit, { harmless: !item.hasDamage, critical: Boolean(second) }));
      damageDue = Boolean(hit && item.hasDamage);
      return result;
    } finally {
      if (damageDue) setTimeout(done, patience());
      else done();
    }
  };
  prototype.addDamage = async function (options = {}) {
    const result = await addDamage.call(this, options);
    const own = options.critical || options.multiattack ? undefined : swings.get(this);
    if (own) await within(patience(), own.swing.reportDamage(this.damage.total));
    own?.done();
    return result;
  };
  onHook("D35E.ItemUse.preRollAllAttacks", (/** @type {Item35} */ item, _, /** @type {unknown[]} */ attacks) => {
    if (item.actor && single.delete(item.actor)) attacks.splice(1);
  });
  onHook("D35E.DamageRoll.hit", judged);
  wrapped = true;
}

/**
 * @param {Swing} swing
 * @param {Item35} item
 * @param {Part[]} present
 * @returns {Part[]}
 */
function partsFor({ attack, target }, item, present) {
  // The dialog's own Flanking box has given that bonus already.
  const ticked = present.some(({ part }) => part === "@flanking");
  const terms = bonusTerms((attack?.modifiers ?? []).filter(({ rule }) => !(ticked && rule === "flanking")));
  const lost = attack?.ignore_shield && target && !item.system.ability?.vsTouchAc;
  const armor = lost ? shieldOf(as35(target.actor))?.system.armor : undefined;
  if (armor) terms.push({ bonus: (armor.value ?? 0) + (armor.enh ?? 0), label: t("card.noShield") });
  return terms.map(({ bonus, label }) => ({ part: String(bonus), value: bonus, source: label }));
}

/**
 * @param {{attack: Total, natural20?: boolean, fumble?: boolean}} roll
 * @param {Item35} item
 * @param {Actor.Implementation} target
 */
function hits({ natural20, fumble, attack }, item, target) {
  if (natural20 || fumble) return Boolean(natural20);
  const ac = as35(target).system.attributes?.ac?.[item.system.ability?.vsTouchAc ? "touch" : "normal"]?.total;
  return ac === undefined ? null : attack.total >= ac;
}

/**
 * The system has the last word when damage is applied, with cover and concealment counted.
 * @param {Actor.Implementation} target
 * @param {{hit: boolean, roll: number}} verdict
 */
function judged(target, { hit, roll }) {
  const { swing, total } = latest ?? {};
  if (!latest || !swing?.attack || swing.target?.actor !== target || total !== roll || latest.hit === !!hit) return;
  const { combat } = swing.found;
  if (!fights.get(combat)?.state.amendable.some(({ id }) => id === swing.attack?.id)) return;
  latest.hit = !!hit;
  ask(combat, "attack.result", { attack: swing.attack.id, keep: true, outcome: hit ? "hit" : "miss" }).catch(logError);
}

/** @type {Adapter} */
export const d35e = {
  name: "D35E",
  preset: "third-edition",
  install,
  sheet(document) {
    const actor = as35(document);
    if (actor.type !== "character" && actor.type !== "npc") return null;
    const { attributes, abilities, senses, traits: body, details } = actor.system;
    const reaches = readied(actor).map((attack) => reachOf(actor, attack));
    const natural = naturalReach(actor);
    const ticked = Object.entries(attributes?.conditions ?? {}).flatMap(([name, on]) => (on ? [name] : []));
    const traits = {
      shield: shieldOf(actor),
      no_melee: !reaches.length,
      combat_reflexes: actor.items.contents.some(({ type, name }) => type === "feat" && /combat reflexes/i.test(name)),
      blindsight: attributes?.senses?.blindsight || senses?.blindsight,
      incorporeal: body?.incorporeal,
    };
    return {
      size: sizeOf(actor)?.[0],
      reach: Math.max(natural, ...reaches),
      // A reach weapon cannot strike within its wielder's natural reach.
      min_reach: reaches.length && reaches.every((reach) => reach > natural) ? natural + 5 : 0,
      speed: attributes?.speed?.land?.total,
      fly: attributes?.speed?.fly?.total,
      str_mod: abilities?.str?.mod,
      dex_mod: abilities?.dex?.mod,
      cr: numberOr(details?.cr, undefined),
      sheet: { str_save: abilities?.str?.mod, dex_save: attributes?.savingThrows?.ref?.total },
      features: present(traits),
      conditions: conditionsFrom([...document.statuses, ...ticked]).map((name) => AMOUNTS_TO[name] ?? name),
    };
  },
  down(actor) {
    const hp = as35(actor).system.attributes?.hp;
    if (!hp?.max || hp.value >= 0) return null;
    return hp.value <= -10 ? "dead" : "unconscious";
  },
  setCondition: (actor, condition, on) => as35(actor).update({ [`system.attributes.conditions.${condition}`]: on }),
  weapons: (actor) =>
    readied(as35(actor)).map((item) => ({ id: item.id, name: item.name, reach: reachOf(as35(actor), item) })),
  async strike(actor, weapon) {
    const item = readied(as35(actor)).find(({ id }) => id === weapon);
    single.add(actor);
    try {
      // The system hands back its roll without waiting for it.
      await (await item?.use({ skipDialog: true }))?.roll;
    } finally {
      single.delete(actor);
    }
  },
  check: d20Check((actor, { save, skill, ability = save }) => {
    const { abilities, attributes, skills } = as35(actor).system;
    if (skill) return skills?.[SKILLS[skill] ?? skill]?.mod;
    return attributes?.savingThrows?.[SAVES[save ?? ""]]?.total ?? abilities?.[ability ?? ""]?.mod;
  }),

  probes: () => [["ChatAttack#addAttack", wrapped]],
};
