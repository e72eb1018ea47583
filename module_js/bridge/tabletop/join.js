/**
 * Puts a `Tabletop` on the bridge. Nothing here draws.
 * @import { Host } from "../host.js"
 * @import { Tabletop } from "./tabletop.js"
 */

import { Bridge } from "../bridge.js";
import { hostedMap } from "./hosted-map.js";
import { StoredPairing } from "./pairing.js";
import { TabletopSeat } from "./seat.js";

const PATIENCE_MS = 5000;

/**
 * @param {Tabletop} tabletop
 * @param {AbortSignal} signal
 * @returns {{seat: TabletopSeat, pairing: StoredPairing | null, poll(): boolean}} `poll` is to be called
 * often, and says whether the map is changing.
 */
export function join(tabletop, signal) {
  /** @type {Bridge<TabletopSeat>} */
  const bridge = new Bridge(tabletop);
  const seat = new TabletopSeat(bridge, tabletop);
  const pairing = tabletop.gm ? new StoredPairing(seat) : null;
  /** @type {Host<TabletopSeat>} */
  const host = {
    pairing: () => pairing?.current ?? null,
    patience: () => PATIENCE_MS,
    fights: () => [tabletop.scene() ?? []].flat().flatMap(({ id, fighting }) => (fighting ? id : [])),
    hasEnded: (id) => tabletop.scene()?.id === id && Boolean(tabletop.scene()?.atPeace),
    open: (id, link) => hostedMap(seat, id, link),
    seat: (id) => (id === tabletop.scene()?.id ? seat.begin(id) : null),
  };
  bridge.start(host, signal);
  bridge.watch(() => (!tabletop.gm || bridge.light() === "online") && seat.list());
  signal.addEventListener("abort", () => pairing?.ask(false));

  let [scene, glimpse, reported] = ["", "", ""];
  const lookAtScene = () => {
    const before = scene;
    scene = JSON.stringify(tabletop.scene());
    if (scene === before) return;
    if (tabletop.gm) bridge.relay.matchFights(true);
    if (!bridge.election.isLeading) bridge.reset();
  };
  /** Without `watch`, a change is reported once it has come to rest, and not at each step of somebody's drag. */
  const poll = () => {
    if (tabletop.watch) return false;
    lookAtScene();
    if (!bridge.relay.fights.size) return false;
    const pieces = tabletop.pieces().map((piece) => [piece, [...tabletop.notes(piece.id)]]);
    const scenery = [tabletop.layout(), tabletop.barriers(), tabletop.terrain?.()];
    const before = glimpse;
    glimpse = JSON.stringify([pieces, scenery, tabletop.turn()]);
    if (glimpse !== before || glimpse === reported) return glimpse !== before;
    reported = glimpse;
    bridge.relay.changed("map");
    return true;
  };
  lookAtScene();
  tabletop.watch?.(() => {
    if (signal.aborted) return;
    lookAtScene();
    bridge.relay.changed("map");
  });
  return { seat, pairing, poll };
}
