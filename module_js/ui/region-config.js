/** Lets the GM mark a region as a hazard or a drop, in the region's own settings. */

import { h, select } from "../support/dom.js";
import { MODULE, t, word } from "../support/text.js";
import { onHook } from "../support/tools.js";

export function extendRegionConfig() {
  /** @param {{document: RegionDocument.Implementation}} app @param {HTMLElement} element */
  const extend = ({ document: region }, element) => {
    const name = `flags.${MODULE}.terrain`;
    if (element.querySelector(`[name="${name}"]`)) return;
    const kinds = ["difficult", "hazard", "drop"].map(
      (kind) => /** @type {[string, string]} */ ([kind, word("consequence", kind)]),
    );
    const id = `${MODULE}-terrain-${region.id}`;
    // The name makes the form store it with the rest.
    const choice = select([["", t("region.none")], ...kinds], region.getFlag(MODULE, "terrain") ?? "", null, {
      name,
      id,
    });
    const group = h(
      "div",
      { class: "form-group" },
      h("label", { for: id }, t("region.label")),
      h("div", { class: "form-fields" }, choice),
      h("p", { class: "hint" }, t("region.hint")),
    );
    const first = element.querySelector('[name="name"]')?.closest(".form-group");
    if (first) first.after(group);
    else (element.querySelector(".window-content") ?? element).prepend(group);
  };
  onHook("renderRegionConfig", extend);
}
