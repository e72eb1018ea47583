/**
 * Fetches the map's picture, which the sidecar gives only to those with a key.
 * @import { TableDriver } from "../fight/table-driver.js"
 */

import { redraw } from "../../client/view.js";
import { toast } from "../kit/toasts.js";
import { UNHURRIED } from "../start/files.js";
import { gather, uploaded } from "../start/transfer.js";

/** @type {{id: string, address?: string, failedOn?: unknown}} only the latest is held, since one can be 48 MB */
let held = { id: "" };

/**
 * @param {TableDriver} fight
 * @returns {string | undefined} its address, once it has arrived
 */
export function pictureOf({ id: encounter, state, client, gm }) {
  const id = state.picture?.id;
  if (!id) return undefined;
  // After a failure, the next connection tries again.
  if (held.id !== id || (held.failedOn && held.failedOn !== client.hello)) {
    URL.revokeObjectURL(held.address ?? "");
    held = { id };
    const [mine, { hello }] = [held, client];
    const ask = (/** @type {number} */ part) =>
      client.request("picture.get", { encounter, picture: id, part }, UNHURRIED);
    (uploaded.id === id ? Promise.resolve(uploaded.picture) : gather(ask))
      .then(
        (picture) => Object.assign(mine, { address: mine === held ? URL.createObjectURL(picture) : undefined }),
        (error) => {
          mine.failedOn = hello;
          if (gm && error.code === "not_allowed")
            toast("This sidecar lacks the map's picture. Drop it here.", "warning");
        },
      )
      .then(redraw);
  }
  return held.address;
}
