/**
 * One attack roll, from asking for its modifiers to reporting its result. Every game system's adapter rolls through it.
 * @import { Attack, Modifier, Prompt } from "../../client/protocol.js"
 * @import { Reply, SeenAttack } from "../../bridge/host.js"
 * @import { CardNote, Creature, RollFigures } from "../types.js"
 * @import { Found } from "./find.js"
 * @typedef {object} Blow
 * @property {Attack["kind"]} kind
 * @property {number} [reach]
 * @property {boolean} [spell]
 * @property {string} [weapon]
 * @property {string} [instead]  the option of an offered attack that it answers, if it is no melee attack
 * @property {(modifier: Modifier) => boolean} [only]  it is not declared, and gets just these of a shot's modifiers
 * @property {string} [token]  the attacker's UUID, where the roll names it
 * @property {string[]} [targets]  their UUIDs, where the roll has others than the user's
 * @typedef {{damage?: number | null, harmless?: boolean, critical?: boolean, tags?: string[], roll?: RollFigures,
 *   dice?: {natural: number, total: number}}} Details
 */

import { hasCode, isOutage, logError, messageOf } from "../../bridge/errors.js";
import { withoutNulls } from "../../client/tools.js";
import { spoken } from "../../client/words.js";
import { ask, askWhenFree, fights, outage, tell, until } from "../fights.js";
import { MODULE, t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { noteOf, postCard, postNote, rollsPrivately, withoutLeft } from "./card-notes.js";
import { tellResultsNow } from "./dice-animation.js";
import { findActor, findAll, targetOf } from "./find.js";
import { keepReasons } from "./gm-reasons.js";
import { afterTheRuling } from "./rulings.js";

/** In feet: the sidecar takes no longer one. */
const LONGEST_REACH = 200;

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
  /** The offer that it answers with `blow.instead`, once it has been rolled. @type {Prompt | null} */
  #offer = null;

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
    const found = findAll(({ id }) => id === blow.token)[0] ?? findActor(actor);
    if (!found) return null;
    await tellResultsNow();
    return new Swing(found, blow).declare();
  }

  /** The id of the attack or the question that waits for this roll. */
  get open() {
    return this.#offer?.id ?? this.attack?.id;
  }

  /** Whether the rules offered it, so that something else waits for its result. */
  get isOffered() {
    return Boolean(this.#offer) || (this.attack?.cause ?? "action") !== "action";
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
    this.target = targetOf(this.found, this.blow.targets);
    if (!fight) {
      this.note = { plain: outage() };
      return;
    }
    const { attack } = fight;
    const { kind, only } = this.blow;
    if (only) return this.#borrow(only);
    if (attack?.attacker === creature.id && attack.kind === kind && !rolled.has(attack.id)) {
      if (attack.cause !== "action" || attack.target === (this.target?.id ?? attack.target)) return this.#take(attack);
    }
    const offer = offerTo(this.found);
    if (offer && kind === "melee") {
      return this.#await(await ask(combat, "prompt.answer", { prompt: offer.id, option: "take" }, { rolls: true }));
    }
    if (offer?.options.some(({ id }) => id === this.blow.instead)) {
      this.#offer = offer;
      this.target = this.found.roster.get(offer.target ?? "") ?? null;
      const { attack: previewed } = await ask(combat, "attack.preview", { ...this.#fields(kind), settle: false });
      return previewed && this.#take(previewed);
    }
    if (!this.target) {
      this.note = { plain: "target" };
      return;
    }
    const about = { fight: combat, label: t("waiting.roll", { name: creature.name }) };
    if (!(await afterTheRuling(combat, about.label))) return this.#await(null);
    return this.#await(await askWhenFree(about, "attack.declare", this.#fields(kind), { rolls: true }));
  }

  /** @param {NonNullable<Blow["only"]>} only */
  async #borrow(only) {
    if (!this.target) return void Object.assign(this.note, { plain: "target" });
    const { attack } = await ask(this.found.combat, "attack.preview", { ...this.#fields("ranged"), settle: false });
    if (attack) this.#take({ ...attack, id: null, modifiers: attack.modifiers.filter(only), ignore_shield: false });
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
    // The sidecar does not name a target that this player cannot see.
    const aimed = attack.cause === "action" ? this.target : null;
    this.target = this.found.roster.get(attack.target ?? "") ?? aimed;
    this.note = noteOf(this.found.combat, attack);
  }

  /**
   * Its note, less what another package puts into the roll.
   * @param {Parameters<typeof withoutLeft>[1]} rivalFor
   */
  noteWithout(rivalFor) {
    const { attack, note } = this;
    if (game.user.isGM && note.attack) keepReasons(withoutLeft({ ...note, modifiers: attack?.modifiers }, rivalFor));
    return withoutLeft(note, rivalFor);
  }

  /**
   * What the same attack would get as the other kind, for a weapon that may yet be thrown.
   * @param {Attack["kind"]} kind
   */
  async preview(kind) {
    if (!this.attack || this.isOffered) return null;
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
   * @param {Details} [details]
   */
  async report(hit, { damage, harmless, critical, tags, roll, dice } = {}) {
    const { attack, blow, found, target } = this;
    if (this.#offer) {
      const answer = { prompt: this.#offer.id, option: blow.instead };
      return hit === "cancelled" ? undefined : this.#tell("prompt.answer", answer);
    }
    if (!attack?.id) return;
    if (hit === "cancelled") {
      // If it has gone meanwhile, there is nothing to take back.
      await ask(found.combat, "attack.result", { attack: attack.id, outcome: hit }).catch(() => {});
      return;
    }
    rememberWeapon(found.creature.actor, blow).catch(logError);
    if (hit === null) return;
    const harm = damage == null ? { damage_follows: !harmless } : this.#harm(damage);
    // Another module may have applied the damage already.
    const down = damage == null || !target ? null : adapter().down?.(target.actor);
    const result = hit ? { outcome: "hit", ...harm, ...withoutNulls({ critical, down }) } : { outcome: "miss" };
    await this.#tell("attack.result", { attack: attack.id, ...result, ...dice, tags }, roll);
  }

  /**
   * The roll has been changed since it was reported. That is no news once play has moved on.
   * @param {boolean} hit
   * @param {Details} details
   */
  async amend(hit, { damage, harmless, critical, roll, dice }) {
    const attack = this.attack?.id;
    if (!fights.get(this.found.combat)?.state.amendable.some(({ id }) => id === attack)) return;
    const harm = damage == null ? harmless && { damage_follows: false } : this.#harm(damage);
    const result = hit ? { outcome: "hit", critical, ...harm } : { outcome: "miss" };
    await this.#tell("attack.result", { attack, keep: true, ...result, ...dice }, roll);
  }

  /** @param {number} damage */
  #harm(damage) {
    return { damage: whole(damage), source: sourceOf(this.blow) };
  }

  /**
   * @param {string} type
   * @param {Record<string, unknown>} fields
   * @param {RollFigures} [roll]
   */
  async #tell(type, fields, roll) {
    try {
      await ask(this.found.combat, type, fields, { roll });
    } catch (error) {
      tell({ text: t("attack.unreported", { reason: messageOf(error) }), warning: true });
    }
  }

  /**
   * Damage that is rolled after the hit has been reported.
   * @param {number} damage
   */
  async reportDamage(damage) {
    if (this.attack?.id) await reportDamage(this.found, damage, sourceOf(this.blow), this.attack.id);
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
export function offerTo({ combat, creature }) {
  const prompt = fights.get(combat)?.prompt;
  return prompt?.form === "attack" && prompt.token === creature.id ? prompt : null;
}

/**
 * The attack that the rules have offered it, whether or not that has been taken yet.
 * @param {Found | undefined} found
 * @param {string} [option]  how it would answer
 */
function offered(found, option = "take") {
  if (!found) return null;
  const [attack, offer] = [fights.get(found.combat)?.attack, offerTo(found)];
  const taken = attack?.attacker === found.creature.id && attack.cause !== "action" && !rolled.has(attack.id);
  if (taken) return option === "take" ? attack : null;
  return offer?.options.some(({ id }) => id === option) ? offer : null;
}

/**
 * Whether its next melee roll would be one that the rules have offered it.
 * @param {Actor.Implementation | null} actor
 */
export const isOffered = (actor) => Boolean(offered(findActor(actor)));

/**
 * @param {Actor.Implementation | null} actor
 * @param {string} option
 */
export function offeredTarget(actor, option) {
  const found = findActor(actor);
  return found?.roster.get(offered(found, option)?.target ?? "");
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
