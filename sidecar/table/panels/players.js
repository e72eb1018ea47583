/**
 * The players, whose creatures are whose, and the display.
 * @import { Table } from "../fight/table.js"
 */

import { toggled } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { checklist, form, input, note, section, submit } from "../../client/views/controls.js";
import { listed } from "../../client/words.js";
import { toast } from "../kit/toasts.js";
import { issue, linkControls, phonesSwitch } from "./links.js";

/** @param {Table} table */
export function playersPanel(table) {
  const { fight } = table;
  const { players: keyed = [], display = false } = fight.look("key.list") ?? {};
  const owners = fight.tokens.flatMap((token) => token.owners ?? []);
  const players = [...new Set([...keyed, ...owners, ...table.links.keys()])].filter((name) => name !== null).sort();
  /** @type {(values: Record<string, string>, element: HTMLFormElement) => unknown} */
  const add = ({ typed }, element) =>
    fight.attempt("new player", async () => {
      element.reset();
      // Asked afresh, since a second link would throw the player out, and another page may have made the first.
      const { players: linked = [] } = await fight.ask("key.list");
      const name = typed.trim();
      const player = [...linked, ...owners].find((known) => known.toLowerCase() === name.toLowerCase()) ?? name;
      if (linked.includes(player)) toast(`${player} has a link already. To end it and make another, use Replace link.`);
      else await issue(table, player);
    });
  return html`<div class="stack">
    ${note("Each player gets a link of their own, which shows and does only what is theirs.")}
    ${phonesSwitch(table)}
    ${form(
      { class: "inline" },
      add,
      input("Player's name", { name: "typed", required: true, pattern: ".*\\S.*", maxlength: 200 }),
      submit("Make a link", { class: "primary" }),
    )}
    ${players.map((player) => playerPart(table, player, keyed.includes(player)))}
    ${section(
      "A TV or second screen",
      note("It shows the map, the order of turns and the open question, with nothing secret and no controls."),
      linkControls(table, null, display),
    )}
  </div>`;
}

/**
 * @param {Table} table
 * @param {string} player
 * @param {boolean} keyed
 */
function playerPart(table, player, keyed) {
  const { fight } = table;
  /** @type {(id: string, owns: boolean) => unknown} */
  const give = (id, owns) => fight.edit(id, ({ owners }) => ({ owners: toggled(owners, player, owns) }));
  const owned = fight.tokens.filter(({ owners }) => owners?.includes(player));
  const hidden = owned.filter((token) => token.hidden).map(({ name }) => name);
  const creatures = fight.tokens.map(({ id, name }) => ({ name: id, title: name }));
  return section(
    player,
    fight.driven
      ? note(owned.length ? `Plays ${listed(owned.map(({ name }) => name))}.` : "Owns no creature.")
      : checklist(
          `Creatures of ${player}`,
          creatures,
          owned.map(({ id }) => id),
          give,
        ),
    hidden.length > 0 && note(`Hidden, even from ${player}: ${listed(hidden)}.`),
    linkControls(table, player, keyed),
  );
}
