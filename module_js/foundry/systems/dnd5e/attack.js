/**
 * One dnd5e attack roll, whoever makes it: what goes into it, how it is judged, and the damage that follows.
 * @import { Attack, Modifier } from "../../../client/protocol.js"
 * @import { Blow } from "../../play/swing.js"
 * @import { CardNote, Creature, RollFigures } from "../../types.js"
 * @import { Activity, D20Roll, Dialog, Listing, Message, Process, RollConfig } from "./types.js"
 * @typedef {Pick<Attack, "modifiers"> & Partial<Attack>} Edge
 */

import { logError } from "../../../bridge/errors.js";
import { takesTwo } from "../../../client/dice.js";
import { randomId } from "../../../client/sidecar-client.js";
import { fights } from "../../fights.js";
import { rollsPrivately } from "../../play/card-notes.js";
import { afterTheDice, diceOf } from "../../play/dice-animation.js";
import { findActor } from "../../play/find.js";
import { bonusTerms, reportDamage, Swing } from "../../play/swing.js";
import { onHook } from "../../support/foreign.js";
import { t } from "../../support/text.js";
import { midiSettings, rivalFor } from "../rivals.js";
import { grappleTags } from "./grapples.js";
import { isAttack, isRemote, reachOf, tagsOf } from "./items.js";
import { sum } from "./saves.js";
import { as5e, shieldWorth, weaponId } from "./sheet.js";

/** War Caster's use of an attack of opportunity. */
export const SPELL = "spell";

/** The latest that each actor has begun in this tab. @type {WeakMap<object, AttackRoll>} */
const latest = new WeakMap();

/**
 * @param {Activity} activity
 * @param {string | undefined} mode
 */
export const kindOf = (activity, mode) => (activity.getActionType(mode).startsWith("m") ? "melee" : "ranged");

/** @param {Activity} activity */
export const modesOf = ({ item }) => item.system.attackModes?.flatMap(({ value }) => value ?? []) ?? [];

/** @param {Activity} activity */
export const lastModeOf = ({ id, item }) => item.getFlag("dnd5e", `last.${id}.attackMode`);

/**
 * The grip that it last used, unless that was a throw.
 * @param {Activity} activity
 */
export function meleeGrip(activity) {
  const modes = [lastModeOf(activity), ...modesOf(activity)];
  return modes.find((mode) => mode && kindOf(activity, mode) === "melee" && mode !== "offhand");
}

/**
 * @param {Actor.Implementation} actor
 * @returns {number | null} null under total cover
 */
export function armourClass(actor) {
  const ac = as5e(actor).system.attributes?.ac?.value;
  return typeof ac !== "number" || actor.statuses.has("coverTotal") ? null : ac;
}

/**
 * @param {RollFigures} roll
 * @param {Actor.Implementation} target
 */
export function hits({ total, sure }, target) {
  const ac = armourClass(target);
  return sure || ac === null ? null : total >= ac;
}

/**
 * The part of a chat message that lists its targets, which dnd5e 6 has moved and reshaped.
 * @param {Creature | null} target
 * @param {number} [less]  taken off its armour class
 */
export function listing(target, less = 0) {
  const modern = Number.parseInt(game.system.version, 10) >= 6;
  const targets = (target ? [target] : []).map(({ name, actor, token }) => {
    const ac = armourClass(actor);
    const ids = modern ? { actor: actor.uuid, token: token?.uuid } : { uuid: actor.uuid };
    return { name, img: actor.img, ac: ac === null ? null : ac - less, ...ids };
  });
  return modern ? { system: { targets } } : { flags: { dnd5e: { targets } } };
}

/**
 * A Spiritual Weapon has its caster's advantage and disadvantage, and nothing for where the caster stands.
 * @param {Modifier} modifier
 */
const holdsFromAfar = ({ roll, code }) => takesTwo(roll) && code !== "conditions.crowded";

export class AttackRoll {
  ticket = randomId();
  /** What it would get as the other kind, for a weapon that may yet be thrown. @type {Edge | null} */
  other = null;
  /** The roll's message as it stood after every module had had its say. Null until then. @type {Message | null} */
  message = null;
  /** Its damage goes out with its result, and not when it is rolled. */
  bringsDamage = false;
  finish = () => {};
  /** Settles when its result has been told. @type {Promise<void>} */
  told = new Promise((resolve) => {
    this.finish = resolve;
  });

  /**
   * @param {Activity} activity
   * @param {Swing} swing
   * @param {object} [workflow]  Midi-QOL's
   */
  constructor(activity, swing, workflow) {
    this.activity = activity;
    this.swing = swing;
    this.workflow = workflow;
  }

  /**
   * @param {Activity} activity
   * @param {{mode?: string, asks: boolean, workflow?: object} & Pick<Blow, "token" | "targets">} how
   *   `asks` if a dialog may change the mode
   * @returns {Promise<AttackRoll | null>} null if the house rules have no part in it
   */
  static async begin(activity, { mode, asks, workflow, ...where }) {
    const { actor, item } = activity;
    if (!actor) return null;
    const modes = modesOf(activity);
    const kind = kindOf(activity, modes.find((each) => each === mode) ?? modes[0]);
    const spell = item.type === "spell";
    const blow = { weapon: weaponId(activity), reach: reachOf(activity), spell, instead: spell ? SPELL : undefined };
    const only = isRemote(activity) ? holdsFromAfar : undefined;
    const swing = await Swing.begin(actor, { kind, only, ...blow, ...where });
    if (!swing) return null;
    const roll = new AttackRoll(activity, swing, workflow);
    if (only) return roll;
    latest.set(actor, roll);
    const other = kind === "melee" ? "ranged" : "melee";
    if (asks && modes.some((each) => kindOf(activity, each) === other)) roll.other = await swing.preview(other);
    return roll;
  }

  /** @param {Actor.Implementation | null} actor */
  static latestOf(actor) {
    return actor ? latest.get(actor) : undefined;
  }

  /** @param {Modifier} modifier */
  #rivalFor(modifier) {
    const { found, target } = this.swing;
    return rivalFor(modifier, {
      attacker: found.creature.actor,
      target: target?.actor,
      byMidi: Boolean(this.workflow),
    });
  }

  /** @param {Edge | null} [attack] */
  modifiers(attack = this.swing.attack) {
    return attack?.modifiers.filter((modifier) => !this.#rivalFor(modifier)) ?? [];
  }

  /** Both, where they cancel out, so that one more source of either changes nothing. */
  get edges() {
    const edgesOf = (/** @type {Modifier[]} */ some) => new Set(some.map(({ roll }) => roll).filter(takesTwo));
    const ours = edgesOf(this.modifiers());
    const left = this.swing.attack?.modifiers.filter((modifier) => this.#rivalFor(modifier)) ?? [];
    // Automated Conditions 5e ignores a caller's two that cancel out, so it is given only what it lacks.
    if (ours.size === 2) for (const edge of edgesOf(left)) ours.delete(edge);
    return Object.fromEntries([...ours].map((edge) => [edge, true]));
  }

  /** What the target's armour class loses. Only those who may know the target's figures are told by the sidecar. */
  get shield() {
    const { attack, target } = this.swing;
    return attack?.ignore_shield && target ? (attack.shield ?? shieldWorth(target.actor)) : 0;
  }

  /** @returns {CardNote} */
  get note() {
    return this.swing.noteWithout((modifier) => this.#rivalFor(modifier));
  }

  /**
   * Only the best cover counts, and a cover status is in the armour class already.
   * @param {Modifier} modifier
   */
  #netOfCover(modifier) {
    const { rule, code, bonus } = modifier;
    const actor = this.swing.target?.actor;
    if (rule !== "cover" || !actor) return modifier;
    const net = bonus + (as5e(actor).system.attributes.ac.cover ?? 0);
    // Midi-QOL has its own way of ignoring cover.
    return { ...modifier, bonus: code === "cover.sharpshooter" && !this.workflow ? net : Math.min(0, net) };
  }

  /** @param {string | undefined} mode  as the dialog now has it */
  terms(mode) {
    const { swing, activity } = this;
    const attack = kindOf(activity, mode) === swing.blow.kind ? swing.attack : this.other;
    const terms = bonusTerms(this.modifiers(attack).map((modifier) => this.#netOfCover(modifier)));
    // Midi-QOL looks the armour class up for itself.
    return this.workflow && this.shield ? [...terms, { bonus: this.shield, label: t("card.noShield") }] : terms;
  }

  /**
   * Declares it anew if the roller chose between melee and a throw in the dialog.
   * @param {D20Roll} d20
   */
  async matchKind({ options }) {
    const { swing, activity } = this;
    const kind = kindOf(activity, options.attackMode);
    if (swing.attack?.cause === "action" && kind !== swing.blow.kind) await swing.redeclare(kind);
  }

  /**
   * A cover module raises the armour class that the message lists, or else the roll's own target number.
   * @param {D20Roll} d20
   * @param {Actor.Implementation} actor
   */
  #neededBy({ options }, actor) {
    const plain = armourClass(actor);
    if (plain === null) return null;
    const { system, flags } = /** @type {Listing} */ (this.message?.data ?? {});
    const listed = (system?.targets ?? flags?.dnd5e?.targets)?.find((each) => (each.actor ?? each.uuid) === actor.uuid);
    if (this.workflow) return listed ? listed.ac : plain;
    const given = plain - this.shield;
    return listed && listed.ac !== given ? listed.ac : (options.target ?? given);
  }

  /**
   * Players read the die in the fight's log. Midi-QOL has its own ways of hiding a GM's rolls.
   * @param {D20Roll} d20
   */
  #isPublic({ parent }) {
    const isHidden = this.workflow && game.user.isGM && (midiSettings()?.hideRollDetails ?? "none") !== "none";
    return !isHidden && (parent ? !parent.whisper.length : !rollsPrivately());
  }

  /**
   * @param {D20Roll} d20
   * @returns {{hit: boolean | null} & Parameters<Swing["report"]>[1]} `hit` is null where it is for the GM to say
   */
  judge(d20) {
    const { activity, swing } = this;
    const actor = swing.target?.actor;
    const needed = actor ? this.#neededBy(d20, actor) : null;
    const { total, isCritical: natural, options } = d20;
    const details = {
      critical: natural || swing.attack?.critical_on_hit || false,
      tags: [...tagsOf(activity, options.mastery), ...grappleTags(activity)],
      dice: this.#isPublic(d20) && d20.d20?.total ? { natural: d20.d20.total, total } : undefined,
      harmless: activity.damage?.parts?.length === 0,
    };
    if (!actor || needed === null) return { hit: null, ...details };
    const sure = Boolean(natural || d20.isFumble);
    const roll = { total: total - needed + (armourClass(actor) ?? 0), sure };
    return { hit: sure ? Boolean(natural) : total >= needed, roll, ...details };
  }
}

/** @param {Process} process */
function rollOf({ subject, meleeSidecar, workflow }) {
  const roll = AttackRoll.latestOf(/** @type {Activity | undefined} */ (subject)?.actor ?? null);
  return roll && (workflow ? roll.workflow === workflow : roll.ticket === meleeSidecar) ? roll : null;
}

/**
 * @param {(process: Process, config: RollConfig) => string[]} termsOf  asked again whenever the dialog changes
 * @returns {() => void} stops it
 */
export function addTerms(termsOf) {
  /** @type {(process: Process, config: RollConfig, index: number) => void} */
  const add = (process, config, index) => {
    if (index === 0) config.parts = [...(config.parts ?? []), ...termsOf(process, config)];
  };
  return onHook("dnd5e.postBuildAttackRollConfig", add);
}

export function followAttackRolls() {
  addTerms((process, config) => {
    const roll = rollOf(process);
    if (!roll) return [];
    // By this it is known again on another card.
    config.options = Object.assign(config.options ?? {}, { meleeSidecar: roll.ticket });
    return roll.terms(config.options.attackMode).map(({ bonus, label }) => `${bonus}[${label}]`);
  });
  onHook(
    "dnd5e.postAttackRollConfiguration",
    (_rolls, /** @type {Process} */ process, _dialog, /** @type {Message} */ message) => {
      const roll = rollOf(process);
      if (roll) roll.message = message;
    },
  );
  onHook("dnd5e.preRollDamage", (/** @type {Process} */ config, /** @type {Dialog} */ dialog) => {
    if (!isSureCritical(/** @type {Activity | undefined} */ (config.subject)) || config.workflow) return;
    config.isCritical = true;
    dialog.options = { ...dialog.options, defaultButton: "critical" };
  });
  onHook("dnd5e.rollDamage", (/** @type {D20Roll[]} */ rolls, /** @type {{subject?: Activity}} */ { subject }) => {
    if (subject) damageRolled(rolls, subject).catch(logError);
  });
}

/**
 * Whether its attack still stands, and any hit with that is critical. dnd5e knows only of the die's.
 * @param {Activity | undefined} activity
 */
function isSureCritical(activity) {
  const swing = activity && AttackRoll.latestOf(activity.actor)?.swing;
  if (!swing?.attack?.critical_on_hit || swing.blow.weapon !== weaponId(/** @type {Activity} */ (activity)))
    return false;
  const fight = fights.get(swing.found.combat);
  return [fight?.attack, ...(fight?.state.amendable ?? [])].some((each) => each?.id === swing.attack?.id);
}

/**
 * The weapon's own damage, and what is added to it, such as a smite or Sneak Attack. It may be rolled before the
 * attack's result has been told.
 * @param {D20Roll[]} rolls
 * @param {Activity} activity
 */
async function damageRolled(rolls, activity) {
  const attack = AttackRoll.latestOf(activity.actor);
  const found = attack?.swing.found ?? findActor(activity.actor);
  const source = weaponId(activity);
  const own = isAttack(activity) && !isRemote(activity) && (attack?.swing.blow.weapon ?? source) === source;
  if (!found || !(own ? !attack?.bringsDamage : activity.type === "damage")) return;
  if (attack && !(attack.message && attack.swing.attack?.id)) return;
  const dice = diceOf(rolls[0]?.parent);
  await attack?.told;
  await afterTheDice(dice, () => reportDamage(found, sum(rolls) ?? 0, source));
}
