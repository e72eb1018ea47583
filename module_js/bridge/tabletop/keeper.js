/**
 * The GM's line to the sidecar, for the whole table. Every request goes through one queue, and after what has changed
 * on the tabletop.
 * @import { Catalogue, LogLine, Result } from "../../client/protocol.js"
 * @import { Fields } from "../../client/driver.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 * @import { Board } from "./board.js"
 * @import { Look, Send } from "./reporter.js"
 * @import { Seat } from "./seat.js"
 * @typedef {{id: string, reporter: Reporter, seen: Look, log: LogLine[], shown: string, opened: number}} Fight
 */

import { SidecarError } from "../../client/sidecar-client.js";
import { shortened } from "../../client/tame.js";
import { Queue } from "../../client/tools.js";
import { Unattended } from "../../client/unattended.js";
import { redraw } from "../../client/view.js";
import { boardOf, unmasked } from "./board.js";
import { bulletinFor, standing, vetted } from "./relay.js";
import { Reporter, samePlace } from "./reporter.js";

const PATIENCE_MS = 4000;
/** A player's page in the background may call only once a minute. */
const AWAY_MS = 75000;
/** After the GM's reload, nobody is rolled for before they have had time to call. */
const GRACE_MS = 12000;
const LOG = { revisions: 50, lines: 200 };

const offline = () => new SidecarError({ code: "offline", message: "The sidecar is not connected." });
/** @type {(error: any, ...codes: string[]) => boolean} */
const hasCode = (error, ...codes) => codes.includes(error?.code);

export class Keeper {
  /** @type {SidecarClient | null} */
  client = null;
  /** Why the fight runs without house rules. @type {string | null} */
  trouble = null;
  /** @type {Board | null} */
  board = null;

  #seat;
  #memory;
  #queue = new Queue();
  /** @type {Fight | null} */
  #fight = null;
  /** When each player last called. @type {Map<string, number>} */
  #calls = new Map();
  #glimpse = { now: "", handled: "" };
  #unattended = new Unattended((prompt, option) =>
    this.#seat.answer(prompt, option.id, this.#seat.dice(prompt, option)),
  );

  /**
   * @param {Seat} seat
   * @param {{rules?: Fields}} memory has the rules and orders of the last fight, for the next
   */
  constructor(seat, memory) {
    this.#seat = seat;
    this.#memory = memory;
  }

  /** @param {SidecarClient | null} client one that says `relay` */
  use(client) {
    this.client?.close();
    this.#drop();
    Object.assign(this, { client, trouble: null });
    client?.on("status", () => {
      this.#drop();
      this.#refresh();
    });
    client?.on("update", (update) => {
      if (update.encounter !== this.#fight?.id) return;
      if (update.deleted) this.#drop();
      else this.#fight.reporter.apply(update);
      this.#refresh();
    });
    client?.connect();
  }

  /** @param {string} player */
  isHere(player) {
    const until = Math.max((this.#calls.get(player) ?? -Infinity) + AWAY_MS, (this.#fight?.opened ?? 0) + GRACE_MS);
    return performance.now() < until;
  }

  /** A change is reported once it has come to rest, and not at each step of somebody's drag. */
  tick() {
    if (this.client?.status !== "online") return;
    const { tabletop } = this.#seat;
    const scene = tabletop.scene();
    const pieces = scene?.fighting ? tabletop.pieces().map((piece) => [piece, [...tabletop.notes(piece.id)]]) : null;
    const now = JSON.stringify([
      scene,
      pieces,
      pieces && [tabletop.layout(), tabletop.barriers(), tabletop.fog(), tabletop.turn()],
    ]);
    const atRest = now === this.#glimpse.now;
    this.#glimpse.now = now;
    if (!atRest || (now === this.#glimpse.handled && !this.#fight?.reporter.underway)) return;
    this.#glimpse.handled = now;
    this.#refresh(true);
  }

  /** @type {(type: string, fields: Fields) => Promise<Result>} */
  request(type, { from, ...fields }) {
    return this.#queue.add(async () => {
      const fight = await this.#catchUp(true);
      if (!fight) throw offline();
      const { state } = fight.seen;
      if (from && !samePlace(/** @type {number[]} */ (from), state.tokens[String(fields.token)]?.at)) {
        throw new SidecarError({ code: "stale", message: "It has been moved meanwhile." });
      }
      const result = await this.#sender(fight.id)(type, fields);
      await this.#catchUp(false);
      await fight.reporter.moved;
      return fields.as ? result : unmasked(result, this.board?.secrets ?? []);
    });
  }

  /** Anyone in the game may have written it. @param {any} message */
  async hear(message) {
    const { tabletop } = this.#seat;
    const { ask, scene, player, type, fields } = message;
    if (typeof ask !== "string" || !this.client || scene !== tabletop.scene()?.id) return;
    try {
      if (type === "here" && tabletop.players().includes(player)) return await this.#welcome(ask, player, fields);
      const { revision, warnings } = await this.request(...vetted(message, tabletop.players()));
      tabletop.post({ reply: ask, result: { revision, warnings } });
    } catch (error) {
      if (!(error instanceof SidecarError)) throw error;
      tabletop.post({ reply: ask, error: { code: error.code, message: error.message } });
    }
  }

  /** @type {(reply: string, player: string, has?: {revision?: number, listed?: boolean}) => Promise<void>} */
  async #welcome(reply, player, has) {
    const { tabletop, catalogue } = this.#seat;
    if (this.#fight && has?.revision !== this.#fight.seen.revision) this.#fight.shown = "";
    this.#calls.set(player, performance.now());
    this.tick();
    await this.#refresh();
    const listed = catalogue && !has?.listed && { catalogue: { ...catalogue, problems: [] } };
    tabletop.post({ reply, ...listed, ...(!this.#fight && { bulletin: null }) });
  }

  /** @type {(encounter: string) => Send} */
  #sender(encounter) {
    return async (type, fields) => {
      const { client } = this;
      if (!client) throw offline();
      const [body, options] = [{ ...fields, encounter }, { timeoutMs: PATIENCE_MS }];
      try {
        return await (type === "state.get" ? client.look(body, options) : client.request(type, body, options));
      } catch (error) {
        if (!hasCode(error, "timeout")) throw error;
        // What became of the request is unknown, so start afresh.
        client.connect();
        throw offline();
      }
    };
  }

  #drop() {
    this.#unattended.stop();
    if (this.#fight) this.#seat.tabletop.post({ bulletin: null });
    this.#fight = null;
    this.#seat.see(null);
  }

  #refresh(survey = false) {
    return this.#queue.add(() => this.#catchUp(survey));
  }

  /**
   * @param {boolean} survey to report the tabletop's changes first
   * @returns {Promise<Fight | null>}
   */
  async #catchUp(survey) {
    try {
      const fight = await this.#enter();
      if (fight) await this.#update(fight, survey);
      if (fight || !this.#seat.tabletop.scene()?.fighting) this.trouble = null;
    } catch (error) {
      this.#drop();
      if (!hasCode(error, "offline", "unknown_encounter")) this.trouble = /** @type {Error} */ (error).message;
    }
    redraw();
    return this.#fight;
  }

  /** Opens the fight on the map that is on show, and ends one that is over. */
  async #enter() {
    const { client } = this;
    const { tabletop } = this.#seat;
    const scene = tabletop.scene();
    const left = this.#fight;
    if (left && left.id === scene?.id && scene.fighting) return left;
    if (left) this.#drop();
    if (client?.status !== "online" || !scene) return null;
    const send = this.#sender(scene.id);
    const over = left?.id === scene.id && scene.atPeace && left.seen.state.status !== "ended";
    if (over) await send("gm.override", { op: "end" });
    const catalogue = /** @type {Catalogue} */ (await client.request("rules.list"));
    this.#seat.catalogue = catalogue;
    if (!scene.fighting) return null;
    const look = () => /** @type {Promise<Look>} */ (send("state.get"));
    const known = await look().catch((error) => (hasCode(error, "unknown_encounter") ? null : Promise.reject(error)));
    const reporter = new Reporter(tabletop, send);
    const board = boardOf(tabletop, (id) => known?.state.tokens[id]?.name);
    const open = (/** @type {Fields | undefined} */ rules) =>
      reporter.open(board, known, { title: shortened(scene.title), tabletop: tabletop.name, ...rules });
    if (known) await open({});
    // The last fight's rules may name a pack that has gone since.
    else await open(this.#memory.rules ?? catalogue.start).catch(() => open(catalogue.start));
    this.board = board;
    this.#fight = { id: scene.id, reporter, seen: await look(), log: [], shown: "", opened: performance.now() };
    return this.#fight;
  }

  /** @type {(fight: Fight, survey: boolean) => Promise<void>} */
  async #update(fight, survey) {
    const { tabletop } = this.#seat;
    const send = this.#sender(fight.id);
    if (survey) {
      this.board = boardOf(tabletop, (id) => fight.seen.state.tokens[id]?.name);
      await fight.reporter.report(this.board, fight.seen);
    }
    const seen = /** @type {Look} */ (await send("state.get"));
    fight.seen = seen;
    fight.reporter.follow(seen.state);
    const [secrets, players] = [this.board?.secrets ?? [], tabletop.players().filter((each) => this.isHere(each))];
    const shown = JSON.stringify([seen.revision, secrets, players]);
    if (shown === fight.shown) return;
    fight.shown = shown;
    const after = fight.log.at(-1)?.revision ?? Math.max(seen.revision - LOG.revisions, 0);
    const [{ log = [] }, bulletin] = await Promise.all([
      send("log.get", { after }),
      bulletinFor(fight.id, players, send),
    ]);
    if (fight !== this.#fight) return;
    fight.log = [...fight.log, ...log].slice(-LOG.lines);
    const { walls: _walls, terrain: _terrain, ...state } = seen.state;
    this.#memory.rules = { rules: state.rules, side_orders: state.side_orders };
    this.#seat.see(unmasked({ ...standing(seen), state, log: fight.log }, secrets));
    tabletop.post({ bulletin });
    const { prompt } = this.#seat;
    const away = Boolean(this.#seat.token(prompt?.token)?.owners?.length) && !this.#seat.isPlayed(prompt?.token ?? "");
    this.#unattended.review(this.#seat, prompt, away);
  }
}
