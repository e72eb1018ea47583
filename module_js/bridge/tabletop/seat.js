/**
 * One viewer's seat at any `Tabletop`: its dice, its drags, and what has just been said. It serves each fight in turn.
 * @import { Fields } from "../../client/driver.js"
 * @import { Weapon } from "../../client/dice.js"
 * @import { Attack, LogLine, Option, Prompt, Roll } from "../../client/protocol.js"
 * @import { Bridge } from "../bridge.js"
 * @import { Reply, View } from "../host.js"
 * @import { Point, Tabletop } from "./tabletop.js"
 * @typedef {{attacker: string, target: string, kind: string, reach?: number, tags?: string[]}} Declaration
 */

import { addUp, bonusFor, checkOf, diceIn, takesTwo } from "../../client/dice.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { numberOr, same } from "../../client/tools.js";
import { redraw } from "../../client/view.js";
import { resetControls } from "../../client/views/controls.js";
import { patternOf } from "../../client/views/names.js";
import { spoken } from "../../client/words.js";
import { hasCode, messageOf } from "../errors.js";
import { Frame } from "../frame.js";
import { Seat } from "../seat.js";
import { armsIn } from "./arms.js";
import { unmasker } from "./board.js";
import { figuresIn } from "./figures.js";

const LOG_LINES = 200;
/** The tabletop shows a turn and a walk itself, so neither is news. */
const PLAIN_TO_SEE = /^Round \d+: .*'s turn$| walks( to \([^()]*\))?$/;

/** @type {(bonus: number) => string} */
const plus = (bonus) => (bonus ? `${bonus > 0 ? "+" : ""}${bonus}` : "");

export class TabletopSeat extends Seat {
  /** @type {LogLine[]} */
  log = [];
  /** Where the creature in this viewer's hand has been. @type {Point[]} */
  trail = [];
  /** An attack that is being put together in the panel. @type {{attacker: string, target: string, tags?: string[]} | null} */
  aiming = null;
  /** The last that this viewer declared, and the name of its weapon. @type {(Declaration & {weapon?: string}) | null} */
  #hand = null;
  /** The latest attack that came of this viewer's own click. @type {string | null} */
  declared = null;
  /** @override */
  plainDice = true;
  /** @type {<T>(view: T) => T} */
  unmasked = (view) => view;

  /** @param {Bridge<any>} bridge @param {Tabletop} tabletop */
  constructor(bridge, tabletop) {
    super(bridge, "");
    this.tabletop = tabletop;
  }

  /** False while no fight runs under the sidecar's rules. */
  get isShown() {
    return this.bridge.fights.has(this.id);
  }

  get running() {
    return this.isShown && this.state.status === "running";
  }

  /** @param {string} id */
  begin(id) {
    return Object.assign(this, { id, log: [], revision: Infinity });
  }

  /** A creature's form lists the features outside a fight too. */
  async list() {
    this.catalogue = (await this.bridge.catalogue()) ?? this.catalogue;
    redraw();
  }

  /** @override @param {View} masked */
  show(masked) {
    if (this.gm) this.unmasked = unmasker(this.tabletop.pieces(), masked.state.tokens);
    const [view, since, logged] = [this.unmasked(masked), this.revision, this.log.at(-1)?.revision ?? 0];
    super.show(view);
    if (this.#isConcealed(this.waiting?.token)) this.waiting = { token: null, kind: null };
    this.log = [...this.log, ...view.log.filter(({ revision }) => revision > logged)].slice(-LOG_LINES);
    const lines = view.log.filter(
      ({ revision, text }) => revision > since && !PLAIN_TO_SEE.test(text) && this.#concerns(text),
    );
    for (const item of this.bridge.news) if (lines.length && !item.warning) this.bridge.news.delete(item);
    for (const { text } of lines) this.bridge.tell({ text, warning: false });
  }

  /**
   * The sidecar knows nothing of the tabletop's fog of war, so a player is told only what touches their own side, or
   * a creature that they have just attacked.
   * @param {string} text
   */
  #concerns(text) {
    const sides = this.tokens.filter(({ id }) => this.controls(id)).map(({ side }) => side);
    const struck = this.state.amendable?.flatMap(({ attacker, target }) => (this.controls(attacker) ? target : []));
    const known = this.tokens.filter(({ id, side }) => sides.includes(side) || struck?.includes(id));
    const named = text.split(patternOf(this.state));
    return this.gm || known.some(({ name }) => named.includes(name));
  }

  /** @param {string | null | undefined} id */
  #isConcealed(id) {
    return Boolean(id && !this.controls(id) && this.tabletop.conceals?.(id));
  }

  /** @override @type {Seat["others"]} */
  others(token) {
    return super.others(token).filter(({ id }) => !this.#isConcealed(id));
  }

  /** @override @param {string} type @param {Fields} fields */
  async request(type, fields) {
    return this.#heard(await super.request(type, fields), fields);
  }

  /** @type {<R extends Reply | null>(reply: R, fields: Fields) => R} */
  #heard(reply, { attacker }) {
    if (reply && reply.attack?.attacker === attacker) this.declared = reply.attack?.id ?? null;
    for (const { message } of reply?.warnings ?? []) this.bridge.tell({ text: this.unmasked(message), warning: true });
    return reply;
  }

  /** @override @param {unknown} error */
  refused(error) {
    resetControls();
    this.bridge.tell({ text: this.unmasked(messageOf(error)), warning: true });
  }

  /**
   * A player waits for whoever must answer first. The GM plays on past them.
   * @type {(label: string, type: string, fields: Fields, extras?: Fields) => Promise<unknown>}
   */
  async #playOn(label, type, fields, extras) {
    const reply = await this.bridge.askWhenFree({ fight: this.id, label }, type, fields, {
      ...extras,
      insist: this.gm,
    });
    return this.#heard(reply, fields);
  }

  /** @param {Declaration} aimed @param {Weapon} [weapon] */
  declare(aimed, weapon) {
    const tags = [...new Set([...(aimed.tags ?? []), ...(weapon?.tags ?? [])])];
    const attack = { ...aimed, reach: weapon?.reach, tags: tags.length ? tags : undefined };
    this.#hand = { ...attack, weapon: weapon?.name };
    const label = `${this.name(attack.attacker)}'s attack`;
    return this.attempt(JSON.stringify(attack), () => this.#playOn(label, "attack.declare", attack));
  }

  /**
   * What the waiting attack may be made with, and what is picked. Its tags are put in `draft.tags`.
   * @param {Attack} attack
   * @returns {{all: Weapon[], weapon: Weapon, declared: string[]}} `declared` are the tags that it has already
   */
  arms({ attacker, target, kind, cause }) {
    const { draft } = this;
    const isOurs =
      cause === "action" &&
      same([attacker, target, kind], [this.#hand?.attacker, this.#hand?.target, this.#hand?.kind]);
    const hand = isOurs ? this.#hand : null;
    const all = armsIn(this.tabletop.notes(attacker), kind);
    const weapon = all.find(({ name }) => name === (draft.weapon ?? hand?.weapon)) ?? all[0];
    if (draft.armed !== weapon.name) Object.assign(draft, { armed: weapon.name, tags: weapon.tags });
    return { all, weapon, declared: hand?.tags ?? [] };
  }

  /** Whether the tabletop must hold back this creature's move, and give it to `walk`. @param {string} id */
  walks(id) {
    return this.running && this.controls(id) && !hasRanks(this.state.rules);
  }

  /**
   * Settles when the creature may be let go. The sidecar's effects move it, or with no sidecar it simply goes.
   * @param {string} id
   * @param {Point[]} trail its centres, from where it stood
   */
  async walk(id, trail) {
    const piece = this.tabletop.pieces().find((each) => each.id === id);
    const [start, end] = [trail[0], trail[trail.length - 1]];
    if (!piece || !trail.flat().every(Number.isFinite) || String(start) === String(end)) return;
    const frame = new Frame(this.tabletop.layout());
    const [path, from] = [frame.path(piece, trail), frame.at(piece, start)];
    try {
      if (path.length)
        return void (await this.#playOn(`${this.name(id)}'s move`, "token.move", { token: id, path }, { from }));
    } catch (error) {
      if (hasCode(error, "stale")) return;
      if (!hasCode(error, "offline", "timeout", "skipped")) return this.refused(error);
    }
    await this.tabletop.move(id, end);
  }

  /**
   * The GM's own creatures are rolled for in private, since the sum shows their figures.
   * @type {(id: string, dice: string, keep?: "high" | "low") => Promise<number>}
   */
  #roll(id, dice, keep) {
    return this.tabletop.roll(dice, { open: Boolean(this.token(id)?.owners?.length), keep });
  }

  /** @type {(id: string, edge: Roll | undefined, bonuses: number[]) => Promise<number>} */
  #d20(id, edge, bonuses) {
    const sum = bonuses.map(plus).join("");
    if (!takesTwo(edge)) return this.#roll(id, `1d20${sum}`);
    return this.#roll(id, `2d20${sum}`, edge === "advantage" ? "high" : "low");
  }

  /** @override @param {Prompt} prompt @param {Option} option */
  dice({ token }, option) {
    const check = checkOf(option);
    const notes = this.tabletop.notes(token);
    const skills = check.skill ? { [check.skill]: numberOr(notes.get(spoken(check.skill)), undefined) } : {};
    const figures = figuresIn(notes);
    const bonus = bonusFor(/** @type {any} */ ({ ...figures, sheet: { ...figures.sheet, skills } }), check);
    const edge = this.draft.roll || option.roll;
    /** @param {number[]} [faces] of real dice */
    const cast = async (faces) =>
      faces ? addUp(faces, edge, [bonus ?? 0]).total : this.#d20(token, edge, [bonus ?? 0]);
    return { bonus, roll: cast };
  }

  /**
   * Rolls the waiting attack and its damage. Where the target's armour class is not known, the total is left in
   * `draft.rolled` for somebody to judge.
   * @param {Attack} attack
   */
  strike(attack) {
    const { id, attacker, bonus, roll, critical_on_hit } = attack;
    const [{ draft }, { weapon }] = [this, this.arms(attack)];
    return this.attempt(id, async () => {
      const own = Math.round(weapon.to_hit ?? numberOr(draft.bonus, 0));
      const total = await this.#d20(attacker, draft.roll || roll, [own, bonus]);
      const natural = total - own - bonus;
      const times = critical_on_hit || (natural === 20 && this.state.rules.system === "5e") ? 2 : 1;
      const dice = diceIn(weapon.damage ?? "")?.replace(/(\d*)d/g, (_, number) => `${(number || 1) * times}d`);
      const damage = dice ? Math.max(await this.#roll(attacker, dice), 0) : undefined;
      const rolled = { natural, total, damage, critical: times > 1, tags: draft.tags };
      // With `keep`, the damage outlasts a miss that is amended to a hit.
      return this.request("attack.result", { attack: id, outcome: "rolled", keep: true, ...rolled }).catch((error) => {
        if (error.code !== "not_allowed") throw error;
        draft.rolled = rolled;
      });
    });
  }
}
