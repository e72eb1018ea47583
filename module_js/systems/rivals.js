/**
 * Other packages' automation that would count the same bonus or offer the same attack twice.
 * @import { Modifier, Rules } from "../client/protocol.js"
 * @import { CardNote } from "../types.js"
 * @typedef {{autoCheckHit?: string, optionalRulesEnabled?: boolean, optionalRules?: {checkFlanking?: unknown}}} MidiSettings
 */

import { foreignSetting } from "../support/foreign.js";
import { t } from "../support/text.js";

const AC5E = "automated-conditions-5e";

/** @param {string} id */
const isActive = (id) => Boolean(game.modules.get(id)?.active);

/** Null without Midi-QOL. */
export function midiSettings() {
  return isActive("midi-qol") ? /** @type {MidiSettings} */ (foreignSetting("midi-qol", "ConfigSettings") ?? {}) : null;
}

function midiFlanks() {
  const { optionalRulesEnabled, optionalRules } = midiSettings() ?? {};
  return Boolean(optionalRulesEnabled && optionalRules?.checkFlanking) && optionalRules?.checkFlanking !== "off";
}

/** Whether Automated Conditions 5e gives advantage for conditions, as its older releases always do. */
export function automatesConditions() {
  return isActive(AC5E) && foreignSetting(AC5E, "automateStatuses") !== false;
}

/** @param {Rules} rules  spelled out */
export function offersAttacks(rules) {
  return Boolean(rules.opportunity || rules.ranks || rules.withdrawal);
}

/**
 * The rules whose modifiers must stay out of this roll.
 * @param {Modifier[]} modifiers
 * @param {boolean} byMidi  Midi-QOL makes the roll
 * @returns {NonNullable<CardNote["left"]>}
 */
export function leftToRivals(modifiers, byMidi) {
  const has = (/** @type {string} */ mode) => modifiers.some(({ roll }) => roll === mode);
  // Advantage from both of us is still advantage. But it ignores a caller's that cancels out, and then adds its own half.
  const conditions = automatesConditions() && has("advantage") && has("disadvantage");
  const flanking = byMidi && midiFlanks();
  /** @type {Record<string, string | false>} */
  const rivals = {
    conditions: conditions && "Automated Conditions 5e",
    engagement: flanking && "Midi-QOL",
    flanking: flanking && "Midi-QOL",
  };
  return [...new Set(modifiers.map(({ rule }) => rule))].flatMap((rule) =>
    rivals[rule] ? { rule, module: rivals[rule] } : [],
  );
}

/**
 * @param {Rules} [rules]  spelled out; by default, any
 * @returns {string[]} warnings
 */
export function rivalsOf(rules = { flanking: {}, opportunity: {} }) {
  const flanking = rules.engagement || rules.flanking;
  const opportunity = offersAttacks(rules);
  const found = {
    midiFlanking: flanking && midiFlanks(),
    gambits:
      opportunity && isActive("gambits-premades") && foreignSetting("gambits-premades", "Enable Opportunity Attack"),
    d35e: (flanking || opportunity) && foreignSetting("D35E", "automate-flanking-threat"),
  };
  return Object.entries(found).flatMap(([rival, clashes]) => (clashes ? [t(`rival.${rival}`)] : []));
}
