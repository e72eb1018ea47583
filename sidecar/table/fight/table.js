/**
 * What one viewer has in hand: the selection, the tool, the half-made answer. None of it is the sidecar's business.
 * @import { Position, State, TokenState } from "../../client/protocol.js"
 * @import { Fields } from "../../client/driver.js"
 * @import { News } from "../kit/toasts.js"
 * @import { TableDriver } from "./table-driver.js"
 * @import { Pen } from "../setup/drawing.js"
 */

import { hasTurn } from "../../client/driver.js";
import { recall, remember } from "../../client/memory.js";
import { once, same } from "../../client/tools.js";
import { afterDraw, redraw } from "../../client/view.js";
import { announce } from "../kit/toasts.js";
import { Camera } from "../map/camera.js";
import { Gestures } from "../map/gestures.js";
import { layoutOf } from "../map/layout.js";
import { showMoves } from "../map/motion.js";
import { Piece } from "../map/piece.js";
import { Plan } from "../map/plan.js";
import { Trial } from "../playtest/trial.js";
import { focusFirst, showTop, showTurn, tokenElement } from "./elements.js";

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
  paintsSecretly = false;
  /** @type {string | null} the creature whose form is open in set-up */
  editing = null;
  /** @type {Map<string | null, import("../panels/links.js").Link>} by player, or null for the display's: a key is shown only once */
  links = new Map();
  /** @type {Map<string, {weapon?: string, bonus?: string, declared?: string[]}>} what each creature last attacked with */
  #hands = new Map();
  /** @type {TokenState[]} those whom the latest change is about, the foremost first */
  spotlight = [];
  /** @type {Position[][]} where the latest forced moves went, in pixels */
  trails = [];
  camera = new Camera();
  gestures = new Gestures(this);
  /** @type {string | null} */
  #openId = null;
  #wasAsked = false;
  #listening = new AbortController();

  /** @param {TableDriver} fight */
  constructor(fight) {
    this.fight = fight;
    this.trial = new Trial(fight);
    this.hint = recall("sessionStorage", `hint ${fight.id}`);
    this.credit = recall("sessionStorage", `credit ${fight.id}`);
    this.settingUp = fight.gm && recall("sessionStorage", `mode ${fight.id}`) === "setup";
    // The tab and the level that a fight made from a file opens at.
    Object.assign(this, JSON.parse(recall("sessionStorage", `view ${fight.id}`) ?? "{}"));
    remember("sessionStorage", `view ${fight.id}`, null);
    fight.onChange = (before, news) => this.#follow(before, news);
    addEventListener("keydown", (event) => this.#shortcut(event), { signal: this.#listening.signal });
  }

  close() {
    this.#listening.abort();
    this.trial.close();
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
    // Set-up frames the whole map, on which the creatures may be too small to play with.
    if (this.settingUp && !settingUp) this.camera.unsettle();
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

  /**
   * @param {{attacker: string, target: string, kind?: string, tags?: string[]} & Fields} attack
   * @param {string} [weapon] its name, where it is picked already
   */
  declare(attack, weapon) {
    Object.assign(this.hand(attack.attacker), { declared: attack.tags }, weapon && { weapon });
    this.putDown();
    this.fight.send("attack.declare", attack);
  }

  /** @param {string} id */
  hand(id) {
    const hand = this.#hands.get(id) ?? {};
    this.#hands.set(id, hand);
    return hand;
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
   * @param {News} news
   */
  #follow(before, news) {
    const { fight } = this;
    const { turn, grid, amendable, status } = fight.state;
    const amended = before?.amendable.some((old) => amendable.some((now) => now.id === old.id && !same(now, old)));
    announce(news, Boolean(amended));
    if (!fight.token(this.plan?.token.id)?.at) this.plan = null;
    const own = fight.tokens.filter(({ id }) => fight.controls(id));
    const mover = own.find(({ id }) => id === turn?.token) ?? own.find(({ id }) => hasTurn(turn, id));
    if (fight.display) this.#watch(news);
    else if (!this.actor || !fight.controls(this.actor.id)) {
      this.selected = null;
      if (own.length) this.select(mover ?? own[0]);
    } else if (turn && !same(turn, before?.turn)) {
      if (mover) this.select(mover);
      this.reveal(this.actor);
    } else if (before?.tokens[this.actor.id]?.level !== this.actor.level) this.level = this.piece(this.actor).level;
    if (!same(grid, before?.grid)) this.camera.unsettle();

    const openId = (fight.attack ?? fight.prompt)?.id ?? null;
    if (openId !== this.#openId) {
      this.#openId = openId;
      this.reveal(fight.token(fight.prompt?.token ?? fight.attack?.attacker));
      // The keyboard follows play that this viewer set going, and is never taken from them by somebody else's.
      if (fight.busy) afterDraw(() => focusFirst(".question .primary, .question button, .strike"));
    }
    if (turn?.token !== before?.turn?.token) {
      afterDraw(showTurn);
      for (const hand of this.#hands.values()) delete hand.declared;
    }
    const asked = Boolean(fight.asked) || fight.controls(fight.attack?.attacker);
    const called = !fight.gm && mover && !same(turn, before?.turn);
    if (!asked && (this.#wasAsked || called || status !== before?.status)) afterDraw(showTop);
    this.#wasAsked = asked;
    if (before) this.trails = showMoves(this, before, news.effects);
  }

  /** @param {News} news nobody steers a display, so it goes where the action is */
  #watch({ effects }) {
    const { fight } = this;
    const blow = fight.attack ?? fight.state.amendable.at(-1);
    const moved = effects.map((effect) => (effect.kind === "move" ? effect.token : null));
    const ids = [fight.waiting?.token, ...moved, blow?.attacker, blow?.target];
    const tokens = [ids, [fight.state.turn?.token]].map((some) => some.flatMap((id) => fight.token(id) ?? []));
    this.spotlight = tokens.find((some) => some.length) ?? this.spotlight.flatMap(({ id }) => fight.token(id) ?? []);
    const first = this.spotlight.at(0) ?? fight.tokens.at(0);
    this.level = first ? this.piece(first).level : null;
    this.camera.unsettle();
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
    } else if (/^[yz]$/i.test(event.key) && (event.ctrlKey || event.metaKey) && !typing && this.fight.gm) {
      event.preventDefault();
      if (!event.repeat) this.fight.travel(event.key.toLowerCase() === "z" && !event.shiftKey ? "undo" : "redo");
    }
    redraw();
  }
}
