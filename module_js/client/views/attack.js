/**
 * An attack that waits for its roll, and the result of one, which can be given and changed by hand.
 * @import { Amendable, Attack } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 * @import { Child } from "../view.js"
 * @import { Choices } from "./controls.js"
 */

import { numberOr, same } from "../tools.js";
import { html } from "../view.js";
import { attackName, edgeOf, isRolled, listed } from "../words.js";
import { card } from "./card.js";
import { bareInput, button, dropdown, form, inWords, note, submit, withValue } from "./controls.js";
import { reasons } from "./reasons.js";
import { rollChoice } from "./roll.js";

/** @type {Record<string, string>} */
const VERBS = { melee: "attacks", ranged: "shoots at", shove: "shoves", grapple: "grabs at" };

/** @type {Choices} */
export const FATES = [["", "Still up"], ...inWords(["unconscious", "dead"])];

/** @type {Record<string, {outcome: string, critical?: boolean, shove?: string}>} */
const VERDICTS = {
  Hit: { outcome: "hit", critical: false },
  Critical: { outcome: "hit", critical: true },
  Miss: { outcome: "miss" },
  "Push it": { outcome: "hit", shove: "push" },
  "Knock it prone": { outcome: "hit", shove: "prone" },
  "It is grappled": { outcome: "hit" },
  "It fails": { outcome: "miss" },
};

/**
 * @param {Driver} driver
 * @param {Attack | Amendable} attack
 */
export function attackTitle(driver, { attacker, target, kind }) {
  return `${driver.token(attacker)?.name ?? "Someone unseen"} ${VERBS[kind]} ${driver.name(target)}`;
}

/** @param {Attack} attack */
export const criticalNote = (attack) =>
  attack.critical_on_hit && html`<p><strong>Any hit is a critical hit.</strong></p>`;

/** @type {(driver: Driver, attack: Attack) => Child} how the target stands against a shove or a grapple */
function resistance({ gm }, { dc, save, contest }) {
  if (contest) return html`<p>Roll a contest: Athletics against its Athletics or Acrobatics.</p>`;
  if (dc === undefined) return null;
  // A player is not told which save is a monster's better.
  if (contest === false || (gm && !save)) return html`<p>It cannot resist.</p>`;
  const ability = save ? { str: "Strength", dex: "Dexterity" }[save] : "Strength or Dexterity";
  return html`<p>It resists with a ${ability} save against DC ${dc}.</p>`;
}

/** @param {Amendable} attack how it ended, such as "critical hit, 9 damage, dead" */
export function resultInWords({ kind, outcome, critical, damage, down, shove }) {
  if (outcome !== "hit") return isRolled({ kind }) ? outcome : "it fails";
  if (!isRolled({ kind })) return kind !== "shove" ? "it holds" : shove === "prone" ? "knocked prone" : "pushed";
  return [critical ? "critical hit" : "hit", damage !== null && `${damage} damage`, down].filter(Boolean).join(", ");
}

/**
 * @param {Driver} driver
 * @param {Attack} attack
 * @param {Child} ways the tabletop's ways of settling it
 */
export function attackCard(driver, attack, ways) {
  const { id, protectors } = attack;
  const about = { id, kind: "attack", kicker: attackName(attack, driver.label), silence: "the attack is dropped" };
  const byHand = driver.plainDice && isRolled(attack) && rollChoice(driver);
  const takeBack = () => driver.send("attack.result", { attack: id, outcome: "cancelled" });
  const back = attack.cause === "action" ? "Take it back" : "Play on without it";
  return card(
    driver,
    { ...about, cancel: "Stop everything here", title: attackTitle(driver, attack) },
    (isRolled(attack) || edgeOf(attack) !== "+0") &&
      html`<p class="edge-line"><span class="edge">${edgeOf(attack)}</span>from the rules${byHand}</p>`,
    reasons(driver, attack.modifiers),
    criticalNote(attack),
    protectors.length > 0 && note(`${listed(protectors.map((each) => driver.name(each)))} could protect.`),
    resistance(driver, attack),
    ways,
    html`<div class="row small">${button(back, takeBack, { class: "quiet" })}</div>`,
  );
}

/** @param {Attack | Amendable} attack the names of the ways in which it can end */
function verdictsOf(attack) {
  if (attack.kind === "shove") return ["Push it", "Knock it prone", "It fails"];
  if (!isRolled(attack)) return ["It is grappled", "It fails"];
  return "critical_on_hit" in attack && attack.critical_on_hit ? ["Critical", "Miss"] : ["Hit", "Critical", "Miss"];
}

/**
 * Reports an attack that is waiting, or amends one that has its result: a Shield spell, a reroll, damage known late.
 * @param {Driver} driver
 * @param {Attack | Amendable} attack
 * @param {boolean} [fates] to ask what it left of the target, where the tabletop keeps no hit points
 * @param {{tags?: string[]}} [weapon] what a waiting attack is made with
 */
export function verdictForm(driver, attack, fates = false, weapon = {}) {
  const settled = "outcome" in attack ? attack : null;
  const verdicts = verdictsOf(attack);
  const standing = settled && verdicts.find((name) => same({ ...settled, ...VERDICTS[name] }, settled));
  const report = (/** @type {Record<string, string>} */ { verdict = standing || verdicts[0], damage, down }) => {
    const typed = numberOr(damage, null);
    const harm = { damage: typed === (settled?.damage ?? null) ? undefined : typed, down: down === "" ? null : down };
    const result = { ...VERDICTS[verdict], ...(isRolled(attack) && { ...harm, tags: weapon.tags }) };
    driver.send("attack.result", { attack: attack.id, keep: Boolean(settled), ...result }, attack.id ?? undefined);
  };
  const buttons = verdicts.map((value) =>
    submit(value, { name: "verdict", value, "aria-pressed": settled && value === standing }),
  );
  const damage = { type: "number", name: "damage", min: 0, max: 1e6, value: settled?.damage ?? "" };
  const onchange = withValue((_, control) => settled && control.form?.requestSubmit());
  return form(
    { class: "row verdict" },
    report,
    // Enter presses a form's first button, and must leave the verdict as it stands.
    html`<input type="submit" hidden />`,
    buttons,
    isRolled(attack) && [
      bareInput({ ...damage, placeholder: "Damage", "aria-label": "Damage dealt" }),
      fates && dropdown(FATES, { name: "down", value: settled?.down ?? "", "aria-label": "It was left", onchange }),
    ],
  );
}
