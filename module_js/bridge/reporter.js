/**
 * Keeps the sidecar's board equal to the tabletop's, by sending what differs from what it was last told.
 * @import { Fields } from "../client/driver.js"
 * @import { Effect, SideOrders, Token } from "../client/protocol.js"
 * @import { FightLink, HostedFight, Look, Scenery, Turn } from "./host.js"
 * @typedef {Omit<ReturnType<HostedFight["read"]>, "tokens"> & {tokens: Map<string, Token>, scenery: Scenery}} Told
 */

import { hasTurn } from "../client/driver.js";
import { only, same, toggled } from "../client/tools.js";
import { hasCode, isOutage } from "./errors.js";
import { near } from "./frame.js";
import { mapChanges } from "./map-changes.js";

/** While the tabletop is still catching up with the sidecar's effects, these say nothing new. */
const IN_FLUX = ["at", "elevation", "cells", "conditions", "mount"];
/** The sidecar reads each of these by the others. */
const TOGETHER = [
  ["reach", "reaches", "min_reach"],
  ["name", "always_numbered"],
];

/** @type {(sides?: SideOrders) => SideOrders} */
const given = (sides = {}) => Object.fromEntries(Object.entries(sides).filter(([, each]) => Object.keys(each).length));

export class Reporter {
  /** @type {Set<"creatures" | "map">} */
  stale = new Set(["creatures", "map"]);

  #hosted;
  #link;
  /** What the sidecar believes. Null until the first sync. @type {Told | null} */
  #told = null;
  /** @type {Turn | null} */
  #turn = null;
  /** What the sidecar has said of each token that it corrected or left out. @type {Map<unknown, string>} */
  #odd = new Map();

  /** @param {HostedFight} hosted @param {FightLink & {watch(): Promise<Look>}} link */
  constructor(hosted, link) {
    this.#hosted = hosted;
    this.#link = link;
  }

  /** Which creatures are not played as the tabletop has them. */
  get remarks() {
    return [...(this.#told?.remarks ?? []), ...this.#odd.values()].sort();
  }

  forget() {
    this.#told = null;
    this.stale.add("map");
  }

  /** @param {Effect} effect which the sidecar has already made true on its own board */
  heard(effect) {
    const token = "token" in effect ? this.#told?.tokens.get(effect.token) : undefined;
    if (token && effect.kind === "move") Object.assign(token, { at: effect.to, elevation: effect.elevation });
    if (token && effect.kind === "mount") token.mount = effect.mount;
    if (token && effect.kind === "condition") {
      token.conditions = toggled(token.conditions, effect.condition, effect.on).sort();
    }
  }

  /** @type {(isApplying: (token: string) => boolean) => Promise<boolean>} false if nothing had changed */
  async report(isApplying) {
    if (!this.stale.size) return false;
    const withScenery = this.stale.has("map");
    this.stale.clear();
    try {
      await (this.#told ? this.#update(this.#told, withScenery, isApplying) : this.#open());
    } catch (error) {
      this.#told = null;
      throw error;
    }
    return true;
  }

  /** The tabletop is the truth about the board. The sidecar keeps the rules, and an open question that still fits. */
  async #open() {
    const link = this.#link;
    const known = await link
      .watch()
      .catch((error) => (hasCode(error, "unknown_encounter") ? null : Promise.reject(error)));
    const choices = await this.#hosted.opening(known);
    for (const fields of choices) {
      try {
        await this.#sync(this.#hosted.read(), {
          ...fields,
          turn: this.#hosted.turns(known?.state.turn ?? null).at(-1) ?? null,
        });
        break;
      } catch (error) {
        if (isOutage(error) || fields === choices.at(-1)) throw error;
      }
    }
    this.#turn = (known ? link.look() : await link.watch()).state.turn;
  }

  /** @type {(board: ReturnType<HostedFight["read"]>, fields?: Fields) => Promise<void>} */
  async #sync(board, fields) {
    const { tokens, grid, side_orders } = board;
    const scenery = this.#hosted.readScenery();
    this.#told = { ...board, scenery, tokens: new Map(tokens.map((token) => [token.id, { ...token }])) };
    await this.#send("scene.sync", { tokens, grid, side_orders, ...scenery, ...fields });
  }

  /** @type {(told: Told, withScenery: boolean, isApplying: (token: string) => boolean) => Promise<void>} */
  async #update(told, withScenery, isApplying) {
    await this.#hosted.beforeReport?.();
    const board = this.#hosted.read();
    if (same(board.grid, told.grid)) {
      const ids = new Set(board.tokens.map(({ id }) => id));
      const remove = [...told.tokens.keys()].filter((id) => !ids.has(id) && told.tokens.delete(id));
      const changed = board.tokens.flatMap((token) => this.#difference(told.tokens, token, isApplying(token.id)));
      const scenery = withScenery ? this.#hosted.readScenery() : told.scenery;
      const changes = {
        ...(withScenery && mapChanges(told.scenery, scenery)),
        ...(!same(board.side_orders, told.side_orders) && { side_orders: board.side_orders }),
      };
      Object.assign(told, { scenery, side_orders: board.side_orders, remarks: board.remarks });
      if (changed.length || remove.length || Object.keys(changes).length) {
        // The sidecar keeps nothing of what was odd, so it is sent the whole of each such token again.
        const odd = [...told.tokens.values()].filter(({ id }) => this.#odd.has(id));
        const tokens = [...changed.filter(({ id }) => !this.#odd.has(id)), ...odd];
        await this.#send("scene.update", { tokens, remove, ...changes });
      }
    } else await this.#sync(board);
    for (const turn of this.#hosted.turns(this.#turn)) {
      if (!this.#isNew(turn)) continue;
      await this.#link.send("scene.update", { turn });
      this.#turn = this.#link.look().state.turn;
    }
  }

  /** @type {(type: string, board: Fields) => Promise<void>} */
  async #send(type, board) {
    const { warnings } = await this.#link.send(type, { ...board, lenient: true, numbered: true });
    const odd = warnings.filter(({ code }) => code === "odd_token" || code === "left_out");
    this.#odd = new Map(odd.map(({ token, message }) => [token, message]));
  }

  /** @type {(told: Map<string, Token>, token: Token, applying: boolean) => Partial<Token>[]} */
  #difference(told, token, applying) {
    const was = told.get(token.id);
    if (!was) {
      told.set(token.id, { ...token });
      return [token];
    }
    const moving = this.#hosted.isMoving(token.id);
    // Look again before the next request, in case the tabletop never says that the move was stopped.
    if (moving) this.stale.add("creatures");
    const keys = /** @type {(keyof Token)[]} */ (Object.keys(token)).filter((key) => {
      if ((moving || applying) && IN_FLUX.includes(key)) return false;
      // The sidecar carries a rider itself.
      if (token.mount && token.mount === was.mount && (key === "at" || key === "elevation")) return false;
      if (key === "at" && token.at?.some((axis) => !Number.isFinite(axis))) return false;
      if (key === "at") return token.mount !== was.mount || !near(token.at, was.at);
      return !same(token[key], was[key]);
    });
    const changed = only(token, [...keys, ...TOGETHER.filter((set) => keys.some((key) => set.includes(key))).flat()]);
    Object.assign(was, changed);
    return keys.length ? [{ ...changed, id: token.id }] : [];
  }

  /** @param {Turn | null} turn */
  #isNew(turn) {
    return Boolean(turn?.token && !(turn.round === this.#turn?.round && hasTurn(this.#turn, turn.token)));
  }

  /** Brings to the tabletop what was changed at the sidecar and has no effect of its own: orders, and the turn. */
  async follow() {
    const [hosted, told, { state }] = [this.#hosted, this.#told, this.#link.look()];
    for (const [id, was] of hosted.setOrders ? (told?.tokens ?? []) : []) {
      const orders = state.tokens[id]?.orders;
      if (!orders || same(orders, was.orders)) continue;
      const dropped = Object.fromEntries(Object.keys(was.orders ?? {}).map((question) => [question, null]));
      was.orders = orders;
      await hosted.setOrders?.(id, { ...dropped, ...orders });
    }
    if (told?.side_orders && !same(given(state.side_orders), given(told.side_orders))) {
      told.side_orders = state.side_orders;
      await hosted.setSideOrders?.(state.side_orders);
    }
    const { turn } = state;
    if (turn?.token === this.#turn?.token && turn?.round === this.#turn?.round) return;
    const trackerMoved = this.#isNew(hosted.turn());
    this.#turn = turn;
    if (turn?.token && !trackerMoved) await hosted.setTurn(turn);
    this.#link.changed("creatures");
  }
}
