/**
 * Picks the one GM's tab that connects to the sidecar. A tab that can reach the sidecar stands when there is no relay,
 * or the relay cannot. A later term beats an earlier one, so two that start together soon agree.
 * @import { Pairing } from "../../client/sidecar-client.js"
 * @import { Light, Sender } from "../types.js"
 * @typedef {{user: string, tab: string, term: number, status: Light}} Leader
 */

import { ADDRESSES, locate } from "../../client/pairing.js";
import { readPairing } from "../../client/sidecar-client.js";
import { same, sleep } from "../../client/tools.js";
import { announce, listen, TAB } from "../channel.js";
import { logError, MODULE } from "../support/text.js";

const SETTLE_MS = 300;
const FIRST_ROUND_MS = 250;
const LAST_ROUND_MS = 3000;
const ROLL_CALLS_MISSED = 3;

/** @type {Leader | null} */
let leader = null;
/** The best claim heard since this tab began to stand. @type {{term: number, tab: string} | null} */
let rival = null;
let term = 0;
let missed = 0;
let roundMs = FIRST_ROUND_MS;
let standing = false;
let refused = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {{lead(pairing: Pairing): void, resign(): void, changed(): void}} */
let duties;

/** @param {typeof duties} callbacks */
export function holdElections(callbacks) {
  duties = callbacks;
  listen("relay", heardRelay);
  listen("claim", heardClaim);
  listen("roll-call", declare);
  listen("gone", (_, from) => from.user.id === leader?.user && from.tab === leader.tab && vacate());
  Hooks.on("userConnected", (user, connected) => {
    if (!connected && user.id === leader?.user) vacate();
  });
  // After a break in the connection to Foundry, the others have written this tab off.
  game.socket.on("connect", () => {
    declare();
    announce("roll-call");
    duties.changed();
  });
  window.addEventListener("pagehide", () => announce("gone"));
  announce("roll-call");
  schedule(0);
}

export function relay() {
  return leader;
}

export function pairing() {
  return game.user.isGM ? readPairing(game.settings.get(MODULE, "pairing")) : null;
}

/** Whether the sidecar has turned this browser's key down. */
export function wasRefused() {
  return refused;
}

export function pairingChanged() {
  refused = false;
  if (leader?.tab === TAB) {
    announce("relay", null);
    duties.resign();
    vacate();
  } else schedule(0);
}

/** @param {Light} status  of this tab's own connection */
export function reportStatus(status) {
  if (leader?.tab !== TAB) return;
  refused = status === "refused";
  if (status === "offline") {
    // The client would go on dialling one port, and the sidecar may come back on another.
    duties.resign();
    if (leader.status === "online") {
      roundMs = FIRST_ROUND_MS;
      schedule(roundMs);
    }
  }
  follow({ ...leader, status });
  declare();
}

/** @param {number} ms */
function schedule(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => round().catch(logError), ms);
}

async function round() {
  if (!game.user.isGM) return;
  roundMs = leader?.status === "online" ? LAST_ROUND_MS : Math.min(2 * roundMs, LAST_ROUND_MS);
  schedule(roundMs);
  if (leader && leader.tab !== TAB) {
    // A tab that crashes says no goodbye, and Foundry says nothing while its user has another open.
    if (++missed > ROLL_CALLS_MISSED) return vacate();
    announce("roll-call");
  }
  const paired = pairing();
  if (!paired || standing || served()) return;
  standing = true;
  try {
    await stand(paired);
  } finally {
    standing = false;
  }
}

function served() {
  return leader?.status === "online" || leader?.status === "connecting";
}

/** @param {Pairing} paired */
async function stand(paired) {
  rival = null;
  const found = await locate(paired, ADDRESSES);
  // The refusal may have come from another program, so the search goes on for the sidecar that paired.
  if (!found || (refused && !found.proven) || served() || rival) return;
  const claim = { term: ++term, tab: TAB };
  announce("claim", claim.term);
  await sleep(SETTLE_MS);
  if (served() || (rival && beats(rival, claim)) || !same(paired, pairing())) return;
  follow({ user: game.user.id ?? "", ...claim, status: "connecting" });
  declare();
  duties.lead(found);
}

/**
 * @param {{term: number, tab: string}} a
 * @param {{term: number, tab: string}} b
 */
function beats(a, b) {
  return a.term === b.term ? a.tab > b.tab : a.term > b.term;
}

/**
 * @param {number} claimed
 * @param {Sender} from
 */
function heardClaim(claimed, from) {
  if (!from.user.isGM) return;
  const claim = { term: claimed, tab: from.tab };
  term = Math.max(term, claimed);
  if (!rival || beats(claim, rival)) rival = claim;
  declare();
}

/**
 * @param {{term: number, status: Light} | null} news
 * @param {Sender} from
 */
function heardRelay(news, from) {
  if (!from.user.isGM) return;
  if (!news) return from.tab === leader?.tab && vacate();
  const other = { user: from.user.id ?? "", tab: from.tab, term: news.term, status: news.status };
  term = Math.max(term, other.term);
  if (leader?.tab === TAB) {
    if (beats(leader, other)) return declare();
    leader = null;
    duties.resign();
  }
  missed = 0;
  follow(other);
}

function declare() {
  if (leader?.tab === TAB) announce("relay", { term: leader.term, status: leader.status });
}

function vacate() {
  missed = 0;
  roundMs = FIRST_ROUND_MS;
  follow(null);
  schedule(0);
}

/** @param {Leader | null} next */
function follow(next) {
  const changed = next?.tab !== leader?.tab || next?.status !== leader?.status;
  leader = next;
  if (changed) duties.changed();
}
