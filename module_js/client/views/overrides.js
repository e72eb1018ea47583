/**
 * The GM's rulings on one creature: those that every fight has, and those that its packs add.
 * @import { State, TokenState } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 * @import { Choices } from "./controls.js"
 */

import { isOn } from "../rules.js";
import { html } from "../view.js";
import { spoken } from "../words.js";
import {
  button,
  byName,
  checkbox,
  fields,
  form,
  input,
  inWords,
  numberInput,
  row,
  section,
  select,
  submit,
  withValue,
} from "./controls.js";
import { enemiesFirst, fieldsForm, isPlain } from "./fields.js";
import { named } from "./names.js";

/** @type {Choices} */
const SPANS = [
  ["attack", "Its next attack"],
  ["turn", "This turn"],
  ["removed", "Until removed"],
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
        ${button("Remove", () => driver.override("remove", { override: id }), { "aria-label": `Remove: ${reason}` })}
      </li>`,
  );
  return items.length > 0 && section("In force", html`<ul class="list">${items}</ul>`);
}

/**
 * @param {Driver} driver
 * @param {TokenState} creature
 */
export function rulings(driver, creature) {
  const { catalogue, state } = driver;
  const token = creature.id;
  const packs = [...(catalogue?.packs ?? []), ...(catalogue?.standard ?? [])];
  const on = packs.filter(({ name }) => isOn(catalogue, state.rules, name));
  const turned = () => driver.override("reaction", { token, available: !creature.reaction });
  const has = [...(creature.traits ?? []), ...(creature.features ?? [])];
  /** A rulebook's pack that is all about features has nothing to rule on a creature that lacks them. */
  const concerns = (/** @type {string} */ rule) => {
    const features = catalogue?.features?.filter((feature) => feature.rule === rule) ?? [];
    return (
      !catalogue?.standard?.some(({ name }) => name === rule) ||
      !features.length ||
      features.some(({ name }) => has.includes(name))
    );
  };
  const forms = driver
    .inForce(catalogue?.overrides)
    // One that is about a roll is on that roll's card.
    .filter((act) => act.rule && concerns(act.rule) && isPlain(act) && !act.fields.some(({ name }) => name === "dc"))
    .map((act) => {
      const rest = act.fields.filter(({ name }) => name !== "token");
      const own = rest.length < act.fields.length && { token };
      const send = (/** @type {object} */ values) => driver.override(act.op, { ...own, ...values });
      return fieldsForm({ ...act, fields: rest }, enemiesFirst(driver, creature), send);
    });
  return [
    section("Modifier", modifierForm(driver, creature)),
    section(
      "Rulings",
      row(button(creature.reaction ? "Spend its reaction" : "Refund its reaction", turned)),
      forms,
      on.length > 0 &&
        form(
          { class: "inline" },
          ({ rule }) => driver.override("exempt", { token, rule }),
          select(
            "Exempt it from",
            on.map(({ name, title }) => [name, title]),
            { name: "rule" },
          ),
          submit("Exempt"),
        ),
    ),
  ];
}

/**
 * @param {Driver} driver
 * @param {TokenState} creature
 */
function modifierForm(driver, creature) {
  const add = (/** @type {Record<string, string>} */ { bonus, roll, target, until, label, shown }) =>
    driver.override("modifier", {
      token: creature.id,
      until,
      label: label.trim() || "GM's ruling",
      bonus: Number(bonus) || undefined,
      roll: roll || undefined,
      target: target || undefined,
      shown: Boolean(shown),
    });
  return form(
    { class: "stack" },
    add,
    fields(
      numberInput("Bonus", { name: "bonus", value: 2 }),
      select("Roll", [["", "As it is"], ...inWords(["advantage", "disadvantage"])], { name: "roll" }),
      select("Against", [["", "Anyone"], ...byName(driver.others(creature))], { name: "target" }),
    ),
    fields(
      select("Lasts", SPANS, { name: "until" }),
      input("Reason", { name: "label", placeholder: "High ground", maxlength: 200 }),
    ),
    checkbox("Every player may read the reason", { name: "shown", checked: Boolean(creature.owners?.length) }),
    row(submit("Add modifier")),
  );
}

/**
 * A box for each feature that these rules know, and for any other that it has.
 * @param {Driver} driver
 * @param {TokenState} token
 * @param {(feature: string, on: boolean) => unknown} set
 */
export function featureChoices(driver, { traits = [], features = [] }, set) {
  const has = new Set([...traits, ...features]);
  const all = driver.catalogue?.features ?? [];
  const names = new Set([...driver.inForce(all).map(({ name }) => name), ...has]);
  const offered = [...names].map(
    (name) => all.find((each) => each.name === name) ?? { name, title: spoken(name), about: "" },
  );
  const boxes = offered
    .sort((a, b) => a.title.localeCompare(b.title))
    .map(({ name, title, about }) =>
      checkbox(title, {
        key: name,
        title: about,
        checked: has.has(name),
        onchange: withValue((_, { checked }) => set(name, checked)),
      }),
    );
  return html`<div class="checks" role="group" aria-label="Features">${boxes}</div>`;
}
