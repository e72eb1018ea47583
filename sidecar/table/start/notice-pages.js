/**
 * The short pages shown when there is no table to show.
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 * @import { Child } from "../../client/view.js"
 */

import { readPairing } from "../../client/sidecar-client.js";
import { html } from "../../client/view.js";
import { form, input, submit } from "../../client/views/controls.js";
import { addressOf } from "../address.js";
import { brand, offlineBanner } from "../kit/chrome.js";

/**
 * @param {string} title
 * @param {Child[]} children
 */
function noticePage(title, ...children) {
  return html`<main class="notice-page" key=${title}>${brand()}<h1>${title}</h1>${children}</main>`;
}

/** @param {boolean} refused */
export function keyPage(refused) {
  const enter = (/** @type {Record<string, string>} */ { link }) => {
    const wanted = new URLSearchParams(location.hash.slice(1));
    wanted.set("key", readPairing(link)?.key ?? link.trim());
    location.hash = `#${wanted}`;
  };
  return noticePage(
    refused ? "That link no longer opens this table" : "This table opens with a link",
    html`<p><strong>GM:</strong> open Melee Sidecar again, with a double click, and its page comes up by itself. In a
      terminal, <code>melee-sidecar serve</code> prints the link.</p>`,
    html`<p><strong>Players:</strong> ask the GM for your link.</p>`,
    form(
      { class: "stack" },
      enter,
      input("Link or key", { name: "link", type: "password", required: true }),
      submit("Open the table", { class: "primary" }),
    ),
  );
}

export function stoppedPage() {
  return noticePage(
    "Melee Sidecar has stopped",
    html`<p>Your fights are kept, and you can close this tab. To play on, open Melee Sidecar again, with a double click.</p>`,
  );
}

/** @param {SidecarClient} client */
export function waitingPage(client) {
  return noticePage("Connecting…", offlineBanner(client));
}

/**
 * @param {string} why
 * @param {boolean} gm
 */
export function gonePage(why, gm) {
  return noticePage(
    "This fight cannot be shown",
    html`<p>${why}</p>`,
    gm && html`<a href=${addressOf(null)}>All fights</a>`,
  );
}
