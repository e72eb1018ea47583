/** Connects, and shows the page that the address and the key call for. */

import { SidecarClient } from "../client/sidecar-client.js";
import { mount, redraw } from "../client/view.js";
import { encounterInAddress, pairingFor, takeKey } from "./address.js";
import { computer } from "./computer/computer.js";
import { requestsToPair } from "./computer/pairings.js";
import { displayPage } from "./fight/display.js";
import { fightPage } from "./fight/page.js";
import { Table } from "./fight/table.js";
import { TableDriver } from "./fight/table-driver.js";
import { clearToasts } from "./kit/toasts.js";
import { Lobby } from "./start/lobby.js";
import { gonePage, keyPage, stoppedPage, waitingPage } from "./start/notice-pages.js";
import { acceptDrops } from "./start/opening.js";
import { startPage } from "./start/start-page.js";
import { upgradeNotes } from "./start/successions.js";

/** @type {string | null} */
let key = null;
/** @type {SidecarClient | null} */
let client = null;
/** @type {Lobby | Table | null} */
let place = null;

function route() {
  const given = takeKey();
  if (given && (given !== key || client?.status === "refused")) connect(given);
  if (client?.hello) {
    const encounter = client.hello.encounter ?? encounterInAddress();
    const shown = place instanceof Table ? place.fight.id : null;
    if (!place || encounter !== shown) {
      // A connection watches an encounter for as long as it lasts, which would list a fight just left as live.
      const watching = place instanceof Table && place.fight.gm;
      leave();
      if (watching) client.connect();
      place = encounter === null ? new Lobby(client) : new Table(new TableDriver(client, encounter));
    }
  }
  redraw();
}

/** @param {string} given */
function connect(given) {
  const pairing = pairingFor(given);
  if (!pairing) return;
  leave();
  client?.close();
  key = given;
  client = new SidecarClient(pairing);
  client.on("status", (status) => (status === "online" ? route() : redraw()));
  computer.follow(client);
  client.connect();
}

function leave() {
  place?.close();
  place = null;
  clearToasts();
}

function page() {
  if (place instanceof Table && place.fight.loaded && !place.fight.gone && client?.status !== "refused") {
    return place.fight.display ? displayPage(place) : fightPage(place);
  }
  document.title = "Melee Sidecar";
  if (!client || client.status === "refused") return keyPage(client !== null);
  if (computer.stopped) return stoppedPage();
  if (place instanceof Lobby) return startPage(place);
  return place?.fight.gone ? gonePage(place.fight.gone, place.fight.gm) : waitingPage(client);
}

function view() {
  const shown = page();
  if (computer.asking.length) document.title = `● Asking to pair · ${document.title}`;
  return [shown, requestsToPair()];
}

addEventListener("hashchange", route);
document.addEventListener("visibilitychange", () => document.hidden || computer.lookAgain());
acceptDrops(() => place);
upgradeNotes();
route();
mount(/** @type {HTMLElement} */ (document.getElementById("app")), view);
