/** Lets the GM mark a region as a hazard, a drop or fog, in the region's own settings. */

import { html, mount } from "../../client/view.js";
import { dropdown, inWords } from "../../client/views/controls.js";
import { onHook } from "../support/foreign.js";
import { MODULE, t } from "../support/text.js";

const MARKS = ["difficult", "hazard", "drop", "obscured", "secret_hazard", "secret_drop"];

export function extendRegionConfig() {
  /** @param {{document: RegionDocument.Implementation}} app @param {HTMLElement} element */
  const extend = ({ document: region }, element) => {
    // The name makes the form store it with the rest.
    const name = `flags.${MODULE}.terrain`;
    if (element.querySelector(`[name="${name}"]`)) return;
    const props = { name, id: `${MODULE}-terrain-${region.id}`, value: region.getFlag(MODULE, "terrain") ?? "" };
    const choice = dropdown(inWords(MARKS), { none: t("region.none"), ...props });
    const view = html`
      <label for=${props.id}>${t("region.label")}</label>
      <div class="form-fields">${choice}</div>
      <p class="hint">${t("region.hint")}</p>
    `;
    const group = mount(Object.assign(document.createElement("div"), { className: "form-group" }), () => view);
    const first = element.querySelector('[name="name"]')?.closest(".form-group");
    if (first) first.after(group);
    else (element.querySelector(".window-content") ?? element).prepend(group);
  };
  onHook("renderRegionConfig", extend);
}
