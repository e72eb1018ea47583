/**
 * What is stored on an attack's chat message. ui/cards.js draws it.
 * @import { Modifier } from "../../client/protocol.js"
 * @import { SeenAttack } from "../../bridge/host.js"
 * @import { CardNote, Creature } from "../types.js"
 */

import { attackName, spoken } from "../../client/words.js";
import { fights } from "../fights.js";
import { foreignSetting } from "../support/foreign.js";
import { escapeHtml, MODULE, t } from "../support/text.js";
import { inPublic, isUnnamed } from "./nameplates.js";

/** Whether this user's rolls are set to be private, blind or for themselves. v14 renames the setting and its values. */
export function rollsPrivately() {
  const mode = foreignSetting("core", game.release.generation > 13 ? "messageMode" : "rollMode");
  return /^(gm|blind|self)/.test(String(mode));
}

/**
 * @param {string} combat
 * @param {SeenAttack} attack
 * @returns {CardNote}
 */
export function noteOf(combat, attack) {
  const modifiers = attack.shown === undefined ? attack.modifiers : (attack.shown ?? []);
  return { combat, attack: attack.id ?? undefined, modifiers, protectors: attack.protectors };
}

/**
 * Only what the note already has is named, so an onlooker learns of no modifier that they may not read.
 * @param {CardNote} note
 * @param {(modifier: Modifier) => string | false | undefined} rivalFor  the package that applies it in our place
 * @returns {CardNote}
 */
export function withoutLeft(note, rivalFor) {
  const left = new Map((note.modifiers ?? []).flatMap((each) => (rivalFor(each) ? [[each.rule, rivalFor(each)]] : [])));
  if (!left.size) return note;
  const modifiers = note.modifiers?.filter((modifier) => !rivalFor(modifier));
  return { ...note, modifiers, left: Array.from(left, ([rule, module]) => ({ rule, module: String(module) })) };
}

/**
 * A card of our own, where the game system has none to put the note on.
 * @param {Creature} attacker
 * @param {string} combat
 * @param {SeenAttack} attack
 * @param {CardNote} [more]
 * @param {boolean} [privately]
 */
export function postCard(attacker, combat, attack, more = {}, privately = false) {
  const fight = fights.get(combat);
  const secret = privately || attack.shown === null || Boolean(attacker.token?.hidden);
  const heading = t("card.heading", {
    attack: attackName(attack, fight?.label ?? spoken),
    target: fight ? fight.name(attack.target) : t("someone"),
  });
  return postNote(
    attacker,
    { ...noteOf(combat, attack), ...more },
    secret ? heading : inPublic(fight, heading),
    secret,
  );
}

/**
 * @param {Creature} speaker
 * @param {CardNote} card
 * @param {string} heading
 * @param {boolean} secret
 */
export function postNote({ actor, token, name }, card, heading, secret) {
  const alias = isUnnamed(token) && !secret ? t("unnamed") : name;
  return ChatMessage.create({
    speaker: { actor: actor.id, token: token?.id, scene: token?.parent?.id, alias },
    content: heading ? `<p class="${MODULE}-heading">${escapeHtml(heading)}</p>` : "",
    whisper: secret ? ChatMessage.getWhisperRecipients("GM").map((user) => user.id) : [],
    flags: { [MODULE]: { card } },
  });
}
