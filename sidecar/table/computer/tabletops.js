/** The start page's part about other tabletops. All but a Foundry that was found is folded away. */

import { html } from "../../client/view.js";
import { button } from "../../client/views/controls.js";
import { computer } from "./computer.js";
import { folderLine, installOutcome, otherFoundry } from "./foundry.js";
import { pairingList } from "./pairings.js";

/** @type {(() => import("../../client/view.js").Child) | null} */
let unfolded = null;

export function tabletops() {
  const { own, folders, pairings } = computer;
  if (!own) return null;
  /** @type {(label: string, part: typeof unfolded, look?: string) => import("../../client/view.js").Child} */
  const fold = (label, part, look = "quiet") => {
    const toggle = () => {
      unfolded = unfolded === part ? null : part;
    };
    return button(label, toggle, { class: look, "aria-expanded": unfolded === part });
  };
  return html`<section class="sheet tabletops" aria-label="Your tabletop">
    <div class="row">
      <h2 class="spring">Play in your own tabletop</h2>
      ${folders && (folders.length ? fold("Another Foundry", otherFoundry) : fold("Set up Foundry", otherFoundry, ""))}
      ${fold("PlanarAlly", planarAlly)}
      ${(pairings.length > 0 || unfolded === pairingList) && fold(`Pairings (${pairings.length})`, pairingList)}
    </div>
    ${unfolded && html`<div class="part">${unfolded()}</div>`}
    ${folders?.map(folderLine)}
    ${installOutcome()}
  </section>`;
}

function planarAlly() {
  return html`<ol class="steps">
    <li><a href="planarally.pam" download="planarally.pam">Download the mod</a>.</li>
    <li>In your game, open <strong>DM Settings > Mods</strong>, choose that file, and submit it.</li>
    <li>Click <strong>Melee rules</strong> at the top of the map. When it shows a code, come back to this tab and press <strong>Approve</strong>.</li>
  </ol>`;
}
