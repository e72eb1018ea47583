/**
 * One creature in set-up. It shows and changes the figures beneath any pin, so that a pin never becomes the real one.
 * @import { Offering, Sheet, TokenChange, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Child } from "../../client/view.js"
 * @typedef {(change: (token: TokenState) => Omit<TokenChange, "id">) => Promise<void>} Edit
 * @typedef {NonNullable<Sheet["attacks"]>[number]} Attack
 */

import { numberOr, toggled, withoutNulls } from "../../client/tools.js";
import { html } from "../../client/view.js";
import {
  button,
  caution,
  checkbox,
  checklist,
  fields,
  foldout,
  form,
  iconButton,
  input,
  numberInput,
  row,
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { featureChoices } from "../../client/views/overrides.js";
import { toast } from "../kit/toasts.js";
import { nameplate } from "../panels/creature.js";
import { BONUS, DAMAGE, FEET, figures, readFigures, shown } from "./creature-form.js";
import { pickerOf } from "./picker.js";
import { portraitButtons } from "./portraits.js";
import { unpinned, withAttacks } from "./roster.js";

const MOST_ATTACKS = 20;

/**
 * @param {Table} table
 * @param {TokenState} pinned
 */
export function editor(table, pinned) {
  const { fight } = table;
  const [{ id }, token] = [pinned, unpinned(pinned)];
  const latest = () => unpinned(fight.token(id) ?? pinned);
  /** @type {Edit} */
  const edit = async (change) => {
    let before = token;
    const done = await fight.send("gm.edit", () => {
      before = latest();
      const changes = { id, ...change(before) };
      // A sheet is replaced whole.
      if (changes.sheet) changes.sheet = withoutNulls({ ...before.sheet, ...changes.sheet });
      if (!fight.token(id)) return { tokens: [] };
      return { tokens: [changes], ...("hidden" in changes && { numbered: true }) };
    });
    if (done) pickerOf(table).follow(before, latest());
  };
  const onchange = async (/** @type {Event} */ event) => {
    const control = /** @type {HTMLInputElement} */ (event.target);
    const { name, value, labels, validationMessage } = control;
    const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(control.form ?? undefined)));
    // It climbs into the saddle, so that getting off later leaves it where the mount then is.
    const mount = name === "mount" ? fight.token(value) : undefined;
    const saddle = mount?.at && { at: mount.at, level: mount.level };
    if (validationMessage) toast(`${labels?.[0].textContent} was not changed. ${validationMessage}`, "warning", true);
    else await edit((now) => ({ ...readFigures(now, values, name), ...saddle }));
    if (control.value === value && name !== "hidden") control.value = shown(latest(), name);
  };
  const remove = () =>
    fight.send("gm.edit", () => ({
      remove: [id],
      tokens: fight.tokens.filter(({ mount }) => mount === id).map((rider) => ({ id: rider.id, mount: null })),
    }));
  /** @type {(feature: string, on: boolean) => unknown} */
  const give = (feature, on) =>
    edit(({ traits, features }) => ({
      traits: toggled(traits, feature, false),
      features: toggled(features, feature, on),
    }));
  const skills = fight.inForce(fight.catalogue?.skills).map(({ name, title }) => {
    const set = (/** @type {string} */ text) =>
      edit(({ sheet }) => {
        const { [name]: _, ...others } = sheet?.skills ?? {};
        return { sheet: { skills: text ? { ...others, [name]: Number(text) } : others } };
      });
    return numberInput(title, { ...BONUS, value: token.sheet?.skills?.[name] ?? "", set });
  });
  const tags = fight.inForce(fight.catalogue?.tags);
  /** @type {(name: string, on: boolean) => unknown} */
  const tag = (name, on) => edit(({ sheet }) => ({ sheet: { tags: toggled(sheet?.tags, name, on) } }));
  const pins = fight.state.overrides.filter(({ op, token }) => (op === "pin" || op === "feature") && token === id);
  return html`<div class="stack" key=${id}>
    ${row(
      button([icon("back"), "All creatures"], () => Object.assign(table, { editing: null }), { class: "quiet" }),
      html`<span class="spring" />`,
      button([icon("trash"), "Delete"], remove, { class: "quiet", "aria-label": `Delete ${token.name}` }),
    )}
    ${nameplate(table, pinned)}
    ${pins.map(({ reason }) => caution(`An override stands over this form. ${reason}`))}
    ${form({ class: "stack live", "aria-label": "Figures", onchange }, () => {}, figures(table, token))}
    ${tags.length > 0 && foldout("What its usual attack does", checklist("Its usual attack has", tags, token.sheet?.tags ?? [], tag))}
    ${foldout("Other attacks", attacks(token, edit, tags))}
    ${skills.length > 0 && foldout("Skills", fields(skills))}
    ${foldout("Features", featureChoices(fight, token, give))}
    ${portraitButtons(table, token)}
    <div class="part">${pickerOf(table).keeping(token)}</div>
  </div>`;
}

/**
 * @param {TokenState} token
 * @param {Edit} edit
 * @param {Offering[]} tags
 */
function attacks({ sheet }, edit, tags) {
  const all = sheet?.attacks ?? [];
  const change = (/** @type {(attacks: Attack[]) => Attack[]} */ changed) =>
    edit((now) => withAttacks(now, changed(now.sheet?.attacks ?? [])));
  /** @type {(attack: Attack, index: number) => Child} */
  const one = (attack, index) => {
    const alter = (/** @type {(old: Attack) => object} */ altered) =>
      change((now) => now.map((old, place) => (place === index ? { ...old, ...altered(old) } : old)));
    /** @type {(name: keyof Attack, read: (text: string) => unknown) => object} */
    const figure = (name, read) => ({
      [name === "ranged" ? "checked" : "value"]: attack[name] ?? "",
      set: (/** @type {string} */ text) => alter(() => ({ [name]: read(text) })),
    });
    const number = (/** @type {string} */ text) => numberOr(text, undefined);
    const words = (/** @type {string} */ text) => text.trim() || undefined;
    const remove = () => change((now) => now.filter((_, place) => place !== index));
    return html`<div class="stack part" role="group" aria-label=${attack.name}>
      <div class="inline">
        ${input("Attack's name", { required: true, maxlength: 200, ...figure("name", (text) => words(text) ?? attack.name) })}
        ${iconButton("trash", `Remove ${attack.name}`, remove)}
      </div>
      ${fields(
        numberInput("Bonus", { ...BONUS, ...figure("to_hit", number) }),
        input("Damage", { ...DAMAGE, ...figure("damage", words) }),
        !attack.ranged && numberInput("Its reach, ft", { ...FEET, placeholder: "Longest", ...figure("reach", number) }),
      )}
      ${checkbox("Ranged", figure("ranged", Boolean))}
      ${checklist(`${attack.name} has`, tags, attack.tags ?? [], (tag, on) => alter((old) => ({ tags: toggled(old.tags, tag, on) })))}
    </div>`;
  };
  const add = () => change((now) => [...now, { name: `Attack ${now.length + 2}` }]);
  return [all.map(one), row(button([icon("plus"), "Add an attack"], add, { disabled: all.length >= MOST_ATTACKS }))];
}
