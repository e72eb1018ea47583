/**
 * Makes the sidecar's effects true in Foundry.
 * @import { TokenEffect, Walker } from "../../bridge/host.js"
 * @import { Result } from "../../client/protocol.js"
 * @import { RelayedCombat } from "../types.js"
 */

import { logError } from "../../bridge/errors.js";
import { setCondition } from "../board/conditions.js";
import { mountOf } from "../board/roster.js";
import { fights, messenger } from "../fights.js";
import { moveToken, seat, waypointsOf } from "../play/moves.js";
import { inPublic } from "../play/nameplates.js";
import { callHook } from "../support/foreign.js";
import { patience } from "../support/settings.js";
import { escapeHtml, MODULE, t } from "../support/text.js";
import { rideableHolderOf, unseatInRideable } from "../systems/rideable.js";

const LEG_MS = 5000;

/** @type {(relayed: RelayedCombat, id: string, effects: TokenEffect[], walker?: Walker) => Promise<void>} */
export async function applyEffects(relayed, id, effects, walker) {
  for (const effect of effects) if (!relayed.link.closed) await apply(relayed, id, effect, walker).catch(logError);
}

/** @type {(relayed: RelayedCombat, id: string, effect: TokenEffect, walker?: Walker) => Promise<unknown>} */
async function apply({ roster, frame }, id, effect, walker) {
  const creature = roster.get(id);
  const token = creature?.token;
  if (effect.kind === "condition") {
    // A sheet names an effect's origin, so one that is hidden is left out.
    const source = effect.sources?.map((each) => roster.get(each)).find((each) => each && !each.token?.hidden);
    const holder = effect.condition === "grappled" && token && rideableHolderOf(token);
    if (holder && !(effect.on && effect.sources?.includes(holder.uuid))) await unseatInRideable(token);
    return creature && setCondition(creature, effect.condition, effect.on, source?.actor.uuid);
  }
  if (effect.kind === "mount") return token && seat(token, roster.get(effect.mount ?? "")?.token ?? null);
  if (!token || !frame || mountOf(token)) return;
  // A walk is carried out by whoever dragged the token, so that regions and the movement history see it as theirs.
  if (walker && !effect.forced) {
    const leg = { ticket: walker.ticket, effect };
    if (await messenger.call(walker.address, "leg", leg, LEG_MS + patience()).catch(() => false)) return;
  }
  await moveToken(token, waypointsOf(token, frame, effect), { forced: effect.forced });
}

/** @type {(update: Result, combat: Combat.Implementation) => () => Promise<void>} */
export function announceEffects(update, combat) {
  for (const effect of update.effects) callHook("effect", structuredClone(effect), combat);
  return () => postNotices(update, combat);
}

/**
 * A notice asks something of the GM, such as falling damage, so it goes where it will not vanish.
 * @param {Result} update
 * @param {Combat.Implementation} combat
 */
async function postNotices(update, combat) {
  const messages = (/** @type {Result | undefined} */ view) =>
    (view?.effects ?? []).flatMap((effect) => (effect.kind === "notice" ? [effect.message] : []));
  for (const message of messages(update)) {
    const masked = inPublic(fights.get(combat.id ?? ""), message);
    const open = messages(update.onlooker).includes(masked);
    await ChatMessage.create({
      speaker: { alias: t("title") },
      content: `<p class="${MODULE}-notice">${escapeHtml(open ? masked : message)}</p>`,
      whisper: open ? [] : ChatMessage.getWhisperRecipients("GM").map((user) => user.id),
    });
  }
}
