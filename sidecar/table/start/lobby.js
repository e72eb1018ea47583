/**
 * What the start page lists.
 * @import { Catalogue, Result, Scenario } from "../../client/protocol.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 */

import { redraw } from "../../client/view.js";
import { complain } from "../kit/toasts.js";
import { Backups } from "./backups.js";
import { deleteFight } from "./successions.js";

/** Examples, by their files' names. */
export const FEATURED = ["ledge", "paladin", "otyugh", "ranks", "withdrawal", "mob"];
// No update announces a new encounter, and a GM may be waiting here for Foundry's to appear.
const RELIST_MS = 4000;

export class Lobby {
  /** @type {NonNullable<Result["examples"]>} */
  examples = [];
  /** @type {Catalogue | null} */
  catalogue = null;
  /** @type {Result["encounters"]} */
  encounters;
  /** @type {Result["space"]} */
  space;
  /** @type {Map<string, Scenario | undefined>} the featured examples, for their pictures */
  scenarios = new Map();
  #timer = setInterval(() => this.#list().catch(() => {}), RELIST_MS);
  #stop;

  /** @param {SidecarClient} client */
  constructor(client) {
    this.client = client;
    this.backups = new Backups(client);
    this.#stop = client.on("status", () => this.#load());
    this.#load();
  }

  close() {
    clearInterval(this.#timer);
    this.#stop();
    this.backups.cancel();
  }

  /** @param {string} encounter */
  delete(encounter) {
    const deleted = deleteFight(this.client, encounter);
    return deleted.then(() => this.#list()).catch(complain);
  }

  async #load() {
    if (this.client.status !== "online") return this.backups.forget();
    try {
      const { client } = this;
      const [{ examples }, catalogue] = await Promise.all([
        client.request("example.list"),
        client.request("rules.list"),
        this.#list(),
      ]);
      this.examples = examples ?? [];
      this.catalogue = /** @type {Catalogue} */ (catalogue);
      redraw();
      for (const { name } of this.examples.filter(({ name }) => FEATURED.includes(name))) {
        this.scenarios.set(name, (await client.request("scenario.read", { example: name })).scenario);
        redraw();
      }
    } catch (error) {
      complain(error);
    }
  }

  async #list() {
    const { encounters, space } = await this.client.request("encounter.list");
    Object.assign(this, { encounters, space });
    redraw();
  }
}
