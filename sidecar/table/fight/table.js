/**
 * What one viewer has in hand: the selection, the tool, the half-made answer. None of it is the sidecar's business.
 * @import { Effect, Position, State, TokenState } from "../../client/protocol.js"
 * @import { Fight } from "./fight.js"
 * @import { Plan } from "../map/plan.js"
 * @import { Stroke } from "../setup/drawing.js"
 */

import { afterDraw, redraw } from "../../client/view.js";
import { recall, remember } from "../kit/memory.js";
import { Camera } from "../map/camera.js";
import { layoutOf } from "../map/layout.js";
import { animateMoves, trailsOf } from "../map/motion.js";
import { portrait, sideStyles } from "../map/sides.js";
import { focusFirst, showTurn, tokenElement } from "./elements.js";

export class Table {
  /** @type {string | null} always a creature that the viewer controls */
  selected = null;
  /** @type {string | null} the creature under the pointer or the keyboard's focus */
  hovered = null;
  /** @type {string | null} the creature whose card was opened by a click */
  pinned = null;
  /** @type {Record<string, unknown>} `reach`, `caster` and `tags`, as chosen on that card */
  weapon = {};
  /** @type {string | null} */
  level = null;
  tab = "";
  moveMode = "walk";
  /** @type {Plan | null} */
  plan = null;
  tool = "move";
  thisLevelOnly = true;
  /** @type {Stroke | null} */
  stroke = null;
  /** @type {Position | null} the keyboard's place on the map while drawing, in pixels */
  cursor = null;
  /** @type {string | null} the creature whose form is open in set-up */
  editing = null;
  /** @type {Map<string, string>} links just issued, by player: the sidecar shows a key only once */
  links = new Map();
  /** @type {Position[][]} where the latest forced moves went, in pixels */
  trails = [];
  camera = new Camera();
  layout = layoutOf({ kind: "square" });
  sideStyle = sideStyles([]);
  /** @type {string | null} */
  #openId = null;
  #listening = new AbortController();

  /** @param {Fight} fight */
  constructor(fight) {
    this.fight = fight;
    this.hint = recall("sessionStorage", `hint ${fight.id}`);
    this.credit = recall("sessionStorage", `credit ${fight.id}`);
    this.settingUp = fight.gm && recall("sessionStorage", `mode ${fight.id}`) === "setup";
    this.bySides = recall("localStorage", `sides ${fight.id}`) !== null;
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

  /** @param {boolean} settingUp */
  setUp(settingUp) {
    this.putDown();
    Object.assign(this, { settingUp, tool: "move", tab: "", editing: null });
    remember("sessionStorage", `mode ${this.fight.id}`, settingUp ? "setup" : null);
  }

  /** @param {boolean} bySides */
  takeTurnsBySides(bySides) {
    this.bySides = bySides;
    remember("localStorage", `sides ${this.fight.id}`, bySides ? "yes" : null);
  }

  dismissHint() {
    this.hint = null;
    remember("sessionStorage", `hint ${this.fight.id}`, null);
  }

  /** Abandons whatever is half done. */
  putDown() {
    Object.assign(this, { plan: null, stroke: null, pinned: null, hovered: null, weapon: {} });
  }

  /** @param {TokenState} token */
  select(token) {
    if (this.selected !== token.id) this.plan = null;
    Object.assign(this, { selected: token.id, pinned: null, level: this.levelOf(token) });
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

  /**
   * What a creature fills when it is at a position. A rider fills its mount's space, and keeps its own position.
   * @param {TokenState} token
   * @param {Position} [at]
   * @returns {[TokenState, Position]}
   */
  space(token, at = token.at ?? [0, 0]) {
    const mount = this.fight.token(token.mount);
    if (!mount?.at || !token.at || mount.hidden || mount.conditions.includes("dead")) return [token, at];
    return [mount, [at[0] - token.at[0] + mount.at[0], at[1] - token.at[1] + mount.at[1]]];
  }

  /**
   * @param {TokenState} token
   * @param {Position} [at]
   */
  box(token, at) {
    return this.layout.box(...this.space(token, at));
  }

  /** @param {TokenState} token */
  portrait(token) {
    return portrait(this, token);
  }

  /** @param {TokenState} token */
  levelOf(token) {
    return this.space(token)[0].level ?? null;
  }

  /** @param {TokenState | undefined} token */
  reveal(token) {
    if (!token?.at) return;
    this.level = this.levelOf(token);
    this.camera.reveal(this.box(token));
  }

  /**
   * @param {State | null} before
   * @param {Effect[]} effects
   */
  #follow(before, effects) {
    const { fight } = this;
    const { turn, grid } = fight.state;
    this.layout = layoutOf(grid);
    this.sideStyle = sideStyles(fight.tokens);

    const mover = fight.token(turn?.token);
    if (!this.actor || !fight.controls(this.actor.id)) {
      const first = [mover, ...fight.tokens].find((token) => fight.controls(token?.id));
      this.selected = null;
      if (first) this.select(first);
    } else if (mover && JSON.stringify(turn) !== JSON.stringify(before?.turn)) {
      if (fight.controls(mover.id)) this.select(mover);
      this.fight.rolled = null;
      this.reveal(this.actor);
    } else if (before?.tokens[this.actor.id]?.level !== this.actor.level) this.level = this.levelOf(this.actor);
    if (JSON.stringify(grid) !== JSON.stringify(before?.grid)) this.camera.unsettle();

    const openId = (fight.attack ?? fight.prompt)?.id ?? null;
    if (openId !== this.#openId) {
      this.#openId = openId;
      if (fight.attack) this.fight.rolled = null;
      this.reveal(fight.token(fight.prompt?.token ?? fight.attack?.attacker));
      // The keyboard follows play that this viewer set going, and is never taken from them by somebody else's.
      if (fight.busy) afterDraw(() => focusFirst(".question .primary, .question button, .strike"));
    }
    if (turn?.token !== before?.turn?.token) afterDraw(showTurn);
    if (before) {
      this.trails = trailsOf(this, before, effects);
      afterDraw(() => animateMoves(this, before, effects));
    }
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
    } else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !typing && !this.settingUp && this.fight.gm) {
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
