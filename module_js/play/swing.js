/**
 * One attack roll, from asking for its modifiers to reporting its result. Every game system's adapter rolls through it.
 * @import { Attack, Modifier } from "../client/protocol.js"
 * @import { CardNote, Creature, Reply, RollFigures, SeenAttack } from "../types.js"
 * @import { Found } from "./whereabouts.js"
 * @typedef {{kind: Attack["kind"], reach?: number, spell?: boolean, weapon?: string}} Blow
 */

import { LONGEST_REACH } from "../board/describe.js";
import { withoutNulls } from "../client/tools.js";
import { spoken } from "../client/words.js";
import { ask, fights, hasCode, isOutage, outage, tell, until } from "../link/fights.js";
import { logError, MODULE, messageOf, t } from "../support/text.js";
import { noteOf, postCard, postNote, rollsPrivately } from "./notes.js";
import { askPatiently } from "./patiently.js";
import { findActor, targetOf } from "./whereabouts.js";

/** Attacks that this tab has begun to roll; the next roll is a new attack. @type {Set<string | null>} */
const rolled = new Set();

export class Swing {
  /** Null if it is rolled without house rules. @type {SeenAttack | null} */
  attack = null;
  /** @type {Creature | null} */
  target = null;
  /** The roll must not be made at all. */
  calledOff = false;
  /** @type {CardNote} */
  note = {};

  /**
   * @param {Found} found  the attacker
   * @param {Blow} blow
   */
  constructor(found, blow) {
    this.found = found;
    this.blow = blow;
  }

  /**
   * @param {Actor.Implementation | null | undefined} actor
   * @param {Blow} blow
   * @returns {Promise<Swing | null>} null outside a fight
   */
  static async begin(actor, blow) {
    const found = findActor(actor);
    return found ? new Swing(found, blow).declare() : null;
  }

  async declare() {
    try {
      await this.#obtain();
    } catch (error) {
      if (isOutage(error)) this.note = { plain: "offline" };
      else if (hasCode(error, "skipped")) this.note = { plain: "skipped" };
      else if (hasCode(error, "unknown_token")) this.note = { plain: "unseen" };
      else this.note = { plain: "refused", detail: messageOf(error) };
    }
    return this;
  }

  async #obtain() {
    const { combat, creature } = this.found;
    const fight = fights.get(combat);
    this.target = targetOf(this.found);
    if (!fight) {
      this.note = { plain: outage() };
      return;
    }
    const { attack } = fight;
    const { kind } = this.blow;
    if (attack?.attacker === creature.id && attack.kind === kind && !rolled.has(attack.id)) {
      if (attack.cause !== "action" || attack.target === (this.target?.id ?? attack.target)) return this.#take(attack);
    }
    const offer = offerTo(this.found);
    if (offer && kind === "melee") {
      return this.#await(await ask(combat, "prompt.answer", { prompt: offer.id, option: "take" }, { rolls: true }));
    }
    if (!this.target) {
      this.note = { plain: "target" };
      return;
    }
    const about = { combat, label: t("waiting.roll", { name: creature.name }) };
    return this.#await(await askPatiently(about, "attack.declare", this.#fields(kind), { rolls: true }));
  }

  /** @param {Attack["kind"]} kind */
  #fields(kind) {
    const { creature, roster } = this.found;
    const { reach, spell } = this.blow;
    const caster = spell ? creature.token?.getFlag(MODULE, "caster") : null;
    // A reach that the GM has pinned corrects the sheet's weapons too.
    const pinned = creature.actor.getFlag(MODULE, "pins")?.reach != null;
    return withoutNulls({
      attacker: creature.id,
      target: this.target?.id,
      kind,
      reach: kind === "ranged" || pinned || reach === undefined ? null : Math.min(reach, LONGEST_REACH),
      caster: caster && roster.has(caster) ? caster : null,
    });
  }

  /**
   * Others may have their say first, as when a shot provokes.
   * @param {Reply | null} reply
   */
  async #await(reply) {
    const { combat, creature } = this.found;
    if (reply?.attack?.attacker === creature.id) return this.#take(reply.attack);
    if (reply?.waiting) {
      const fight = await until(
        combat,
        ({ revision, attack, waiting }) => revision >= reply.revision && (!waiting || attack?.attacker === creature.id),
      );
      if (fight?.attack) return this.#take(fight.attack);
      if (!fight) {
        this.note = { plain: "offline" };
        return;
      }
    }
    if (reply) tell({ text: t("attack.lost", { name: creature.name }), warning: true });
    this.calledOff = true;
  }

  /** @param {SeenAttack} attack */
  #take(attack) {
    rolled.add(attack.id);
    this.attack = attack;
    this.target = this.found.roster.get(attack.target ?? "") ?? null;
    this.note = noteOf(this.found.combat, attack);
  }

  /**
   * What the same attack would get as the other kind, for a weapon that may yet be thrown.
   * @param {Attack["kind"]} kind
   */
  async preview(kind) {
    if (this.attack?.cause !== "action") return null;
    const reply = await ask(this.found.combat, "attack.preview", this.#fields(kind)).catch(() => null);
    return reply?.attack ?? null;
  }

  /**
   * The roller changed their mind between melee and a throw.
   * @param {Attack["kind"]} kind
   */
  async redeclare(kind) {
    await this.report("cancelled");
    this.attack = null;
    this.blow = { ...this.blow, kind };
    await this.declare();
  }

  /**
   * @param {boolean | "cancelled" | null} hit  null leaves it to the GM, as under total cover
   * @param {{damage?: number | null, harmless?: boolean, critical?: boolean, roll?: RollFigures}} [details]
   */
  async report(hit, { damage, harmless, critical, roll } = {}) {
    const { attack, blow, found } = this;
    if (!attack) return;
    if (hit !== "cancelled") rememberWeapon(found.creature.actor, blow).catch(logError);
    if (hit === null) return;
    const outcome = hit === "cancelled" ? hit : hit ? "hit" : "miss";
    const harm = damage == null ? { damage_follows: !harmless } : { damage: whole(damage), source: sourceOf(blow) };
    const fields = { attack: attack.id, outcome, ...(hit === true && { ...harm, critical }) };
    try {
      await ask(found.combat, "attack.result", fields, { roll });
    } catch (error) {
      if (hit !== "cancelled") tell({ text: t("attack.unreported", { reason: messageOf(error) }), warning: true });
    }
  }

  /**
   * Damage that is rolled after the hit has been reported.
   * @param {number} damage
   */
  async reportDamage(damage) {
    if (this.attack) await reportDamage(this.found, damage, sourceOf(this.blow), this.attack.id);
  }

  /**
   * Posts the note as a message of its own.
   * @param {CardNote} [more]
   * @param {boolean} [privately]
   */
  post(more, privately = rollsPrivately()) {
    const { combat, creature } = this.found;
    if (this.attack) return postCard(creature, combat, this.attack, more, privately);
    return postNote(creature, this.note, "", privately || Boolean(creature.token?.hidden));
  }
}

/** @param {Found} found */
function offerTo({ combat, creature }) {
  const prompt = fights.get(combat)?.prompt;
  return prompt?.form === "attack" && prompt.token === creature.id ? prompt : null;
}

/**
 * Whether its next melee roll would be one that the rules have offered it.
 * @param {Actor.Implementation | null} actor
 */
export function isOffered(actor) {
  const found = findActor(actor);
  if (!found) return false;
  const attack = fights.get(found.combat)?.attack;
  const taken = attack?.attacker === found.creature.id && attack.cause !== "action" && !rolled.has(attack.id);
  return taken || Boolean(offerTo(found));
}

/**
 * Lets a waiting attack be rolled again, after its dialog was left open or its roll could not be judged.
 * @param {string | null} attack
 */
export function forgetRoll(attack) {
  rolled.delete(attack);
}

/** @param {Blow} blow */
const sourceOf = ({ weapon }) => weapon || "weapon";

/** @param {number} damage */
const whole = (damage) => Math.max(0, Math.floor(damage));

/**
 * @param {Found} attacker
 * @param {number} damage
 * @param {string} source  rolls from different sources add up
 * @param {string | null} [attack]  by default the creature's latest
 */
export async function reportDamage({ combat, creature }, damage, source, attack) {
  try {
    await ask(combat, "damage", { attack, attacker: creature.id, source, damage: whole(damage) });
  } catch (error) {
    // Play has moved on, or this damage came of no attack.
    if (!isOutage(error) && !hasCode(error, "stale")) logError(error);
  }
}

/**
 * The numeric modifiers, as terms of a dice formula.
 * @param {Modifier[]} modifiers
 */
export function bonusTerms(modifiers) {
  return modifiers
    .filter(({ bonus }) => bonus)
    .map(({ rule, bonus }) => ({ bonus, label: spoken(rule).replace(/[[\]@]/g, "") }));
}

/**
 * @param {Actor.Implementation} actor
 * @param {Blow} blow
 */
async function rememberWeapon(actor, { kind, weapon, spell }) {
  if (kind !== "melee" || spell || !weapon || actor.getFlag(MODULE, "weapon") === weapon) return;
  await actor.setFlag(MODULE, "weapon", weapon);
}
