/**
 * The short pages shown when there is no table to show.
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 * @import { Children } from "../kit/dom.js"
 */
import { readPairing } from "../../client/sidecar-client.js";
import { addressOf } from "../address.js";
import { brand, offlineBanner } from "../kit/chrome.js";
import { form, input, submit } from "../kit/controls.js";
import { h } from "../kit/dom.js";

/**
 * @param {string} title
 * @param {Children} children
 */
function doorstep(title, ...children) {
  return h("main.doorstep", { key: title }, brand(), h("h1", null, title), children);
}

/** @param {boolean} refused */
export function keyPage(refused) {
  const enter = (/** @type {Record<string, string>} */ { link }) => {
    const wanted = new URLSearchParams(location.hash.slice(1));
    wanted.set("key", readPairing(link)?.key ?? link.trim());
    location.hash = `#${wanted}`;
  };
  return doorstep(
    refused ? "That link no longer opens this table" : "This table opens with a link",
    h(
      "p",
      null,
      "Players get theirs from the GM. The GM's is printed by ",
      h("code", null, "melee-sidecar serve"),
      ".",
    ),
    form(
      { class: "stack" },
      enter,
      input("Link or key", { name: "link", type: "password", required: true }),
      submit("Open the table", { class: "primary" }),
    ),
  );
}

/** @param {SidecarClient} client */
export function waitingPage(client) {
  return doorstep("Connecting…", offlineBanner(client));
}

/**
 * @param {string} why
 * @param {boolean} gm
 */
export function gonePage(why, gm) {
  return doorstep(
    "This fight cannot be shown",
    h("p", null, why),
    gm && h("a", { href: addressOf(null) }, "All fights"),
  );
}
