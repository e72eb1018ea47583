/**
 * Controls for the fields that the sidecar describes: a pack's settings, and what its acts and overrides take.
 * @import { Field, TokenState } from "../protocol.js"
 * @import { Fields } from "../driver.js"
 * @import { Props } from "./controls.js"
 */

import { say } from "../language.js";
import { byName, checkbox, form, input, inWords, numberInput, select, submit } from "./controls.js";

/**
 * @param {Field} field
 * @param {Props} props `value` is the field's own kind of value
 * @param {TokenState[]} [tokens] those that it may name
 */
export function fieldControl(field, { value, ...rest }, tokens = []) {
  const { name, label = name, type, choices, least, most, many } = field;
  if (type === "boolean") return checkbox(label, { name, checked: Boolean(value), ...rest });
  const blank = field.null || field.optional;
  const props = { name, value: value === null ? "" : value, required: !blank, ...rest };
  if (type === "token" || choices) {
    const none = blank && !many && (type === "token" ? say`Nobody` : say`None`);
    return select(label, choices ? inWords(choices) : byName(tokens), { none, multiple: many, ...props });
  }
  if (type === "string" || many) return input(label, { placeholder: many ? say`With commas between` : "", ...props });
  const step = type === "integer" ? 1 : "any";
  return numberInput(label, { min: least, max: most, step, placeholder: blank ? say`None` : "", ...props });
}

/**
 * @param {Field} field
 * @param {HTMLInputElement | HTMLSelectElement} control
 */
export function readField({ type, many, null: nullable }, control) {
  if (type === "boolean") return "checked" in control && control.checked;
  const typed = (/** @type {string} */ text) => (type === "integer" || type === "number" ? Number(text) : text);
  if (!many) return control.value.trim() ? typed(control.value) : nullable ? null : undefined;
  if ("selectedOptions" in control) return Array.from(control.selectedOptions, ({ value }) => typed(value));
  return control.value.split(",").flatMap((part) => (part.trim() ? [typed(part.trim())] : []));
}

/**
 * @param {{label: string, hint: string, fields: Field[]}} act
 * @param {TokenState[]} tokens
 * @param {(values: Fields) => unknown} send
 */
export function fieldsForm({ label, hint, fields }, tokens, send) {
  /** @param {HTMLFormElement} element */
  const values = (element) =>
    fields.map((field) => {
      const control = element.querySelector(`[name="${CSS.escape(field.name)}"]`);
      return [field.name, readField(field, /** @type {HTMLInputElement} */ (control))];
    });
  return form(
    { class: "inline", key: label, "aria-label": label, title: hint },
    (_, element) => send(Object.fromEntries(values(element))),
    fields.map((field) => fieldControl(field, {}, tokens)),
    submit(label),
  );
}

/** @type {(act: {fields?: Field[]}) => boolean} whether a form can be made for it */
export const isPlain = ({ fields = [] }) => fields.every(({ type }) => type !== "object");

/** @type {(driver: import("../driver.js").Driver, token: TokenState) => TokenState[]} the others, enemies first */
export const enemiesFirst = (driver, token) =>
  driver.others(token).sort((a, b) => Number(a.side === token.side) - Number(b.side === token.side));
