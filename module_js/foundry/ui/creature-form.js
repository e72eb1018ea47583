/**
 * One creature's standing orders and, for the GM, its overrides, features and corrections. Every change counts at once.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Edit } from "../../client/views/conditions.js"
 * @import { Seat } from "../../bridge/seat.js"
 * @import { Creature } from "../types.js"
 */

import { sourceChoices } from "../../client/views/conditions.js";
import { checklist, foldout, note, row, section } from "../../client/views/controls.js";
import { ordersView } from "../../client/views/orders.js";
import { rulings, standingOverrides } from "../../client/views/overrides.js";
import { spoken } from "../../client/words.js";
import { marksOf, setCondition } from "../board/conditions.js";
import { fights } from "../fights.js";
import { findById } from "../play/find.js";
import { t } from "../support/text.js";
import { corrections } from "./corrections.js";
import { Pane } from "./window.js";

/** Conditions that the rules read and few systems have a status for. */
const MARKS = ["flat_footed", "hiding", "no_reactions", "unreachable", "levitating"];

export class CreatureForm extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = { ...Pane.DEFAULT_OPTIONS, position: { width: 460 } };
  /** @type {CreatureForm | null} */
  static #open = null;

  combat = "";
  creature = "";

  /**
   * @param {Seat} fight
   * @param {string} creature
   */
  static async open(fight, creature) {
    await CreatureForm.#open?.close();
    const window = { title: fight.name(creature) };
    CreatureForm.#open = Object.assign(new CreatureForm({ window }), { combat: fight.id, creature });
    await CreatureForm.#open.render({ force: true });
  }

  /** @override */
  view() {
    const fight = fights.get(this.combat);
    const creature = findById(this.combat, this.creature)?.creature;
    const token = fight?.token(this.creature);
    if (!fight || !creature || !token) return note(t("error.offline"));
    if (!fight.gm) return ordersView(fight, token, []);
    return [
      corrections(fight, creature, token),
      sources(fight, token),
      ordersView(fight, token, []),
      standingOverrides(
        fight,
        fight.state.overrides.filter((each) => (each.token ?? each.target) === token.id),
      ),
      rulings(fight, token),
      marks(fight, creature, token),
    ];
  }
}

/**
 * Foundry keeps the conditions, and the sidecar who caused them.
 * @param {Seat} fight
 * @param {TokenState} token
 */
function sources(fight, token) {
  /** @type {Edit} */
  const edit = (change) => fight.send("scene.update", { tokens: [{ id: token.id, ...change(token) }] });
  const lines = token.conditions.flatMap((condition) => {
    const choices = sourceChoices(fight, token, condition, edit);
    return choices ? row(spoken(condition), choices) : [];
  });
  return lines.length > 0 && section(t("creature.sources"), lines);
}

/**
 * @param {Seat} fight
 * @param {Creature} creature
 * @param {TokenState} token
 */
function marks(fight, creature, token) {
  const set = (/** @type {string} */ mark, /** @type {boolean} */ on) =>
    fight.attempt(mark, () => setCondition(creature, mark, on));
  const boxes = [...new Set([...MARKS, ...marksOf(creature)])].map((name) => ({ name, title: spoken(name) }));
  return foldout(t("creature.marks"), checklist(t("creature.marks"), boxes, token.conditions, set));
}
