/**
 * Tells the GM what the house rules did in a combat that has just ended.
 * @import { FightLink } from "../../bridge/host.js"
 */

import { hasCode, isOutage, logError } from "../../bridge/errors.js";
import { escapeHtml, MODULE, t } from "../support/text.js";

/** @param {FightLink} link  which is not closed yet */
export async function whisperRecap(link) {
  try {
    const { recap } = /** @type {{recap?: {lines: string[]}}} */ (await link.send("encounter.recap"));
    if (!recap?.lines.length) return;
    await ChatMessage.create({
      speaker: { alias: t("title") },
      content: `<p class="${MODULE}-notice">${[t("recap"), ...recap.lines].map(escapeHtml).join("<br>")}</p>`,
      whisper: ChatMessage.getWhisperRecipients("GM").map((user) => user.id),
    });
  } catch (error) {
    if (!isOutage(error) && !hasCode(error, "unknown_encounter")) logError(error);
  }
}
