/**
 * The fight's title, and saving and opening scenario files.
 * @import { Table } from "../fight/table.js"
 */

import { html } from "../../client/view.js";
import { button, deleteButton, input, note, row, section } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { go } from "../address.js";
import { complain } from "../kit/toasts.js";
import { openFileButton } from "../start/scenarios.js";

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
  const save = (/** @type {boolean} */ board) => () =>
    fight.ask("encounter.export", { board }).then(({ text }) => download(state.title, text ?? ""), complain);
  const rename = (/** @type {string} */ title) => fight.send("gm.edit", { title: title.trim() || "Untitled fight" });
  const remove = () => fight.ask("encounter.delete").then(() => go(null), complain);
  return html`<div class="stack">
    ${!fight.driven && input("Title", { value: state.title ?? "", maxlength: 200, set: rename })}
    ${section(
      "Save",
      note("The board as it stands, to use again; or the whole fight, which replays move by move."),
      row(
        button([icon("file"), "Save the board"], save(true)),
        button([icon("file"), "Save the whole fight"], save(false)),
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
