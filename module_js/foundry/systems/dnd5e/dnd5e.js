/**
 * Puts the house rules into dnd5e's own rolls, and leaves no effect on any actor.
 * @import { Adapter } from "../../types.js"
 * @import { Activity, Config5e, D20Roll, Dialog, Message, Process, Roller } from "./types.js"
 */

import { logError } from "../../../bridge/errors.js";
import { isOn } from "../../../client/rules.js";
import { fights } from "../../fights.js";
import { afterTheDice, atRest, diceOf, prolonged } from "../../play/dice-animation.js";
import { isOffered } from "../../play/swing.js";
import { foreignSetting } from "../../support/foreign.js";
import { MODULE, t } from "../../support/text.js";
import { automatesConditions } from "../rivals.js";
import { wrap } from "../wrap.js";
import {
  AttackRoll,
  addTerms,
  armourClass,
  followAttackRolls,
  hits,
  kindOf,
  lastModeOf,
  listing,
  meleeGrip,
  modesOf,
} from "./attack.js";
import { waysOut } from "./items.js";
import * as midi from "./midi.js";
import { abandonQuickRoll, followCards, isQuickRoll, RollCard } from "./roll-cards.js";
import { answerFromTheSheet, check, NO_DIALOG, shove, sum } from "./saves.js";
import * as read from "./sheet.js";
import { followUses, spells } from "./uses.js";

/** Marks a roll that the module makes itself. */
const OWN = "own";
/** Marks the setup check's roll, which is no attack. */
const TRIAL = "trial";
/** Statuses that bear on an attack by or on whoever has them. */
const TELLING =
  /^(blinded|dodging|frightened|invisible|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious)$/;

const attackActivity = () => /** @type {Config5e} */ (CONFIG).DND5E?.activityTypes?.attack?.documentClass?.prototype;

function install() {
  followAttackRolls();
  followCards();
  followUses();
  answerFromTheSheet();
  midi.followWorkflows();
  // No dnd5e hook is awaited, and the modifiers have to be fetched first.
  wrap("CONFIG.DND5E.activityTypes.attack.documentClass.prototype.rollAttack", rollAttack);
}

/**
 * @this {Activity}
 * @param {Roller} wrapped
 * @param {Process} [config]
 * @param {Dialog} [dialog]
 * @param {Message} [message]
 */
async function rollAttack(wrapped, config = {}, dialog = {}, message = {}) {
  if (config.meleeSidecar === TRIAL) return wrapped(config, dialog, message);
  if (config.workflow) return midi.watchRoll(config.workflow, wrapped(config, dialog, message));
  // A spear that was last thrown would otherwise be declared as a throw, which declines the offer.
  const attackMode = config.attackMode ?? (isOffered(this.actor) ? meleeGrip(this) : undefined);
  const roll = await AttackRoll.begin(this, { mode: attackMode ?? lastModeOf(this), asks: dialog.configure !== false });
  if (!roll) return wrapped(config, dialog, message);
  const { swing } = roll;
  if (swing.calledOff) return isQuickRoll(message) ? abandonQuickRoll() : null;

  const own = config.meleeSidecar === OWN;
  const card = new RollCard(roll);
  const ours = { ...(attackMode && { attackMode }), ...settingsOf(roll), meleeSidecar: roll.ticket };
  /** @type {D20Roll[] | null | undefined} */
  let rolls;
  try {
    rolls = await wrapped({ ...config, ...ours }, own && needsAnEye(roll) ? {} : dialog, withCard(message, roll));
  } finally {
    // Our own roll may have been refused by another module, so the table rolls by hand.
    if (!rolls?.length) await (own && swing.attack ? swing.post({ manual: true }) : swing.report("cancelled"));
  }
  if (!rolls?.length) return rolls;

  const [d20] = rolls;
  roll.bringsDamage = own;
  const dice = isQuickRoll(message) && "dice3d" in game ? card.shown.then(diceOf) : diceOf(d20.parent);
  const told = afterTheDice(dice, () => conclude(roll, d20, card, isQuickRoll(message)));
  prolonged(swing.found.combat, swing.open, told).catch(logError).finally(roll.finish);
  // Whoever called may show the dice only when it has the roll.
  if (!dice) await roll.told;
  return rolls;
}

/**
 * @param {AttackRoll} roll
 * @param {D20Roll} d20
 * @param {RollCard} card
 * @param {boolean} quick  a card will take the roll in
 */
async function conclude(roll, d20, card, quick) {
  const { swing } = roll;
  await roll.matchKind(d20);
  card.annotate(d20.parent).catch(logError);
  if (!d20.parent && !quick) swing.post(roll.note).catch(logError);
  const { hit, ...details } = roll.judge(d20);
  // A question would tell a player what a blind roll is meant to keep from them.
  if (d20.parent?.blind && !game.user.isGM) return swing.report(null);
  const damage = hit && roll.bringsDamage ? await rollDamage(roll, d20) : null;
  // If the GM turns a miss into a hit, its damage is rolled from the sheet.
  roll.bringsDamage = false;
  await swing.report(hit, { ...details, damage });
  card.judged(d20);
}

/**
 * @param {AttackRoll} roll
 * @returns {Process}
 */
function settingsOf({ swing: { attack, target }, edges, shield }) {
  if (!attack) return {};
  const ac = target && armourClass(target.actor);
  return { ...edges, target: ac === null ? undefined : ac - shield };
}

/**
 * Where nothing gives advantage for conditions, an attack that involves one is not rolled behind its owner's back.
 * @param {AttackRoll} roll
 */
function needsAnEye({ swing: { found, target } }) {
  const fight = fights.get(found.combat);
  if (!fight || isOn(fight.catalogue, fight.state.rules, "conditions") || automatesConditions()) return false;
  const dodges = fight.token(target?.id)?.stances.includes("dodge");
  return dodges || [...found.creature.actor.statuses, ...(target?.actor.statuses ?? [])].some((id) => TELLING.test(id));
}

/**
 * The card names the attack's own target, whoever the roller happens to have targeted.
 * @param {Message} message
 * @param {AttackRoll} roll
 * @returns {Message}
 */
function withCard(message, { swing: { attack, target }, note, shield }) {
  const { expandObject, mergeObject } = foundry.utils;
  const ours = { [`flags.${MODULE}.card`]: note, ...(attack && listing(target, shield)) };
  return { ...message, data: { ...mergeObject(expandObject(message.data ?? {}), expandObject(ours)) } };
}

/**
 * An attack that we began has no card with a Damage button.
 * @param {AttackRoll} roll
 * @param {D20Roll} d20
 */
async function rollDamage({ activity, swing }, { isCritical, options: { ability, attackMode } }) {
  const config = { isCritical, attackMode, ...(ability && { ability }) };
  const rolls = await activity.rollDamage(config, { ...NO_DIALOG }, { data: listing(swing.target) });
  await atRest(diceOf(rolls?.[0]?.parent));
  return sum(rolls);
}

/** @type {NonNullable<Adapter["strike"]>} */
async function strike(actor, weapon, target) {
  const activity = read.meleeActivities(actor).find((each) => read.weaponId(each) === weapon);
  if (!activity) return false;
  if (target?.token?.object && midi.runs(activity)) return midi.strike(activity, target.token);
  await activity.rollAttack({ attackMode: meleeGrip(activity), meleeSidecar: OWN }, { ...NO_DIALOG });
  return true;
}

/** Rolls somebody's weapon, one that cannot be thrown away, with a bonus and advantage and no chat message. */
async function trialRoll() {
  const stays = (/** @type {Activity} */ each) => modesOf(each).every((mode) => kindOf(each, mode) === "melee");
  const activity = game.actors.contents.flatMap(read.meleeActivities).find(stays);
  if (!activity) return t("skip.noWeapon");
  const term = `1[${TRIAL}]`;
  const stop = addTerms((process) => (process.meleeSidecar === TRIAL ? [term] : []));
  const rolls = await activity
    .rollAttack({ meleeSidecar: TRIAL, advantage: true }, { ...NO_DIALOG }, { create: false })
    .finally(stop);
  return Boolean(rolls?.[0]?.formula.includes(term) && rolls[0].hasAdvantage);
}

/** Before 5.1 it keeps spells and difficult terrain in other shapes. */
const isTooOld = () => /^([0-4]\.|5\.0\b)/.test(game.system.version);

/** @type {Adapter} */
export const dnd5e = {
  name: "dnd5e",
  settings: () => ({ conditions: { edition: read.worldEdition() } }),
  install,
  sheet: read.sheet,
  darkvision: (actor) => read.rangeOf(actor, "darkvision"),
  down: read.down,
  summoner: read.summoner,
  weapons: read.weapons,
  waysOut,
  spells,
  hits,
  hidesHits: () => foreignSetting("dnd5e", "attackRollVisibility") === "none",
  reactions: midi.reactions,
  strike,
  check,
  shove,
  problems: () => (isTooOld() ? [t("problem.oldSystem", { version: game.system.version })] : []),
  probes: () => [
    [t("checks.system"), !isTooOld()],
    [t("checks.trialRoll"), trialRoll],
    ["AttackActivity#rollAttack", typeof attackActivity()?.rollAttack === "function"],
    ["AttackActivity#rollDamage", typeof attackActivity()?.rollDamage === "function"],
    ["AttackActivity#getActionType", typeof attackActivity()?.getActionType === "function"],
    ["Actor5e#rollSavingThrow", "rollSavingThrow" in CONFIG.Actor.documentClass.prototype],
    ["Actor5e#rollSkill", "rollSkill" in CONFIG.Actor.documentClass.prototype],
    ["dnd5e.rulesVersion", foreignSetting("dnd5e", "rulesVersion") !== undefined],
    ...midi.probes(),
  ],
};
