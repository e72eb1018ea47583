/**
 * What a creature has said or done this turn that bears on how its next drag is meant.
 * @import { Deed } from "../types.js"
 * @import { Found } from "./find.js"
 * @import { Step } from "./legs.js"
 * @typedef {object} Intent
 * @property {boolean} [teleports]
 * @property {Deed[]} [presumed]  to be done before it walks, unless its player says otherwise
 * @property {boolean} [warned]  its player has said that it has not got away by other means
 * @property {boolean} [hides]  its next Stealth check is for that
 * @property {boolean} [walked]
 * @property {{from: Step, to: Step, provokes: Promise<boolean>} | null} [step]  taken for a 5-foot step
 */

import { messageOf } from "../../bridge/errors.js";
import { turnOf } from "../board/roster.js";
import { ask, changed, fights, hold, tell } from "../fights.js";
import { t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";

/** By token. @type {Map<string, {turn: string, intent: Intent}>} */
const intents = new Map();

/**
 * A new object for each turn, whoever's it is.
 * @param {Found} found
 */
export function intentOf({ combat, creature, roster }) {
  const document = game.combats.get(combat);
  const now = document && turnOf(document, roster);
  const turn = now ? `${combat} ${now.round} ${[now.token, ...now.with].sort()}` : "";
  const kept = intents.get(creature.id);
  if (kept?.turn === turn) return kept.intent;
  /** @type {Intent} */
  const intent = {};
  intents.set(creature.id, { turn, intent });
  return intent;
}

/** @param {string} token  which has teleported, by whatever means */
export function teleported(token) {
  delete intents.get(token)?.intent.teleports;
}

/**
 * @param {Found} found
 * @param {Deed} deed
 */
function isOpenTo({ combat, creature }, deed) {
  const actions = fights.get(combat)?.token(creature.id)?.actions ?? [];
  return deed === "teleport" ? fights.has(combat) : actions.some(({ action, on }) => action === deed && !on);
}

/**
 * @param {Found} found
 * @param {Deed} deed
 */
export async function doDeed(found, deed) {
  const { combat, creature } = found;
  if (!isOpenTo(found, deed)) return;
  if (deed === "teleport") {
    intentOf(found).teleports = true;
    tell({ text: t("walk.teleport", { name: creature.name }), warning: false });
  } else {
    await ask(combat, "token.act", { token: creature.id, action: deed }).catch((error) =>
      tell({ text: messageOf(error), warning: true }),
    );
  }
}

/**
 * For a use that stands for a choice, as Cunning Action does. It counts once the creature walks, and not if it only hid.
 * @param {Found} found
 * @param {Deed[]} deeds
 * @param {string} item  its name
 */
export async function presume(found, deeds, item) {
  const { combat, creature } = found;
  const intent = intentOf(found);
  const open = deeds.filter((deed) => isOpenTo(found, deed));
  if (!open.length) return;
  intent.presumed = open;
  if (fights.get(combat)?.prompt?.target === creature.id) return doPresumed(found);
  const text = () => t("wayOut.presumed", { name: creature.name, item });
  const isMoot = () => intentOf(found).presumed !== open;
  if (await hold(combat, text, { other: t("wayOut.other") }, isMoot)) {
    Object.assign(intent, { presumed: [], warned: true });
  }
}

/** @param {Found} found */
export async function doPresumed(found) {
  const intent = intentOf(found);
  const { presumed = [] } = intent;
  if (!presumed.length) return;
  intent.presumed = [];
  changed();
  for (const deed of presumed) await doDeed(found, deed);
}

/**
 * Those that its player might have meant and not yet used from the sheet.
 * @param {Found} found
 */
export function waysOutOf(found) {
  const { warned, teleports } = intentOf(found);
  const ways = warned || teleports ? [] : (adapter().waysOut?.(found.creature.actor) ?? []);
  return ways.filter(({ deed }) => isOpenTo(found, deed));
}

/**
 * One click, before an attack is rolled with nobody asked. The token has not moved, and nobody else waits.
 * @param {Found} found
 * @param {string | null | undefined} foe
 * @returns {Promise<boolean>} false if the walk is not to be made after all
 */
export async function offerWaysOut(found, foe) {
  const { combat, creature } = found;
  const [intent, ways] = [intentOf(found), waysOutOf(found)];
  const labels = Object.fromEntries(ways.map(({ deed }) => [deed, t(`wayOut.${deed}`)]));
  const choice = await hold(
    combat,
    (fight) => t("wayOut.ask", { name: fight.name(creature.id), foe: fight.name(foe) }),
    { ...labels, walk: t("wayOut.walk"), cancel: t("waiting.cancel") },
    // Using it from the sheet answers too.
    () => intentOf(found) !== intent || intent.presumed?.length || waysOutOf(found).length < ways.length,
  );
  if (choice === "cancel" || intentOf(found) !== intent) return false;
  intent.warned = true;
  const way = ways.find(({ deed }) => deed === choice);
  if (way?.deed === "teleport") intent.teleports = true;
  else if (way) await doDeed(found, way.deed);
  return true;
}
