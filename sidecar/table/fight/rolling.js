/**
 * The attack waiting to be rolled: roll it here, type what the real dice showed, or just say Hit or Miss.
 * @import { Amendable, Attack } from "../../client/protocol.js"
 * @import { Sum } from "../../client/dice.js"
 * @import { Table } from "./table.js"
 * @import { Child } from "../../client/view.js"
 */

import { addUp, d20s, facesOf, rollDamage, takesTwo, weaponsFor } from "../../client/dice.js";
import { numberOr } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { specialAttack } from "../../client/views/actions.js";
import { fateChoices } from "../../client/views/attack.js";
import {
  bound,
  button,
  caution,
  checkbox,
  fields,
  form,
  numberInput,
  select,
  submit,
  withValue,
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { weaponChoice } from "../../client/views/weapons.js";
import { spoken } from "../../client/words.js";

const UNJUDGED = "No AC is known for the target. Hit or miss?";

/** How the rolls made here were added up, by attack. @type {Map<string | null, {d20: Sum, harm?: Sum}>} */
const sums = new Map();

/** @param {Amendable} attack its dice in words, if any were reported */
export function diceOf({ id, natural, total, damage }) {
  if (natural === undefined) return null;
  const { d20, harm } = sums.get(id) ?? {};
  const reported = `${natural} on the d20${total === undefined ? "" : `, ${total} in all`}`;
  return [d20 && d20.total === total ? d20.working : reported, harm?.total === damage && harm?.working]
    .filter(Boolean)
    .join(". ");
}

/**
 * @param {Table} table
 * @param {Attack} attack
 */
export function rollingForm(table, attack) {
  const { fight } = table;
  const { draft } = fight;
  const hand = table.hand(attack.attacker);
  const striker = fight.token(attack.attacker);
  const weapons = weaponsFor(striker, attack.kind);
  const weapon = weapons.find(({ name }) => name === hand.weapon) ?? weapons[0];
  const declared = (attack.cause === "action" && hand.declared) || [];
  if (draft.weapon !== weapon.name) Object.assign(draft, { weapon: weapon.name, tags: weapon.tags });
  // A tag cannot be taken off an attack that was declared with it, so its weapon stays too.
  const fixed = weapon.tags?.some((tag) => declared.includes(tag));
  draft.critical ??= Boolean(attack.critical_on_hit);
  const roll = draft.roll || attack.roll;
  const sum = () => {
    const faces = facesOf([draft.die, draft.second], roll);
    return faces && addUp(faces, roll, [weapon.to_hit ?? numberOr(hand.bonus, 0), attack.bonus]);
  };
  const isCritical = () => draft.critical || (sum()?.natural === 20 && fight.state.rules.system === "5e");
  const cast = () => {
    [draft.die, draft.second] = d20s(roll).map(String);
    const harm = rollDamage(weapon.damage, isCritical());
    if (harm && (draft.harm || !draft.damage)) Object.assign(draft, { damage: `${harm.total}`, harm });
  };
  /** @type {(outcome: string, first?: () => void) => unknown} one report is under way at a time, with one roll */
  const report = (outcome, first) =>
    fight.attempt(attack.id, async () => {
      first?.();
      const d20 = sum();
      if (d20) sums.set(attack.id, { d20, harm: draft.harm });
      const dice = d20 && { natural: d20.natural, total: d20.total };
      const harm = { damage: numberOr(draft.damage, undefined), down: draft.down || undefined, tags: draft.tags };
      // With `keep`, the damage outlasts a miss that is amended to a hit.
      const result = { attack: attack.id, outcome, keep: true, critical: isCritical(), ...dice, ...harm };
      await fight.request("attack.result", result).catch((error) => {
        if (outcome !== "rolled" || error.code !== "not_allowed") throw error;
        draft.unjudged = true;
      });
    });
  /** @type {(_: unknown, element: HTMLFormElement) => unknown} */
  const enter = (_, element) =>
    sum() ? report("rolled") : [...element.querySelectorAll("input")].find(({ value }) => !value)?.focus();
  /** @type {(label: string, record: Record<string, any>, name: string, props: object, more?: object) => Child} */
  const typed = (label, record, name, props, more) => {
    const oninput = withValue((value) => Object.assign(record, { [name]: value }, more));
    return numberInput(label, { key: name, value: record[name] ?? "", oninput, ...props });
  };
  const [said, face] = [sum(), { min: 1, max: 20, inputmode: "numeric" }];
  /** @type {(press: () => unknown) => (event: MouseEvent) => unknown} */
  const ifValid = (press) => (event) =>
    /** @type {HTMLButtonElement} */ (event.currentTarget).form?.reportValidity() && press();
  const say = (/** @type {string} */ outcome) =>
    button(
      spoken(outcome),
      ifValid(() => report(outcome)),
    );
  const { attacker, target, kind } = attack;
  const short =
    weapon.reach && target && fight.preview("attack.preview", { attacker, target, kind, reach: weapon.reach });
  return form(
    { class: "stack" },
    enter,
    Boolean(striker?.sheet?.attacks?.length) &&
      select("With", weapons.map(weaponChoice), { ...bound(hand, "weapon"), value: weapon.name, disabled: fixed }),
    short ? short.warnings.map(({ code, message }) => code === "out_of_reach" && caution(message)) : null,
    html`<div class="row even">
      ${button(
        [icon("die"), "Roll"],
        ifValid(() => report("rolled", cast)),
        { class: said ? "" : "primary" },
      )}
      ${say("hit")}
      ${say("miss")}
    </div>`,
    fields(
      typed("d20", draft, "die", face),
      takesTwo(roll) && typed("Second d20", draft, "second", face),
      weapon.to_hit === undefined && typed("Its own bonus", hand, "bonus", { min: -100, max: 100, placeholder: "+0" }),
      typed("Damage", draft, "damage", { min: 0, max: 1e6, inputmode: "numeric" }, { harm: undefined }),
      select("A hit leaves it", fateChoices(fight), bound(draft, "down")),
    ),
    checkbox("Critical", bound(draft, "critical")),
    specialAttack(fight, draft, declared),
    said &&
      html`<div class="line">
        <p class="working spring" role="status">${icon("die")}${said.working} to hit. ${draft.unjudged && UNJUDGED}</p>
        ${!draft.unjudged && submit("Use it", { class: "primary" })}
      </div>`,
    // Enter submits a form of several fields only if it has a submit button.
    html`<input type="submit" hidden />`,
  );
}
