/** A creature's buttons, under its token HUD. */

import { controls, fights, watch } from "../link/fights.js";
import { findAll } from "../play/whereabouts.js";
import { h, redraw } from "../support/dom.js";
import { MODULE } from "../support/text.js";
import { onHook } from "../support/tools.js";
import { actionsBasis, actionsOf } from "./actions.js";

export function extendTokenHud() {
  let draw = () => {};
  onHook("renderTokenHUD", (/** @type {{document: TokenDocument}} */ hud, /** @type {HTMLElement} */ element) => {
    const token = hud.document;
    const bar = h("div", { class: `${MODULE}-hud` });
    element.querySelector(`.${MODULE}-hud`)?.remove();
    element.append(bar);
    draw = () => {
      const [found] = findAll((creature) => creature.token === token);
      const fight = fights.get(found?.combat ?? "");
      const mine = fight && controls(fight, token.uuid) ? fight : null;
      redraw(bar, mine && actionsBasis(mine, found), () => (mine ? actionsOf(mine, found) : []));
    };
    draw();
  });
  onHook("closeTokenHUD", () => {
    draw = () => {};
  });
  watch(() => draw());
}
