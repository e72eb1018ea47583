/**
 * A walk or an attack that must wait for somebody's answer goes on by itself when they have given it.
 * @import { Result } from "../client/protocol.js"
 * @import { Extras, Reply } from "../types.js"
 * @typedef {{id: string, combat: string, label: string, waiting: Result["waiting"], choose(choice: "now" | "cancel"): void}} Hold
 */

import { randomId, SidecarError } from "../client/sidecar-client.js";
import { ask, changed, fights, hasCode, until } from "../link/fights.js";
import { t } from "../support/text.js";

/** What this tab is holding back, for the panel to show. @type {Set<Hold>} */
export const holds = new Set();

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
      const choice = await hold(combat, label, error.waiting ?? null, revision);
      if (choice === "cancel" || wanted?.() === false) return null;
      insist = choice === "now";
      if (insist && !game.user.isGM) throw new SidecarError({ code: "skipped", message: t("plain.skipped") });
    }
  }
}

/**
 * @param {string} combat
 * @param {string} label
 * @param {Result["waiting"]} waiting
 * @param {number} revision  as of the refusal
 * @returns {Promise<"now" | "cancel" | "retry">}
 */
function hold(combat, label, waiting, revision) {
  return new Promise((resolve) => {
    /** @type {Omit<Hold, "choose"> & {choose(choice: "now" | "cancel" | "retry"): void}} */
    const held = {
      id: randomId(),
      combat,
      label,
      waiting,
      choose(choice) {
        resolve(choice);
        if (holds.delete(held)) changed();
      },
    };
    holds.add(held);
    changed();
    until(combat, (fight) => fight.revision > revision).then(() => held.choose("retry"));
  });
}
