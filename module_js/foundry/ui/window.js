/** The module's windows. */

import { mount } from "../../client/view.js";
import { MODULE } from "../support/text.js";

/** A window that shows a view. */
export class Pane extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = { classes: [MODULE], window: { resizable: true } };

  #body = Object.assign(document.createElement("div"), { className: "ms ms-pane" });

  /** @returns {import("../../client/view.js").Child} */
  view() {
    return null;
  }

  /** @override */
  async _renderHTML() {
    return mount(this.#body, () => this.view());
  }

  /**
   * @override
   * @param {HTMLElement} body
   * @param {HTMLElement} content
   */
  _replaceHTML(body, content) {
    if (body.parentElement !== content) content.replaceChildren(body);
  }

  /** @override @param {foundry.applications.api.ApplicationV2.RenderOptions} options */
  _onClose(options) {
    super._onClose(options);
    mount(this.#body, () => null);
  }
}
