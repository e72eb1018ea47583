/**
 * Other packages' automation that would count the same bonus or offer the same attack twice.
 * @import { Rules } from "../client/protocol.js"
 */

import { foreignSetting } from "../support/foreign.js";
import { t } from "../support/text.js";

/**
 * @param {Rules} [rules]  spelled out; by default, any
 * @returns {string[]} warnings
 */
export function rivalsOf(rules = { flanking: {}, opportunity: {} }) {
  const active = (/** @type {string} */ id) => game.modules.get(id)?.active;
  const midi = /** @type {{recordAOO?: string, optionalRules?: {checkFlanking?: string | boolean}} | undefined} */ (
    active("midi-qol") ? foreignSetting("midi-qol", "ConfigSettings") : undefined
  );
  const on = (/** @type {unknown} */ value) => Boolean(value) && value !== "off" && value !== "none";
  const flanking = rules.engagement || rules.flanking;
  const opportunity = rules.opportunity || rules.ranks || rules.withdrawal;
  const found = {
    midiFlanking: flanking && on(midi?.optionalRules?.checkFlanking),
    midiOpportunity: opportunity && on(midi?.recordAOO),
    gambits:
      opportunity && active("gambits-premades") && foreignSetting("gambits-premades", "Enable Opportunity Attack"),
    d35e: (flanking || opportunity) && foreignSetting("D35E", "automate-flanking-threat"),
  };
  return Object.entries(found).flatMap(([rival, clashes]) => (clashes ? [t(`rival.${rival}`)] : []));
}
