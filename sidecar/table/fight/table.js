/**
 * What one viewer has in hand: the selection, the tool, the half-made answer. None of it is the sidecar's business.
 * @import { Effect, Position, State, TokenState } from "../../client/protocol.js"
 * @import { Fight } from "./fight.js"
 * @import { Pen } from "../setup/drawing.js"
 */

import { once, same } from "../../client/tools.js";
import { afterDraw, redraw } from "../../client/view.js";
import { recall, remember } from "../kit/memory.js";
import { Camera } from "../map/camera.js";
import { Gestures } from "../map/gestures.js";
import { layoutOf } from "../map/layout.js";
import { showMoves } from "../map/motion.js";
import { Piece } from "../map/piece.js";
import { Plan } from "../map/plan.js";
import { focusFirst, showTurn, tokenElement } from "./elements.js";

/** By state, since an unchanged token's piece still follows the grid, its mount and the other sides. */
const piecesOf = once((/** @type {State} */ state) =>
  once((/** @type {TokenState} */ token) => new Piece(state, token)),
);

export class Table {
  /** @type {string | null} always a creature that the viewer controls */
  selected = null;
  /** @type {string | null} the creature under the pointer or the keyboard's focus */
  hovered = null;
  /** @type {string | null} the creature whose card was opened by a click */
  pinned = null;
  /** @type {Record<string, any>} `reach`, `caster` and `tags`, as chosen on that card */
  weapon = {};
  /** @type {string | null} */
  level = null;
  tab = "";
  moveMode = "walk";
  /** @type {Plan | null} */
  plan = null;
  /** @type {Pen | null} */
  pen = null;
  thisLevelOnly = true;
  /** @type {string | null} the creature whose form is open in set-up */
  editing = null;
  /** @type {Map<string, string>} links just issued, by player: the sidecar shows a key only once */
  links = new Map();
  /** @type {Position[][]} where the latest forced moves went, in pixels */
  trails = [];
  camera = new Camera();
  gestures = new Gestures(this);
  /** @type {string | null} */
  #openId = null;
  #listening = new AbortController();

  /** @param {Fight} fight */
  constructor(fight) {
    this.fight = fight;
    this.hint = recall("sessionStorage", `hint ${fight.id}`);
    this.credit = recall("sessionStorage", `credit ${fight.id}`);
    this.settingUp = fight.gm && recall("sessionStorage", `mode ${fight.id}`) === "setup";
    fight.onChange = (before, effects) => this.#follow(before, effects);
    addEventListener("keydown", (event) => this.#shortcut(event), { signal: this.#listening.signal });
  }

  close() {
    this.#listening.abort();
    this.fight.close();
  }

  get actor() {
    return this.fight.token(this.selected);
  }

  get layout() {
    return layoutOf(this.fight.state.grid);
  }

  /** The cell in the middle of the view, near which newcomers are put. */
  get middle() {
    return this.layout.cellAt([this.camera.x, this.camera.y]);
  }

  /** @param {boolean} settingUp */
  setUp(settingUp) {
    this.putDown();
    Object.assign(this, { settingUp, pen: null, tab: "", editing: null });
    remember("sessionStorage", `mode ${this.fight.id}`, settingUp ? "setup" : null);
  }

  dismissHint() {
    this.hint = null;
    remember("sessionStorage", `hint ${this.fight.id}`, null);
  }

  /** Abandons whatever is half done. */
  putDown() {
    Object.assign(this, { plan: null, pinned: null, hovered: null, weapon: {} });
    this.pen?.drop();
  }

  /** @param {TokenState} token */
  select(token) {
    if (this.selected !== token.id) this.plan = null;
    Object.assign(this, { selected: token.id, pinned: null, level: this.piece(token).level });
  }

  /**
   * A click on a creature. An enemy's card opens with the ways to attack it, so that no stray click is an attack.
   * @param {TokenState} token
   */
  press(token) {
    const { actor, fight } = this;
    const ally = !actor || actor.id === token.id || (actor.side !== null && actor.side === token.side);
    if (this.settingUp) Object.assign(this, { editing: token.id, tab: "Creatures" });
    if (fight.controls(token.id) && (ally || this.settingUp || this.pinned === token.id)) return this.select(token);
    Object.assign(this, { pinned: token.id, weapon: {} });
    afterDraw(() => focusFirst(".target-card .primary, .target-card button"));
  }

  /** @param {TokenState} token its move in hand, begun if need be; null if it is not this viewer's to move */
  planFor(token) {
    if (!token.at || !this.fight.controls(token.id) || this.fight.driven) return null;
    this.select(token);
    this.plan ??= new Plan(this, token);
    return this.plan;
  }

  /** @param {TokenState} token */
  piece(token) {
    return piecesOf(this.fight.state)(token);
  }

  /** @param {TokenState} token */
  portrait(token) {
    return this.piece(token).portrait;
  }

  /** @param {TokenState | undefined} token */
  reveal(token) {
    if (!token?.at) return;
    this.level = this.piece(token).level;
    this.camera.reveal(this.piece(token).box());
  }

  /**
   * @param {State | null} before
   * @param {Effect[]} effects
   */
  #follow(before, effects) {
    const { fight } = this;
    const { turn, grid } = fight.state;
    if (!fight.token(this.plan?.token.id)?.at) this.plan = null;
    const mover = fight.token(turn?.token);
    if (!this.actor || !fight.controls(this.actor.id)) {
      const first = [mover, ...fight.tokens].find((token) => fight.controls(token?.id));
      this.selected = null;
      if (first) this.select(first);
    } else if (mover && !same(turn, before?.turn)) {
      if (fight.controls(mover.id)) this.select(mover);
      this.fight.rolled = null;
      this.reveal(this.actor);
    } else if (before?.tokens[this.actor.id]?.level !== this.actor.level) this.level = this.piece(this.actor).level;
    if (!same(grid, before?.grid)) this.camera.unsettle();

    const openId = (fight.attack ?? fight.prompt)?.id ?? null;
    if (openId !== this.#openId) {
      this.#openId = openId;
      if (fight.attack) this.fight.rolled = null;
      this.reveal(fight.token(fight.prompt?.token ?? fight.attack?.attacker));
      // The keyboard follows play that this viewer set going, and is never taken from them by somebody else's.
      if (fight.busy) afterDraw(() => focusFirst(".question .primary, .question button, .strike"));
    }
    if (turn?.token !== before?.turn?.token) afterDraw(showTurn);
    if (before) this.trails = showMoves(this, before, effects);
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const typing = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    if (event.key === "Escape") {
      const card = this.pinned;
      this.putDown();
      delete this.fight.draft.push;
      if (card !== null) tokenElement(card)?.focus();
      this.hovered = null;
    } else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !typing && this.fight.gm) {
      event.preventDefault();
      this.undo();
    }
    redraw();
  }

  undo() {
    this.fight.rolled = null;
    this.fight.send("gm.undo");
  }
}
