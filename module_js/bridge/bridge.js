/**
 * One page's end of the bridge: what it knows of the running fights, and how it asks the sidecar, through the relay.
 * Its arrow functions may be taken off it and called alone.
 * @import { Driver, Fields } from "../client/driver.js"
 * @import { Catalogue } from "../client/protocol.js"
 * @import { Bulletin, Channel, Extras, Host, News, Reply, Sender } from "./host.js"
 */

import { say } from "../client/language.js";
import { randomId } from "../client/sidecar-client.js";
import { redraw } from "../client/view.js";
import { Election } from "./election.js";
import { hasCode, isOutage, logError, refusal } from "./errors.js";
import { Messenger } from "./messenger.js";
import { isBulletin, withOwnPart } from "./publisher.js";
import { Relay } from "./relay.js";

const NEWS_MS = 8000;
const CALL_MS = 5000;
/** A click on a button can afford to wait longer than these, which keep a roll or a drag waiting. */
const URGENT = ["token.move", "attack.declare", "attack.preview"];
const CLICK_MS = 10000;

/** @template {Driver} [S=Driver] */
export class Bridge {
  /** By the tabletop's ids. @type {Map<string, S>} */
  fights = new Map();
  /** What the GM must know about each. @type {Map<string, string[]>} */
  problems = new Map();
  /** @type {Set<News>} */
  news = new Set();
  /**
   * Small questions of this page's own, which the sidecar never hears of.
   * @type {Set<{id: string, fight: string, text(seat: S): string, choices: Record<string, string>,
   *   choose(choice: string | null): void}>}
   */
  holds = new Set();
  /** It is there once the bridge has started. */
  #host = /** @type {Host<S>} */ ({});

  /** @type {Map<string, Bulletin>} */
  #latest = new Map();
  /** @type {Set<() => void>} */
  #watchers = new Set();
  /** @type {Promise<Catalogue | null> | null} */
  #listing = null;

  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
    this.messenger = new Messenger(channel);
    this.relay = new Relay(this.messenger, () => this.#host);
    this.election = new Election(this.messenger, {
      pairing: () => this.#host.pairing(),
      lead: (found) => this.relay.start(found, (status) => this.election.report(status)),
      resign: () => this.relay.stop(),
      changed: () => this.reset(),
    });
  }

  /** @param {Host<S>} host @param {AbortSignal} [signal] stops it for good */
  start(host, signal) {
    const { messenger, election, channel } = this;
    this.#host = host;
    messenger.listen("view", (bulletin, from) => this.isRelay(from) && isBulletin(bulletin) && this.#receive(bulletin));
    messenger.open(() => channel.gm || this.#callIn());
    election.start();
    // The player calls and the relay answers, since a page in the background has its timers slowed.
    const timer = channel.online || channel.gm ? undefined : setInterval(() => this.#callIn(), CALL_MS);
    const leave = () => {
      election.stop();
      if (channel.signed) messenger.send(null, "gone");
    };
    addEventListener("pagehide", leave, { signal });
    addEventListener("pageshow", () => election.start(), { signal });
    signal?.addEventListener("abort", () => {
      clearInterval(timer);
      leave();
    });
  }

  /** A player's page on a channel that is not signed cannot tell which page is the relay, so it asks them all. */
  get #asksAll() {
    return !this.channel.signed && !this.channel.gm;
  }

  /** @param {Sender} from */
  isRelay = (from) =>
    this.#asksAll || (from.user === this.election.leader?.user && from.tab === this.election.leader.tab);

  light = () => this.election.leader?.status ?? "offline";

  /** For a tabletop that has `online`. @param {string} user @param {boolean} connected */
  userChanged(user, connected) {
    if (!connected && user === this.election.leader?.user) this.election.vacate();
    this.relay.userChanged(user, connected);
  }

  /** Forgets every fight and asks for them anew, as when the relay or the map has changed. */
  reset() {
    for (const known of [this.fights, this.problems, this.#latest]) known.clear();
    this.#listing = null;
    this.#callIn();
    this.changed();
  }

  #callIn() {
    for (const id of this.#asksAll ? this.#host.fights() : [null]) {
      this.ask(id, "here", { revision: this.fights.get(id ?? this.#host.fights()[0])?.revision }).catch(() => {});
    }
  }

  /** The sidecar's packs, asked for once on each connection. */
  catalogue = () => {
    this.#listing ??= this.ask(null, "rules.list").then(
      (reply) => /** @type {Catalogue} */ (reply),
      () => (this.#listing = null),
    );
    return this.#listing;
  };

  /** @param {() => void} watcher */
  watch = (watcher) => {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  };

  changed = () => {
    redraw();
    for (const watcher of [...this.#watchers]) {
      try {
        watcher();
      } catch (error) {
        logError(error);
      }
    }
  };

  /** Shows a line for a few seconds, with nothing to click away. @param {News} item */
  tell = (item) => {
    for (const old of this.news) if (old.text === item.text) this.news.delete(old);
    this.news.add(item);
    setTimeout(() => this.news.delete(item) && this.changed(), NEWS_MS);
    this.changed();
  };

  /** @type {(fight: string, test: (seat: S) => unknown) => Promise<S | null>} null if the fight goes first */
  until = (fight, test) =>
    new Promise((resolve) => {
      const look = () => {
        const seat = this.fights.get(fight) ?? null;
        if (seat && !test(seat)) return;
        stop();
        resolve(seat);
      };
      const stop = this.watch(look);
      look();
    });

  /**
   * @param {string} fight
   * @param {(seat: S) => string} text
   * @param {Record<string, string>} choices each one's label
   * @param {(seat: S) => unknown} isMoot
   * @returns {Promise<string | null>} null if it became moot, or the fight went
   */
  hold = (fight, text, choices, isMoot) =>
    new Promise((resolve) => {
      const choose = (/** @type {string | null} */ choice) => {
        resolve(choice);
        if (this.holds.delete(held)) this.changed();
      };
      const held = { id: randomId(), fight, text, choices, choose };
      this.holds.add(held);
      this.changed();
      this.until(fight, (seat) => !this.holds.has(held) || isMoot(seat)).then(() => choose(null));
    });

  /**
   * @param {string | null} fight null for a request about no one fight
   * @param {string} type
   * @param {Fields} [fields]
   * @param {Extras} [extras]
   * @returns {Promise<Reply>} rejects with a SidecarError
   */
  ask = async (fight, type, fields = {}, extras = {}) => {
    const { election, messenger } = this;
    const reachable = this.#asksAll
      ? fight === null || type === "here" || this.fights.has(fight)
      : this.light() === "online" && (election.isLeading || this.channel.isConnected?.() !== false);
    if (!reachable) throw refusal("offline");
    const [to, ticket, before] = [election.leader, extras.ticket ?? randomId(), this.#latest.get(fight ?? "")];
    const ms = Math.max(this.#host.patience(), extras.rolls || URGENT.includes(type) ? 0 : CLICK_MS);
    return messenger.call(to, "ask", { fight, type, fields, extras: { ...extras, ticket } }, ms).catch((error) => {
      if (!isOutage(error) || fight === null) throw error;
      if (type !== "here") messenger.send(to, "give-up", { fight, ticket });
      // With no election, silence is the only sign that the relay has gone. A newer view says that it is back.
      if (this.#asksAll && this.#latest.get(fight) === before && this.fights.delete(fight)) this.changed();
      throw error;
    });
  };

  /**
   * As `ask`, for a walk or an attack that may have to wait for somebody's answer. It goes on when they have given it.
   * @param {{fight: string, label: string, wanted?(): boolean}} about `wanted` is asked after each wait
   * @param {string} type
   * @param {Fields} fields
   * @param {Extras} [extras]
   * @returns {Promise<Reply | null>} null if it is called off; rejects with `skipped` if a player will not wait
   */
  askWhenFree = async ({ fight, label, wanted }, type, fields, extras) => {
    const choices = { now: this.channel.gm ? say`Go on now` : say`Go on without house rules`, cancel: say`Cancel` };
    for (let insist = false; ; ) {
      const revision = this.fights.get(fight)?.revision ?? 0;
      try {
        return await this.ask(fight, type, fields, { insist, ...extras });
      } catch (error) {
        if (!hasCode(error, "busy")) throw error;
        const text = (/** @type {S} */ seat) => {
          const name =
            seat.token(seat.held ? seat.held.attacker : (seat.waiting ?? error.waiting)?.token)?.name ?? say`someone`;
          return seat.held ? say`${label} waits for ${name}'s damage roll.` : say`${label} waits for ${name}.`;
        };
        const choice = await this.hold(fight, text, choices, (seat) => seat.revision > revision);
        if (choice === "cancel" || wanted?.() === false) return null;
        insist = choice === "now";
        if (insist && !this.channel.gm) throw refusal("skipped");
      }
    }
  };

  /** @param {Bulletin} bulletin */
  #receive(bulletin) {
    const { fight, serial, view, own, problems } = bulletin;
    const known = this.fights.get(fight);
    if (!this.#asksAll && serial <= (this.#latest.get(fight)?.serial ?? 0)) return;
    const seat = view && (known ?? this.#host.seat(fight));
    if (view && !seat) return;
    this.#latest.set(fight, bulletin);
    this.problems.set(fight, this.channel.gm ? problems : []);
    if (view && seat) {
      if (!known && this.#asksAll) this.#listing = null;
      this.fights.set(fight, seat);
      seat.show(withOwnPart(view, own, this.channel.user));
      this.catalogue().then((listed) => {
        seat.catalogue = listed ?? seat.catalogue;
        redraw();
      });
    } else if (this.fights.delete(fight) && this.#asksAll) {
      // The GM may have another page open.
      this.#callIn();
    }
    this.changed();
  }
}
