/**
 * Revealing a hidden creature, in one click.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { TableDriver } from "./table-driver.js"
 */

import { button, iconButton } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";

/**
 * @param {TableDriver} fight
 * @param {TokenState | undefined} token
 * @param {boolean} [small] with no words
 */
export function revealButton(fight, token, small = false) {
  if (!token?.hidden || !fight.gm || fight.driven) return null;
  const { id, name, unpinned } = token;
  const shown = { tokens: [{ id, hidden: false }], numbered: true };
  const reveal = () =>
    unpinned?.hidden === undefined
      ? fight.send("gm.edit", shown, `reveal ${id}`)
      : fight.override("pin", { token: id, set: { hidden: false } });
  const label = `Reveal ${name}`;
  return small ? iconButton("eye", label, reveal) : button([icon("eye"), "Reveal"], reveal, { "aria-label": label });
}
