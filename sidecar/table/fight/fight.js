/**
 * The sidecar's encounter as this viewer may see it, kept up to date. It decides nothing: it asks.
 * @import { Attack, Effect, LogLine, Prompt, Result, State, TokenState } from "../../client/protocol.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 * @typedef {Record<string, unknown>} Fields
 */
import { SidecarError } from "../../client/sidecar-client.js";
import { once, redraw, resetControls } from "../kit/dom.js";
import { complain, toast } from "../kit/toasts.js";

const RETRY_MS = 2000;

const ALPHABET = new Intl.Collator(undefined, { numeric: true });

/** The party, then each other side, by name. */
export const roster = once((/** @type {State} */ { tokens }) =>
  Object.values(tokens).sort(
    (a, b) =>
      Number(b.side === "party") - Number(a.side === "party") ||
      ALPHABET.compare(a.side ?? "", b.side ?? "") ||
      ALPHABET.compare(a.name, b.name),
  ),
);

export class Fight {
  loaded = false;
  /** @type {string | null} why the encounter cannot be shown */
  gone = null;
  /** Read only once `loaded`. */
  state = /** @type {State} */ ({});
  revision = -1;
  /** @type {Attack | null} */
  attack = null;
  /** @type {Prompt | null} */
  prompt = null;
  /** @type {Result["waiting"]} */
  waiting = null;
  /** @type {number | null} when the open question's clock runs out, by `performance.now` */
  deadline = null;
  /** @type {LogLine[]} */
  log = [];
  /** @type {(before: State | null, effects: Effect[]) => void} */
  onChange = () => {};

  /** @type {{revision: number, effects: Effect[]}[]} */
  #unseen = [];
  /** @type {Map<string, {revision: number, result: Result | null}>} */
  #looks = new Map();
  /** @type {Set<string>} */
  #looking = new Set();
  /** @type {string[]} */
  #queued = [];
  /** @type {Promise<unknown>} */
  #changes = Promise.resolve();
  #reading = Promise.resolve();
  #readDue = false;
  #closed = false;
  #stops;

  /**
   * @param {SidecarClient} client
   * @param {string} id
   */
  constructor(client, id) {
    this.client = client;
    this.id = id;
    this.#stops = [
      client.on("status", (status) => status === "online" && this.#refresh()),
      client.on("update", (update) => update.encounter === id && this.#hear(update)),
    ];
    this.#refresh();
  }

  close() {
    this.#closed = true;
    for (const stop of this.#stops) stop();
  }

  get gm() {
    return this.client.hello?.role === "gm";
  }

  get busy() {
    return this.#queued.length > 0;
  }

  /** Another program owns the board, the turns and the dice, and its next sync would overwrite an edit made here. */
  get driven() {
    return Boolean(this.state.tabletop);
  }

  get tokens() {
    return roster(this.state);
  }

  /** @param {string | null | undefined} id */
  token(id) {
    return id != null && Object.hasOwn(this.state.tokens, id) ? this.state.tokens[id] : undefined;
  }

  /** @param {string | null | undefined} id null for a creature that this player cannot see */
  name(id) {
    return this.token(id)?.name ?? "someone unseen";
  }

  /** @param {TokenState | undefined} token */
  controls(token) {
    return Boolean(token && (this.gm || token.owners?.includes(this.client.hello?.player ?? "")));
  }

  /** @param {string} pack */
  uses(pack) {
    return Boolean(this.state.rules[pack]);
  }

  /**
   * Makes a change, after those before it have been drawn. A refusal is shown, and gives null.
   * @param {string} type
   * @param {Fields | ((state: State) => Fields)} [fields] a function, where they build on the board as it then is
   * @returns {Promise<Result | null>}
   */
  send(type, fields = {}) {
    const mark = typeof fields === "function" || type === "gm.undo" ? "" : JSON.stringify([type, fields]);
    // The same request twice before the page has changed is a double click.
    if (mark && this.#queued.includes(mark)) return Promise.resolve(null);
    this.#queued.push(mark);
    redraw();
    const change = this.#changes.then(async () => {
      try {
        const result = await this.ask(type, typeof fields === "function" ? fields(this.state) : fields);
        // Keys change without a new revision.
        if (type.startsWith("key.")) this.#looks.delete(JSON.stringify(["key.list", {}]));
        await this.#hear(result);
        return result;
      } catch (error) {
        // A stale answer lost a race with somebody else's, which is already on its way to the screen.
        if (!(error instanceof SidecarError && error.code === "stale")) complain(error);
        resetControls();
        return null;
      } finally {
        this.#queued.shift();
        redraw();
      }
    });
    this.#changes = change.catch(() => {});
    return change;
  }

  /**
   * @param {string} token
   * @param {string} action
   * @param {Fields} [fields]
   */
  act(token, action, fields) {
    return this.send("token.act", { token, action, ...fields });
  }

  /**
   * @param {string} op
   * @param {Fields} [fields]
   */
  override(op, fields) {
    return this.send("gm.override", { op, ...fields });
  }

  /**
   * @param {string} type
   * @param {Fields} [fields]
   */
  ask(type, fields) {
    return this.client.request(type, { encounter: this.id, ...fields });
  }

  /**
   * A preview, for drawing: gives the latest answer to this question, if any, and redraws when a newer one comes.
   * One question of a type is out at a time, so a fast drag cannot flood the sidecar.
   * @param {string} type
   * @param {Fields} [fields]
   */
  look(type, fields = {}) {
    const question = JSON.stringify([type, fields]);
    const known = this.#looks.get(question);
    const { revision } = this;
    if (known?.revision !== revision && !this.#looking.has(type) && this.client.status === "online") {
      this.#looking.add(type);
      this.ask(type, fields)
        .catch(() => null)
        .then((result) => {
          if (this.client.status === "online") this.#looks.set(question, { revision, result });
          this.#looking.delete(type);
          redraw();
        });
    }
    return known?.result ?? null;
  }

  /** @param {Result} change */
  async #hear(change) {
    if (change.deleted) {
      this.gone = "It has been deleted.";
      return redraw();
    }
    for (const { message } of change.warnings) toast(message, "warning");
    for (const effect of change.effects) if (effect.kind === "notice") toast(effect.message);
    this.#unseen.push(change);
    await this.#refresh();
  }

  /** Reads are never concurrent, and any number of changes that arrive during one share the next. */
  #refresh() {
    if (!this.#readDue) {
      this.#readDue = true;
      this.#reading = this.#reading.then(() => {
        this.#readDue = false;
        return this.#closed ? undefined : this.#read().catch((error) => this.#failed(error));
      });
    }
    return this.#reading;
  }

  async #read() {
    const [result, log] = await Promise.all([this.ask("state.get"), this.#readLog()]);
    if (result.revision < this.revision) {
      // It was deleted and made anew while the connection was down, so the log in hand is another fight's.
      Object.assign(this, { revision: -1, log: [] });
      this.#looks.clear();
      this.#refresh();
      return;
    }
    const before = this.loaded ? this.state : null;
    const seconds = (result.attack ?? result.prompts[0])?.seconds_left ?? null;
    // An answer one change old bridges the wait for the new one. An older one would mislead.
    for (const [question, look] of this.#looks) if (look.revision < this.revision) this.#looks.delete(question);
    Object.assign(this, {
      loaded: true,
      gone: null,
      state: result.state,
      revision: result.revision,
      attack: result.attack,
      prompt: result.prompts[0] ?? null,
      waiting: result.waiting,
      deadline: seconds === null ? null : performance.now() + seconds * 1000,
      log,
    });
    const seen = this.#unseen.filter(({ revision }) => revision <= result.revision);
    this.#unseen = this.#unseen.filter(({ revision }) => revision > result.revision);
    this.onChange(
      before,
      seen.flatMap(({ effects }) => effects),
    );
    redraw();
  }

  async #readLog() {
    let lines = this.gone ? [] : this.log;
    for (let more = true; more; ) {
      const page = await this.ask("log.get", lines.length ? { after: lines[lines.length - 1].revision } : {});
      if (page.log?.length) lines = lines.concat(page.log);
      more = Boolean(page.more && page.log?.length);
    }
    return lines;
  }

  /** @param {unknown} error */
  #failed(error) {
    if (!(error instanceof SidecarError)) return reportError(error);
    if (error.code === "timeout") setTimeout(() => this.#refresh(), RETRY_MS);
    else if (error.code !== "offline") this.gone = error.message;
    redraw();
  }
}
