/**
 * The rolls that begin with the module and not with a sheet: offered attacks, Halt saves, shoves, attacks by hand.
 * @import { Attack, Option, Prompt } from "../client/protocol.js"
 * @import { Fight } from "../link/fights.js"
 * @import { Ability, ShoveEffect } from "../types.js"
 * @import { Found } from "./whereabouts.js"
 */

import { listen } from "../link/channel.js";
import { ask, fights, isRelay, until } from "../link/fights.js";
import { MODULE, t } from "../support/text.js";
import { within } from "../support/tools.js";
import { adapter } from "../systems/adapter.js";
import { postCard, rollsPrivately } from "./notes.js";
import { forgetRoll, Swing } from "./swing.js";
import { findActor, findById, targetOf } from "./whereabouts.js";

const VIEW_MS = 10000;

export function obeyStrikes() {
  listen("strike", async (/** @type {{combat: string, attack: string, weapon?: string}} */ order, from) => {
    if (!isRelay(from)) return;
    const fight = await within(
      VIEW_MS,
      until(order.combat, ({ attack }) => attack?.id === order.attack),
    );
    if (fight) await rollWaitingAttack(fight, order.weapon);
  });
}

/**
 * Its readied melee attacks, the one that it last chose first.
 * @param {Actor.Implementation} actor
 */
export function weaponsOf(actor) {
  const last = actor.getFlag(MODULE, "weapon");
  return (adapter().weapons?.(actor) ?? []).toSorted((a, b) => Number(b.id === last) - Number(a.id === last));
}

/**
 * @param {Fight} fight
 * @param {string} [chosen]  a weapon's id
 */
export async function rollWaitingAttack({ combat, attack }, chosen) {
  const found = findById(combat, attack?.attacker);
  if (!attack || !found) return;
  const { actor } = found.creature;
  const weapon = chosen || (await weaponThatReaches(found, attack));
  forgetRoll(attack.id);
  if (weapon) await adapter().strike?.(actor, weapon);
  else await postCard(found.creature, combat, attack, { manual: true }, rollsPrivately());
}

/**
 * An otyugh that last bit must still use a tentacle at 10 ft. The sidecar says what reaches.
 * @param {Found} found
 * @param {Attack} attack
 */
async function weaponThatReaches({ combat, creature }, { attacker, target }) {
  const weapons = weaponsOf(creature.actor);
  const longest = Math.max(...weapons.map(({ reach }) => reach));
  for (const { id, reach } of weapons) {
    if (reach === longest) return id;
    const preview = await ask(combat, "attack.preview", { attacker, target, reach }).catch(() => null);
    if (preview && !preview.warnings.some(({ code }) => code === "out_of_reach")) return id;
  }
  return undefined;
}

/**
 * @param {Found} found
 * @param {Attack["kind"]} kind
 */
async function declareByHand(found, kind) {
  const { attack, prompts } = fights.get(found.combat) ?? {};
  const offered = attack?.attacker === found.creature.id || prompts?.[0]?.token === found.creature.id;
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
 * @param {ShoveEffect} effect
 */
export async function shove(found, effect) {
  const swing = await declareByHand(found, "shove");
  if (!swing.attack) return;
  const manual = !adapter().shove;
  await swing.post({ shove: effect, manual });
  if (!manual) await ask(found.combat, "shove", { attack: swing.attack.id, shove: effect });
}

/**
 * @param {string} combat
 * @param {Prompt} halt
 * @param {Option} option
 * @param {number | null} typed  the total of dice rolled by hand
 */
export async function answerHalt(combat, halt, option, typed) {
  const actor = findById(combat, halt.token)?.creature.actor;
  const { rollSave } = adapter();
  if (typed === null && !(actor && rollSave)) throw new Error(t("error.total"));
  const ability = /** @type {Ability} */ (option.id);
  const total = typed ?? (actor && (await rollSave?.(actor, ability, option.roll ?? "normal", halt.dc ?? 0)));
  if (typeof total === "number") await ask(combat, "prompt.answer", { prompt: halt.id, option: option.id, total });
}

/**
 * The Halt that a save rolled from this actor's sheet would answer.
 * @param {Actor.Implementation} actor
 * @param {string | undefined} ability
 */
export function haltFor(actor, ability) {
  const found = findActor(actor);
  const halt = fights.get(found?.combat ?? "")?.prompts[0];
  const option = halt?.options.find(({ id }) => id === ability);
  const asked = found && halt?.kind === "halt" && halt.token === found.creature.id;
  return asked && option ? { combat: found.combat, halt, option } : null;
}
