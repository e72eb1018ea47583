/**
 * Players' links, and whose creatures are whose.
 * @import { Table } from "../fight/table.js"
 */

import { toggled } from "../../client/tools.js";
import { html, redraw } from "../../client/view.js";
import { button, checklist, form, input, note, row, section, submit } from "../../client/views/controls.js";
import { listed } from "../../client/words.js";
import { linkFor } from "../address.js";
import { toast } from "../kit/toasts.js";

const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

/**
 * @param {Table} table
 * @param {string} player
 */
async function issue(table, player) {
  const key = (await table.fight.send("key.issue", { player }))?.key;
  if (key) table.links.set(player, linkFor(key));
  redraw();
}

/** @param {Table} table */
export function playersPanel(table) {
  const { fight } = table;
  const keyed = fight.look("key.list")?.players ?? [];
  const owners = fight.tokens.flatMap((token) => token.owners ?? []);
  const players = [...new Set([...keyed, ...owners, ...table.links.keys()])].sort();
  return html`<div class="stack">
    ${note("Each player gets a link of their own, good for this fight, that shows and does only what is theirs.")}
    ${form(
      { class: "inline" },
      ({ player }, element) => {
        issue(table, player.trim());
        element.reset();
      },
      input("Player's name", { name: "player", required: true, pattern: ".*\\S.*", maxlength: 200 }),
      submit("Make a link", { class: "primary" }),
    )}
    ${
      table.links.size > 0 &&
      THIS_COMPUTER.includes(location.hostname) &&
      note(
        "These links work on this computer only. For phones, start the sidecar with ",
        html`<code>--host 0.0.0.0</code>`,
        " and open this page by the computer's network address.",
      )
    }
    ${players.map((player) => playerPart(table, player, keyed.includes(player) || table.links.has(player)))}
  </div>`;
}

/**
 * @param {Table} table
 * @param {string} player
 * @param {boolean} keyed
 */
function playerPart(table, player, keyed) {
  const { fight } = table;
  const link = table.links.get(player);
  const revoke = async () => {
    if (await fight.send("key.revoke", { player })) table.links.delete(player);
    redraw();
  };
  /** @type {(id: string, owns: boolean) => unknown} */
  const give = (id, owns) => fight.edit(id, ({ owners }) => ({ owners: toggled(owners, player, owns) }));
  const owned = fight.tokens.filter(({ owners }) => owners?.includes(player)).map(({ id }) => id);
  const creatures = fight.tokens.map(({ id, name }) => ({ name: id, title: name }));
  const verb = keyed ? "Replace link" : "Give link";
  return section(
    player,
    link &&
      form(
        { class: "inline" },
        (_, element) => copy(link, element),
        input(`Link for ${player}, shown once`, { value: link, readonly: true }),
        submit("Copy"),
      ),
    fight.driven
      ? note(owned.length ? `Plays ${listed(owned.map((id) => fight.name(id)))}.` : "Owns no creature.")
      : checklist(`Creatures of ${player}`, creatures, owned, give),
    row(
      button(verb, () => issue(table, player), { "aria-label": `${verb} for ${player}` }),
      keyed && button("Revoke", revoke, { class: "quiet", "aria-label": `Revoke ${player}` }),
    ),
  );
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
