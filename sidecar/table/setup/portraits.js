/**
 * A picture for a creature's piece. It is shrunk here, and then kept among the creature's figures.
 * @import { Table } from "../fight/table.js"
 */

import { html } from "../../client/view.js";
import { button, row, withValue } from "../../client/views/controls.js";
import { refuse } from "../start/files.js";
import { showing } from "../start/transfer.js";
import { pickerOf } from "./picker.js";

/** At this size even noise stays within the schema's limit. */
const PIXELS = 128;

/**
 * @param {File} file
 * @returns {Promise<string>} the square in its middle, or at the top of a tall one, where the head is
 */
async function shrunk(file) {
  const image = await createImageBitmap(file).catch(() => refuse(`${file.name} is not a picture, or is damaged.`));
  const side = Math.min(image.width, image.height);
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: "#555", imageSmoothingQuality: "high" }).fillRect(0, 0, PIXELS, PIXELS);
  pen.drawImage(image, (image.width - side) / 2, 0, side, side, 0, 0, PIXELS, PIXELS);
  return canvas.toDataURL("image/jpeg", 0.8);
}

/**
 * @param {Table} table
 * @param {string} id
 * @param {File | null} file null takes its picture away
 */
export function givePortrait(table, id, file) {
  return showing("Changing its picture", async () => {
    const [portrait, before] = [file && (await shrunk(file)), table.fight.token(id)];
    const after = (await table.fight.edit(id, () => ({ portrait }))) && table.fight.token(id);
    if (before && after) await pickerOf(table).followPortrait(before, after);
  });
}

/**
 * @param {Table} table
 * @param {import("../../client/protocol.js").TokenState} token
 */
export function portraitButtons(table, { id, portrait }) {
  const onchange = withValue(async (_, control) => {
    if (control.files?.[0]) await givePortrait(table, id, control.files[0]);
    control.value = "";
  });
  return row(
    html`<label class="button quiet">
      Give it a picture<input class="unseen" type="file" accept="image/*" onchange=${onchange} />
    </label>`,
    portrait && button("Remove its picture", () => givePortrait(table, id, null), { class: "quiet" }),
  );
}
