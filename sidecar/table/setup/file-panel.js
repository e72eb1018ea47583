/**
 * The fight's title, and saving and opening scenario files.
 * @import { State } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */

import { html } from "../../client/view.js";
import { button, deleteButton, input, note, row, section } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { go } from "../address.js";
import { complain } from "../kit/toasts.js";
import { openFileButton } from "../start/scenarios.js";

/** What a token is, as against what has happened to it under the rules. */
const TOKEN_FIELDS = (
  "id name side at size width length cells elevation level mount reach min_reach speed fly initiative dex_mod " +
  "proficiency cr hidden owners conditions traits features reaches immune str_mod orders sheet"
).split(" ");

/** @param {State} state */
function sceneOf({ title, rules, grid, walls, terrain, side_orders, tokens }) {
  const fieldsOf = (/** @type {object} */ token) =>
    Object.fromEntries(
      Object.entries(token).filter(
        ([name, value]) => TOKEN_FIELDS.includes(name) && ((value !== null && String(value) !== "") || name === "side"),
      ),
    );
  return {
    title: title ?? undefined,
    rules,
    grid,
    walls,
    terrain,
    side_orders,
    tokens: Object.values(tokens).map(fieldsOf),
  };
}

/**
 * @param {string | null} title
 * @param {string} text
 */
function download(title, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  const words = title?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["fight"];
  link.download = `${words.join("-")}.yaml`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {Table} table */
export function filePanel({ fight }) {
  const { state, client } = fight;
  const save = (/** @type {Promise<{text?: string}>} */ written) =>
    written.then(({ text }) => download(state.title, text ?? ""), complain);
  const rename = (/** @type {string} */ title) =>
    fight.send("scene.update", { title: title.trim() || "Untitled fight" });
  const remove = () => fight.ask("encounter.delete").then(() => go(null), complain);
  return html`<div class="stack">
    ${!fight.driven && input("Title", { value: state.title ?? "", maxlength: 200, set: rename })}
    ${section(
      "Save",
      note("The board as it stands, to use again; or the whole fight, which replays move by move."),
      row(
        button([icon("file"), "Save the board"], () =>
          save(client.request("scenario.write", { scene: sceneOf(state) })),
        ),
        button([icon("file"), "Save the whole fight"], () => save(fight.ask("encounter.export"))),
      ),
    )}
    ${section(
      "Open",
      note("A file opens as a new fight. This one stays on the start page."),
      row(openFileButton(client)),
    )}
    ${section(
      "Delete",
      note("Its log and its players' links go with it. This cannot be undone."),
      row(deleteButton([icon("trash"), "Delete this fight"], "Delete this fight", remove)),
    )}
  </div>`;
}
