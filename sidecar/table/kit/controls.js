/**
 * The buttons, fields and tabs that every panel is made of.
 * @import { Child, Children, Props } from "./dom.js"
 * @import { Icon } from "./icons.js"
 * @typedef {[value: string, label: string][]} Choices
 */
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props} [props]
 */
export function button(label, onclick, props) {
  return h("button", { type: "button", onclick, ...props }, label);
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
  return h("button", { type: "submit", ...props }, label);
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
  return h("label.field", null, h("span", null, label), h("input", { autocomplete: "off", ...props }));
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
  return h(
    "select",
    props,
    choices.map(([value, text]) => h("option", { key: value, value }, text)),
  );
}

/**
 * @param {string} label
 * @param {Choices} choices
 * @param {Props} props
 */
export function select(label, choices, props) {
  return h("label.field", null, h("span", null, label), dropdown(choices, { "aria-label": label, ...props }));
}

/**
 * @param {Child} label
 * @param {Props} props
 */
export function checkbox(label, props) {
  return h("label.check", null, h("input", { type: "checkbox", ...props }), h("span", null, label));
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
 * @param {Children} children
 */
export function form(props, use, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    use(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element, event.submitter))), element);
  };
  return h("form", { ...props, onsubmit }, children);
}

/**
 * @param {string} title
 * @param {Children} children
 */
export function section(title, ...children) {
  return h("section.part", { key: title }, h("h3", null, title), children);
}

/**
 * @param {string} title
 * @param {Children} children
 */
export function foldout(title, ...children) {
  return h("details.part", { key: title }, h("summary", null, title), h("div.stack", null, children));
}

/** @param {Children} children */
export function row(...children) {
  return h("div.row", null, children);
}

/** @param {Children} children */
export function fields(...children) {
  return h("div.fields", null, children);
}

/** @param {Children} children */
export function note(...children) {
  return h("p.note", null, children);
}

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
    h(
      "div.tabs",
      { role: "tablist", onkeydown },
      panels.map(([label], index) => tab(label, index)),
    ),
    h("div.panel", { key: name, role: "tabpanel", "aria-labelledby": `tab-${shown}` }, panel()),
  ];
}
