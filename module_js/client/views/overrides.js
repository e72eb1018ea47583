/**
 * The GM's rulings on one creature: those that every fight has, and those that its packs add.
 * @import { State, TokenState } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 * @import { Choices } from "./controls.js"
 */

import { say } from "../language.js";
import { isOn } from "../rules.js";
import { html } from "../view.js";
import { spoken } from "../words.js";
import {
  button,
  byTitle,
  checkbox,
  checklist,
  form,
  input,
  numberInput,
  row,
  section,
  select,
  submit,
  withValue,
} from "./controls.js";
import { enemiesFirst, fieldsForm, isPlain } from "./fields.js";
import { named } from "./names.js";
import { edgeChoices } from "./roll.js";

/** @returns {Choices} */
const spans = () => [
  ["attack", say`The next attack`],
  ["turn", say`This turn`],
  ["next_turn", say`Until its next turn`],
  ["removed", say`Until removed`],
];

/**
 * @param {Driver} driver
 * @param {State["overrides"]} overrides
 */
export function standingOverrides(driver, overrides) {
  const items = overrides.map(
    ({ id, reason }) =>
      html`<li class="line" key=${id}>
        <span class="spring">${named(driver, reason)}</span>
        ${button(say`Remove`, () => driver.override("remove", { override: id }), { "aria-label": say`Remove: ${reason}` })}
      </li>`,
  );
  return items.length > 0 && section(say`In force`, html`<ul class="list">${items}</ul>`);
}

/**
 * @param {Driver} driver
 * @param {TokenState} creature
 */
export function rulings(driver, creature) {
  const { catalogue, state } = driver;
  const token = creature.id;
  const packs = [...(catalogue?.packs ?? []), ...(catalogue?.standard ?? [])];
  const spared = state.overrides.filter((each) => each.op === "exempt" && each.token === token).map(({ rule }) => rule);
  const on = packs.filter(({ name }) => isOn(catalogue, state.rules, name) && !spared.includes(name));
  const exempt = form(
    { class: "inline" },
    ({ rule }) => driver.override("exempt", { token, rule }),
    select(say`Exempt it from`, byTitle(on), { name: "rule" }),
    submit(say`Exempt`),
  );
  const turned = () => driver.override("reaction", { token, available: !creature.reaction });
  const has = [...(creature.traits ?? []), ...(creature.features ?? [])];
  /** A rulebook's pack rules here only on one creature, which must have one of its features, if it is about any. */
  const concerns = (/** @type {{rule?: string | null, fields: {name: string}[]}} */ { rule, fields }) => {
    const features = catalogue?.features?.filter((feature) => feature.rule === rule) ?? [];
    if (!catalogue?.standard?.some(({ name }) => name === rule)) return true;
    const fits = !features.length || features.some(({ name }) => has.includes(name));
    return fits && fields.some(({ name }) => name === "token");
  };
  const forms = driver
    .inForce(catalogue?.overrides)
    // One that is about a roll is on that roll's card.
    .filter((act) => act.rule && concerns(act) && isPlain(act) && !act.for_roll)
    .map((act) => {
      const rest = act.fields.filter(({ name }) => name !== "token");
      const own = rest.length < act.fields.length && { token };
      const send = (/** @type {object} */ values) => driver.override(act.op, { ...own, ...values });
      return fieldsForm({ ...act, fields: rest }, enemiesFirst(driver, creature), send);
    });
  const reaction = button(creature.reaction ? say`Spend its reaction` : say`Refund its reaction`, turned);
  return [
    section(say`Modifier`, modifierForm(driver, creature)),
    section(say`Rulings`, row(reaction), forms, on.length > 0 && exempt),
  ];
}

/**
 * @param {Driver} driver
 * @param {TokenState} creature
 */
function modifierForm(driver, creature) {
  const token = creature.id;
  /** @type {[label: string, whose: {token?: string, target?: string}][]} */
  const scopes = [
    [say`Its attacks`, { token }],
    [say`Attacks against it`, { target: token }],
  ];
  for (const { id, name } of enemiesFirst(driver, creature))
    scopes.push([say`Its attacks on ${name}`, { token, target: id }]);
  /** @type {(values: Record<string, string>, element: HTMLFormElement) => unknown} */
  const add = ({ bonus, roll, scope, until, label, shown }, element) => {
    if (!Number(bonus) && !roll) {
      const box = /** @type {HTMLInputElement} */ (element.elements.namedItem("bonus"));
      box.setCustomValidity(say`Give a bonus, or pick advantage or disadvantage.`);
      return box.reportValidity();
    }
    return driver.override("modifier", {
      ...JSON.parse(scope),
      until,
      label: label.trim() || say`GM's ruling`,
      bonus: Number(bonus) || undefined,
      roll: roll || undefined,
      shown: Boolean(shown),
    });
  };
  const oninput = withValue((_, element) => element.querySelector("input")?.setCustomValidity(""));
  /** @type {Choices} */
  const choices = scopes.map(([label, whose]) => [JSON.stringify(whose), label]);
  return form(
    { class: "stack", oninput },
    add,
    html`<div class="fields pairs">
      ${numberInput(say`Bonus`, { name: "bonus", min: -100, max: 100, placeholder: say`None` })}
      ${select(say`Roll`, edgeChoices(), { name: "roll", none: say`As it is` })}
      ${select(say`On`, choices, { name: "scope" })}
      ${select(say`Lasts`, spans(), { name: "until" })}
    </div>`,
    input(say`Reason`, { name: "label", placeholder: say`High ground`, maxlength: 200 }),
    checkbox(say`Every player may read the reason`, { name: "shown", checked: Boolean(creature.owners?.length) }),
    row(submit(say`Add modifier`)),
  );
}

/**
 * A box for each feature that these rules know, and for any other that it has.
 * @param {Driver} driver
 * @param {TokenState} token
 * @param {(feature: string, on: boolean) => unknown} set
 */
export function featureChoices(driver, { traits = [], features = [] }, set) {
  const has = [...traits, ...features];
  const all = driver.catalogue?.features ?? [];
  const names = new Set([...driver.inForce(all).map(({ name }) => name), ...has]);
  const offered = [...names].map((name) => all.find((each) => each.name === name) ?? { name, title: spoken(name) });
  offered.sort((a, b) => a.title.localeCompare(b.title));
  return checklist(say`Features`, offered, has, set);
}
