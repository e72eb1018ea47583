/**
 * One creature's standing orders and, for the GM, its traits, corrections and overrides. Every change counts at once.
 * @import { TokenState } from "../client/protocol.js"
 * @import { Fight } from "../link/fights.js"
 * @import { Creature } from "../types.js"
 */

import { ordersOf, SIZES } from "../board/describe.js";
import { ask, fights, watch } from "../link/fights.js";
import { findById } from "../play/whereabouts.js";
import { button, field, h, input, redraw, row, section, select } from "../support/dom.js";
import { MODULE, t, word } from "../support/text.js";
import { numberOr } from "../support/tools.js";
import { Pane } from "./window.js";

export const QUESTIONS = /** @type {const} */ (["advance", "slip", "halt", "opportunity", "first_strike"]);
export const ORDERS = ["ask", "always", "never"];
const TRAITS = [
  "shield",
  "no_melee",
  "combat_reflexes",
  "ignores_difficult",
  "blindsight",
  "no_provoke",
  "conjured",
  "swarm",
  "incorporeal",
];
const NUMBER_PINS = /** @type {const} */ (["reach", "min_reach", "speed", "fly", "dex_mod"]);
/** Conditions that the rules read and few systems have a status for. */
const MARKS = ["flat_footed", "hiding", "unreachable", "levitating"];

/**
 * @param {string} family
 * @param {readonly string[]} codes
 * @returns {[string, string][]}
 */
export const labelled = (family, codes) => codes.map((code) => [code, word(family, code)]);

export class CreatureForm extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = { ...Pane.DEFAULT_OPTIONS, position: { width: 440 } };

  /** @type {CreatureForm | null} */
  static #open = null;

  combat = "";
  creature = "";

  /**
   * @param {string} combat
   * @param {string} creature
   * @param {string} title
   */
  static async open(combat, creature, title) {
    await CreatureForm.#open?.close();
    const form = Object.assign(new CreatureForm({ window: { title } }), { combat, creature });
    CreatureForm.#open = form;
    const stop = watch(() => (CreatureForm.#open === form ? form.rendered && form.draw() : stop()));
    await form.render({ force: true });
  }

  /** @override */
  draw() {
    const fight = fights.get(this.combat);
    const creature = findById(this.combat, this.creature)?.creature;
    const token = fight?.state.tokens[this.creature];
    redraw(this.body, [token, fight?.state.overrides, fight?.state.rules], () => {
      if (!fight || !creature || !token) return [h("p", {}, t("error.offline"))];
      const gm = game.user.isGM;
      return [
        orders(creature, token),
        gm && overrides(fight, token),
        gm && traits(creature, token),
        gm && pins(creature, token),
      ];
    });
  }
}

/**
 * @param {Creature} creature
 * @param {TokenState} token
 */
function orders({ actor }, token) {
  const own = ordersOf(actor);
  const fields = QUESTIONS.map((question) => {
    const side = own[question]
      ? t("creature.side")
      : t("creature.sideIs", { order: word("order", token.orders_in_force?.[question] ?? "ask") });
    const set = (/** @type {string} */ order) => actor.setFlag(MODULE, "orders", { [question]: order || null });
    return field(
      word("prompt", question),
      select([["", side], ...labelled("order", ORDERS)], own[question] ?? "", set),
    );
  });
  return section(t("creature.orders"), fields);
}

/**
 * @param {Creature} creature
 * @param {TokenState} token
 */
function traits({ actor, combatant }, token) {
  /** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
  const box = (label, checked, set) =>
    h(
      "label",
      {},
      input({ type: "checkbox", checked }, (tick) => set(tick.checked)),
      label,
    );
  const traitBoxes = TRAITS.map((trait) =>
    box(word("trait", trait), !!token.traits?.includes(trait), (on) =>
      actor.setFlag(MODULE, "traits", { [trait]: on }),
    ),
  );
  const markBoxes = MARKS.map((mark) =>
    box(word("mark", mark), token.conditions.includes(mark), (on) => {
      const others = (combatant?.getFlag(MODULE, "marks") ?? []).filter((each) => each !== mark);
      return combatant?.setFlag(MODULE, "marks", on ? [...others, mark] : others);
    }),
  );
  const reset = () => actor.setFlag(MODULE, "traits", Object.fromEntries(TRAITS.map((trait) => [trait, null])));
  return h(
    "div",
    {},
    section(t("creature.traits"), h("div", { class: "ms-boxes" }, traitBoxes), row(button(t("creature.reset"), reset))),
    combatant && section(t("creature.marks"), h("div", { class: "ms-boxes" }, markBoxes)),
  );
}

/**
 * @param {Creature} creature
 * @param {TokenState} token
 */
function pins({ actor }, token) {
  const pinned = actor.getFlag(MODULE, "pins") ?? {};
  /** @param {string} name @param {string | number | null} value */
  const pin = (name, value) => actor.setFlag(MODULE, "pins", { [name]: value });
  const numbers = NUMBER_PINS.map((name) => {
    const attributes = {
      type: "number",
      min: name === "dex_mod" ? null : 0,
      step: 1,
      value: pinned[name],
      placeholder: token[name],
    };
    const set = (/** @type {HTMLInputElement} */ box) =>
      box.reportValidity() && pin(name, numberOr(box.value, undefined) ?? null);
    return field(word("pin", name), input(attributes, set));
  });
  const sizes = select([["", t("creature.sheet")], ...labelled("size", SIZES)], String(pinned.size ?? ""), (size) =>
    pin("size", size || null),
  );
  const side = input({ type: "text", maxlength: 40, value: pinned.side, placeholder: token.side }, (box) =>
    pin("side", box.value.trim() || null),
  );
  return section(t("creature.pins"), field(word("pin", "size"), sizes), field(word("pin", "side"), side), numbers);
}

/**
 * @param {Fight} fight
 * @param {TokenState} token
 */
function overrides({ combat, state }, { id, side, focus, reaction }) {
  /** @param {string} op @param {Record<string, unknown>} fields */
  const override = (op, fields) => ask(combat, "gm.override", { op, ...(op !== "remove" && { token: id }), ...fields });
  const named = (/** @type {string} */ key) => ({ "aria-label": t(`override.${key}`) });
  const enemies = Object.values(state.tokens)
    .filter((other) => other.side && other.side !== side)
    .map((other) => /** @type {[string, string]} */ ([other.id, other.name]));
  const packs = Object.keys(state.rules).filter((name) => typeof state.rules[name] === "object" && state.rules[name]);

  const bonus = h("input", { type: "number", value: 2, ...named("bonus") });
  const roll = select(labelled("roll", ["normal", "advantage", "disadvantage"]), "normal", null, named("roll"));
  const label = h("input", { type: "text", maxlength: 100, placeholder: t("override.label"), ...named("label") });
  const against = select([["", t("override.anyone")], ...enemies], "", null, named("against"));
  const until = select(labelled("until", ["attack", "turn", "removed"]), "attack", null, named("until"));
  const addModifier = () =>
    override("modifier", {
      bonus: numberOr(bonus.value, 0),
      roll: roll.value,
      label: label.value.trim() || t("override.ruling"),
      target: against.value || undefined,
      until: until.value,
    });
  /** @param {string} key @param {[string, string][]} choices @param {(value: string) => unknown} action */
  const pick = (key, choices, action) =>
    field(
      t(`override.${key}`),
      select([["", "…"], ...choices], "", (value) => value && action(value)),
    );
  return section(
    t("creature.overrides"),
    state.overrides
      .filter((each) => each.token === id)
      .map((each) =>
        row(
          h("p", {}, each.reason),
          button(t("override.remove"), () => override("remove", { override: each.id })),
        ),
      ),
    row(bonus, roll, label),
    row(against, until, button(t("override.add"), addModifier)),
    pick("exempt", labelled("pack", packs), (rule) => override("exempt", { rule })),
    pick("opportunity", enemies, (target) => override("opportunity", { target })),
    packs.includes("engagement") &&
      field(
        t("override.focus"),
        select([["", t("override.nobody")], ...enemies], focus ?? "", (target) =>
          override("focus", { target: target || null }),
        ),
      ),
    field(
      t("override.reaction"),
      input({ type: "checkbox", checked: reaction }, (box) => override("reaction", { available: box.checked })),
    ),
  );
}
