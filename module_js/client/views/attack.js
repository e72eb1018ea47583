/**
 * An attack that waits for its roll, and the result of one, which can be given and changed by hand.
 * @import { Amendable, Attack } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 * @import { Child } from "../view.js"
 * @import { Choices } from "./controls.js"
 */

import { say } from "../language.js";
import { numberOr, same } from "../tools.js";
import { html } from "../view.js";
import { attackName, edgeOf, isRolled, listed } from "../words.js";
import { card } from "./card.js";
import { bareInput, button, dropdown, form, note, submit, withValue } from "./controls.js";
import { reasons } from "./reasons.js";
import { rollChoice } from "./roll.js";

/** @type {(driver: Driver) => Choices} */
export const fateChoices = ({ tokens }) => [
  ["", tokens.some(({ hp }) => hp !== undefined) ? say`As the damage does` : say`Still up`],
  ["unconscious", say`Unconscious`],
  ["dead", say`Dead`],
];

/** @type {Record<string, {outcome: string, critical?: boolean, shove?: string}>} */
const VERDICTS = {
  hit: { outcome: "hit", critical: false },
  critical: { outcome: "hit", critical: true },
  miss: { outcome: "miss" },
  push: { outcome: "hit", shove: "push" },
  prone: { outcome: "hit", shove: "prone" },
  held: { outcome: "hit" },
  fails: { outcome: "miss" },
};

/** @returns {Record<string, string>} */
const verdictLabels = () => ({
  hit: say`Hit`,
  critical: say`Critical`,
  miss: say`Miss`,
  push: say`Push it`,
  prone: say`Knock it prone`,
  held: say`It is grappled`,
  fails: say`It fails`,
});

/**
 * @param {Driver} driver
 * @param {Attack | Amendable} attack
 */
export function attackTitle(driver, { attacker, target, kind }) {
  const [who, whom] = [driver.token(attacker)?.name ?? say`Someone unseen`, driver.name(target)];
  /** @type {Record<string, string>} */
  const titles = {
    melee: say`${who} attacks ${whom}`,
    ranged: say`${who} shoots at ${whom}`,
    shove: say`${who} shoves ${whom}`,
    grapple: say`${who} grabs at ${whom}`,
  };
  return titles[kind];
}

/** @param {Attack} attack */
export const criticalNote = (attack) =>
  attack.critical_on_hit && html`<p><strong>${say`Any hit is a critical hit.`}</strong></p>`;

/** @type {(driver: Driver, attack: Attack) => Child} how the target stands against a shove or a grapple */
function resistance({ gm }, { dc, save, contest }) {
  if (contest) return html`<p>${say`Roll a contest: Athletics against its Athletics or Acrobatics.`}</p>`;
  if (dc === undefined) return null;
  // A player is not told which save is a monster's better.
  if (contest === false || (gm && !save)) return html`<p>${say`It cannot resist.`}</p>`;
  const ability = save ? { str: say`Strength`, dex: say`Dexterity` }[save] : say`Strength or Dexterity`;
  return html`<p>${say`It resists with a ${ability} save against DC ${dc}.`}</p>`;
}

/** @param {Amendable} attack how it ended, such as "critical hit, 9 damage, dead" */
export function resultInWords({ kind, outcome, critical, damage, down, shove }) {
  if (outcome !== "hit") return isRolled({ kind }) ? (outcome === "miss" ? say`miss` : say`cancelled`) : say`it fails`;
  if (!isRolled({ kind }))
    return kind !== "shove" ? say`it holds` : shove === "prone" ? say`knocked prone` : say`pushed`;
  const fate = down && (down === "dead" ? say`dead` : say`unconscious`);
  return [critical ? say`critical hit` : say`hit`, damage !== null && say`${damage} damage`, fate]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {Driver} driver
 * @param {Attack} attack
 * @param {Child} ways the tabletop's ways of settling it
 */
export function attackCard(driver, attack, ways) {
  const { id, protectors } = attack;
  const about = { id, kind: "attack", kicker: attackName(attack, driver.label), silence: say`the attack is dropped` };
  const byHand = driver.plainDice && isRolled(attack) && rollChoice(driver);
  const takeBack = () => driver.send("attack.result", { attack: id, outcome: "cancelled" });
  const back = attack.cause === "action" ? say`Take it back` : say`Play on without it`;
  return card(
    driver,
    { ...about, cancel: say`Stop everything here`, title: attackTitle(driver, attack) },
    (isRolled(attack) || edgeOf(attack) !== "+0") &&
      html`<p class="edge-line"><span class="edge">${edgeOf(attack)}</span>${say`from the rules`}${byHand}</p>`,
    reasons(driver, attack.modifiers),
    criticalNote(attack),
    protectors.length > 0 && note(say`${listed(protectors.map((each) => driver.name(each)))} could protect.`),
    resistance(driver, attack),
    ways,
    html`<div class="row small">${button(back, takeBack, { class: "quiet" })}</div>`,
  );
}

/** @param {Attack | Amendable} attack the names of the ways in which it can end */
function verdictsOf(attack) {
  if (attack.kind === "shove") return ["push", "prone", "fails"];
  if (!isRolled(attack)) return ["held", "fails"];
  return "critical_on_hit" in attack && attack.critical_on_hit ? ["critical", "miss"] : ["hit", "critical", "miss"];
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
  const halve = () => report({ damage: `${Math.floor((settled?.damage ?? 0) / 2)}` });
  const buttons = verdicts.map((value) =>
    submit(verdictLabels()[value], { name: "verdict", value, "aria-pressed": settled && value === standing }),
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
      bareInput({ ...damage, placeholder: say`Damage`, "aria-label": say`Damage dealt` }),
      fates && settled?.outcome === "hit" && settled.damage
        ? button(say`Half`, halve, { title: say`For resistance` })
        : null,
      fates &&
        dropdown(fateChoices(driver), {
          name: "down",
          value: settled?.down ?? "",
          "aria-label": say`It was left`,
          onchange,
        }),
    ],
  );
}
