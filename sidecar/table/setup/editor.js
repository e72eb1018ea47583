/**
 * One creature in set-up. It shows and changes the figures beneath any pin, so that a pin never becomes the real one.
 * @import { TokenChange, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Weapon } from "../../client/dice.js"
 * @typedef {(change: (token: TokenState) => Omit<TokenChange, "id">) => Promise<void>} Edit
 */

import { toggled, withoutNulls } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { button, caution, checklist, fields, foldout, form, numberInput, row } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { featureChoices } from "../../client/views/overrides.js";
import { attacksEditor, BONUS } from "../../client/views/weapons.js";
import { toast } from "../kit/toasts.js";
import { nameplate } from "../panels/creature.js";
import { figures, readFigures, shown } from "./creature-form.js";
import { pickerOf } from "./picker.js";
import { portraitButtons } from "./portraits.js";
import { unpinned, withAttacks } from "./roster.js";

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
  const rearm = (/** @type {(attacks: Weapon[]) => Weapon[]} */ changed) =>
    edit((now) => withAttacks(now, changed(now.sheet?.attacks ?? [])));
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
    ${foldout("Other attacks", attacksEditor(token.sheet?.attacks ?? [], rearm, tags))}
    ${skills.length > 0 && foldout("Skills", fields(skills))}
    ${foldout("Features", featureChoices(fight, token, give))}
    ${portraitButtons(table, token)}
    <div class="part">${pickerOf(table).keeping(token)}</div>
  </div>`;
}
