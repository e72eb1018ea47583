/**
 * The sidecar's encounter as this viewer may see it, kept up to date. It decides nothing: it asks.
 * @import { Catalogue, LogLine, Option, Prompt, Result, State, TokenState } from "../../client/protocol.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 * @import { Fields } from "../../client/driver.js"
 * @import { News } from "../kit/toasts.js"
 */

import { addUp, bonusFor, checkOf, d20s } from "../../client/dice.js";
import { Driver } from "../../client/driver.js";
import { SidecarError } from "../../client/sidecar-client.js";
import { Unattended } from "../../client/unattended.js";
import { redraw } from "../../client/view.js";
import { resetControls } from "../../client/views/controls.js";
import { clearRefusals, complain } from "../kit/toasts.js";

const RETRY_MS = 2000;

/** @extends {Driver<State>} */
export class TableDriver extends Driver {
  loaded = false;
  /** @type {string | null} why the encounter cannot be shown */
  gone = null;
  plainDice = true;
  /** @type {LogLine[]} */
  log = [];
  /** @type {(before: State | null, news: News) => void} */
  onChange = () => {};

  /** @type {{prompt: string, working: string, revision?: number} | null} the latest save or check rolled here */
  #cast = null;
  /** @type {Result[]} */
  #unseen = [];
  /** @type {Map<string, {revision: number, result: Result | null}>} */
  #looks = new Map();
  /** @type {Set<string>} */
  #looking = new Set();
  /** Where the GM's page and a player's both roll, the sidecar takes the first. */
  #unattended = new Unattended((prompt, option) => this.answer(prompt, option.id, this.dice(prompt, option)));
  #reading = Promise.resolve();
  #readDue = false;
  #closed = false;
  /** @type {unknown} the connection that the catalogue was read on: a restart may bring other packs */
  #listedFor = null;
  #stops;

  /**
   * @param {SidecarClient} client
   * @param {string} id
   */
  constructor(client, id) {
    super({ gm: client.hello?.role === "gm", player: client.hello?.player });
    this.client = client;
    /** A screen for the whole table to watch. */
    this.display = Boolean(client.hello?.display);
    this.id = id;
    this.#stops = [
      client.on("status", (status) => status === "online" && this.#refresh()),
      client.on("update", (update) => update.encounter === id && this.#hear(update)),
    ];
    this.#refresh();
  }

  close() {
    this.#closed = true;
    this.#unattended.stop();
    for (const stop of this.#stops) stop();
  }

  /** Another program owns the board, the turns and the dice, and its next sync would overwrite an edit made here. */
  get driven() {
    return Boolean(this.state.tabletop);
  }

  /** The working of a roll made here, for as long as it is the last thing that happened. */
  get rolled() {
    return this.#cast?.revision === this.revision ? this.#cast.working : null;
  }

  /** @type {Driver["request"]} */
  async request(type, fields) {
    const result = await this.ask(type, fields);
    clearRefusals();
    if (this.#cast && this.#cast.prompt === fields.prompt && fields.total !== undefined) {
      this.#cast.revision = result.revision;
    }
    // Keys change without a new revision.
    if (type.startsWith("key.")) this.#looks.delete(JSON.stringify(["key.list", {}]));
    await this.#hear(result);
    return result;
  }

  /** @param {unknown} error */
  refused(error) {
    resetControls();
    complain(error);
  }

  /**
   * @param {Prompt} prompt
   * @param {Option} option
   */
  dice(prompt, option) {
    const bonus = bonusFor(this.token(prompt.token), checkOf(option));
    const edge = this.draft.roll || option.roll;
    const roll = async (faces = d20s(edge)) => {
      const { total, working } = addUp(faces, edge, [bonus ?? 0]);
      const bare = bonus === undefined ? ", with no bonus known," : "";
      const whose = `${option.label} for ${this.name(prompt.token)}`;
      const against = typeof prompt.dc === "number" ? `against DC ${prompt.dc}` : "in the contest";
      this.#cast = { prompt: prompt.id, working: `${whose}: ${working}${bare} ${against}` };
      return total;
    };
    return { bonus, roll };
  }

  /**
   * @param {string} type
   * @param {Fields} [fields]
   */
  ask(type, fields) {
    return this.client.request(type, { encounter: this.id, ...fields });
  }

  /**
   * @param {string} id
   * @param {(token: TokenState) => Fields} change made of the creature as it is once earlier changes are in
   */
  edit(id, change) {
    const fields = (/** @type {State} */ { tokens }) => ({
      tokens: id in tokens ? [{ id, ...change(tokens[id]) }] : [],
    });
    return this.send("gm.edit", fields);
  }

  /**
   * A preview, for drawing: gives the latest answer to this question, if any, and redraws when a newer one comes.
   * One question of a type is out at a time, so a fast drag cannot flood the sidecar.
   * @param {string} type
   * @param {Fields} [fields]
   */
  look(type, fields = {}) {
    const question = JSON.stringify([type, fields]);
    const known = this.#looks.get(question);
    const { revision } = this;
    if (known?.revision !== revision && !this.#looking.has(type) && this.client.status === "online") {
      this.#looking.add(type);
      this.ask(type, fields)
        .catch(() => null)
        .then((result) => {
          if (this.client.status === "online") this.#looks.set(question, { revision, result });
          this.#looking.delete(type);
          redraw();
        });
    }
    return known?.result ?? null;
  }

  /**
   * A preview of the board as it is drawn, though a walk or a push may be waiting to change it.
   * @param {string} type
   * @param {Fields} fields
   */
  preview(type, fields) {
    return this.look(type, { ...fields, settle: false });
  }

  /** @param {Result} change */
  async #hear(change) {
    if (change.deleted) {
      this.gone = "It has been deleted.";
      return redraw();
    }
    this.#unseen.push(change);
    await this.#refresh();
  }

  /** Reads are never concurrent, and any number of changes that arrive during one share the next. */
  #refresh() {
    if (!this.#readDue) {
      this.#readDue = true;
      this.#reading = this.#reading.then(() => {
        this.#readDue = false;
        return this.#closed ? undefined : this.#read().catch((error) => this.#failed(error));
      });
    }
    return this.#reading;
  }

  async #read() {
    const looked = this.client.look({ encounter: this.id });
    const [result, log] = await Promise.all([looked, this.#readLog(), this.#readCatalogue()]);
    if (result.revision < this.revision) {
      // It was deleted and made anew while the connection was down, so the log in hand is another fight's.
      Object.assign(this, { revision: -1, log: [] });
      this.#looks.clear();
      this.#refresh();
      return;
    }
    const before = this.loaded ? this.state : null;
    // An answer one change old bridges the wait for the new one. An older one would mislead.
    for (const [question, look] of this.#looks) if (look.revision < this.revision) this.#looks.delete(question);
    Object.assign(this, { loaded: true, gone: null, log });
    this.show(result);
    if (!this.driven && !this.#closed) this.#unattended.review(this.prompt);
    const seen = this.#unseen.filter(({ revision }) => revision <= result.revision);
    this.#unseen = this.#unseen.filter(({ revision }) => revision > result.revision);
    const [effects, warnings] = [seen.flatMap((one) => one.effects), seen.flatMap((one) => one.warnings)];
    this.onChange(before, { effects, warnings });
    redraw();
  }

  async #readCatalogue() {
    if (this.#listedFor === this.client.hello) return;
    this.catalogue = /** @type {Catalogue} */ (await this.client.request("rules.list"));
    this.#listedFor = this.client.hello;
  }

  async #readLog() {
    let lines = this.gone ? [] : this.log;
    for (let more = true; more; ) {
      const page = await this.ask("log.get", lines.length ? { after: lines[lines.length - 1].revision } : {});
      if (page.log?.length) lines = lines.concat(page.log);
      more = Boolean(page.more && page.log?.length);
    }
    return lines;
  }

  /** @param {unknown} error */
  #failed(error) {
    if (!(error instanceof SidecarError)) return reportError(error);
    if (error.code === "timeout") setTimeout(() => this.#refresh(), RETRY_MS);
    else if (error.code !== "offline") this.gone = error.message;
    redraw();
  }
}
