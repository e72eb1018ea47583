/**
 * D35E, the 3.5 edition. A full attack is several attacks to the sidecar, one for each roll.
 * @import { Modifier } from "../../../client/protocol.js"
 * @import { Adapter } from "../../types.js"
 * @import { Item35, Total } from "./sheet.js"
 * @typedef {{part: string, value: number, source: string}} Part
 * @typedef {{critical?: boolean, multiattack?: number, extraParts?: Part[], actor?: Actor.Implementation}} Options
 * @typedef {{item: Item35 | null, attack: Total, damage: Total, natural20: boolean, fumble: boolean,
 *   hasCritConfirm?: boolean, critConfirm?: Total,
 *   addAttack(options?: Options): Promise<unknown>, addDamage(options?: Options): Promise<unknown>}} ChatAttack
 */

import { logError } from "../../../bridge/errors.js";
import { within } from "../../../client/tools.js";
import { ask, fights } from "../../fights.js";
import { waitInLine } from "../../play/attack-queue.js";
import { bonusTerms, Swing } from "../../play/swing.js";
import { onHook } from "../../support/foreign.js";
import { patience } from "../../support/settings.js";
import { t } from "../../support/text.js";
import { d20Check } from "../generic.js";
import { provokeFromTheSheet, setCondition } from "./acts.js";
import { as35, down, isMelee, modifierOf, rangeOf, reachOf, readied, sheet, shieldWorth } from "./sheet.js";

/** The attack dialog's boxes, by the rule or the code of what each gives. @type {Record<string, string>} */
const BOXES = {
  flanking: "@flanking",
  "third_conditions.prone_attacker": "@pronePenalty",
  "third_conditions.into_melee": "@closeQuartersShot",
};
/** The system takes this off the armour class when damage is applied, so it stays out of the roll. */
const LIES_PRONE = "third_conditions.prone_near";

/** `done` lets the actor's next attack begin. @type {WeakMap<ChatAttack, {swing: Swing, done(): void}>} */
const swings = new WeakMap();
/** @type {{swing: Swing, total: number, hit: boolean | null} | null} */
let latest = null;
let wrapped = false;

/** Actors whose next use is one attack, though the system makes every use without a dialog a full attack. */
const single = new WeakSet();

async function install() {
  provokeFromTheSheet();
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
    // A Full Attack item begins claw, claw and bite together.
    const done = await waitInLine(actor);
    let damageDue = false;
    try {
      const swing = await Swing.begin(actor, { kind, reach, weapon: item.id, spell: item.type === "spell" });
      if (!swing) return addAttack.call(this, options);
      const present = options.extraParts ?? [];
      const isLeft = (/** @type {Modifier} */ modifier) => isTheSystems(modifier, present) && "D35E";
      const extraParts = [...present, ...partsFor(swing, item, isLeft)];
      const result = await addAttack.call(this, { ...options, extraParts });
      // The system cannot leave out one roll of a full attack.
      if (swing.calledOff) swing.note = { plain: "skipped" };
      swings.set(this, { swing, done });
      const hit = hits(this, item, swing);
      latest = { swing, total: this.attack.total, hit };
      await swing.post({ ...swing.noteWithout(isLeft), unapplied: swing.attack?.roll !== "normal" });
      // The system posts its card after the last roll, and must not be kept waiting.
      const confirming = this.hasCritConfirm && this.critConfirm;
      const second = confirming && hits({ attack: confirming }, item, swing);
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
 * @param {Modifier} modifier
 * @param {Part[]} present  what the attack's dialog has put into the roll
 */
function isTheSystems({ rule, code = "" }, present) {
  return code === LIES_PRONE || present.some(({ part }) => part === (BOXES[code] ?? BOXES[rule]));
}

/**
 * @param {Swing} swing
 * @param {Item35} item
 * @param {(modifier: Modifier) => unknown} isLeft
 * @returns {Part[]}
 */
function partsFor({ attack, target }, item, isLeft) {
  const terms = bonusTerms((attack?.modifiers ?? []).filter((modifier) => !isLeft(modifier)));
  const lost = attack?.ignore_shield && target && !item.system.ability?.vsTouchAc;
  const worth = lost ? shieldWorth(as35(target.actor)) : 0;
  if (worth) terms.push({ bonus: worth, label: t("card.noShield") });
  return terms.map(({ bonus, label }) => ({ part: String(bonus), value: bonus, source: label }));
}

/**
 * @param {{attack: Total, natural20?: boolean, fumble?: boolean}} roll
 * @param {Item35} item
 * @param {Swing} swing
 */
function hits({ natural20, fumble, attack: { total } }, item, { attack, target }) {
  if (!target) return null;
  if (natural20 || fumble) return Boolean(natural20);
  const ac = as35(target.actor).system.attributes?.ac?.[item.system.ability?.vsTouchAc ? "touch" : "normal"]?.total;
  const prone = attack?.modifiers.find(({ code }) => code === LIES_PRONE)?.bonus ?? 0;
  return ac === undefined ? null : total >= ac - prone;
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
  sheet,
  darkvision: (actor) => rangeOf(as35(actor), "darkvision"),
  down,
  setCondition,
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
  check: d20Check(modifierOf),
  probes: () => [
    ["ChatAttack#addAttack", wrapped],
    ["Item35E#use", "use" in CONFIG.Item.documentClass.prototype],
    ["ActorPF#rollSkill", "rollSkill" in CONFIG.Actor.documentClass.prototype],
  ],
};
