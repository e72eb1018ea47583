/** The module's windows. */

import { h } from "../support/dom.js";
import { MODULE } from "../support/text.js";

/** A window whose content is built from elements, by `draw`. */
export class Pane extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = { classes: [MODULE], window: { resizable: true } };

  body = h("div", { class: "ms-pane" });

  /** Fills `body`. @returns {void | Promise<void>} */
  draw() {}

  /** @override */
  async _renderHTML() {
    await this.draw();
    return this.body;
  }

  /**
   * @override
   * @param {HTMLElement} body
   * @param {HTMLElement} content
   */
  _replaceHTML(body, content) {
    if (body.parentElement !== content) content.replaceChildren(body);
  }
}
