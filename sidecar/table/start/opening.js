/**
 * The ways of beginning a fight, or of giving one a map: an empty board, a bundled example, or a file.
 * @import { Catalogue, Grid, Scenario } from "../../client/protocol.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 * @import { Table } from "../fight/table.js"
 * @import { Lobby } from "./lobby.js"
 */

import { recall, remember } from "../../client/memory.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { randomId, SidecarError } from "../../client/sidecar-client.js";
import { html } from "../../client/view.js";
import { withValue } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { go } from "../address.js";
import { toast } from "../kit/toasts.js";
import { edgesRound } from "../setup/grids.js";
import { givePortrait } from "../setup/portraits.js";
import { BACKUP_ENDING } from "./backups.js";
import { cellsAcrossIn, contentsOf, ENDINGS, refuse, UNHURRIED } from "./files.js";
import { showing, toBase64, upload } from "./transfer.js";

const USUAL_ACROSS = 24;

/**
 * Makes a fight, which opens in set-up.
 * @param {SidecarClient} client
 * @param {object} scene
 * @param {(encounter: string) => Promise<unknown>} [furnish] if this fails, no half-made fight is left
 */
export async function begin(client, scene, furnish) {
  const encounter = randomId();
  await client.request("scene.sync", { encounter, tokens: [], ...scene }, UNHURRIED);
  await furnish?.(encounter).catch(async (error) => {
    await client.request("encounter.delete", { encounter });
    throw error;
  });
  remember("sessionStorage", `mode ${encounter}`, "setup");
  go(encounter);
}

/** @type {(client: SidecarClient, source: Record<string, string>) => Promise<Scenario>} */
const read = async (client, source) =>
  /** @type {Scenario} */ ((await client.request("scenario.read", source, UNHURRIED)).scenario);

/**
 * Plays a file to its end, and an example as far as its set-up.
 * @param {SidecarClient} client
 * @param {{example: string} | {base64: string}} source
 */
export async function play(client, source) {
  const [scenario, encounter] = [await read(client, source), randomId()];
  const steps = "example" in source ? scenario.setup : scenario.requests.length;
  let hint = scenario.hint;
  // `tabletop` is left out: a copy of a Foundry fight is this table's to drive.
  for (const [index, { type, tabletop, ...fields }] of scenario.requests.slice(0, steps).entries()) {
    const title = index === 0 && type === "scene.sync" && scenario.title ? { title: scenario.title } : {};
    try {
      await client.request(String(type), { ...title, ...fields, encounter });
    } catch (error) {
      if (index === 0 || !(error instanceof SidecarError)) throw error;
      hint = `The scenario stopped at step ${index} of ${steps - 1}: ${error.message}`;
      break;
    }
  }
  if (hint) remember("sessionStorage", `hint ${encounter}`, hint);
  if (scenario.credit) remember("sessionStorage", `credit ${encounter}`, scenario.credit);
  go(encounter);
}

/**
 * @param {SidecarClient} client
 * @param {File} file
 * @param {Table} [table] takes a map or a picture, which otherwise begins a fight, as a scenario always does
 */
async function openFile(client, file, table) {
  if (BACKUP_ENDING.test(file.name)) refuse(`${file.name} is a backup: press Restore on the start page.`);
  const { scenario, map, picture, lack } = await contentsOf(file);
  if (scenario) return play(client, { base64: await toBase64(scenario) });
  const shape = picture ? await shapeOf(picture, file.name) : 1;
  const opened = map ? await read(client, { text: map }) : null;
  const { grid, walls, title } = /** @type {{grid?: Grid, walls?: [], title?: string}} */ (opened?.requests[0] ?? {});
  const place = opened?.picture ?? placeFor(file.name, shape, table);
  // A Universal VTT map has no scale of its own.
  const { distance, units } = table?.fight.state.grid ?? {};
  const scaled = grid?.kind === "square" && grid.distance === undefined ? { ...grid, distance, units } : grid;
  const board = opened ? { grid: scaled, walls, terrain: [] } : { grid: edgesRound(place, table?.fight.state) };
  const pictured = async (/** @type {string} */ encounter) => {
    // A map may come without its picture, but knows where that goes.
    if (lack) remember("sessionStorage", `picture ${encounter}`, JSON.stringify(place));
    return { picture: picture ? { id: await upload(client, encounter, picture), ...place } : null };
  };
  const named = (title || file.name.replace(/\.\w+$/, "").replace(/[_-]+/g, " ")).slice(0, 200);
  if (table) {
    const { fight } = table;
    const unnamed = fight.state.title === recall("sessionStorage", `stopgap title ${fight.id}`);
    const edit = { ...board, ...(await pictured(fight.id)), ...(unnamed && { title: named }), refit: true };
    if (!(await fight.send("gm.edit", edit))) return;
    table.setUp(true);
    Object.assign(table, { tab: "Map" }, opened && { level: opened.level ?? null });
    table.camera.unsettle();
  } else {
    const { start } = /** @type {Catalogue} */ (await client.request("rules.list"));
    await begin(client, { ...start, ...board, title: named }, async (encounter) => {
      await client.request("scene.update", { encounter, ...(await pictured(encounter)) });
      remember(
        "sessionStorage",
        `view ${encounter}`,
        JSON.stringify(opened ? { level: opened.level } : { tab: "Map" }),
      );
    });
  }
  const next = !opened ? "Line up the grid under Map." : lack ? `${lack}: drop one here.` : "";
  // Not before the new page is up, since that clears the messages.
  const say = () => toast(`${opened?.about ?? ""} ${next}`.trim());
  if (table) say();
  else addEventListener("hashchange", say, { once: true });
}

/**
 * @param {Blob} picture
 * @param {string} name
 * @returns {Promise<number>} its height over its width
 */
async function shapeOf(picture, name) {
  // An <img> would take a file that is cut short.
  const image = await createImageBitmap(picture).catch(() => refuse(`The picture in ${name} is damaged or cut short.`));
  const shape = image.height / image.width;
  image.close();
  return shape;
}

/**
 * A first guess at where a bare picture lies: under the walls that came for it, or as its name says.
 * @param {string} name
 * @param {number} shape
 * @param {Table} [table]
 */
function placeFor(name, shape, table) {
  const { grid, walls, picture } = table?.fight.state ?? {};
  const meant = picture
    ? walls?.length && picture
    : JSON.parse(recall("sessionStorage", `picture ${table?.fight.id}`) ?? "null");
  const { x = 0, y = 0, width = cellsAcrossIn(name, shape) ?? grid?.width ?? USUAL_ACROSS } = meant || {};
  return { x, y, width, height: width * shape };
}

/** @type {(client: SidecarClient, file: File | undefined, table?: Table) => unknown} */
const open = (client, file, table) =>
  file &&
  showing(`Opening ${file.name}`, () =>
    openFile(client, file, table).catch((error) => {
      if (error instanceof SidecarError) refuse(`${file.name} was not opened. ${error.message}`);
      throw error;
    }),
  );

/**
 * @param {string} label
 * @param {SidecarClient} client
 * @param {Table} [table]
 */
export function openFileButton(label, client, table) {
  const onchange = withValue(async (_, control) => {
    await open(client, control.files?.[0], table);
    control.value = "";
  });
  return html`<label class="button">
    ${icon("file")}${label}<input class="unseen" type="file" accept=${ENDINGS} onchange=${onchange} />
  </label>`;
}

/**
 * A file dropped anywhere is opened, and never left to the browser, which would leave the table to show it. A picture
 * dropped on a creature becomes its own.
 * @param {() => Lobby | Table | null} shown
 */
export function acceptDrops(shown) {
  const carriesFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    const [place, file] = [shown(), event.dataTransfer?.files[0]];
    if (event.dataTransfer?.files[1])
      return toast("Nothing was opened. Drop one file at a time, the map first.", "warning", true);
    if (place && !("fight" in place)) {
      return file && BACKUP_ENDING.test(file.name) ? place.backups.offer(file) : open(place.client, file);
    }
    if (!place?.fight.loaded) return;
    const { gm, client, driven, state } = place.fight;
    const under = event.target instanceof Element && event.target.closest("[data-token], [data-creature]");
    const id = under && (under.getAttribute("data-token") ?? under.getAttribute("data-creature"));
    if (gm && id && !driven && file?.type.startsWith("image/")) givePortrait(place, id, file);
    else if (gm) open(client, file, driven || hasRanks(state.rules) ? undefined : place);
    else toast("Only the GM can open a file.", "warning");
  });
}
