/**
 * Draws views with Preact. A view is a function of plain state, and every one is drawn again after every event, so
 * state needs no setters. Strings only ever become text.
 * @typedef {import("./vendor/preact.js").ComponentChildren} Child
 */
import htm from "./vendor/htm.js";
import { h, options, render } from "./vendor/preact.js";

export const html = htm.bind(h);

/** @param {Record<string, unknown>} states the class names of those that hold */
export const classes = (states) =>
  Object.keys(states)
    .filter((name) => states[name])
    .join(" ");

/** Weak, since a chat card leaves the page without a word. @type {Set<WeakRef<Element>>} */
const roots = new Set();
/** @type {WeakMap<Element, () => Child>} */
const views = new WeakMap();
/** @type {(() => void)[]} */
const afterwards = [];
let due = false;

options.event = (event) => {
  redraw();
  return event;
};

/**
 * @template {Element} E
 * @param {E} root
 * @param {() => Child} view
 */
export function mount(root, view) {
  if (!views.has(root)) {
    roots.add(new WeakRef(root));
    root.addEventListener("click", dropSecondClick, { capture: true });
    root.addEventListener("keydown", dropHeldKey, { capture: true });
  }
  views.set(root, view);
  draw(root);
  return root;
}

/** @param {Element} root */
export function draw(root) {
  try {
    render(views.get(root)?.(), root);
  } catch (error) {
    // One bad chat card must not take the open question with it.
    reportError(error);
  }
}

/** Only timers and replies need to call this. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const held of roots) {
      const root = held.deref();
      if (root) draw(root);
      else roots.delete(held);
    }
    for (const task of afterwards.splice(0)) task();
  });
}

/** @param {() => void} task runs once the views are next drawn */
export function afterDraw(task) {
  afterwards.push(task);
}

/**
 * A key that is held would press whichever button the focus goes to next.
 * @param {Event} event
 */
function dropHeldKey(event) {
  const { repeat, key } = /** @type {KeyboardEvent} */ (event);
  if (!repeat || key !== "Enter") return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * The second half of a double click would do the same again, or answer the question that the first half opened.
 * @param {Event} event
 */
function dropSecondClick(event) {
  const pressed = /** @type {Element} */ (event.target).closest("button, [data-to]");
  if (/** @type {MouseEvent} */ (event).detail < 2 || !pressed || pressed.hasAttribute("data-repeats")) return;
  event.preventDefault();
  event.stopPropagation();
}
