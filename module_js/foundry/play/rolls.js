/**
 * The rolls that begin with the module and not with a sheet: offered attacks, saves, shoves, grapples, attacks by hand.
 * @import { Attack, Option, Prompt } from "../../client/protocol.js"
 * @import { Seat } from "../../bridge/seat.js"
 * @import { ShoveEffect } from "../types.js"
 * @import { Found } from "./find.js"
 */

import { checkOf } from "../../client/dice.js";
import { within } from "../../client/tools.js";
import { ask, fights, isRelay, messenger, until } from "../fights.js";
import { MODULE, t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { postCard, rollsPrivately } from "./card-notes.js";
import { findById, targetOf } from "./find.js";
import { inPublic } from "./nameplates.js";
import { forgetRoll, Swing } from "./swing.js";

const VIEW_MS = 10000;
const ARRIVAL_MS = 3000;

export function obeyStrikes() {
  messenger.listen(
    "strike",
    async (/** @type {{combat: string, attack: string, weapon?: string, reach?: number}} */ order, from) => {
      if (!isRelay(from)) return;
      const fight = await within(
        VIEW_MS,
        until(order.combat, ({ attack }) => attack?.id === order.attack),
      );
      if (fight) await rollWaitingAttack(fight, order.weapon, order.reach);
    },
  );
}

/**
 * Its readied melee attacks, the one that it last chose first.
 * @param {Actor.Implementation} actor
 * @param {number} [reach]  only those of this reach, if it has any
 */
export function weaponsOf(actor, reach) {
  const last = actor.getFlag(MODULE, "weapon");
  const all = (adapter().weapons?.(actor) ?? []).toSorted((a, b) => Number(b.id === last) - Number(a.id === last));
  const fitting = all.filter((weapon) => weapon.reach === reach);
  return fitting.length ? fitting : all;
}

/**
 * @param {Seat} fight
 * @param {string} [chosen]  a weapon's id
 * @param {number} [reach]  the one that was provoked
 */
export async function rollWaitingAttack({ id: combat, attack }, chosen, reach) {
  const found = findById(combat, attack?.attacker);
  if (!attack || !found) return;
  const { actor } = found.creature;
  const weapon = chosen || (await weaponThatReaches(found, attack, reach));
  const target = found.roster.get(attack.target ?? "") ?? null;
  // Until it has arrived on the screen, other modules measure its range and cover from where it is drawn.
  const drawn = /** @type {{movementAnimationPromise?: Promise<void>} | null | undefined} */ (target?.token?.object);
  await within(ARRIVAL_MS, Promise.resolve(drawn?.movementAnimationPromise));
  if (fights.get(combat)?.attack?.id !== attack.id) return;
  forgetRoll(attack.id);
  const byHand = !weapon || (await adapter().strike?.(actor, weapon, target)) === false;
  if (byHand) await postCard(found.creature, combat, attack, { manual: true }, rollsPrivately());
}

/**
 * The shortest that reaches, since that is the reach being left: an otyugh bites at 5 ft, and uses a tentacle at 10.
 * @param {Found} found
 * @param {Attack} attack
 * @param {number} [provoked]
 */
async function weaponThatReaches({ combat, creature }, { attacker, target }, provoked) {
  const weapons = weaponsOf(creature.actor, provoked).sort((a, b) => a.reach - b.reach);
  const longest = Math.max(...weapons.map(({ reach }) => reach));
  for (const { id, reach } of weapons) {
    if (reach === longest) return id;
    const preview = await ask(combat, "attack.preview", { attacker, target, reach, settle: false }).catch(() => null);
    if (preview && !preview.warnings.some(({ code }) => code === "out_of_reach")) return id;
  }
  return undefined;
}

/**
 * @param {Found} found
 * @param {Attack["kind"]} kind
 */
async function declareByHand(found, kind) {
  const { attack, prompt } = fights.get(found.combat) ?? {};
  const offered = attack?.attacker === found.creature.id || prompt?.token === found.creature.id;
  if (!targetOf(found) && !offered) throw new Error(t("error.target"));
  const swing = await new Swing(found, { kind, spell: kind === "melee" }).declare();
  if (!swing.attack && !swing.calledOff) await swing.post();
  return swing;
}

/**
 * Declares an attack and posts a card with its modifiers, for the table to roll.
 * @param {Found} found
 * @param {"melee" | "ranged"} kind
 */
export async function attackByHand(found, kind) {
  const swing = await declareByHand(found, kind);
  if (swing.attack) await swing.post({ manual: true });
}

/**
 * @param {Found} found
 * @param {"shove" | "grapple"} kind
 * @param {ShoveEffect} [effect]
 */
export async function wrestle(found, kind, effect) {
  const swing = await declareByHand(found, kind);
  if (!swing.attack) return;
  const manual = !adapter().shove || swing.attack.dc === undefined;
  await swing.post({ manual });
  if (!manual) await ask(found.combat, "shove", { attack: swing.attack.id, shove: effect });
}

/**
 * @param {Actor.Implementation} actor
 * @param {Prompt} prompt
 * @param {Option} option
 * @returns {(() => Promise<number | null>) | null} null if the game system has no such roll
 */
export function rollerFor(actor, { token, dc = null, title = "" }, option) {
  const { check, roll = "normal", label = "" } = option;
  const make = check && adapter().check?.(actor, checkOf(option));
  const flavor = dc === null ? t("roll.contest", { title, label }) : t("roll.flavor", { title, label, dc });
  const fight = [...fights.values()].find((each) => each.token(token));
  const alias = fight?.token(token)?.alias ? inPublic(fight, fight.name(token)) : undefined;
  return make ? () => make({ roll, dc, flavor: inPublic(fight, flavor), alias }) : null;
}
