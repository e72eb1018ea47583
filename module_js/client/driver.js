/**
 * One viewer's hand on one fight: what they may see of it, their half-made answer, and their requests. It decides no
 * rule and knows no tabletop, which extends it with the methods marked as its own.
 * @import { Catalogue, Option, Prompt, Result, State, TokenState, View } from "./protocol.js"
 * @typedef {Record<string, unknown>} Fields
 * @typedef {Omit<State, "walls" | "terrain">} Board
 * @typedef {Pick<View, "revision" | "attack" | "prompts" | "waiting" | "blocking" | "held" | "reopen">} Standing
 * @typedef {{bonus?: number, roll(faces?: number[]): Promise<number | null>}} Dice given `bonus`, it takes real dice
 */

import { say } from "./language.js";
import { fits, isOn } from "./rules.js";
import { once, Queue, same } from "./tools.js";
import { redraw } from "./view.js";
import { spoken } from "./words.js";

const ALPHABET = new Intl.Collator(undefined, { numeric: true });

/** The party, then each other side, by name. */
export const roster = once((/** @type {Board} */ { tokens, party }) =>
  Object.values(tokens).sort(
    (a, b) =>
      Number(b.side === party) - Number(a.side === party) ||
      ALPHABET.compare(a.side ?? "", b.side ?? "") ||
      ALPHABET.compare(a.name, b.name),
  ),
);

/** @type {(turn: {token: string | null, with: string[]} | null, id: string) => boolean} */
export const hasTurn = (turn, id) => Boolean(turn && (turn.token === id || turn.with.includes(id)));

/** @param {Pick<TokenState, "conditions">} token */
export const isDead = ({ conditions }) => conditions.includes("dead");

/**
 * Late damage has the same question asked anew, under another id.
 * @type {(a: Prompt | null | undefined, b: Prompt) => a is Prompt}
 */
export const isSameQuestion = (a, b) => {
  const gist = (/** @type {Prompt} */ { kind, token, attacker, target }) => [kind, token, attacker, target];
  return Boolean(a && same(gist(a), gist(b)));
};

/** @template {Board} [S=Board] */
export class Driver {
  /** Read only after the first `show`. */
  state = /** @type {S} */ ({});
  revision = -1;
  /** @type {View["attack"]} */
  attack = null;
  /** @type {Prompt | null} */
  prompt = null;
  /** @type {View["waiting"]} */
  waiting = null;
  /** @type {View["held"]} */
  held = null;
  /** @type {View["reopen"]} */
  reopen = null;
  blocking = false;
  /** @type {number | null} when the open question's clock runs out, by `performance.now` */
  deadline = null;
  /** @type {Catalogue | null} */
  catalogue = null;
  /** @type {Record<string, any>} what has been typed or picked for the open question */
  draft = {};
  /** @type {string | null} the creature whose name is being pointed at */
  marked = null;
  /** The tabletop's: its dice have no dialog of their own in which to give a roll advantage. */
  plainDice = false;

  /** @type {Set<unknown>} */
  #underway = new Set();
  #queue = new Queue();

  /** @param {{gm: boolean, player?: string | null}} viewer */
  constructor({ gm, player }) {
    this.gm = gm;
    this.player = player ?? "";
  }

  /**
   * The tabletop's: sends a change, and settles once it is on show.
   * @param {string} type
   * @param {Fields} _fields
   * @param {Fields} [_extras] for the tabletop's own use
   * @returns {Promise<Result>}
   */
  request(type, _fields, _extras) {
    return Promise.reject(new Error(`This tabletop cannot send ${type}.`));
  }

  /** The tabletop's: tells the viewer why something was not done. @param {unknown} error */
  refused(error) {
    throw error;
  }

  /** The tabletop's: null leaves the roll to be typed. @type {(prompt: Prompt, option: Option) => Dice | null} */
  dice(_prompt, _option) {
    return null;
  }

  /** The tabletop's: what could take an offered attack. @type {(offer: Prompt) => {id: string, name: string}[]} */
  weapons(_offer) {
    return [];
  }

  /** The tabletop's: whom a creature is aiming at. @type {(id: string) => string | null} */
  aim(_id) {
    return null;
  }

  /** The tabletop's: whether a creature has a player who can answer for it. @param {string} id */
  isPlayed(id) {
    return Boolean(this.token(id)?.owners?.length);
  }

  /** @param {Standing & {state: S}} view */
  show({ state, revision, attack, prompts, waiting, held, reopen = null, blocking = false }) {
    const prompt = prompts.at(0) ?? null;
    const open = attack ?? prompt;
    if (open?.id !== (this.attack ?? this.prompt)?.id) Object.assign(this, { draft: {}, marked: null });
    const seconds = open?.seconds_left ?? null;
    this.deadline = seconds === null ? null : performance.now() + 1000 * seconds;
    Object.assign(this, { state, revision, attack, prompt, waiting, held, reopen, blocking });
  }

  get busy() {
    return this.#underway.size > 0;
  }

  get tokens() {
    return roster(this.state);
  }

  get secondsLeft() {
    return this.deadline === null ? null : Math.max(0, Math.ceil((this.deadline - performance.now()) / 1000));
  }

  /** The question put to this viewer. A player's is not put to the GM until the GM opens it. */
  get asked() {
    const { prompt } = this;
    if (!prompt || this.held) return null;
    return this.gm && this.isPlayed(prompt.token) && !this.draft.opened ? null : prompt;
  }

  /** Packs that are missing or failing. */
  get problems() {
    return this.gm ? [...new Set([...(this.catalogue?.problems ?? []), ...(this.state.problems ?? [])])] : [];
  }

  /** @param {string | null | undefined} id */
  token(id) {
    return id != null && Object.hasOwn(this.state.tokens, id) ? this.state.tokens[id] : undefined;
  }

  /** @param {string | null | undefined} id null for a creature that this player cannot see */
  name(id) {
    return this.token(id)?.name ?? say`someone unseen`;
  }

  /** @param {string | null | undefined} id */
  controls(id) {
    return Boolean(this.token(id) && (this.gm || this.token(id)?.owners?.includes(this.player)));
  }

  /** @param {TokenState} token the dead are on nobody's list */
  others(token) {
    return this.tokens.filter((other) => other.id !== token.id && !isDead(other));
  }

  /** @param {string} kind a question's, or the cause of an attack */
  label = (kind) => this.catalogue?.questions?.find((question) => question.kind === kind)?.label ?? spoken(kind);

  /**
   * @template {{rule: string | null, systems?: string[]}} T
   * @param {T[]} [listed] from the catalogue
   * @returns {T[]} those that mean something under this fight's rules
   */
  inForce(listed = []) {
    const { rules } = this.state;
    return listed.filter((each) => isOn(this.catalogue, rules, each.rule) && fits(each, rules));
  }

  /**
   * Does a job unless the same is still under way, as after a second click on a slow line. A refusal gives null.
   * @template T
   * @param {unknown} key
   * @param {() => T | Promise<T>} job
   */
  async attempt(key, job) {
    if (this.#underway.has(key)) return null;
    this.#underway.add(key);
    redraw();
    try {
      return await job();
    } catch (error) {
      // A stale answer lost a race with somebody else's, which is already on its way to the screen.
      if (/** @type {{code?: string}} */ (error).code !== "stale") this.refused(error);
      return null;
    } finally {
      this.#underway.delete(key);
      redraw();
    }
  }

  /**
   * Makes a change, after those before it are on show.
   * @param {string} type
   * @param {Fields | ((state: S) => Fields)} [fields] a function, where they build on the board as it then is
   * @param {string} [key] the same for changes that are one action twice; by default, for equal ones
   */
  send(type, fields = {}, key) {
    const built = () => (typeof fields === "function" ? fields(this.state) : fields);
    const mark = key ?? (typeof fields === "function" ? fields : JSON.stringify([type, fields]));
    return this.attempt(mark, () => this.#queue.add(() => this.request(type, built())));
  }

  /**
   * Each press is a step of its own, however quickly it follows the last.
   * @param {"undo" | "redo"} way
   */
  travel(way) {
    return this.attempt(Symbol(), () => this.#queue.add(async () => this.state[way] && this.request(`gm.${way}`, {})));
  }

  /** @type {(token: string, action: string, fields?: Fields) => Promise<Result | null>} */
  act(token, action, fields) {
    return this.send("token.act", { token, action, ...fields });
  }

  /** @type {(op: string, fields?: Fields) => Promise<Result | null>} */
  override(op, fields) {
    return this.send("gm.override", { op, ...fields });
  }

  /**
   * One answer to a question is under way at a time, so its dice are rolled once.
   * @param {Prompt} prompt
   * @param {string} option
   * @param {{roll?: () => Promise<number | null> | number, extras?: Fields}} [how]
   */
  answer(prompt, option, { roll, extras } = {}) {
    return this.attempt(prompt.id, async () => {
      const total = await roll?.();
      if (total === null) return null;
      return this.#queue.add(() => this.request("prompt.answer", { prompt: prompt.id, option, total }, extras));
    });
  }
}
