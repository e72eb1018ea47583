/**
 * Makes, shows and ends the link of a player, or with null for the player, of the display.
 * @import { Table } from "../fight/table.js"
 * @typedef {{key: string, address: string, rows?: string[]}} Link it has a QR code only if another device can follow it
 */

import { html } from "../../client/view.js";
import { askFirst, button, form, input, note, row, submit } from "../../client/views/controls.js";
import { linkFor, reachable } from "../address.js";
import { computer } from "../computer/computer.js";
import { toast } from "../kit/toasts.js";

/** The blank border that scanners need, in modules. */
const QUIET = 4;

/** @param {string | null} player */
const holder = (player) => (player === null ? { display: true } : { player });

/**
 * @param {Table} table
 * @param {string | null} player
 */
export function issue(table, player) {
  const { fight } = table;
  return fight.attempt(`link ${JSON.stringify(player)}`, async () => {
    const { addresses = [] } = await fight.client.request("address.list");
    const { key = "" } = await fight.request("key.issue", holder(player));
    await show(table, player, key, addresses);
  });
}

/**
 * @param {Table} table
 * @param {string | null} player
 * @param {string} key
 * @param {string[]} addresses the sidecar's
 */
async function show({ fight, links }, player, key, addresses) {
  const page = reachable(location, addresses);
  const address = linkFor(key, page);
  // The old link is dead by now, so the new one is shown even if its code cannot be made.
  links.set(player, { key, address });
  if (page) links.set(player, { key, address, rows: (await fight.client.request("qr.make", { text: address })).rows });
}

/**
 * The app's way to be reached from other devices. Links on show get their new address, and keep their keys.
 * @param {Table} table
 */
export function phonesSwitch(table) {
  if (!computer.app) return null;
  const { fight, links } = table;
  const on = !computer.phones;
  const press = () =>
    fight.attempt("phones", async () => {
      await computer.request("app.phones", { on });
      const { addresses = [] } = await fight.client.request("address.list");
      for (const [player, { key }] of links) await show(table, player, key, addresses);
    });
  return [
    row(button(on ? "Let phones connect" : "Stop letting phones connect", press)),
    note(
      on
        ? "Until then, only this computer can open a link."
        : "Phones and TVs on this network can open their links. If your firewall asks about Melee Sidecar, allow it.",
    ),
  ];
}

/**
 * @param {Table} table
 * @param {string | null} player
 * @param {boolean} keyed
 */
export function linkControls(table, player, keyed) {
  const who = player ?? "the display";
  const link = table.links.get(player);
  const make = () => issue(table, player);
  const revoke = () =>
    table.fight.attempt(`revoke ${JSON.stringify(player)}`, async () => {
      await table.fight.request("key.revoke", holder(player));
      table.links.delete(player);
    });
  if (!keyed && !link) return row(button("Give link", make, { "aria-label": `Give link for ${who}` }));
  return [
    link && shown(link, who),
    row(
      link && player === null && html`<a class="button" href=${link.address} target="_blank">Open it here</a>`,
      askFirst("Replace link", "Really? The old one stops working.", `Replace link for ${who}`, make),
      button("Revoke", revoke, { class: "quiet", "aria-label": `Revoke ${who}` }),
    ),
  ];
}

/**
 * @param {Link} link
 * @param {string} who
 */
function shown({ address, rows }, who) {
  return [
    rows ? qrCode(rows, `QR code of the link for ${who}`) : note(whyUnreachable()),
    form(
      { class: "inline" },
      (_, element) => copy(address, element),
      input(`Link for ${who}, shown once`, { value: address, readonly: true }),
      submit("Copy"),
    ),
  ];
}

function whyUnreachable() {
  const cannot = "No phone or TV can reach this computer yet.";
  if (computer.phones) return `${cannot} Put it on their network, and replace this link.`;
  if (computer.app) return `${cannot} Press Let phones connect, above.`;
  return html`${cannot} Stop the sidecar, start it again with <code>--host 0.0.0.0</code>, and replace this link. The fight is kept.`;
}

/**
 * @param {string[]} rows
 * @param {string} label
 */
function qrCode(rows, label) {
  const runs = rows.flatMap((line, y) =>
    Array.from(line.matchAll(/1+/g), ({ 0: { length }, index }) => `M${index} ${y}h${length}v1h${-length}z`),
  );
  const size = rows.length + 2 * QUIET;
  return html`<svg class="qr" role="img" aria-label=${label} viewBox="${-QUIET} ${-QUIET} ${size} ${size}">
    <path d=${runs.join("")} />
  </svg>`;
}

/**
 * The clipboard API is missing on plain-HTTP pages, which many tables are.
 * @param {string} link
 * @param {HTMLFormElement} element
 */
async function copy(link, element) {
  element.querySelector("input")?.select();
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  toast(copied || document.execCommand("copy") ? "Link copied." : "The link is selected: copy it from there.");
}
