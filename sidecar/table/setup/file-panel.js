/**
 * The fight's title, the next fight, and saving and opening files.
 * @import { Table } from "../fight/table.js"
 */

import { html } from "../../client/view.js";
import { button, deleteButton, input, note, row, section } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { go } from "../address.js";
import { complain } from "../kit/toasts.js";
import { UNHURRIED } from "../start/files.js";
import { openFileButton } from "../start/opening.js";
import { deleteFight } from "../start/successions.js";
import { download, showing } from "../start/transfer.js";
import { nextFightPart } from "./next-fight.js";

/** @param {Table} table */
export function filePanel(table) {
  const { fight } = table;
  const { state, client } = fight;
  const save = (/** @type {boolean} */ board) => () =>
    showing("Saving", async () => {
      const { text = "" } = await client.request("encounter.export", { encounter: fight.id, board }, UNHURRIED);
      const words = state.title?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
      download(
        `${[...words, board ? "board" : "fight"].join("-")}.yaml`,
        new Blob([text], { type: "application/yaml" }),
      );
    });
  const rename = (/** @type {string} */ title) => fight.send("gm.edit", { title: title.trim() || "Untitled fight" });
  const remove = () => deleteFight(client, fight.id).then(() => go(null), complain);
  return html`<div class="stack">
    ${!fight.driven && input("Title", { value: state.title ?? "", maxlength: 200, set: rename })}
    ${!fight.driven && nextFightPart(table)}
    ${section(
      "Save",
      note("The board as it stands, to use again; or the whole fight, which replays move by move."),
      state.picture &&
        note("The picture is not in the file, and shows only while a fight on this sidecar has used it."),
      row(
        button([icon("file"), "Save the board"], save(true)),
        button([icon("file"), "Save the whole fight"], save(false)),
      ),
    )}
    ${section(
      "Open",
      note("A scenario, a map or a picture opens as a new fight. This one stays on the start page."),
      row(openFileButton("Open a file", client)),
    )}
    ${section(
      "Delete",
      note(
        "Its log goes with it, and so do its links, unless they can go back to the fight before. This cannot be undone.",
      ),
      row(deleteButton([icon("trash"), "Delete this fight"], "Delete this fight", remove)),
    )}
  </div>`;
}
