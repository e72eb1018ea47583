/**
 * The GM's page that talks to the sidecar, for the whole table.
 * @import { Catalogue } from "../client/protocol.js"
 * @import { Pairing, Status } from "../client/sidecar-client.js"
 * @import { Host, Request, Sender } from "./host.js"
 * @import { Messenger } from "./messenger.js"
 */

import { SidecarClient } from "../client/sidecar-client.js";
import { logError, refusal } from "./errors.js";
import { Presence } from "./presence.js";
import { RelayedFight } from "./relayed-fight.js";

export class Relay {
  /** By the tabletop's ids. @type {Map<string, RelayedFight>} */
  fights = new Map();
  /** @type {SidecarClient | null} */
  #client = null;
  #messenger;
  #host;
  #presence;

  /** @param {Messenger} messenger @param {() => Host} host */
  constructor(messenger, host) {
    this.#messenger = messenger;
    this.#host = host;
    this.#presence = new Presence(messenger.channel);
    messenger.serve("ask", (request, from) => this.#answer(request, from));
    messenger.listen("give-up", (given, from) => this.fights.get(given?.fight)?.giveUp(given.ticket, from));
    messenger.listen("gone", (_, from) =>
      this.#presence.leave(({ tab, user }) => tab === from.tab && user === from.user),
    );
  }

  /** @param {Pairing} pairing @param {(status: Status) => void} report */
  start(pairing, report) {
    const client = new SidecarClient({ ...pairing, relay: true });
    this.#client = client;
    client.on("status", (status) => {
      if (this.#client !== client) return;
      this.matchFights(false);
      report(status);
    });
    client.on("update", (update) => {
      for (const fight of this.fights.values()) if (fight.hosted.encounter === update.encounter) fight.receive(update);
    });
    this.#presence.arrive(this.#messenger.self);
    client.connect();
  }

  stop() {
    const client = this.#client;
    this.#client = null;
    this.matchFights(false);
    client?.close();
  }

  /** @param {"creatures" | "map"} what */
  changed(what) {
    for (const fight of this.fights.values()) fight.changed(what);
  }

  /** @param {string} user @param {boolean} connected */
  userChanged(user, connected) {
    this.#presence.leave((page) => !connected && page.user === user);
    for (const fight of this.fights.values()) fight.republish();
  }

  /** Relays each of the tabletop's fights while connected. @param {boolean} live the tabletop's news, not the client's */
  matchFights(live) {
    const client = this.#client?.status === "online" ? this.#client : null;
    const ids = client ? this.#host().fights() : [];
    for (const [id, fight] of this.fights) {
      if (ids.includes(id)) continue;
      this.fights.delete(id);
      fight.close(Boolean(client) && this.#host().hasEnded(id)).catch(logError);
    }
    for (const id of ids) {
      if (!client || this.fights.has(id)) continue;
      const parts = { client, host: this.#host(), messenger: this.#messenger, presence: this.#presence };
      this.#presence.awaitCalls();
      this.fights.set(id, new RelayedFight(id, parts, live));
    }
    this.changed("creatures");
  }

  /** @type {(request: Request, from: Sender) => Promise<unknown>} */
  async #answer(request, from) {
    const { channel } = this.#messenger;
    const [client, fight] = [this.#client, this.fights.get(request.fight ?? "")];
    const isOpen = !channel.signed && !from.gm;
    // There every page hears it, and another of the GM's may have that fight.
    if (isOpen && (client?.status !== "online" || (request.fight !== null && !fight))) return undefined;
    if (isOpen && !channel.players().includes(from.user)) throw refusal("forbidden");
    if (request.type === "here") {
      const isNew = this.#presence.arrive(from);
      for (const each of fight ? [fight] : this.fights.values()) {
        if (isNew || each.revision !== request.fields?.revision) each.republish();
      }
      return true;
    }
    if (client && request.type === "rules.list") {
      const listed = /** @type {Catalogue} */ (await client.request("rules.list"));
      return from.gm ? listed : { ...listed, problems: [] };
    }
    if (client && from.gm && request.type === "creature.read") {
      return client.request(request.type, { text: request.fields.text });
    }
    if (!fight) throw refusal("offline");
    const reply = await fight.handle(request, from);
    return isOpen ? { revision: reply.revision, warnings: reply.warnings } : reply;
  }
}
