/**
 * What the mod adds to PlanarAlly's own menu and dialog for a shape.
 * @import { Entry } from "../bridge/tabletop/attacks.js"
 * @import { TabletopSeat } from "../bridge/tabletop/seat.js"
 * @import { Api } from "./planarally.js"
 */

import { h, ref } from "vue";
import { attackMenu } from "../bridge/tabletop/attacks.js";
import { figuresForm } from "../bridge/tabletop/figures.js";
import { statBlockForm } from "../bridge/tabletop/stat-block.js";
import { html, mount } from "../client/view.js";

/** @type {(api: Api, seat: TabletopSeat, signal: AbortSignal) => void} */
export function addMenu({ ui, getGlobalId }, seat, signal) {
  // A right click selects its target, so the selection is noted first. Being Vue's, this also renews the menu.
  const before = ref({ selected: seat.tabletop.selected() });
  const note = (/** @type {PointerEvent} */ { button }) => {
    if (button === 2) before.value = { selected: seat.tabletop.selected() };
  };
  addEventListener("pointerdown", note, { capture: true, signal });
  /** An action that gives true closes the menu. @type {(entry: Entry) => object} */
  const section = ({ title, pick, choices }) =>
    choices ? { title, subitems: choices.map(section) } : { title, action: () => Boolean(pick()) };
  ui.shape.registerContextMenuEntry((local) =>
    attackMenu(seat, getGlobalId(local), before.value.selected).map(section),
  );
}

/** @type {(api: Api, seat: TabletopSeat, signal: AbortSignal) => void} */
export function addTab({ ui }, seat, signal) {
  const { tabletop } = seat;
  const form = () => {
    const { catalogue, isShown } = seat;
    const inForce = catalogue && isShown ? { ...catalogue, tags: seat.inForce(catalogue.tags) } : catalogue;
    const id = !signal.aborted && tabletop.selected();
    return (
      id && html`<div class="stack">${seat.gm && statBlockForm(seat, id)}${figuresForm(tabletop, id, inForce)}</div>`
    );
  };
  const fill = (/** @type {Element | null} */ element) => element && mount(element, form);
  const component = { inheritAttrs: false, render: () => h("div", { class: "ms ms-tab", ref: fill }) };
  ui.shape.registerTab(
    { id: "melee-sidecar", label: "Melee", component },
    (_, editable) => editable && !signal.aborted,
  );
}
