/**
 * An attack that waits for its roll, and the result of one, which can be given and changed by hand.
 * @import { Amendable, Attack } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 * @import { Child } from "../view.js"
 * @import { Choices } from "./controls.js"
 */

import { numberOr, same } from "../tools.js";
import { html } from "../view.js";
import { attackName, edgeOf, listed } from "../words.js";
import { card } from "./card.js";
import { bareInput, button, dropdown, form, inWords, note, submit } from "./controls.js";
import { reasons } from "./reasons.js";
import { rollChoice } from "./roll.js";

/** @type {Record<string, string>} */
const VERBS = { melee: "attacks", ranged: "shoots at", shove: "shoves" };

/** @type {Choices} */
export const FATES = [["", "Still up"], ...inWords(["unconscious", "dead"])];

/** @type {Record<string, {outcome: string, critical?: boolean, shove?: string}>} */
const VERDICTS = {
  Hit: { outcome: "hit", critical: false },
  Critical: { outcome: "hit", critical: true },
  Miss: { outcome: "miss" },
  "Push it": { outcome: "hit", shove: "push" },
  "Knock it prone": { outcome: "hit", shove: "prone" },
  "It fails": { outcome: "miss" },
};

/**
 * @param {Driver} driver
 * @param {Attack | Amendable} attack
 */
export function attackTitle(driver, { attacker, target, kind }) {
  return `${driver.token(attacker)?.name ?? "Someone unseen"} ${VERBS[kind]} ${driver.name(target)}`;
}

/**
 * @param {Driver} driver
 * @param {Attack} attack
 * @param {Child} ways the tabletop's ways of settling it
 */
export function attackCard(driver, attack, ways) {
  const { id, dc, save, contest, protectors } = attack;
  const about = { id, kind: "attack", kicker: attackName(attack, driver.label), silence: "the attack is dropped" };
  const ability = save ? { str: "Strength", dex: "Dexterity" }[save] : "Strength or Dexterity";
  const resists = save || !driver.gm ? `It resists with a ${ability} save against DC ${dc}.` : "It gets no save.";
  const byHand = driver.plainDice && attack.kind !== "shove" && rollChoice(driver);
  const takeBack = () => driver.send("attack.result", { attack: id, outcome: "cancelled" });
  return card(
    driver,
    { ...about, title: attackTitle(driver, attack) },
    html`<p class="edge-line"><span class="edge">${edgeOf(attack)}</span>from the rules${byHand}</p>`,
    reasons(driver, attack.modifiers),
    protectors.length > 0 && note(`${listed(protectors.map((each) => driver.name(each)))} could protect.`),
    dc !== undefined && note(resists, contest && " Under the 2014 rules, roll a contest."),
    ways,
    html`<div class="row small">${button("Take it back", takeBack, { class: "quiet" })}</div>`,
  );
}

/**
 * Reports an attack that is waiting, or amends one that has its result: a Shield spell, a reroll, damage known late.
 * @param {Driver} driver
 * @param {Attack | Amendable} attack
 * @param {boolean} [fates] to ask what it left of the target, where the tabletop keeps no hit points
 */
export function verdictForm(driver, attack, fates = false) {
  const settled = "outcome" in attack ? attack : null;
  const shoving = attack.kind === "shove";
  const report = (/** @type {Record<string, string>} */ { verdict, damage, down }) => {
    const typed = numberOr(damage, undefined);
    const harm = { damage: typed === settled?.damage ? undefined : typed, down: down === "" ? null : down };
    const result = { ...VERDICTS[verdict], ...(VERDICTS[verdict].outcome === "hit" && harm) };
    driver.send("attack.result", { attack: attack.id, keep: Boolean(settled), ...result }, attack.id ?? undefined);
  };
  const buttons = (shoving ? ["Push it", "Knock it prone", "It fails"] : ["Hit", "Critical", "Miss"]).map((value) => {
    const stands = settled && same({ ...settled, ...VERDICTS[value] }, settled);
    return submit(value, { name: "verdict", value, "aria-pressed": stands });
  });
  const damage = { type: "number", name: "damage", min: 0, value: settled?.damage ?? "" };
  return form(
    { class: "row verdict" },
    report,
    buttons,
    !shoving && bareInput({ ...damage, placeholder: "Damage", "aria-label": "Damage dealt" }),
    !shoving && fates && dropdown(FATES, { name: "down", value: settled?.down ?? "", "aria-label": "It was left" }),
  );
}
