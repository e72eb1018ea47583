/** Puts Foundry on the bridge: which combats are on, and when something in them has changed. */

import { logError } from "../bridge/errors.js";
import { sceneOf, startedCombats } from "./board/roster.js";
import { carriesLight } from "./board/vision.js";
import { HostedCombat } from "./combat/hosted-combat.js";
import { whisperRecap } from "./combat/recap.js";
import { followMount } from "./combat/riders.js";
import { bridge, changed, election } from "./fights.js";
import { CombatSeat } from "./play/combat-seat.js";
import { onHook } from "./support/foreign.js";
import { pairing, patience } from "./support/settings.js";

const CREATURE_DOCUMENTS = "Token Actor ActorDelta ActiveEffect Item Combatant CombatantGroup User".split(" ");
const MAP_DOCUMENTS = ["Wall", "Region", "RegionBehavior", "AmbientLight", "Scene"];
const VISION = ["sight", "detectionModes", "rotation", "level", "hidden"];

export const creaturesChanged = () => bridge.relay.changed("creatures");

/** @param {string | null | undefined} id */
const hosted = (id) => /** @type {HostedCombat | undefined} */ (bridge.relay.fights.get(id ?? "")?.hosted);

export function joinBridge() {
  bridge.start({
    pairing,
    patience,
    fights: () => startedCombats().map(({ id }) => id ?? ""),
    hasEnded: () => true,
    open: (id, link, begun) =>
      new HostedCombat(/** @type {Combat.Implementation} */ (game.combats.get(id)), link, begun),
    seat: (id) => new CombatSeat(id),
  });
  game.socket.on("connect", () => {
    election.start();
    bridge.reset();
  });
  Hooks.on("userConnected", (user, connected) => bridge.userChanged(user.id ?? "", connected));
  // Ahead of the hook below, which closes the fight.
  Hooks.on("deleteCombat", ({ id }) => {
    const link = hosted(id)?.link;
    if (link) whisperRecap(link);
  });
  for (const change of ["create", "update", "delete"]) {
    for (const name of CREATURE_DOCUMENTS) onHook(`${change}${name}`, creaturesChanged);
    for (const name of MAP_DOCUMENTS) onHook(`${change}${name}`, mapChanged);
    onHook(`${change}Token`, (/** @type {TokenDocument} */ token, /** @type {object} */ changes) => {
      // It may carry darkness about.
      if (token.light?.negative || "light" in changes) mapChanged(token);
      if (carriesLight(token) || VISION.some((field) => field in changes)) visionChanged();
    });
    onHook(`${change}Combat`, () => {
      bridge.relay.matchFights(true);
      changed();
    });
  }
  Hooks.on("updateCombat", ({ id }, changes) => ("turn" in changes || "round" in changes) && hosted(id)?.noteTurn());
  Hooks.on("stopToken", creaturesChanged);
  Hooks.on("moveToken", (token, movement) => {
    if (bridge.relay.fights.size) followMount(token, movement).catch(logError);
    creaturesChanged();
  });
}

function visionChanged() {
  for (const id of bridge.relay.fights.keys()) Object.assign(hosted(id)?.sightlines ?? {}, { stale: true });
}

/** @param {{uuid: string}} document */
function mapChanged({ uuid }) {
  for (const [id, fight] of bridge.relay.fights) {
    const combat = game.combats.get(id);
    if (uuid.startsWith((combat && sceneOf(combat)?.uuid) ?? "")) fight.changed("map");
  }
}
