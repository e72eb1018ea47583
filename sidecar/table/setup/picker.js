/**
 * The creatures that can be added: the SRD's, one that is pasted, and the GM's own, which the sidecar keeps.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Kind } from "./roster.js"
 */

import { once, same } from "../../client/tools.js";
import { html, redraw } from "../../client/view.js";
import {
  bound,
  button,
  checkbox,
  deleteButton,
  fields,
  foldout,
  form,
  input,
  note,
  numberInput,
  row,
  submit,
  withValue,
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { clearRefusals, complain } from "../kit/toasts.js";
import { sideProps, sideSuggestions } from "./creature-form.js";
import { glance } from "./glance.js";
import { kindOf, matching, newcomers } from "./roster.js";

const BLANK = { name: "Creature" };
const MOST_MATCHES = 12;
/** A longer paste is taken for a stat block. */
const LONGEST_NAME = 60;
/** @type {{attribution: string, creatures: Kind[]}} */
const SRD = { attribution: "", creatures: [] };
fetch(new URL("srd.json", import.meta.url)).then(async (response) => {
  Object.assign(SRD, await response.json());
  redraw();
});

/** @type {(kinds: Kind[], name: string) => Kind | undefined} as in the sidecar, letter case does not count */
const named = (kinds, name) => kinds.find((kind) => kind.name.toLowerCase() === name.toLowerCase());

export const pickerOf = once((/** @type {Table} */ table) => new Picker(table));
export const srdCredit = () => foldout("Creatures from the SRD 5.1, CC BY 4.0", note(SRD.attribution));

class Picker {
  /** @type {Kind[]} */
  #own = [];
  /** @type {Map<string, string>} the entries that were made on this page, by the id of the creature that they follow */
  #made = new Map();
  #draft = { search: "", kind: "", side: /** @type {string | null} */ (null), number: "1", hidden: false };
  /** @type {{creature: Kind, unread: string[]} | null} */
  #pasted = null;
  /** @type {unknown} */
  #listedFor = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** The GM's own come first, and stand in for the SRD's of the same name. */
  get #kinds() {
    const { hello, status } = this.table.fight.client;
    if (this.#listedFor !== hello && status === "online") this.#ask("creature.list");
    if (status === "online") this.#listedFor = hello;
    return [...this.#own, ...SRD.creatures.filter(({ name }) => !named(this.#own, name))];
  }

  /** @type {(type: string, fields?: Record<string, unknown>) => Promise<void>} */
  async #ask(type, fields) {
    const result = await this.table.fight.client.request(type, fields).catch(complain);
    if (result) this.#own = /** @type {Kind[]} */ (result.creatures);
    redraw();
  }

  /**
   * A creature that is given a new name joins the picker, and its entry follows its edits. No other entry is touched
   * unasked, so one weakened cultist does not weaken them all.
   * @param {TokenState} before
   * @param {TokenState} token
   */
  follow(before, token) {
    const [creature, entry] = [kindOf(token, this.table.fight.state.party), this.#made.get(token.id)];
    if (creature.name !== kindOf(before).name) {
      const former = entry === kindOf(before).name ? entry : null;
      if (former) this.#ask("creature.forget", { name: former });
      const others = [BLANK, ...this.#kinds].filter(({ name }) => name !== former);
      if (named(others, creature.name)) this.#made.delete(token.id);
      else this.#made.set(token.id, creature.name);
    }
    if (this.#made.get(token.id) === creature.name) this.#ask("creature.keep", { creature });
  }

  /**
   * A face is no weakening, so the GM's own entry takes it unasked, unless that has another.
   * @param {TokenState} before
   * @param {TokenState} token
   */
  async followPortrait(before, token) {
    await this.#ask("creature.list");
    const entry = named(this.#own, kindOf(token).name);
    if (!entry || entry.portrait !== before.portrait) return;
    await this.#ask("creature.keep", { creature: { ...entry, portrait: token.portrait } });
  }

  /** @param {TokenState} token */
  keeping(token) {
    const creature = kindOf(token, this.table.fight.state.party);
    const entry = named(this.#kinds, creature.name);
    if (creature.name === BLANK.name) return note("Name it, and it joins the picker for later fights.");
    if (same(entry, creature) || this.#made.get(token.id) === creature.name) return note("It is in the picker.");
    const label = entry ? `Replace the picker's ${entry.name} with this one` : "Keep it in the picker";
    return row(button(label, () => this.#ask("creature.keep", { creature }), { class: "quiet" }));
  }

  /** What Add would add: what was pasted, or picked, or else the best match. With no search, that is a blank one. */
  get #chosen() {
    const { search, kind } = this.#draft;
    const kinds = this.#kinds;
    const picked = this.#pasted?.creature ?? named(kinds, kind);
    return /** @type {Kind | undefined} */ (picked ?? (search.trim() ? matching(kinds, search).at(0) : BLANK));
  }

  /** Until the GM types one, a kept hero joins the party, and any other creature the foes. */
  get #side() {
    return this.#draft.side ?? this.#chosen?.side ?? "foes";
  }

  /** @param {ClipboardEvent} event */
  async #paste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.trim().length <= LONGEST_NAME) return;
    event.preventDefault();
    const read = await this.table.fight.client.request("creature.read", { text }).catch(complain);
    if (!read) return;
    clearRefusals();
    this.#pasted = /** @type {{creature: Kind, unread: string[]}} */ (/** @type {object} */ (read));
    Object.assign(this.#draft, { search: "", kind: "" });
    redraw();
  }

  /** @param {Kind | undefined} chosen */
  #matches(chosen) {
    const draft = this.#draft;
    const found = draft.search.trim() ? matching(this.#kinds, draft.search) : this.#own;
    const pick = (/** @type {Kind} */ kind) => {
      this.#pasted = null;
      draft.kind = draft.kind === kind.name ? "" : kind.name;
    };
    const one = (/** @type {Kind} */ kind) =>
      button(`${kind.name}${this.#own.includes(kind) ? " (yours)" : ""}`, () => pick(kind), {
        key: kind.name,
        "aria-pressed": kind === chosen,
      });
    const more = found.length - MOST_MATCHES;
    if (!chosen) return note("No creature has that name. Paste its stat block here, or empty the box for a blank one.");
    return html`<div class="row matches" role="group" aria-label="Matches">
      ${found.slice(0, MOST_MATCHES).map(one)}${more > 0 && note(`and ${more} more`)}
    </div>`;
  }

  view() {
    const [{ fight }, draft, chosen] = [this.table, this.#draft, this.#chosen];
    const own = this.#own.find((kind) => kind === chosen);
    const forget = (/** @type {Kind} */ { name }) => {
      this.#ask("creature.forget", { name });
      for (const [id, entry] of this.#made) if (entry === name) this.#made.delete(id);
      Object.assign(draft, { search: "", kind: "" });
    };
    const oninput = withValue((search) => {
      this.#pasted = null;
      Object.assign(draft, { search, kind: "" });
    });
    const onpaste = (/** @type {ClipboardEvent} */ event) => this.#paste(event);
    const party = this.#own.filter(({ name, side }) => side && !fight.tokens.some((one) => kindOf(one).name === name));
    return form(
      { class: "stack" },
      () => chosen && this.#add(Array(Number(draft.number)).fill(chosen)),
      party.length > 0 &&
        row(button(`Add the party: ${party.map(({ name }) => name).join(", ")}`, () => this.#add(party, {}))),
      html`<div class="inline">
        ${input("Creature", { placeholder: "Search, or paste a stat block", value: draft.search, oninput, onpaste })}
        ${own && deleteButton(icon("trash"), `Take ${own.name} out of the picker`, () => forget(own))}
      </div>`,
      this.#matches(chosen),
      chosen && chosen !== BLANK && glance(fight, chosen, this.#pasted?.unread ?? []),
      fields(
        input("Side", { value: this.#side, ...sideProps(fight, bound(draft, "side").set) }),
        numberInput("How many", { min: 1, max: 50, required: true, ...bound(draft, "number") }),
      ),
      row(
        checkbox("Hidden from players", bound(draft, "hidden")),
        html`<span class="spring" />`,
        submit([icon("plus"), "Add"], { class: "primary", disabled: !chosen }),
      ),
      sideSuggestions(fight),
    );
  }

  /**
   * @param {Kind[]} kinds
   * @param {object} [how] by default, as the form says
   */
  async #add(kinds, how = { side: this.#side || null, hidden: this.#draft.hidden }) {
    const { table } = this;
    const pasted = kinds[0] === this.#pasted?.creature && !named([BLANK, ...this.#kinds], kinds[0].name);
    let first = "";
    const adding = (/** @type {Table["fight"]["state"]} */ state) => {
      const tokens = newcomers(
        state,
        kinds.map((kind) => ({ ...kind, ...how, level: table.level })),
      );
      first = tokens[0].id;
      return { tokens, near: table.middle, numbered: true };
    };
    if (!(await table.fight.send("gm.edit", adding, "add"))) return;
    if (kinds[0] === BLANK) table.editing = first;
    if (pasted) this.#ask("creature.keep", { creature: kinds[0] });
    redraw();
  }
}
