/**
 * What is used from a dnd5e sheet and is no attack roll: a stance, a teleport, a reaction, a War Caster's spell.
 * @import { Prompt } from "../../../client/protocol.js"
 * @import { Found } from "../../play/find.js"
 * @import { Adapter, Creature } from "../../types.js"
 * @import { Deed, SheetActivity, SheetItem, Use } from "./shapes.js"
 * @import { Activity, D20Roll, Item5e, Process } from "./types.js"
 */

import { hasCode, isOutage, logError, messageOf } from "../../../bridge/errors.js";
import { setCondition } from "../../board/conditions.js";
import { ask, fights, tell } from "../../fights.js";
import { prolonged } from "../../play/dice-animation.js";
import { findActor } from "../../play/find.js";
import { doDeed, intentOf, presume } from "../../play/intents.js";
import { wrestle } from "../../play/rolls.js";
import { offerTo } from "../../play/swing.js";
import { onHook } from "../../support/foreign.js";
import { SPELL } from "./attack.js";
import { activitiesOf, asSheet, deedsOfCard, isA, isAttack, isRemote, useOf } from "./items.js";
import { endOf } from "./midi.js";
import { worldEdition } from "./sheet.js";

/** The 2024 rules' DC. Under those of 2014 it is for the GM to say who notices. */
const HIDE_DC = 15;

/** @param {Prompt | null} offer */
const takesSpells = (offer) => Boolean(offer?.options.some(({ id }) => id === SPELL));

/** @param {unknown} error  which is no news if somebody else was quicker */
const shrug = (error) => isOutage(error) || hasCode(error, "stale", "not_allowed") || logError(error);

export function followUses() {
  onHook("dnd5e.postUseActivity", (/** @type {Activity} */ activity, /** @type {Process} */ { workflow }) => {
    const found = findActor(activity.actor);
    if (!found) return;
    declare(found, useOf(activity), activity.item);
    react(found, activity, workflow && endOf(workflow)).catch(shrug);
  });
  onHook("dnd5e.rollSkill", (/** @type {D20Roll[]} */ [d20], /** @type {Process} */ { skill, subject }) => {
    const found = skill === "ste" && findActor(/** @type {Actor.Implementation} */ (subject));
    if (!found || !intentOf(found).hides || worldEdition() !== "2024") return;
    setCondition(found.creature, "hiding", d20.total >= HIDE_DC).catch(logError);
  });
  onHook("dnd5e.displayCard", (/** @type {Item5e} */ item) => {
    const found = findActor(item.actor);
    // A player who shows the table what Misty Step does has not cast it.
    if (found && !activitiesOf(item).length) declare(found, deedsOfCard(item), item);
  });
}

/**
 * @param {Found} found
 * @param {Use} use
 * @param {Item5e} item
 */
function declare(found, { does, may }, { name }) {
  for (const deed of does) carryOut(found, deed).catch(logError);
  presume(found, may, name).catch(logError);
}

/**
 * @param {Found} found
 * @param {Deed} deed
 */
async function carryOut(found, deed) {
  if (deed === "grapple") {
    await wrestle(found, "grapple").catch((error) => tell({ text: messageOf(error), warning: true }));
  } else if (deed === "hide") {
    intentOf(found).hides = true;
    await setCondition(found.creature, "hiding", true);
  } else await doDeed(found, deed);
}

/**
 * @param {Found} found
 * @param {Activity} activity
 * @param {Promise<void>} [resolved]  where the spell's effects are applied for the table
 */
async function react(found, activity, resolved = Promise.resolve()) {
  const { combat, creature } = found;
  const fight = fights.get(combat);
  // Its roll takes the offer, which spends the reaction itself.
  if (isAttack(activity) && !isRemote(activity) && fight?.waiting?.token === creature.id) return;
  const offer = offerTo(found);
  const prompt = fight?.prompt?.token === creature.id ? fight.prompt : null;
  if (prompt?.options.some(({ id }) => id === "take") && isA(activity.item, prompt.kind)) {
    // Using Protection or Riposte takes the offer of it, which would lapse if the reaction were spent first.
    await ask(combat, "prompt.answer", { prompt: prompt.id, option: "take" });
  } else if (activity.activation?.type === "reaction") {
    if (fight?.token(creature.id)?.reaction) await ask(combat, "token.act", { token: creature.id, action: "react" });
  } else if (offer && takesSpells(offer) && activity.item.type === "spell") {
    await prolonged(combat, offer.id, resolved);
    await ask(combat, "prompt.answer", { prompt: offer.id, option: SPELL }, { rolls: true });
  }
}

/**
 * A spell of one action, on one creature, that is not meant to help it.
 * @param {SheetActivity} activity
 */
function answersAnOffer(activity) {
  const { activation, target, type } = activity;
  if (activation?.type !== "action" || target?.template?.type || isRemote(activity)) return false;
  return isAttack(activity) || (["save", "damage"].includes(type) && target?.affects?.type !== "self");
}

/** @type {NonNullable<Adapter["spells"]>} */
export function spells(document, offer) {
  const actor = asSheet(document);
  const isReady = (/** @type {SheetItem} */ { type, system: { level, method, prepared } }) =>
    type === "spell" && (actor.type !== "character" || !level || method !== "spell" || prepared);
  const ready = takesSpells(offer) ? actor.items.contents.filter(isReady) : [];
  return ready
    .sort((a, b) => (a.system.level ?? 0) - (b.system.level ?? 0) || a.name.localeCompare(b.name))
    .flatMap((item) => {
      const activity = activitiesOf(item).find(answersAnOffer);
      const cast = async (/** @type {Creature | null} */ target) => {
        target?.token?.object?.setTarget(true);
        await activity?.use();
      };
      return activity ? { name: item.name, cast } : [];
    });
}
