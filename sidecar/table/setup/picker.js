/**
 * The creatures that can be added: the SRD's, and the GM's own, which the sidecar keeps.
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
  select,
  submit,
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { complain } from "../kit/toasts.js";
import { sideProps, sideSuggestions } from "./creature-form.js";
import { kindOf, newcomers } from "./roster.js";

const BLANK = { name: "Creature" };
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
  #draft = { kind: "", side: "foes", number: "1", hidden: false };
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
    const [creature, entry] = [kindOf(token), this.#made.get(token.id)];
    if (creature.name !== kindOf(before).name) {
      const former = entry === kindOf(before).name ? entry : null;
      if (former) this.#ask("creature.forget", { name: former });
      const others = [BLANK, ...this.#kinds].filter(({ name }) => name !== former);
      if (named(others, creature.name)) this.#made.delete(token.id);
      else this.#made.set(token.id, creature.name);
    }
    if (this.#made.get(token.id) === creature.name) this.#ask("creature.keep", { creature });
  }

  /** @param {TokenState} token */
  keeping(token) {
    const creature = kindOf(token);
    const entry = named(this.#kinds, creature.name);
    if (creature.name === BLANK.name) return note("Name it, and it joins the picker for later fights.");
    if (same(entry, creature) || this.#made.get(token.id) === creature.name) return note("It is in the picker.");
    const label = entry ? `Replace the picker's ${entry.name} with this one` : "Keep it in the picker";
    return row(button(label, () => this.#ask("creature.keep", { creature }), { class: "quiet" }));
  }

  view() {
    const [{ fight }, draft, kinds] = [this.table, this.#draft, this.#kinds];
    const own = named(this.#own, draft.kind);
    const forget = () => {
      this.#ask("creature.forget", { name: draft.kind });
      for (const [id, name] of this.#made) if (name === draft.kind) this.#made.delete(id);
      draft.kind = "";
    };
    /** @type {[string, string][]} */
    const choices = kinds.map(({ name }) => [name, named(this.#own, name) ? `${name} (yours)` : name]);
    return form(
      { class: "stack" },
      () => this.#add(),
      html`<div class="inline">
        ${select("Creature", choices, { none: "Blank", ...bound(draft, "kind") })}
        ${own && deleteButton(icon("trash"), `Take ${own.name} out of the picker`, forget)}
      </div>`,
      fields(
        input("Side", { value: draft.side, ...sideProps(fight, bound(draft, "side").set) }),
        numberInput("How many", { min: 1, max: 50, required: true, ...bound(draft, "number") }),
      ),
      row(
        checkbox("Hidden from players", bound(draft, "hidden")),
        html`<span class="spring" />`,
        submit([icon("plus"), "Add"], { class: "primary" }),
      ),
      sideSuggestions(fight),
    );
  }

  async #add() {
    const { table } = this;
    const { kind, side, number, hidden } = this.#draft;
    const chosen = named(this.#kinds, kind);
    const creature = { ...(chosen ?? BLANK), side: side || null, level: table.level, hidden };
    let first = "";
    const adding = (/** @type {Table["fight"]["state"]} */ state) => {
      const tokens = newcomers(state, creature, Number(number));
      first = tokens[0].id;
      return { tokens, near: table.middle, numbered: true };
    };
    if ((await table.fight.send("gm.edit", adding, "add")) && !chosen) table.editing = first;
    redraw();
  }
}
