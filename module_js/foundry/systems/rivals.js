/**
 * Other packages' automation that would count the same bonus or offer the same attack twice.
 * @import { Catalogue, Modifier, Rules } from "../../client/protocol.js"
 * @typedef {{attacker: Actor.Implementation, target?: Actor.Implementation, byMidi: boolean}} Parties
 * @typedef {{autoCheckHit?: string, confirmAttackDamage?: string, hideRollDetails?: string,
 *   optionalRulesEnabled?: boolean, optionalRules?: {checkFlanking?: unknown}}} MidiSettings
 */

import { isOn } from "../../client/rules.js";
import { foreignSetting } from "../support/foreign.js";
import { t } from "../support/text.js";

const AC5E = "automated-conditions-5e";
const AUTOMATED = ["hampered", "afraid", "held_by_another", "exposed", "prone_near", "prone_far"].map(
  (name) => `conditions.${name}`,
);
/** Those that measure cover on the map, by id. @type {Record<string, string>} */
const COVER_MODULES = {
  simplecover5e: "Simple Cover 5e",
  "simbuls-cover-calculator": "Simbul's Cover Calculator",
  tokencover: "Alternative Token Cover",
  levelsautocover: "Levels Auto Cover",
};

/** @param {string} id */
const isActive = (id) => Boolean(game.modules.get(id)?.active);

/** The ids and versions of the active modules that this one works beside. */
export function addOns() {
  const others =
    "midi-qol dae lib-wrapper dice-so-nice ready-set-roll-5e rsreforged gambits-premades wall-height Rideable";
  const ids = [...others.split(" "), AC5E, ...Object.keys(COVER_MODULES)];
  return ids.filter(isActive).map((id) => `${id} ${game.modules.get(id)?.version}`);
}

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

/** @type {(catalogue: Catalogue | null, rules: Rules) => boolean} */
export const dragsVictims = (catalogue, rules) => isOn(catalogue, rules, "grappling");

/**
 * Whether Automated Conditions 5e gives this itself. Of sight, it knows what Foundry's vision does.
 * @param {Modifier} modifier
 * @param {Parties} parties
 */
function isAutomated({ code = "" }, { attacker, target }) {
  const [seer, seen] = code === "conditions.unseen" ? [target, attacker] : [attacker, target];
  const sight = ["conditions.unseen", "conditions.cannot_see"].includes(code);
  return sight ? seer?.statuses.has("blinded") || seen?.statuses.has("invisible") : AUTOMATED.includes(code);
}

/**
 * @param {Modifier} modifier
 * @param {Parties} parties
 * @returns {string | false | undefined} the package that puts it into a dnd5e roll, so that we must not
 */
export function rivalFor(modifier, parties) {
  const { rule, code } = modifier;
  if (rule === "flanking" || rule === "engagement") return parties.byMidi && midiFlanks() && "Midi-QOL";
  if (rule === "conditions")
    return automatesConditions() && isAutomated(modifier, parties) && "Automated Conditions 5e";
  if (rule !== "cover") return false;
  return COVER_MODULES[Object.keys(COVER_MODULES).find(isActive) ?? ""] ?? (code === "cover.stated" && "dnd5e");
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
