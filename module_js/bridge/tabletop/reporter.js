/**
 * Keeps one encounter and a tabletop alike: what changes on the tabletop is reported, and effects are applied once.
 * @import { Effect, Result, State, Token } from "../../client/protocol.js"
 * @import { Fields } from "../../client/driver.js"
 * @import { Board } from "./board.js"
 * @import { Tabletop, Turn } from "./tabletop.js"
 * @typedef {Result & {state: State}} Look
 * @typedef {(type: string, fields?: Fields) => Promise<Result>} Send
 */

import { same, toggled } from "../../client/tools.js";
import { Frame } from "../frame.js";
import { setCondition } from "./figures.js";

/** How long a creature that the sidecar has moved may take to get there. */
const ARRIVAL_MS = 3000;

/** @type {(a: number[] | null | undefined, b: number[] | null | undefined) => boolean} */
export const samePlace = (a, b) =>
  Boolean(a && b) && [0, 1].every((axis) => Math.abs(Number(a?.[axis]) - Number(b?.[axis])) < 0.002);

/** @type {(a: Turn | null, b: Turn | null) => boolean} */
const sameTurn = (a, b) => a?.token === b?.token && a?.round === b?.round;

export class Reporter {
  #tabletop;
  #send;
  /** What the sidecar believes. @type {Board | null} */
  #told = null;
  #revision = 0;
  /** Until when each creature is still on its way. @type {Map<string, number>} */
  #due = new Map();
  /** Settles when the tabletop has taken the moves so far. @type {Promise<unknown>} */
  moved = Promise.resolve();

  /** @param {Tabletop} tabletop @param {Send} send */
  constructor(tabletop, send) {
    this.#tabletop = tabletop;
    this.#send = send;
  }

  get underway() {
    return this.#due.size > 0;
  }

  /**
   * The tabletop is the truth about the board. The sidecar keeps the rules, and an open question that still fits.
   * @param {Board} board
   * @param {Look | null} known
   * @param {Fields} fields more of `scene.sync`
   */
  async open(board, known, fields) {
    const { grid, walls, terrain, tokens, turn } = board;
    const ended = known?.state.status === "ended";
    const newTurn = ended || !sameTurn(turn, known?.state.turn ?? null);
    const moved = tokens.some(({ id, at }) => known?.state.tokens[id] && !samePlace(at, known.state.tokens[id].at));
    if (ended) await this.#send("gm.override", { op: "resume" });
    // If play went on without us, settling the old question would replay the rest of an old walk.
    if (known?.waiting && (moved || newTurn)) await this.#send("gm.override", { op: "cancel" });
    const { revision } = await this.#send("scene.sync", { grid, walls, terrain, tokens, ...fields });
    [this.#told, this.#revision] = [structuredClone(board), revision];
    if (turn && newTurn) await this.#send("turn.start", turn);
  }

  /**
   * @param {Board} board
   * @param {Look} seen
   */
  async report(board, { state, revision }) {
    const told = this.#told;
    if (!told) return;
    if (!same(board.grid, told.grid)) {
      const { grid, walls, terrain, tokens } = board;
      await this.#send("scene.sync", { grid, walls, terrain, tokens });
      Object.assign(told, structuredClone({ ...board, turn: told.turn }));
    }
    const remove = told.tokens.map(({ id }) => id).filter((id) => !board.tokens.some((token) => token.id === id));
    told.tokens = told.tokens.filter(({ id }) => !remove.includes(id));
    const tokens = board.tokens.flatMap((token) => this.#news(told.tokens, token));
    const [walls, terrain] = /** @type {const} */ (["walls", "terrain"]).map((part) =>
      JSON.stringify(board[part]) === JSON.stringify(told[part]) ? undefined : board[part],
    );
    Object.assign(told, { walls: board.walls, terrain: board.terrain });
    if (tokens.length || remove.length || walls || terrain) {
      await this.#send("scene.update", { tokens, remove, walls, terrain });
    }

    const { turn } = board;
    const passed = !sameTurn(turn, told.turn);
    told.turn = turn;
    if (!turn || !passed || sameTurn(turn, state.turn) || state.status === "ended") return;
    // Under one id, so that two pages of the GM's start a turn once.
    await this.#send("turn.start", { ...turn, id: `turn ${turn.round} after ${revision} ${turn.token}` });
  }

  /** An undo takes back the start of a turn, and the tabletop's tracker must go with it. @param {State} state */
  follow({ turn }) {
    const told = this.#told;
    if (!told || !turn?.token || sameTurn(turn, told.turn) || !sameTurn(this.#tabletop.turn(), told.turn)) return;
    this.#tabletop.setTurn(turn);
    told.turn = this.#tabletop.turn();
  }

  /**
   * @param {Token[]} told
   * @param {Token} token
   * @returns {Partial<Token>[]} its fields that have changed, if any
   */
  #news(told, token) {
    const { id } = token;
    const was = told.find((each) => each.id === id);
    if (!was) {
      told.push({ ...token });
      return [token];
    }
    const there = samePlace(token.at, was.at);
    if (there || performance.now() > (this.#due.get(id) ?? 0)) this.#due.delete(id);
    const changed = Object.entries(token).filter(([key, value]) =>
      key === "at" ? !there && !this.#due.has(id) : !same(value, was[/** @type {keyof Token} */ (key)]),
    );
    Object.assign(was, Object.fromEntries(changed));
    return changed.length ? [{ id, ...Object.fromEntries(changed) }] : [];
  }

  /** @param {Result} update the GM's view of a change */
  apply({ revision, effects }) {
    if (!this.#told || revision <= this.#revision) return;
    this.#revision = revision;
    /** @type {Map<string, Effect & {kind: "move"}>} */
    const moves = new Map();
    for (const effect of effects) {
      const token = this.#told.tokens.find(({ id }) => "token" in effect && id === effect.token);
      if (token && effect.kind === "condition") {
        token.conditions = toggled(token.conditions, effect.condition, effect.on).sort();
        setCondition(this.#tabletop, token.id, effect.condition, effect.on);
      } else if (token && effect.kind === "move") {
        if (effect.elevation !== token.elevation)
          this.#tabletop.setNote(token.id, "Elevation", `${effect.elevation || ""}`);
        Object.assign(token, { at: effect.to, elevation: effect.elevation });
        moves.set(token.id, effect);
      }
    }
    const going = this.#tabletop.pieces().map((piece) => {
      const to = moves.get(piece.id)?.to;
      if (!to) return null;
      this.#due.set(piece.id, performance.now() + ARRIVAL_MS);
      return this.#tabletop.move(piece.id, new Frame(this.#tabletop.layout()).centre(piece, to));
    });
    // A move that fails is put right when its time is up, by reporting where the creature really is.
    this.moved = Promise.allSettled([this.moved, ...going]).then(() => {});
  }
}
