/**
 * A walk or an attack that must wait for somebody's answer goes on by itself when they have given it.
 * @import { Extras, Reply } from "../types.js"
 * @import { Fight } from "./combat-seat.js"
 */

import { SidecarError } from "../../client/sidecar-client.js";
import { ask, fights, hasCode } from "../fights.js";
import { t } from "../support/text.js";
import { hold } from "./holds.js";

/**
 * @param {{combat: string, label: string, wanted?(): boolean}} about  `wanted` is asked after each wait
 * @param {string} type
 * @param {Record<string, unknown>} fields
 * @param {Extras} extras
 * @returns {Promise<Reply | null>} null if it is called off; rejects with `skipped` if a player will not wait
 */
export async function askPatiently({ combat, label, wanted }, type, fields, extras) {
  for (let insist = false; ; ) {
    const revision = fights.get(combat)?.revision ?? 0;
    try {
      return await ask(combat, type, fields, { ...extras, insist });
    } catch (error) {
      if (!hasCode(error, "busy")) throw error;
      const text = (/** @type {Fight} */ fight) => {
        const name = fight.token(fight.held ? fight.held.attacker : error.waiting?.token)?.name ?? t("someone");
        return t(fight.held ? "waiting.damage" : "waiting.held", { label, name });
      };
      const choices = { now: t(game.user.isGM ? "waiting.now" : "waiting.plain"), cancel: t("waiting.cancel") };
      const choice = await hold(combat, text, choices, (fight) => fight.revision > revision);
      if (choice === "cancel" || wanted?.() === false) return null;
      insist = choice === "now";
      if (insist && !game.user.isGM) throw new SidecarError({ code: "skipped", message: t("plain.skipped") });
    }
  }
}
