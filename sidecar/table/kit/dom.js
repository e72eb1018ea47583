/**
 * Describes the page as plain objects and patches the DOM to match. Patching, in place of rebuilding, keeps focus,
 * half-typed text and a button under the pointer when somebody else's change arrives. Strings only ever become text.
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: (View | string)[]}} View
 * @typedef {View | string | number | boolean | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();
/** @type {WeakMap<Node, string>} */
const identities = new WeakMap();
/** @type {(() => void)[]} */
let afterwards = [];
let draw = () => {};
/** @type {EventTarget | null} */
let lastClicked = null;
let due = false;
let resetting = false;

/**
 * @param {string} tag a name and its classes, as `button.primary`
 * @param {Props | null} [props] attributes, `on…` handlers, `key`, `class`, `style`, `value`, `checked`, and `mounted`
 * @param {Children} children
 * @returns {View}
 */
export function h(tag, props, ...children) {
  return { tag, props: props ?? {}, children: flatten(children) };
}

/**
 * @param {Element} root
 * @param {() => Child} page
 */
export function mount(root, page) {
  draw = () => patchChildren(root, flatten([page()]));
  redraw();
}

/** Every event handler is followed by a redraw, so only timers and replies need to call this. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
    resetting = false;
    const tasks = afterwards;
    afterwards = [];
    for (const task of tasks) task();
  });
}

/** @param {() => void} task runs once the page is next drawn */
export function afterDraw(task) {
  afterwards.push(task);
}

/** Puts every control that acts on change back to its described value, as after a refusal. */
export function resetControls() {
  resetting = true;
  redraw();
}

/**
 * Draws an unchanging object once: the patcher skips a view that it has seen.
 * @template {object} T
 * @template V
 * @param {(source: T) => V} build
 * @returns {(source: T) => V}
 */
export function once(build) {
  const built = new WeakMap();
  return (source) => {
    if (!built.has(source)) built.set(source, build(source));
    return built.get(source);
  };
}

/**
 * @param {Children} children
 * @returns {(View | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (child === null || child === undefined || child === "" || typeof child === "boolean") return [];
    return [typeof child === "object" ? child : String(child)];
  });
}

/**
 * @param {Element} parent
 * @param {(View | string)[]} views
 */
function patchChildren(parent, views) {
  const spare = new Map(Array.from(parent.childNodes, (node) => [identities.get(node), node]));
  const counts = new Map();
  const nodes = views.map((view) => {
    const kind = typeof view === "string" ? "#text" : `${view.tag} ${view.props.key ?? ""}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const identity = `${counts.get(kind)} ${kind}`;
    const node = spare.get(identity) ?? create(parent, view);
    spare.delete(identity);
    identities.set(node, identity);
    if (typeof view !== "string") patch(/** @type {HTMLElement} */ (node), view);
    else if (node.nodeValue !== view) node.nodeValue = view;
    return node;
  });
  for (const node of spare.values()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Element} parent
 * @param {View | string} view
 */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const [name] = view.tag.split(".");
  const drawing = name === "svg" || parent.namespaceURI === SVG;
  const element = drawing ? document.createElementNS(SVG, name) : document.createElement(name);
  if (view.props.mounted) afterDraw(() => view.props.mounted(element));
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {View} view
 */
function patch(element, view) {
  const before = drawn.get(element);
  if (before === view) return;
  drawn.set(element, view);
  const { key, mounted, style, value, checked, class: extra, ...attributes } = view.props;
  const old = before?.props ?? {};
  if (!before || old.class !== extra) {
    const classes = [...view.tag.split(".").slice(1), extra].filter(Boolean).join(" ");
    setAttribute(element, "class", classes || null);
  }
  for (const name in old) if (!(name in view.props)) element.removeAttribute(name);
  for (const [name, setting] of Object.entries(attributes)) {
    if (setting === old[name]) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch, { passive: false });
    else setAttribute(element, name, setting);
  }
  // The Content-Security-Policy forbids style attributes, and allows this.
  for (const name in style) element.style.setProperty(name, style[name]);
  patchChildren(element, view.children);
  const reset = resetting && attributes.onchange;
  if (value !== undefined && (reset || value !== old.value)) Object.assign(element, { value });
  if (checked !== undefined && (reset || checked !== old.checked)) Object.assign(element, { checked });
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  const spelled = name.startsWith("aria-");
  if (value === null || value === undefined || (value === false && !spelled)) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !spelled ? "" : String(value));
}

/** @param {Event} event */
function dispatch(event) {
  const handler = drawn.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`];
  if (!handler) return;
  if (event.type === "click") {
    // The second half of a double click must not answer the question that the first half opened.
    const stray = /** @type {MouseEvent} */ (event).detail > 1 && event.currentTarget !== lastClicked;
    if (stray) return;
    lastClicked = event.currentTarget;
  }
  handler(event);
  redraw();
}
