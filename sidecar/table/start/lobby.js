/**
 * What the start page lists, and the ways of beginning a fight.
 * @import { Catalogue, Result, Scenario } from "../../client/protocol.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 */

import { randomId } from "../../client/sidecar-client.js";
import { redraw } from "../../client/view.js";
import { go } from "../address.js";
import { remember } from "../kit/memory.js";
import { complain } from "../kit/toasts.js";
import { playScenario } from "./scenarios.js";

/** Examples, by their files' names. */
export const FEATURED = ["ledge", "paladin", "otyugh", "ranks", "withdrawal"];
// No update announces a new encounter, and a GM may be waiting here for Foundry's to appear.
const RELIST_MS = 4000;

export class Lobby {
  /** @type {NonNullable<Result["examples"]>} */
  examples = [];
  /** @type {Catalogue | null} */
  catalogue = null;
  /** @type {Result["encounters"]} */
  encounters;
  /** @type {Map<string, Scenario>} the featured examples, read early for their pictures */
  scenarios = new Map();
  opening = false;
  #timer = setInterval(() => this.#list().catch(() => {}), RELIST_MS);
  #stop;

  /** @param {SidecarClient} client */
  constructor(client) {
    this.client = client;
    this.#stop = client.on("status", () => this.#load());
    this.#load();
  }

  close() {
    clearInterval(this.#timer);
    this.#stop();
  }

  /** @param {string} name */
  openExample(name) {
    return this.#opening(async () => {
      const scenario = this.scenarios.get(name) ?? (await this.#read(name));
      await playScenario(this.client, scenario, scenario.setup);
    });
  }

  /** @param {Record<string, unknown>} scene the fields of an empty board */
  newFight(scene) {
    return this.#opening(async () => {
      const encounter = randomId();
      await this.client.request("scene.sync", {
        encounter,
        tokens: [],
        side_orders: this.catalogue?.start?.side_orders,
        ...scene,
      });
      remember("sessionStorage", `mode ${encounter}`, "setup");
      go(encounter);
    });
  }

  /** @param {string} encounter */
  delete(encounter) {
    return this.client
      .request("encounter.delete", { encounter })
      .then(() => this.#list())
      .catch(complain);
  }

  /** @param {() => Promise<void>} open a double click must not make two encounters */
  async #opening(open) {
    if (this.opening) return;
    this.opening = true;
    await open().catch(complain);
    this.opening = false;
    redraw();
  }

  async #load() {
    if (this.client.status !== "online") return;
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
        this.scenarios.set(name, await this.#read(name));
        redraw();
      }
    } catch (error) {
      complain(error);
    }
  }

  async #list() {
    this.encounters = (await this.client.request("encounter.list")).encounters;
    redraw();
  }

  /** @param {string} example */
  async #read(example) {
    return /** @type {Scenario} */ ((await this.client.request("scenario.read", { example })).scenario);
  }
}
