/**
 * One creature's standing orders and, for the GM, its overrides, features and corrections. Every change counts at once.
 * @import { TokenState } from "../client/protocol.js"
 * @import { Fight } from "../play/fight.js"
 * @import { Creature } from "../types.js"
 */

import { toggled } from "../client/tools.js";
import { html } from "../client/view.js";
import {
  button,
  checkbox,
  fields,
  foldout,
  input,
  inWords,
  note,
  numberInput,
  row,
  select,
  withValue,
} from "../client/views/controls.js";
import { ordersView } from "../client/views/orders.js";
import { featureChoices, rulings, standingOverrides } from "../client/views/overrides.js";
import { SIZES, spoken } from "../client/words.js";
import { fights } from "../link/fights.js";
import { findById } from "../play/whereabouts.js";
import { MODULE, t } from "../support/text.js";
import { Pane } from "./window.js";

const NUMBER_PINS = /** @type {const} */ (["reach", "min_reach", "speed", "fly", "dex_mod"]);
/** Conditions that the rules read and few systems have a status for. */
const MARKS = ["flat_footed", "hiding", "unreachable", "levitating"];

export class CreatureForm extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = { ...Pane.DEFAULT_OPTIONS, position: { width: 460 } };
  /** @type {CreatureForm | null} */
  static #open = null;

  combat = "";
  creature = "";

  /**
   * @param {Fight} fight
   * @param {string} creature
   */
  static async open(fight, creature) {
    await CreatureForm.#open?.close();
    const window = { title: fight.name(creature) };
    CreatureForm.#open = Object.assign(new CreatureForm({ window }), { combat: fight.combat, creature });
    await CreatureForm.#open.render({ force: true });
  }

  /** @override */
  view() {
    const fight = fights.get(this.combat);
    const creature = findById(this.combat, this.creature)?.creature;
    const token = fight?.token(this.creature);
    if (!fight || !creature || !token) return note(t("error.offline"));
    // Kept on the actor, where an override would end with the fight.
    const give = (/** @type {string} */ feature, /** @type {boolean} */ on) =>
      setFlag(fight, creature, "traits", { [feature]: on });
    const ruled = Object.keys(creature.actor.getFlag(MODULE, "traits") ?? {});
    const reset = () => setFlag(fight, creature, "traits", Object.fromEntries(ruled.map((name) => [name, null])));
    return [
      ordersView(fight, token, []),
      fight.gm && [
        standingOverrides(
          fight,
          fight.state.overrides.filter((each) => each.token === token.id),
        ),
        rulings(fight, token),
        foldout(t("creature.features"), featureChoices(fight, token, give), row(button(t("creature.reset"), reset))),
        marks(fight, creature, token),
        pins(fight, creature, token),
      ],
    ];
  }
}

/**
 * @param {Fight} fight
 * @param {Creature} creature
 * @param {"traits" | "pins"} flag
 * @param {Record<string, any>} changes
 */
function setFlag(fight, { actor }, flag, changes) {
  return fight.attempt(changes, () => actor.setFlag(MODULE, flag, changes));
}

/**
 * @param {Fight} fight
 * @param {Creature} creature
 * @param {TokenState} token
 */
function marks(fight, { combatant }, token) {
  const boxes = MARKS.map((mark) => {
    const set = (/** @type {boolean} */ on) =>
      combatant?.setFlag(MODULE, "marks", toggled(combatant.getFlag(MODULE, "marks"), mark, on));
    const onchange = withValue((_, { checked }) => fight.attempt(set, () => set(checked)));
    return checkbox(spoken(mark), { checked: token.conditions.includes(mark), onchange });
  });
  return combatant && foldout(t("creature.marks"), html`<div class="checks">${boxes}</div>`);
}

/**
 * @param {Fight} fight
 * @param {Creature} creature
 * @param {TokenState} token
 */
function pins(fight, creature, token) {
  const pinned = creature.actor.getFlag(MODULE, "pins") ?? {};
  /** @type {(name: "size" | "side" | (typeof NUMBER_PINS)[number], read: (text: string) => unknown) => object} */
  const pin = (name, read) => ({
    value: pinned[name] ?? "",
    placeholder: token[name],
    onchange: withValue(
      (text, box) =>
        box.reportValidity() && setFlag(fight, creature, "pins", { [name]: text.trim() ? read(text.trim()) : null }),
    ),
  });
  return foldout(
    t("creature.pins"),
    fields(
      select(t("pin.size"), [["", t("creature.sheet")], ...inWords(SIZES)], pin("size", String)),
      input(t("pin.side"), { maxlength: 40, ...pin("side", String) }),
      NUMBER_PINS.map((name) =>
        numberInput(t(`pin.${name}`), { min: name === "dex_mod" ? null : 0, ...pin(name, Number) }),
      ),
    ),
  );
}
