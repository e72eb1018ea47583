/**
 * Finds the sidecar, and picks the GM's page that connects to it. A page that can reach it stands when there is no
 * relay, or the relay cannot. A later term beats an earlier one, so two that start together soon agree. On a channel
 * that is not signed a player could forge a claim, so there each GM's page is its own relay.
 * @import { Pairing, Status } from "../client/sidecar-client.js"
 * @import { Sender } from "./host.js"
 * @import { Messenger } from "./messenger.js"
 * @typedef {{term: number, tab: string}} Claim
 * @typedef {Claim & {user: string, status: Status}} Leader
 * @typedef {{pairing(): Pairing | null, lead(found: Pairing): void, resign(): void, changed(): void}} Duties
 */

import { ADDRESSES, locate } from "../client/pairing.js";
import { same, sleep } from "../client/tools.js";
import { logError } from "./errors.js";

const SETTLE_MS = 300;
const FIRST_ROUND_MS = 250;
const LAST_ROUND_MS = 3000;
const ROLL_CALLS_MISSED = 3;

/** @type {(a: Claim, b: Claim) => boolean} */
const beats = (a, b) => (a.term === b.term ? a.tab > b.tab : a.term > b.term);

export class Election {
  /** @type {Leader | null} */
  leader = null;
  /** Whether the sidecar has turned this browser's key down. */
  refused = false;

  #messenger;
  #duties;
  /** The best claim heard since this page began to stand. @type {Claim | null} */
  #rival = null;
  #term = 0;
  #missed = 0;
  #roundMs = FIRST_ROUND_MS;
  #standing = false;
  /** Undefined while it is stopped. @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Messenger} messenger @param {Duties} duties */
  constructor(messenger, duties) {
    this.#messenger = messenger;
    this.#duties = duties;
    messenger.listen("relay", (news, from) => from.gm && this.#heardRelay(news, from));
    messenger.listen("claim", (term, from) => from.gm && this.#heardClaim({ term, tab: from.tab }));
    messenger.listen("roll-call", () => this.#declare());
  }

  get isLeading() {
    return this.leader?.tab === this.#messenger.tab;
  }

  /** Also after a break in the channel, when the others have written this page off. */
  start() {
    this.#declare();
    this.#announce("roll-call");
    this.#schedule(0);
  }

  stop() {
    this.pairingChanged();
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  pairingChanged() {
    this.refused = false;
    if (!this.isLeading) return this.#schedule(0);
    this.#announce("relay");
    this.#duties.resign();
    this.vacate();
  }

  /** @param {Status} status of this page's own connection */
  report(status) {
    if (!this.leader || !this.isLeading) return;
    this.refused = status === "refused";
    // The client would go on dialling one port, and the sidecar may come back on another.
    if (status === "offline") this.#duties.resign();
    if (status === "offline" && this.leader.status === "online") {
      this.#roundMs = FIRST_ROUND_MS;
      this.#schedule(FIRST_ROUND_MS);
    }
    this.#follow({ ...this.leader, status });
  }

  vacate() {
    [this.#missed, this.#roundMs] = [0, FIRST_ROUND_MS];
    this.#follow(null);
    this.#schedule(0);
  }

  /** @param {number} ms */
  #schedule(ms) {
    clearTimeout(this.#timer);
    if (this.#messenger.channel.gm) this.#timer = setTimeout(() => this.#round().catch(logError), ms);
  }

  get #isServed() {
    return this.leader?.status === "online" || this.leader?.status === "connecting";
  }

  async #round() {
    this.#roundMs = this.leader?.status === "online" ? LAST_ROUND_MS : Math.min(2 * this.#roundMs, LAST_ROUND_MS);
    this.#schedule(this.#roundMs);
    if (this.leader && !this.isLeading) {
      // A page that crashes says no goodbye, and the tabletop says nothing while its user has another open.
      if (++this.#missed > ROLL_CALLS_MISSED) return this.vacate();
      this.#announce("roll-call");
    }
    const pairing = this.#duties.pairing();
    if (!pairing || this.#standing || this.#isServed) return;
    this.#standing = true;
    await this.#stand(pairing).finally(() => {
      this.#standing = false;
    });
  }

  /** @param {Pairing} pairing */
  async #stand(pairing) {
    this.#rival = null;
    const found = await locate(pairing, ADDRESSES);
    // The refusal may have come from another program, so the search goes on for the sidecar that paired.
    if (!found || (this.refused && !found.proven) || this.#isServed || this.#rival) return;
    const claim = { ...this.#messenger.self, term: ++this.#term };
    this.#announce("claim", claim.term);
    if (this.#messenger.channel.signed) await sleep(SETTLE_MS);
    const beaten = this.#isServed || (this.#rival && beats(this.#rival, claim));
    if (beaten || !this.#timer || !same(pairing, this.#duties.pairing())) return;
    this.#follow({ ...claim, status: "connecting" });
    this.#duties.lead(found);
  }

  /** @param {Claim} claim */
  #heardClaim(claim) {
    this.#term = Math.max(this.#term, claim.term);
    if (!this.#rival || beats(claim, this.#rival)) this.#rival = claim;
    this.#declare();
  }

  /** @type {(news: {term: number, status: Status} | null, from: Sender) => unknown} null if it has resigned */
  #heardRelay(news, from) {
    if (!news) return from.tab === this.leader?.tab && this.vacate();
    const other = { ...from, term: news.term, status: news.status };
    this.#term = Math.max(this.#term, other.term);
    if (this.leader && this.isLeading) {
      if (beats(this.leader, other)) return this.#declare();
      this.leader = null;
      this.#duties.resign();
    }
    this.#missed = 0;
    this.#follow(other);
  }

  /** @param {Leader | null} next */
  #follow(next) {
    const changed = next?.tab !== this.leader?.tab || next?.status !== this.leader?.status;
    this.leader = next;
    this.#declare();
    if (changed) this.#duties.changed();
  }

  #declare() {
    if (this.isLeading) this.#announce("relay", { term: this.leader?.term, status: this.leader?.status });
  }

  /** @type {(kind: string, body?: unknown) => void} */
  #announce(kind, body) {
    if (this.#messenger.channel.signed) this.#messenger.send(null, kind, body);
  }
}
