/**
 * The buttons, fields and tabs that every panel is made of.
 * @import { Child } from "../view.js"
 * @import { Icon } from "./icons.js"
 * @typedef {[value: string, label: string][]} Choices
 * @typedef {Record<string, any> & {set?: (value: any) => unknown}} Props
 */

import { say } from "../language.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { html, redraw } from "../view.js";
import { spoken } from "../words.js";
import { icon } from "./icons.js";

let resets = 0;

/** After a refusal, puts back every control that acts on change, by itself or in a form of class `live`. */
export function resetControls() {
  resets++;
  redraw();
}

/**
 * Takes its value only when that changes, so that news from elsewhere leaves half-typed text alone.
 * `set` hears each valid change: a box's tick, or any other control's text.
 * @param {Props} props
 */
function Control({ tag, value, checked, set, children, ...props }) {
  const control = useRef(/** @type {HTMLInputElement | null} */ (null));
  const take = () => {
    if (control.current && value !== undefined) control.current.value = value;
    if (control.current && checked !== undefined) control.current.checked = checked;
  };
  useLayoutEffect(take, [value, checked]);
  useLayoutEffect(() => {
    if (set || props.onchange || control.current?.closest(".live")) take();
  }, [resets]);
  const onchange = withValue(
    (text, box) => box.reportValidity() && set?.(box.type === "checkbox" ? box.checked : text),
  );
  // What could not be stored must not be left standing as if it had been.
  const onblur = () => control.current?.validity.valid || take();
  return html`<${tag} ref=${control} ...${set && { onchange, onblur }} ...${props}>${children}<//>`;
}

/**
 * The props of a control that edits one property of plain state.
 * @param {Record<string, any>} record
 * @param {string} name
 * @returns {Props}
 */
export function bound(record, name) {
  const set = (/** @type {unknown} */ value) => Object.assign(record, { [name]: value });
  return typeof record[name] === "boolean" ? { checked: record[name], set } : { value: record[name] ?? "", set };
}

/** @param {Props} props */
export function bareInput(props) {
  return html`<${Control} tag="input" autocomplete="off" ...${props} />`;
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props} [props]
 */
export function button(label, onclick, props) {
  return html`<button type="button" onclick=${onclick} ...${props}>${label}</button>`;
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function iconButton(name, label, onclick, props) {
  return button(icon(name), onclick, { class: "quiet square", "aria-label": label, title: label, ...props });
}

/**
 * @param {Child} label
 * @param {Props} [props]
 */
export function submit(label, props) {
  return html`<button type="submit" ...${props}>${label}</button>`;
}

/** @type {string | null} */
let armed = null;

/**
 * For what undo cannot take back: the first press asks, the second does it. A double click is one press.
 * @param {Child} label
 * @param {string} question
 * @param {string} name says what is done, and tells such buttons apart
 * @param {() => unknown} action
 * @param {string} [key]
 */
export function askFirst(label, question, name, action, key = name) {
  const asking = armed === key;
  const press = () => {
    armed = asking ? null : key;
    if (asking) action();
  };
  const onblur = () => {
    if (armed === key) armed = null;
  };
  const props = { class: asking ? "danger" : "quiet", "aria-label": asking ? `${question} ${name}` : name, onblur };
  return button(asking ? question : label, press, props);
}

/** @type {(label: Child, name: string, action: () => unknown, key?: string) => Child} */
export const deleteButton = (label, name, action, key) => askFirst(label, say`Really delete?`, name, action, key);

/**
 * @param {string} label
 * @param {Props} props
 */
export function input(label, props) {
  return html`<label class="field"><span>${label}</span>${bareInput(props)}</label>`;
}

/**
 * @param {string} label
 * @param {Props} props
 */
export function numberInput(label, props) {
  return input(label, { type: "number", ...props });
}

/**
 * @param {Choices} choices
 * @param {Props} props `none` labels an empty choice, which comes first; `more` is a heading and the rarer choices
 */
export function dropdown(choices, { none, more: [heading, rarer] = ["", []], ...props }) {
  const each = (/** @type {Choices} */ some) =>
    some.map(([value, text]) => html`<option key=${value} value=${value}>${text}</option>`);
  const options = [each(choices), rarer.length > 0 && html`<optgroup label=${heading}>${each(rarer)}</optgroup>`];
  return html`<${Control} tag="select" ...${props}>${none && html`<option value="">${none}</option>`}${options}<//>`;
}

/**
 * @param {string} label
 * @param {Choices} choices
 * @param {Props} props
 */
export function select(label, choices, props) {
  return html`<label class="field">
    <span>${label}</span>
    ${dropdown(choices, { "aria-label": label, ...props })}
  </label>`;
}

/**
 * @param {Child} label
 * @param {Props} props
 */
export function checkbox(label, { title, key, ...props }) {
  const box = bareInput({ type: "checkbox", ...props });
  return html`<label class="check" key=${key} title=${title}>${box}<span>${label}</span></label>`;
}

/**
 * @param {string} label
 * @param {{name: string, title: string, about?: string}[]} things
 * @param {string[]} chosen their names
 * @param {(name: string, on: boolean) => unknown} set
 */
export function checklist(label, things, chosen, set) {
  const boxes = things.map(({ name, title, about }) =>
    checkbox(title, { key: name, title: about, checked: chosen.includes(name), set: (on) => set(name, on) }),
  );
  return boxes.length > 0 && html`<div class="checks" role="group" aria-label=${label}>${boxes}</div>`;
}

/**
 * Turns a function of a control's value into its event handler.
 * @param {(value: string, control: HTMLInputElement) => unknown} use
 */
export function withValue(use) {
  return (/** @type {Event} */ event) => {
    const control = /** @type {HTMLInputElement} */ (event.currentTarget);
    use(control.value, control);
  };
}

/**
 * @param {Props} props
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} use
 * @param {Child[]} children
 */
export function form(props, use, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    // A tabletop's own form may lie round this one.
    event.stopPropagation();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    use(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element, event.submitter))), element);
  };
  return html`<form ...${props} onsubmit=${onsubmit}>${children}</form>`;
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return html`<section class="part" key=${title}><h3>${title}</h3>${children}</section>`;
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function foldout(title, ...children) {
  return html`<details class="part" key=${title}>
    <summary>${title}</summary>
    <div class="stack">${children}</div>
  </details>`;
}

/** @param {Child[]} children */
export function row(...children) {
  return html`<div class="row">${children}</div>`;
}

/** @param {Child[]} children */
export function fields(...children) {
  return html`<div class="fields">${children}</div>`;
}

/** @param {Child[]} children */
export function note(...children) {
  return html`<p class="note">${children}</p>`;
}

/** @param {Child[]} children */
export function caution(...children) {
  return html`<p class="caution">${icon("warning")}<span>${children}</span></p>`;
}

/** @type {(things: {id: string, name: string}[]) => Choices} */
export const byName = (things) => things.map(({ id, name }) => [id, name]);

/** @type {(things: {name: string, title: string}[]) => Choices} */
export const byTitle = (things) => things.map(({ name, title }) => [name, title]);

/** @type {(codes: readonly unknown[]) => Choices} */
export const inWords = (codes) => codes.map((code) => [`${code}`, spoken(`${code}`)]);

/**
 * @param {[name: string, panel: () => Child][]} panels
 * @param {string} wanted
 * @param {(name: string) => void} show
 */
export function tabs(panels, wanted, show) {
  const found = panels.findIndex(([name]) => name === wanted);
  const shown = Math.max(found, 0);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (shown + step + panels.length) % panels.length;
    show(panels[next][0]);
    document.getElementById(`tab-${next}`)?.focus();
  };
  const tab = (/** @type {string} */ name, /** @type {number} */ index) =>
    button(name, () => show(name), {
      id: `tab-${index}`,
      role: "tab",
      "aria-selected": index === shown,
      tabindex: index === shown ? 0 : -1,
    });
  const [name, panel] = panels[shown];
  return [
    html`<div class="tabs" role="tablist" onkeydown=${onkeydown}>
      ${panels.map(([label], index) => tab(label, index))}
    </div>`,
    html`<div class="panel" key=${name} role="tabpanel" aria-labelledby="tab-${shown}">${panel()}</div>`,
  ];
}
