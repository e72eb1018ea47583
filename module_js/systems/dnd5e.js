/**
 * Puts the house rules into dnd5e's own rolls, and leaves no effect on any actor.
 * @import { Attack } from "../client/protocol.js"
 * @import { Adapter } from "../types.js"
 * @import { Activity, Config5e, D20Roll, Dialog, Message, Process, RollConfig, Roller } from "./dnd5e-types.js"
 */

import { randomId } from "../client/sidecar-client.js";
import { spoken } from "../client/words.js";
import { ask, fights } from "../link/fights.js";
import { bonusTerms, isOffered, reportDamage, Swing } from "../play/swing.js";
import { findActor } from "../play/whereabouts.js";
import { foreignSetting, onHook } from "../support/foreign.js";
import { logError, MODULE, t } from "../support/text.js";
import { answerFromTheSheet, check, NO_DIALOG, shove, sum } from "./dnd5e-saves.js";
import * as read from "./dnd5e-sheet.js";

/** Marks a roll that the module makes itself. */
const OWN = "own";
/** Marks the setup check's roll, which is no attack. */
const TRIAL = "trial";

/** For each open roll, what it gets as melee and as a throw. @type {Map<string, Record<string, Pick<Attack, "modifiers"> | null>>} */
const rolling = new Map();
/** The weapon that each actor last rolled here. @type {WeakMap<object, string>} */
const lastRolled = new WeakMap();

const attackActivity = () => /** @type {Config5e} */ (CONFIG).DND5E?.activityTypes?.attack?.documentClass?.prototype;

/**
 * @param {Activity} activity
 * @param {string | undefined} mode
 */
const kindOf = (activity, mode) => (activity.getActionType(mode).startsWith("m") ? "melee" : "ranged");

/**
 * The grip that it last used, unless that was a throw.
 * @param {Activity} activity
 * @returns {Process}
 */
function meleeGrip(activity) {
  const last = activity.item.getFlag("dnd5e", `last.${activity.id}.attackMode`);
  const modes = [last, ...(activity.item.system.attackModes ?? []).map(({ value }) => value)];
  const attackMode = modes.find((mode) => mode && kindOf(activity, mode) === "melee" && mode !== "offhand");
  return attackMode ? { attackMode } : {};
}

function install() {
  const prototype = attackActivity();
  if (prototype) {
    // No dnd5e hook is awaited, and the modifiers have to be fetched first.
    const original = prototype.rollAttack;
    prototype.rollAttack = function (config = {}, dialog = {}, message = {}) {
      if (config.meleeSidecar === TRIAL) return original.call(this, config, dialog, message);
      return rollAttack(this, original.bind(this), config, dialog, message);
    };
  }
  onHook("dnd5e.postBuildAttackRollConfig", addBonus);
  onHook("dnd5e.rollDamage", damageRolled);
  onHook("dnd5e.postUseActivity", spendReaction);
  answerFromTheSheet();
}

/**
 * @param {Activity} activity
 * @param {Roller} roll
 * @param {Process} config
 * @param {Dialog} dialog
 * @param {Message} message
 */
async function rollAttack(activity, roll, config, dialog, message) {
  const { item, actor } = activity;
  // A spear that was last thrown would otherwise be declared as a throw, which declines the offer.
  if (!config.attackMode && isOffered(actor)) config = { ...config, ...meleeGrip(activity) };
  const modes = item.system.attackModes?.flatMap(({ value }) => value ?? []) ?? [];
  const wanted = config.attackMode ?? item.getFlag("dnd5e", `last.${activity.id}.attackMode`);
  const kind = kindOf(activity, modes.find((mode) => mode === wanted) ?? modes[0]);
  const weapon = read.weaponId(activity);
  const swing = await Swing.begin(actor, { kind, weapon, reach: read.reachOf(activity), spell: item.type === "spell" });
  if (!swing || !actor) return roll(config, dialog, message);
  if (swing.calledOff) return null;
  lastRolled.set(actor, weapon);

  const other = kind === "melee" ? "ranged" : "melee";
  const switchable = dialog.configure !== false && modes.some((mode) => kindOf(activity, mode) === other);
  const ticket = randomId();
  rolling.set(ticket, { [kind]: swing.attack, [other]: switchable ? await swing.preview(other) : null });
  /** @type {D20Roll[] | null | undefined} */
  let rolls;
  try {
    rolls = await roll({ ...config, ...rollSettings(swing), meleeSidecar: ticket }, dialog, withCard(message, swing));
  } finally {
    rolling.delete(ticket);
    // Nobody closed a dialog on our own roll: another module has refused it, so the table rolls by hand.
    if (!rolls?.length && config.meleeSidecar === OWN && swing.attack) await swing.post({ manual: true });
    else if (!rolls?.length) await swing.report("cancelled");
  }
  if (!rolls?.length) return rolls;

  const [d20] = rolls;
  if (swing.attack?.cause === "action" && kindOf(activity, d20.options.attackMode) !== kind) {
    await swing.redeclare(other);
    await d20.parent?.setFlag(MODULE, "card", swing.note);
  }
  // Midi-QOL shows the roll on a card of its own.
  if (!d20.parent) await swing.post();
  const sure = Boolean(d20.isCritical || d20.isFumble);
  const figures = { total: d20.total, sure, ignoreShield: Boolean(swing.attack?.ignore_shield) };
  const seen = swing.target && read.armourClass(swing.target.actor, false) !== null ? swing.target.actor : null;
  const hit = seen && (sure ? Boolean(d20.isCritical) : read.hits(figures, seen));
  // An attack that we began has no card with a Damage button.
  const damage = hit && config.meleeSidecar === OWN ? await rollDamage(activity, d20, swing) : null;
  await swing.report(hit, { damage, critical: d20.isCritical, roll: figures });
  return rolls;
}

/**
 * @param {Swing} swing
 * @returns {Process}
 */
function rollSettings({ attack, target }) {
  if (!attack) return {};
  return {
    ...(attack.roll !== "normal" && { [attack.roll]: true }),
    target: (target && read.armourClass(target.actor, attack.ignore_shield)) ?? undefined,
  };
}

/**
 * The card names the attack's own target, whoever the roller happens to have targeted.
 * @param {Message} message
 * @param {Swing} swing
 * @returns {Message}
 */
function withCard(message, { attack, target, note }) {
  const { expandObject, mergeObject } = foundry.utils;
  const ours = { [`flags.${MODULE}.card`]: note, ...(attack && naming(target, attack.ignore_shield)) };
  return { ...message, data: { ...mergeObject(expandObject(message.data ?? {}), expandObject(ours)) } };
}

/**
 * The part of a chat message that lists its targets, which dnd5e 6 has moved and reshaped.
 * @param {import("../types.js").Creature | null} target
 * @param {boolean} ignoreShield
 */
function naming(target, ignoreShield) {
  const modern = Number.parseInt(game.system.version, 10) >= 6;
  const targets = (target ? [target] : []).map(({ name, actor, token }) => ({
    name,
    img: actor.img,
    ac: read.armourClass(actor, ignoreShield),
    ...(modern ? { actor: actor.uuid, token: token?.uuid } : { uuid: actor.uuid }),
  }));
  return modern ? { system: { targets } } : { flags: { dnd5e: { targets } } };
}

/**
 * Called again whenever the dialog changes, with the attack mode as it then stands.
 * @param {Process} process
 * @param {RollConfig} config
 * @param {number} index
 */
function addBonus(process, config, index) {
  const attacks = rolling.get(process.meleeSidecar ?? "");
  if (!attacks || index > 0) return;
  const attack = attacks[kindOf(/** @type {Activity} */ (process.subject), config.options?.attackMode)];
  const terms = bonusTerms(attack?.modifiers ?? []).map(({ bonus, label }) => `${bonus}[${label}]`);
  config.parts = [...(config.parts ?? []), ...terms];
}

/** Activities whose damage roll goes out with the attack's result. @type {WeakSet<object>} */
const dealing = new WeakSet();

/**
 * @param {Activity} activity
 * @param {D20Roll} d20
 * @param {Swing} swing
 */
async function rollDamage(activity, { isCritical, options }, { target }) {
  const message = { data: naming(target, false) };
  dealing.add(activity);
  try {
    return sum(await activity.rollDamage({ isCritical, attackMode: options.attackMode }, { ...NO_DIALOG }, message));
  } finally {
    dealing.delete(activity);
  }
}

/**
 * The weapon's own damage, and what is added to it, such as a smite or Sneak Attack.
 * @param {D20Roll[]} rolls
 * @param {{subject?: Activity}} data
 */
function damageRolled(rolls, { subject }) {
  const found = findActor(subject?.actor);
  if (!subject?.actor || !found || dealing.has(subject)) return;
  const source = read.weaponId(subject);
  const ofTheAttack = subject.type === "attack" && (lastRolled.get(subject.actor) ?? source) === source;
  if (ofTheAttack || subject.type === "damage") reportDamage(found, sum(rolls) ?? 0, source);
}

/** @param {Activity} activity */
function spendReaction(activity) {
  const found = activity.activation?.type === "reaction" ? findActor(activity.actor) : undefined;
  const fight = fights.get(found?.combat ?? "");
  if (!found || !fight?.state.tokens[found.creature.id]?.reaction) return;
  // An attack by the creature being asked takes the offer, which spends the reaction itself.
  if (activity.type === "attack" && fight.waiting?.token === found.creature.id) return;
  ask(found.combat, "token.act", { token: found.creature.id, action: "react" }).catch(logError);
}

/** @type {NonNullable<Adapter["strike"]>} */
async function strike(actor, weapon) {
  const activity = read.meleeActivities(actor).find((each) => read.weaponId(each) === weapon);
  if (!activity) return;
  await activity.rollAttack({ ...meleeGrip(activity), meleeSidecar: OWN }, { ...NO_DIALOG });
}

/** Rolls somebody's weapon, one that cannot be thrown away, with a bonus and advantage and no chat message. */
async function trialRoll() {
  const stays = (/** @type {Activity} */ each) =>
    each.item.system.attackModes?.every(({ value }) => kindOf(each, value) === "melee");
  const activity = game.actors.contents.flatMap(read.meleeActivities).find(stays);
  if (!activity) return t("skip.noWeapon");
  const modifiers = [
    { rule: TRIAL, bonus: 1, roll: /** @type {const} */ ("normal"), ignore_shield: false, reason: "" },
  ];
  rolling.set(TRIAL, { melee: { modifiers } });
  const rolls = await activity
    .rollAttack({ meleeSidecar: TRIAL, advantage: true }, { ...NO_DIALOG }, { create: false })
    .finally(() => rolling.delete(TRIAL));
  return Boolean(rolls?.[0]?.formula.includes(`1[${spoken(TRIAL)}]`) && rolls[0].hasAdvantage);
}

/** @type {Adapter} */
export const dnd5e = {
  name: "dnd5e",
  install,
  sheet: read.sheet,
  down: read.down,
  summoner: read.summoner,
  weapons: read.weapons,
  hits: read.hits,
  strike,
  check,
  shove,
  probes: () => [
    [t("checks.trialRoll"), trialRoll],
    ["AttackActivity#rollAttack", typeof attackActivity()?.rollAttack === "function"],
    ["AttackActivity#rollDamage", typeof attackActivity()?.rollDamage === "function"],
    ["AttackActivity#getActionType", typeof attackActivity()?.getActionType === "function"],
    ["Actor5e#rollSavingThrow", "rollSavingThrow" in CONFIG.Actor.documentClass.prototype],
    ["Actor5e#rollSkill", "rollSkill" in CONFIG.Actor.documentClass.prototype],
    ["dnd5e.rulesVersion", foreignSetting("dnd5e", "rulesVersion") !== undefined],
  ],
};
