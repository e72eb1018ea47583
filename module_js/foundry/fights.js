/**
 * What this tab knows of the running fights, and how it asks the sidecar, through the relay.
 * @import { Extras, Light, News, Reply, Sender, View } from "./types.js"
 * @import { Catalogue } from "../client/protocol.js"
 * @import { Fight } from "./play/combat-seat.js"
 * @typedef {{combat: string, serial: number, view: View | null, problems: string[]}} Bulletin
 */

import { randomId, SidecarError } from "../client/sidecar-client.js";
import { redraw } from "../client/view.js";
import { announce, call, listen, send, TAB } from "./channel.js";
import { pairing, relay } from "./link/election.js";
import { patience } from "./support/settings.js";
import { logError, t } from "./support/text.js";

const NEWS_MS = 8000;
const CLICK_MS = 10000;

/** By combat id. @type {Map<string, Fight>} */
export const fights = new Map();
/** What the GM must know about each combat's scene. @type {Map<string, string[]>} */
export const problems = new Map();
/** @type {Set<News>} */
export const news = new Set();

/** @type {Map<string, number>} */
const serials = new Map();
/** @type {Set<() => void>} */
const watchers = new Set();

/** @type {Promise<Catalogue | null> | null} */
let listing = null;

/** @param {(combat: string) => Fight} begin */
export function followFights(begin) {
  listen("view", (/** @type {Bulletin} */ bulletin, from) => receive(bulletin, from, begin));
}

/** The sidecar's packs, asked for once on each connection. */
export function catalogue() {
  listing ??= ask(null, "rules.list").then(
    (reply) => /** @type {Catalogue} */ (reply),
    () => (listing = null),
  );
  return listing;
}

/** @returns {Light} */
export function light() {
  return relay()?.status ?? "offline";
}

/** The light, or that this GM has yet to pair. */
export function connectionState() {
  return game.user.isGM && !relay() && !pairing() ? "unpaired" : light();
}

/** Why a started combat has no house rules just now. */
export function outage() {
  return light() === "online" ? "idle" : "offline";
}

export function relayChanged() {
  fights.clear();
  problems.clear();
  serials.clear();
  listing = null;
  if (light() === "online") {
    announce("here");
    send({ user: game.user.id ?? "", tab: TAB }, "here", null);
  }
  changed();
}

/** @param {() => void} watcher */
export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

export function changed() {
  redraw();
  for (const watcher of [...watchers]) {
    try {
      watcher();
    } catch (error) {
      logError(error);
    }
  }
}

/**
 * Shows a line for a few seconds, with nothing to click away.
 * @param {News} item
 */
export function tell(item) {
  for (const old of news) if (old.text === item.text) news.delete(old);
  news.add(item);
  setTimeout(() => news.delete(item) && changed(), NEWS_MS);
  changed();
}

/**
 * @param {string} combat
 * @param {(fight: Fight) => unknown} test
 * @returns {Promise<Fight | null>} null if the fight or the sidecar goes first
 */
export function until(combat, test) {
  return new Promise((resolve) => {
    const look = () => {
      const fight = fights.get(combat) ?? null;
      if (fight && !test(fight)) return;
      stop();
      resolve(fight);
    };
    const stop = watch(look);
    look();
  });
}

/**
 * @param {string | null} combat  null for a request about no one fight
 * @param {string} type
 * @param {Record<string, unknown>} [fields]
 * @param {Extras} [extras]
 * @returns {Promise<Reply>} rejects with a SidecarError
 */
export async function ask(combat, type, fields = {}, extras = {}) {
  const to = relay();
  const reachable = to?.status === "online" && (to.tab === TAB || game.socket.connected);
  if (!reachable) throw new SidecarError({ code: "offline", message: t("error.offline") });
  const address = { user: to.user, tab: to.tab };
  const ticket = extras.ticket ?? randomId();
  // Only these keep a roll or a drag waiting. A click on a button can afford to wait longer.
  const urgent = extras.rolls || ["token.move", "attack.declare", "attack.preview"].includes(type);
  try {
    const request = { combat, type, fields, extras: { ...extras, ticket } };
    return await call(address, "ask", request, urgent ? patience() : Math.max(CLICK_MS, patience()));
  } catch (error) {
    if (isOutage(error)) send(address, "give-up", { combat, ticket });
    throw error;
  }
}

/** @param {unknown} error */
export function isOutage(error) {
  return hasCode(error, "offline", "timeout");
}

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {error is SidecarError}
 */
export function hasCode(error, ...codes) {
  return error instanceof SidecarError && codes.includes(error.code);
}

/** @param {Sender} from */
export function isRelay(from) {
  return from.user.id === relay()?.user && from.tab === relay()?.tab;
}

/**
 * @param {Bulletin} bulletin
 * @param {Sender} from
 * @param {(combat: string) => Fight} begin
 */
function receive({ combat, serial, view, problems: found }, from, begin) {
  if (!isRelay(from) || serial <= (serials.get(combat) ?? 0)) return;
  serials.set(combat, serial);
  problems.set(combat, found);
  if (view) {
    const fight = fights.get(combat) ?? begin(combat);
    fights.set(combat, fight);
    fight.show(view);
    catalogue().then((listed) => {
      fight.catalogue = listed;
      redraw();
    });
    view.news.forEach(tell);
  } else fights.delete(combat);
  changed();
}
