/**
 * Keeps the sidecar's board equal to Foundry's, by sending what differs from what it was last told.
 * @import { Catalogue, Effect, Orders, Rules, State, Token } from "../../client/protocol.js"
 * @import { Turn } from "../board/roster.js"
 * @import { Creature, Frame, SideOrders } from "../types.js"
 * @import { Encounter } from "./encounter.js"
 */

import { mapChanges } from "../../bridge/map-changes.js";
import { hasTurn } from "../../client/driver.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { spelledOut } from "../../client/rules.js";
import { SidecarError } from "../../client/sidecar-client.js";
import { shortened } from "../../client/tame.js";
import { same, toggled } from "../../client/tools.js";
import { frameOf, near } from "../board/frame.js";
import { terrainOf, wallsOf } from "../board/map.js";
import { rosterOf, sceneOf, turnOf } from "../board/roster.js";
import { Survey } from "../board/survey.js";
import { unseatStrays } from "../combat/riders.js";
import { Rounds } from "../combat/rounds.js";
import { hasCode } from "../fights.js";
import { callHook } from "../support/foreign.js";
import { worldOrders } from "../support/settings.js";
import { MODULE, messageOf, t } from "../support/text.js";
import { adapter, withOwnSettings, worldRules } from "../systems/adapter.js";

/** While Foundry is still catching up with the sidecar's effects, these say nothing new. */
const IN_FLUX = ["at", "elevation", "cells", "conditions", "mount"];

export class Reporter {
  /** @type {Set<"creatures" | "map">} */
  stale = new Set(["creatures", "map"]);
  /** @type {Map<string, Creature>} */
  roster = new Map();
  /** @type {Frame | null} */
  frame = null;
  ranks = false;
  rounds = new Rounds();
  survey = new Survey();

  #encounter;
  /** What the sidecar believes. Null until the first sync. @type {Map<string, Token> | null} */
  #tokens = null;
  /** @type {Partial<Pick<State, "grid" | "walls" | "terrain">>} */
  #map = {};
  /** @type {SideOrders} */
  #sideOrders = {};
  /** @type {State["turn"]} */
  #turn = null;
  /** Turns that the tracker has been on since the last report. @type {Turn[]} */
  #visited = [];
  #status = "running";
  /** @type {Catalogue | null} */
  #catalogue = null;

  /** @param {Encounter} encounter */
  constructor(encounter) {
    this.#encounter = encounter;
  }

  forget() {
    this.#tokens = null;
    this.stale.add("map");
  }

  /** @param {Effect} effect  which the sidecar has already made true on its own board */
  heard(effect) {
    callHook("effect", structuredClone(effect), this.#encounter.combat);
    const token = "token" in effect ? this.#tokens?.get(effect.token) : undefined;
    if (token && effect.kind === "move") Object.assign(token, { at: effect.to, elevation: effect.elevation });
    if (token && effect.kind === "mount") token.mount = effect.mount;
    if (token && effect.kind === "condition") {
      token.conditions = toggled(token.conditions, effect.condition, effect.on).sort();
    }
  }

  /** @returns {Promise<boolean>} false if nothing had changed */
  async report() {
    if (!this.stale.size) return false;
    const mapStale = this.stale.has("map");
    this.stale.clear();
    try {
      if (this.#tokens) await this.#update(this.#tokens, mapStale);
      else await this.#open();
      await this.#reportTurn();
    } catch (error) {
      this.#tokens = null;
      throw error;
    }
    return true;
  }

  /** Foundry is the truth about the board. The sidecar keeps the rules, if it knows the fight. */
  async #open() {
    const encounter = this.#encounter;
    await unseatStrays(sceneOf(encounter.combat));
    encounter.seen = null;
    const known = await encounter.look().catch((error) => {
      if (hasCode(error, "unknown_encounter")) return null;
      throw error;
    });
    this.#catalogue ??= /** @type {Catalogue} */ (await encounter.client.request("rules.list"));
    const rules = known ? undefined : worldRules(this.#catalogue);
    this.ranks = hasRanks(known?.state.rules ?? rules ?? {});
    this.survey.names = new Map(Object.values(known?.state.tokens ?? {}).map(({ id, name }) => [id, name]));
    this.#turn = known?.state.turn ?? null;
    if (known?.state.status === "ended" && encounter.begun) await encounter.send("gm.override", { op: "resume" });
    encounter.begun = false;
    if (known?.waiting) {
      // If play went on without us, settling the old question would replay the rest of an old walk.
      const moved = [...this.#survey().values()].some(({ id, at, mount }) => {
        const was = known.state.tokens[id];
        return was && !mount && !near(was.at, at);
      });
      if (moved || this.#newTurn()) await encounter.send("gm.override", { op: "cancel" });
      else encounter.referee.inherit(known);
    }
    await this.#sync(rules);
  }

  /** @param {Orders} [orders] without those of a pack that has gone and any misspelt, which the sidecar would refuse */
  #understood(orders = {}) {
    const listed = this.#catalogue?.orders ?? [];
    const isListed = (/** @type {[string, string]} */ [name, choice]) =>
      listed.some((order) => order.name === name && order.choices.includes(choice));
    return Object.fromEntries(Object.entries(orders).filter(isListed));
  }

  #surveyOrders() {
    const sides = Object.entries(worldOrders(this.#catalogue));
    return Object.fromEntries(sides.map(([side, orders]) => [side, this.#understood(orders)]));
  }

  /** @param {Rules} [rules] */
  async #sync(rules) {
    const { combat } = this.#encounter;
    const tokens = this.#survey();
    const map = this.#surveyMap();
    const sideOrders = this.#surveyOrders();
    await this.#sendBoard("scene.sync", tokens, {
      tokens: [...tokens.values()],
      ...map,
      rules,
      side_orders: sideOrders,
      tabletop: "foundry",
      title: shortened([game.world.title, sceneOf(combat)?.name].filter(Boolean).join(": ")),
    });
    [this.#tokens, this.#map, this.#sideOrders] = [tokens, map, sideOrders];
  }

  /**
   * @param {Map<string, Token>} known
   * @param {boolean} mapStale
   */
  async #update(known, mapStale) {
    await this.#encounter.results.reportHitPoints(known);
    const scene = sceneOf(this.#encounter.combat);
    if (!same(frameOf(scene)?.grid, this.#map.grid)) return this.#sync();
    const now = this.#survey();
    /** @type {Record<string, unknown>} */
    const changes = {};
    const tokens = [...now.values()].flatMap((token) => this.#difference(known, token));
    const remove = [...known.keys()].filter((id) => !now.has(id));
    for (const id of remove) known.delete(id);
    if (tokens.length) changes.tokens = tokens;
    if (remove.length) changes.remove = remove;
    if (mapStale) {
      const map = this.#surveyMap();
      Object.assign(changes, mapChanges(this.#map, map));
      this.#map = map;
    }
    const sideOrders = this.#surveyOrders();
    if (!same(sideOrders, this.#sideOrders)) changes.side_orders = this.#sideOrders = sideOrders;
    if (Object.keys(changes).length) await this.#sendBoard("scene.update", known, changes);
  }

  /**
   * A token that the sidecar refuses is left out, and the rest are sent again.
   * @param {"scene.sync" | "scene.update"} type
   * @param {Map<string, Token>} known
   * @param {{tokens?: Partial<Token>[], remove?: string[]} & Record<string, unknown>} board
   * @returns {Promise<unknown>}
   */
  async #sendBoard(type, known, board) {
    try {
      return await this.#encounter.send(type, board);
    } catch (error) {
      const index = error instanceof SidecarError ? error.path?.match(/^\/tokens\/(\d+)/)?.[1] : undefined;
      const id = board.tokens?.[Number(index)]?.id;
      if (!id) throw error;
      this.survey.refuse(id, messageOf(error));
      this.roster.delete(id);
      known.delete(id);
      const tokens = board.tokens?.filter((token) => token.id !== id);
      const removed = type === "scene.update" && { remove: [...(board.remove ?? []), id] };
      return this.#sendBoard(type, known, { ...board, tokens, ...removed });
    }
  }

  /**
   * @param {Map<string, Token>} known
   * @param {Token} token
   * @returns {Partial<Token>[]}
   */
  #difference(known, token) {
    const was = known.get(token.id);
    if (!was) {
      known.set(token.id, token);
      return [{ ...token }];
    }
    const movement = this.roster.get(token.id)?.token?.movement;
    const underway = movement?.state !== "stopped" && Boolean(movement?.pending?.waypoints.length);
    // Look again before the next request, in case Foundry never says that the move was stopped.
    if (underway) this.stale.add("creatures");
    const inFlux = underway || this.#encounter.effects.isApplying(token.id);
    const keys = /** @type {(keyof Token)[]} */ (Object.keys(token)).filter((key) => {
      if (inFlux && IN_FLUX.includes(key)) return false;
      // The sidecar carries a rider itself.
      if (token.mount && token.mount === was.mount && (key === "at" || key === "elevation")) return false;
      if (key === "at") return token.mount !== was.mount || !near(token.at, was.at);
      return !same(token[key], was[key]);
    });
    const changed = Object.fromEntries(keys.map((key) => [key, token[key]]));
    Object.assign(was, changed);
    return keys.length ? [{ id: token.id, ...changed }] : [];
  }

  #survey() {
    const { combat } = this.#encounter;
    const scene = sceneOf(combat);
    this.frame = frameOf(scene);
    if (!this.frame && !this.ranks) {
      const message = scene
        ? t("problem.scale", { distance: scene.grid.distance, units: scene.grid.units })
        : t("problem.noScene");
      throw new SidecarError({ code: "unsupported", message });
    }
    this.roster = rosterOf(combat, this.ranks);
    const tokens = this.survey.take(this.roster, scene, this.frame);
    for (const id of this.roster.keys()) if (!tokens.has(id)) this.roster.delete(id);
    for (const token of tokens.values()) token.orders = this.#understood(token.orders);
    return tokens;
  }

  #surveyMap() {
    const [scene, frame] = [sceneOf(this.#encounter.combat), this.frame];
    return scene && frame ? { grid: frame.grid, walls: wallsOf(scene, frame), terrain: terrainOf(scene, frame) } : {};
  }

  /** A turn that is clicked past before it is reported still starts and ends things. */
  noteTurn() {
    const turn = this.#newTurn();
    if (turn && this.#tokens && !adapter().rerollsInitiative?.()) this.#visited.push(turn);
  }

  /** @returns {Turn | null} Foundry's turn, unless the sidecar is already in it */
  #newTurn(turn = turnOf(this.#encounter.combat, this.roster)) {
    return turn && !(turn.round === this.#turn?.round && hasTurn(this.#turn, turn.token)) ? turn : null;
  }

  async #reportTurn() {
    if (this.rounds.isUndecided(this.#encounter.combat, this.#turn?.round)) return;
    const visited = this.#visited
      .splice(0)
      .filter((turn) => [turn.token, ...turn.with].every((id) => this.roster.has(id)));
    for (const turn of [...visited, turnOf(this.#encounter.combat, this.roster)]) {
      if (!turn || !this.#newTurn(turn) || (await this.#encounter.look()).state.status === "ended") continue;
      await this.#encounter.send("turn.start", turn);
      this.#turn = turn;
    }
  }

  /**
   * What the game system has a setting for goes by that, whatever the fight was stored with or the browser table says.
   * @param {State} state
   */
  async keepOwnSettings({ rules: stored, status }) {
    const [catalogue, rules] = [this.#catalogue, withOwnSettings(stored)];
    if (!catalogue || status === "ended" || same(spelledOut(catalogue, rules), spelledOut(catalogue, stored))) return;
    await this.#encounter.send("scene.update", { rules });
  }

  /**
   * Brings into Foundry what was changed at the sidecar and has no effect of its own: the turn, orders and rules.
   * @param {State} state
   */
  async adopt(state) {
    const encounter = this.#encounter;
    // Ranks change who takes part, and a fight that was ended has missed its turns.
    if (hasRanks(state.rules) !== this.ranks || state.status !== this.#status) encounter.changed("creatures");
    [this.ranks, this.#status] = [hasRanks(state.rules), state.status];
    for (const [id, was] of this.#tokens ?? []) {
      const orders = state.tokens[id]?.orders ?? {};
      if (same(orders, was.orders)) continue;
      const dropped = Object.fromEntries(Object.keys(was.orders ?? {}).map((question) => [question, null]));
      was.orders = orders;
      await this.roster.get(id)?.actor.setFlag(MODULE, "orders", { ...dropped, ...orders });
    }
    if (!same(given(state.side_orders), given(this.#sideOrders))) {
      this.#sideOrders = state.side_orders;
      await game.settings.set(MODULE, "sideOrders", state.side_orders);
    }
    const { turn } = state;
    if (turn?.token === this.#turn?.token && turn?.round === this.#turn?.round) return;
    const trackerMoved = this.#newTurn() !== null;
    this.#turn = turn;
    const combatant = this.roster.get(turn?.token ?? "")?.combatant;
    if (turn && combatant && turn.round > 0 && !trackerMoved) {
      const index = encounter.combat.turns.findIndex(({ id }) => id === combatant.id);
      await encounter.combat.update({ round: turn.round, turn: index });
    }
    encounter.changed("creatures");
  }
}

/** @param {SideOrders} sides */
function given(sides) {
  return Object.fromEntries(Object.entries(sides).filter(([, orders]) => Object.keys(orders).length));
}
