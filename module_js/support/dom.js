/** Builds elements from text nodes, so that a name can never become markup. */

import { messageOf, warn } from "./text.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Does what the user asked for, and tells them if it is refused.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    warn(messageOf(error));
  }
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", async (event) => {
    event.stopPropagation();
    // A double click must not roll twice.
    element.disabled = true;
    await attempt(action);
    element.disabled = false;
  });
  return element;
}

/**
 * @param {[string, string][]} choices  values and labels
 * @param {string} chosen
 * @param {((value: string) => unknown) | null} [onChange]
 * @param {Attributes} [attributes]
 */
export function select(choices, chosen, onChange, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  const element = h("select", attributes, options);
  if (onChange) element.addEventListener("change", () => attempt(() => onChange(element.value)));
  return element;
}

/**
 * @param {Attributes} attributes
 * @param {(input: HTMLInputElement) => unknown} onChange
 */
export function input(attributes, onChange) {
  const element = h("input", attributes);
  element.addEventListener("change", () => attempt(() => onChange(element)));
  return element;
}

/**
 * @param {string} label
 * @param {Child} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  const row = h("label", { class: "ms-field" }, h("span", {}, label), control);
  return hint ? h("div", {}, row, h("p", { class: "ms-hint" }, hint)) : row;
}

/**
 * @param {string} legend
 * @param {...(Child | Child[])} children
 */
export function section(legend, ...children) {
  return h("fieldset", {}, h("legend", {}, legend), ...children);
}

/** @param {...(Child | Child[])} children */
export function row(...children) {
  return h("div", { class: "ms-row" }, ...children);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws only if `basis` has changed, so that news from elsewhere does not take a button or a half-typed number
 * from under the user's hand.
 * @param {Element} host
 * @param {unknown} basis
 * @param {() => Child[]} draw
 */
export function redraw(host, basis, draw) {
  const key = JSON.stringify(basis) ?? "";
  if (drawnFrom.get(host) === key) return;
  drawnFrom.set(host, key);
  host.replaceChildren();
  fill(host, {}, draw());
}
