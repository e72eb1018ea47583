/**
 * The one GM's tab that talks to the sidecar, for the whole table.
 * @import { Pairing } from "../../client/sidecar-client.js"
 * @import { Result } from "../../client/protocol.js"
 * @import { Sender } from "../types.js"
 * @import { Request } from "./encounter.js"
 */

import { SidecarClient, SidecarError } from "../../client/sidecar-client.js";
import { sceneOf, startedCombats } from "../board/roster.js";
import { listen, serve, TAB } from "../channel.js";
import { followMount } from "../combat/riders.js";
import { reportStatus } from "../link/election.js";
import { onHook } from "../support/foreign.js";
import { logError, t } from "../support/text.js";
import { Encounter } from "./encounter.js";
import { seats } from "./seats.js";

const CREATURE_DOCUMENTS = [
  "Token",
  "Actor",
  "ActorDelta",
  "ActiveEffect",
  "Item",
  "Combatant",
  "CombatantGroup",
  "User",
];
const MAP_DOCUMENTS = ["Wall", "Region", "RegionBehavior", "Scene"];

/** @type {SidecarClient | null} */
let client = null;
/** By combat id. @type {Map<string, Encounter>} */
const encounters = new Map();

export function prepareRelay() {
  serve("ask", handle);
  listen("give-up", (/** @type {{combat: string, ticket: string}} */ { combat, ticket }, from) =>
    encounters.get(combat)?.giveUp(ticket, from),
  );
  listen("here", (_, from) => {
    if (!seats.has(from.tab)) seats.set(from.tab, from.user.id ?? "");
    for (const encounter of encounters.values()) encounter.republish();
  });
  listen("gone", (_, from) => seats.get(from.tab) === from.user.id && seats.delete(from.tab));
  Hooks.on("userConnected", (user, connected) => {
    for (const [tab, id] of seats) if (!connected && id === user.id) seats.delete(tab);
    for (const encounter of encounters.values()) encounter.republish();
  });
  for (const change of ["create", "update", "delete"]) {
    for (const name of CREATURE_DOCUMENTS) onHook(`${change}${name}`, creaturesChanged);
    for (const name of MAP_DOCUMENTS) onHook(`${change}${name}`, mapChanged);
    onHook(`${change}Combat`, () => matchCombats(true));
  }
  Hooks.on("updateCombat", ({ id }, changes) => {
    if ("turn" in changes || "round" in changes) encounters.get(id ?? "")?.reporter.noteTurn();
  });
  Hooks.on("stopToken", creaturesChanged);
  Hooks.on("moveToken", (token, movement) => {
    if (encounters.size) followMount(token, movement).catch(logError);
    creaturesChanged();
  });
}

/** @param {Pairing} pairing */
export function startRelaying(pairing) {
  const own = new SidecarClient({ ...pairing, relay: true });
  client = own;
  own.on("status", (status) => {
    if (client !== own) return;
    matchCombats(false);
    reportStatus(status);
  });
  own.on("update", (update) => {
    for (const encounter of encounters.values()) if (encounter.id === update.encounter) encounter.receive(update);
  });
  seats.set(TAB, game.user.id ?? "");
  own.connect();
}

export function stopRelaying() {
  const own = client;
  client = null;
  matchCombats(false);
  own?.close();
}

export function creaturesChanged() {
  for (const encounter of encounters.values()) encounter.changed("creatures");
}

/** @param {{uuid: string}} document */
function mapChanged({ uuid }) {
  for (const encounter of encounters.values()) {
    const scene = sceneOf(encounter.combat);
    if (!scene || uuid.startsWith(scene.uuid)) encounter.changed("map");
  }
}

/**
 * Keeps one encounter for each started combat while connected, and none otherwise.
 * @param {boolean} live  a combat has changed just now, as against the connection
 */
function matchCombats(live) {
  const online = client?.status === "online" ? client : null;
  const combats = online ? startedCombats() : [];
  for (const [id, encounter] of encounters) {
    if (combats.some((combat) => combat.id === id)) continue;
    encounters.delete(id);
    if (online) encounter.end().catch(logError);
    else encounter.close();
  }
  for (const combat of combats) {
    const id = combat.id ?? "";
    if (online && !encounters.has(id)) encounters.set(id, new Encounter(online, combat, live));
  }
  creaturesChanged();
}

/**
 * @param {Request & {combat: string | null}} request
 * @param {Sender} from
 * @returns {Promise<Result>}
 */
function handle(request, from) {
  if (client && request.combat === null && request.type === "rules.list") {
    return client.request("rules.list").then((listed) => (from.user.isGM ? listed : { ...listed, problems: [] }));
  }
  const encounter = encounters.get(request.combat ?? "");
  if (!encounter) throw new SidecarError({ code: "offline", message: t("error.offline") });
  return encounter.handle(request, from);
}
