/**
 * The ways of beginning a fight: an empty board, a bundled example, or a file.
 * @import { Scenario } from "../../client/protocol.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 */
import { randomId, SidecarError } from "../../client/sidecar-client.js";
import { html } from "../../client/view.js";
import { withValue } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { go } from "../address.js";
import { remember } from "../kit/memory.js";
import { complain, toast } from "../kit/toasts.js";

// In base64 this just fits the largest frame; a larger frame would close the connection without a word.
const LARGEST_FILE = 3_000_000;

let opening = false;

/**
 * One at a time, so that a second click on a slow line makes no second fight.
 * @param {SidecarClient} client
 * @param {{scene: object} | {example: string} | {base64: string}} source
 */
export async function begin(client, source) {
  if (opening) return;
  opening = true;
  const encounter = randomId();
  try {
    if ("scene" in source) {
      await client.request("scene.sync", { encounter, tokens: [], ...source.scene });
      remember("sessionStorage", `mode ${encounter}`, "setup");
    } else {
      const scenario = /** @type {Scenario} */ ((await client.request("scenario.read", source)).scenario);
      await play(client, encounter, scenario, "example" in source ? scenario.setup : scenario.requests.length);
    }
    go(encounter);
  } catch (error) {
    complain(error);
  } finally {
    opening = false;
  }
}

/**
 * @param {SidecarClient} client
 * @param {string} encounter
 * @param {Scenario} scenario
 * @param {number} steps how many of its requests to send
 */
async function play(client, encounter, scenario, steps) {
  let hint = scenario.hint;
  // `tabletop` is left out: a copy of a Foundry fight is this table's to drive.
  for (const [index, { type, tabletop, ...fields }] of scenario.requests.slice(0, steps).entries()) {
    const title = index === 0 && type === "scene.sync" && scenario.title ? { title: scenario.title } : {};
    try {
      await client.request(String(type), { ...title, ...fields, encounter });
    } catch (error) {
      if (index === 0 || !(error instanceof SidecarError)) throw error;
      hint = `The scenario stopped at request ${index + 1} of ${steps}: ${error.message}`;
      break;
    }
  }
  if (hint) remember("sessionStorage", `hint ${encounter}`, hint);
  if (scenario.credit) remember("sessionStorage", `credit ${encounter}`, scenario.credit);
}

/**
 * @param {SidecarClient} client
 * @param {File} file
 */
async function openFile(client, file) {
  if (file.size > LARGEST_FILE) return toast(`${file.name} is too large to be a scenario file.`, "warning");
  // The bytes go as they are, since the sidecar knows the encodings that editors save in.
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  await begin(client, { base64 });
}

/** @param {SidecarClient} client */
export function openFileButton(client) {
  const onchange = withValue(async (_, control) => {
    const file = control.files?.[0];
    if (file) await openFile(client, file).catch(complain);
    control.value = "";
  });
  return html`<label class="button">
    ${icon("file")}
    Open a scenario file
    <input class="unseen" type="file" accept=".yaml,.yml,.json" onchange=${onchange} />
  </label>`;
}
