/** A roll that the GM has yet to confirm has no result, so playing on would drop it with all that follows from a hit. */

import { fights, hold } from "../fights.js";
import { MODULE, t } from "../support/text.js";

/**
 * Its card says so, which every page can read.
 * @param {string} combat
 */
function isUnconfirmed(combat) {
  const { id, cause } = fights.get(combat)?.attack ?? {};
  const notes = cause === "action" ? game.messages.contents.map((message) => message.getFlag(MODULE, "card")) : [];
  return notes.some((note) => note?.unconfirmed && note.combat === combat && note.attack === id);
}

/**
 * Waits for the ruling, and for the answers to the questions that it raises.
 * @param {string} combat
 * @param {string} label  what waits
 * @returns {Promise<boolean>} false if it is called off
 */
export async function afterTheRuling(combat, label) {
  if (!isUnconfirmed(combat)) return true;
  const choice = await hold(
    combat,
    (fight) =>
      isUnconfirmed(combat)
        ? t("waiting.ruling", { label })
        : t("waiting.answer", { label, name: fight.name(fight.waiting?.token) }),
    { now: t("waiting.now"), cancel: t("waiting.cancel") },
    ({ waiting }) => !waiting,
  );
  return choice !== "cancel";
}
