/**
 * The pages that have told the relay they are there.
 * @import { Channel, Sender } from "./host.js"
 */

/** A player's page in the background may call only once a minute. */
const AWAY_MS = 75000;
/** After the GM's reload, nobody is rolled for before they have had time to call. */
const GRACE_MS = 12000;

export class Presence {
  /** By tab, the latest last. @type {Map<string, Sender & {heard: number}>} */
  #pages = new Map();
  #since = 0;
  #channel;

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
  }

  get pages() {
    const until = this.#channel.online ? -Infinity : performance.now() - AWAY_MS;
    this.leave(({ gm, heard }) => !gm && heard < until);
    return [...this.#pages.values()];
  }

  awaitCalls() {
    this.#since = performance.now();
  }

  /** @param {Sender} from @returns {boolean} whether it is new */
  arrive(from) {
    const known = this.#pages.get(from.tab);
    if (!known || known.user === from.user) this.#pages.set(from.tab, { ...from, heard: performance.now() });
    return !known;
  }

  /** @param {(page: Sender & {heard: number}) => boolean} hasLeft */
  leave(hasLeft) {
    for (const page of this.#pages.values()) if (hasLeft(page)) this.#pages.delete(page.tab);
  }

  players() {
    const all = this.#channel.players();
    const called = performance.now() < this.#since + GRACE_MS ? all : this.pages.map(({ user }) => user);
    const there = this.#channel.online?.() ?? called;
    return all.filter((player) => there.includes(player));
  }
}
