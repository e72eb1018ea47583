/**
 * The buttons, fields and tabs that every panel is made of.
 * @import { Child, Props } from "../view.js"
 * @import { Icon } from "./icons.js"
 * @typedef {[value: string, label: string][]} Choices
 */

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
 * @param {Props} props
 */
function Control({ tag, value, checked, children, ...props }) {
  const control = useRef(/** @type {HTMLInputElement | null} */ (null));
  const take = () => {
    if (control.current && value !== undefined) control.current.value = value;
    if (control.current && checked !== undefined) control.current.checked = checked;
  };
  useLayoutEffect(take, [value, checked]);
  useLayoutEffect(() => {
    if (props.onchange || control.current?.closest(".live")) take();
  }, [resets]);
  return html`<${tag} ref=${control} ...${props}>${children}<//>`;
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
 * For what undo cannot take back: the first press asks, the second does it.
 * @param {Child} label
 * @param {string} name says what is deleted, and tells such buttons apart
 * @param {() => unknown} action
 * @param {string} [key]
 */
export function deleteButton(label, name, action, key = name) {
  const asking = armed === key;
  const press = () => {
    armed = asking ? null : key;
    if (asking) action();
  };
  const onblur = () => {
    if (armed === key) armed = null;
  };
  const props = { class: asking ? "danger" : "quiet", "aria-label": asking ? `Really delete? ${name}` : name, onblur };
  return button(asking ? "Really delete?" : label, press, props);
}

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
 * @param {Props} props
 */
export function dropdown(choices, props) {
  const options = choices.map(([value, text]) => html`<option key=${value} value=${value}>${text}</option>`);
  return html`<${Control} tag="select" ...${props}>${options}<//>`;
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
export function checkbox(label, { title, ...props }) {
  const box = bareInput({ type: "checkbox", ...props });
  return html`<label class="check" title=${title}>${box}<span>${label}</span></label>`;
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

/** @type {(codes: readonly unknown[]) => Choices} */
export const inWords = (codes) => codes.map((code) => [`${code}`, spoken(`${code}`)]);

/**
 * @param {[name: string, panel: () => Child][]} panels
 * @param {string} wanted
 * @param {(name: string) => void} show
 */
export function tabs(panels, wanted, show) {
  const shown = Math.max(
    panels.findIndex(([name]) => name === wanted),
    0,
  );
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
