/**
 * Files on their way to and from the sidecar, which takes and gives them in pieces, and the bar that shows how far.
 * @import { Result } from "../../client/protocol.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 */

import { html, mount, redraw } from "../../client/view.js";
import { complain } from "../kit/toasts.js";
import { fromBase64, UNHURRIED } from "./files.js";

const PIECE_BYTES = 2 ** 19;
/** Enough to fill a slow line, and few enough that a move does not wait long behind them. */
const PARTS_AT_ONCE = 4;

/** @type {{label: string, share?: number} | null} */
let job = null;
/** The latest picture sent from here, which need not be fetched back. */
export const uploaded = { id: "", picture: new Blob() };

mount(
  document.body.appendChild(document.createElement("div")),
  () => job && html`<label class="transfer" role="status">${job.label}<progress value=${job.share} /></label>`,
);

/**
 * One job at a time, so that a second click on a slow line makes no second fight or file.
 * @param {string} label
 * @param {() => Promise<unknown>} work
 */
export async function showing(label, work) {
  if (job) return;
  job = { label };
  redraw();
  await work()
    .catch(complain)
    .finally(() => {
      job = null;
      redraw();
    });
}

/** @param {number} share of the job that is done */
export function advance(share) {
  if (job) job.share = share;
  redraw();
}

/**
 * @param {Blob} bytes
 * @returns {Promise<string>}
 */
export function toBase64(bytes) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(bytes);
  });
}

/**
 * @param {SidecarClient} client
 * @param {string} encounter
 * @param {Blob} picture
 * @returns {Promise<string>} its id
 */
export async function upload(client, encounter, picture) {
  const result = await sendInPieces(client, "picture.put", { encounter }, picture);
  return Object.assign(uploaded, { id: result.picture, picture }).id;
}

/**
 * @param {SidecarClient} client
 * @param {string} type
 * @param {object} fields
 * @param {Blob} file
 * @returns {Promise<Result>} the answer to the last piece
 */
export async function sendInPieces(client, type, fields, file) {
  for (let at = 0; ; at += PIECE_BYTES) {
    advance(at / file.size);
    const base64 = await toBase64(file.slice(at, at + PIECE_BYTES));
    const result = await client.request(type, { ...fields, size: file.size, at, base64 }, UNHURRIED);
    if (at + PIECE_BYTES >= file.size) return result;
  }
}

/**
 * @param {(part: number, share: number) => Promise<Result>} ask
 * @returns {Promise<Blob>} all the parts together
 */
export async function gather(ask) {
  const { base64, parts = 1, kind } = await ask(0, 0);
  const pieces = [fromBase64(base64)];
  while (pieces.length < parts) {
    const length = Math.min(PARTS_AT_ONCE, parts - pieces.length);
    const asked = Array.from({ length }, (_, index) => ask(pieces.length + index, pieces.length / parts));
    pieces.push(...(await Promise.all(asked)).map((result) => fromBase64(result.base64)));
  }
  return new Blob(pieces, { type: kind ?? "" });
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}
