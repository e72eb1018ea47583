/**
 * The mod's entry: checks PlanarAlly, and joins it to the shared client.
 * @import { Api } from "./planarally.js"
 */

import { attach } from "../bridge/tabletop/attach.js";
import { html, mount } from "../client/view.js";
import { button, caution } from "../client/views/controls.js";
import { addMenu, addTab } from "./dialogs.js";
import { holdMoves } from "./gestures.js";
import { Internals } from "./internals.js";
import { isClutter, tabletopOf } from "./tabletop.js";

const VERSION = "2026.1.2";
/** PlanarAlly never tells a mod to stop, not even when a newer copy is uploaded. */
const STARTING = "melee-sidecar-starting";
/** These would otherwise switch PlanarAlly's mode or tool while they work one of our controls. */
const OWN_KEYS = ["Tab", "Enter", " "];

/** @type {Api | undefined} */
let given;

export const events = {
  /** On coming back from the dashboard, PlanarAlly calls this and not `initGame`. */
  init: async () => given && begin(given),
  initGame: async (/** @type {Api} */ api) => begin(api),
};

/** It is not awaited, so that other mods do not wait for the board. @param {Api} api */
function begin(api) {
  given = api;
  dispatchEvent(new Event(STARTING));
  const stopper = new AbortController();
  addEventListener(STARTING, () => stopper.abort(), { once: true });
  const failed = (/** @type {unknown} */ error) => {
    if (!stopper.signal.aborted) apologise(api, error);
    stopper.abort();
  };
  start(api, stopper, failed).catch(failed);
}

/** @type {(api: Api, stopper: AbortController, failed: (error: unknown) => void) => Promise<void>} */
async function start(api, stopper, failed) {
  const { signal } = stopper;
  const internals = new Internals(api, stopper);
  await internals.check();
  const tabletop = tabletopOf(api, internals, await internals.mailbox(signal));
  if (signal.aborted) return;
  const seat = attach(tabletop, signal, failed);
  internals.unlist(isClutter);
  seat.bridge.watch(() => seat.isShown && internals.loadDice());
  holdMoves(internals, seat, signal);
  addMenu(api, seat, signal);
  addTab(api, seat, signal);
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    document.body.addEventListener(type, keepOwnKeys, { signal });
  }
}

/** @param {KeyboardEvent} event */
function keepOwnKeys(event) {
  const target = /** @type {Element} */ (event.target);
  const tabs = event.key.startsWith("Arrow") && target.matches("[role=tab]:focus-visible");
  if (target.closest(".ms") && (tabs || OWN_KEYS.includes(event.key))) event.stopPropagation();
}

/** @type {(api: Api, error: unknown) => void} */
function apologise(api, error) {
  const cause = error instanceof Error ? error.message : error;
  const text = `Melee Sidecar is off, and leaves the game alone. It expects PlanarAlly ${VERSION}, but ${cause}`;
  console.warn(text);
  if (api.systemsState?.game?.reactive?.isDm === false) return;
  const box = Object.assign(document.createElement("div"), { className: "ms ms-panel" });
  const close = button("Close", () => box.remove());
  document.body.append(mount(box, () => html`<div class="floating line" role="alert">${caution(text)}${close}</div>`));
}
