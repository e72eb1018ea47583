/**
 * Puts the module into Foundry.
 * @import { Folder } from "./computer.js"
 */

import { html, redraw } from "../../client/view.js";
import { button, caution, form, input, note, submit } from "../../client/views/controls.js";
import { computer } from "./computer.js";

let installing = false;
/** How the latest try went. It stays, since the GM acts on it in another window. @type {import("../../client/view.js").Child} */
let outcome = null;
/** Once there are more, the GM has done what it says. */
let pairingsThen = 0;

/** @param {string} folder */
async function install(folder) {
  if (installing) return;
  installing = true;
  const isUpdate = computer.folders?.some(({ path, installed }) => path === folder && installed);
  try {
    await computer.request("foundry.install", { folder });
    outcome = isUpdate ? html`<p>Updated. If Foundry is running, close it and start it again.</p>` : whatNext();
  } catch (error) {
    outcome = caution(/** @type {Error} */ (error).message);
  }
  installing = false;
  pairingsThen = computer.pairings.length;
  redraw();
}

const enable = () =>
  html`In your world, open <strong>Settings > Manage Modules</strong>, tick <strong>Melee Sidecar</strong> and save.`;
const approve = () => html`Foundry then shows a code. Come back to this tab, and press <strong>Approve</strong>.`;

function whatNext() {
  return html`<ol class="steps">
    <li>Start Foundry. If it is running, close it and start it again.</li>
    <li>${enable()}</li>
    <li>${approve()}</li>
  </ol>`;
}

export function installOutcome() {
  if (computer.pairings.length > pairingsThen) outcome = null;
  return html`<div class="outcome-of-install" role="status">${outcome}</div>`;
}

/** @param {Folder} folder */
export function folderLine({ path, installed, current }) {
  const offer = (/** @type {string} */ label) =>
    button(label, () => install(path), { class: "primary", disabled: installing });
  const [state, action] = current
    ? ["Foundry has the module, and it is up to date.", null]
    : installed
      ? [`Foundry's copy of the module (${installed}) is not this sidecar's.`, offer("Update the module")]
      : ["Foundry is on this computer. One click gives it the module.", offer("Set up Foundry")];
  return html`<div class="folder" key=${path}><div><strong>${state}</strong>${note(path)}</div>${action}</div>`;
}

export function otherFoundry() {
  return html`<div class="columns">
    <div class="stack">
      <h3>On this computer</h3>
      <p>
        ${!computer.folders?.length && "Foundry's data folder was not found. "}
        Foundry shows its folder as <strong>User Data Path</strong>, under <strong>Configure</strong> on its setup screen.
      </p>
      ${form(
        { class: "inline" },
        ({ folder }) => install(folder),
        input("User Data Path", { name: "folder", required: true, pattern: ".*\\S.*" }),
        submit("Install there", { disabled: installing }),
      )}
    </div>
    <div class="stack">
      <h3>Hosted, as on The Forge or Molten</h3>
      <ol class="steps">
        <li>
          <a href="module.zip" download="melee-sidecar.zip">Download the module</a>. With your host's file manager, unpack it
          into <code>Data/modules/melee-sidecar</code>, and restart Foundry. Or give <strong>Install Module</strong> the
          address of <code>module.json</code> on this project's Releases page.
        </li>
        <li>${enable()} Use Chrome, Edge or Firefox on this computer, and allow it to reach your device if it asks.</li>
        <li>${approve()}</li>
      </ol>
    </div>
  </div>`;
}
