/**
 * The shared driver, on any tabletop that has an adapter: its dice, its drags, and what has just been said.
 * @import { Attack, Option, Prompt, Roll } from "../../client/protocol.js"
 * @import { Fields } from "../../client/driver.js"
 * @import { Point, Sight, Tabletop } from "./tabletop.js"
 */

import { addUp, bonusFor, checkOf, diceIn, takesTwo } from "../../client/dice.js";
import { Driver } from "../../client/driver.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { numberOr } from "../../client/tools.js";
import { redraw } from "../../client/view.js";
import { resetControls } from "../../client/views/controls.js";
import { spoken } from "../../client/words.js";
import { Frame } from "../frame.js";
import { figuresIn } from "./figures.js";
import { Guest } from "./guest.js";
import { Keeper } from "./keeper.js";

const LINGER_MS = 10000;

/** @type {(bonus: number) => string} */
const plus = (bonus) => (bonus ? `${bonus > 0 ? "+" : ""}${bonus}` : "");

export class Seat extends Driver {
  /** Null while no fight runs under the sidecar's rules. @type {Sight | null} */
  sight = null;
  /** @type {{text: string, warning: boolean}[]} */
  news = [];
  /** Where the creature in this viewer's hand has been. @type {Point[]} */
  trail = [];
  /** An attack that is being put together in the panel. @type {{attacker: string, target: string} | null} */
  aiming = null;
  /** The latest attack that came of this viewer's own click. @type {string | null} */
  declared = null;
  /** @override */
  plainDice = true;

  /**
   * @param {Tabletop} tabletop
   * @param {{rules?: Fields}} memory
   */
  constructor(tabletop, memory) {
    super({ gm: tabletop.gm, player: tabletop.user });
    this.tabletop = tabletop;
    this.line = tabletop.gm ? new Keeper(this, memory) : new Guest(this);
    tabletop.listen((message) => this.line.hear(message ?? {}));
  }

  get running() {
    return this.sight?.state.status === "running";
  }

  /** @param {Sight | null} sight */
  see(sight) {
    const since = this.sight?.revision ?? Infinity;
    this.sight = sight;
    if (sight) this.show(sight);
    const lines = sight?.log.filter(({ revision, text }) => revision > since && this.#concerns(text)) ?? [];
    if (lines.length || !sight) this.news = this.news.filter(({ warning }) => warning);
    for (const { text } of lines) this.say(text);
    redraw();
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
    return this.gm || known.some(({ name }) => text.includes(name));
  }

  /** @override @type {Driver["others"]} */
  others(token) {
    return super.others(token).filter(({ id }) => this.controls(id) || !this.tabletop.conceals(id));
  }

  /** @param {string} text */
  say(text, warning = false) {
    const item = { text, warning };
    this.news = [...this.news.filter((other) => other.text !== text), item];
    setTimeout(() => {
      this.news = this.news.filter((other) => other !== item);
      redraw();
    }, LINGER_MS);
    redraw();
  }

  /** @override @type {Driver["request"]} */
  async request(type, fields) {
    const result = await this.line.request(type, fields);
    this.declared = result.attack?.attacker === fields.attacker ? (result.attack?.id ?? null) : this.declared;
    for (const { message } of result.warnings) this.say(message, true);
    return result;
  }

  /** @override @param {unknown} error */
  refused(error) {
    resetControls();
    this.say(/** @type {Error} */ (error).message, true);
  }

  /** @override @param {string} id */
  isPlayed(id) {
    const { line } = this;
    return Boolean(this.token(id)?.owners?.some((owner) => !(line instanceof Keeper) || line.isHere(owner)));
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
    if (!piece || String(start) === String(end)) return;
    const frame = new Frame(this.tabletop.layout());
    const path = frame.path(piece, trail);
    try {
      if (path.length)
        return void (await this.request("token.move", { token: id, path, from: frame.at(piece, start) }));
    } catch (error) {
      const { code } = /** @type {{code?: string}} */ (error);
      if (code !== "offline") return code === "stale" ? undefined : this.refused(error);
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
  strike({ id, attacker, bonus, roll, critical_on_hit }) {
    const { draft } = this;
    const notes = this.tabletop.notes(attacker);
    return this.attempt(id, async () => {
      const own = Math.round(numberOr(notes.get("Attack") ?? draft.bonus, 0));
      const total = await this.#d20(attacker, draft.roll || roll, [own, bonus]);
      const natural = total - own - bonus;
      const times = critical_on_hit || (natural === 20 && this.state.rules.system === "5e") ? 2 : 1;
      const dice = diceIn(notes.get("Damage") ?? "")?.replace(/(\d*)d/g, (_, number) => `${(number || 1) * times}d`);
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
