/**
 * Standing orders, for the selected creature and, for the GM, for whole sides.
 * @import { Orders, Question } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */
import { button, dropdown, note, row, section, withValue } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { QUESTIONS, spoken } from "../kit/words.js";
import { nobodySelected } from "./creature.js";

/** The packs that ask each question. @type {[Question, string[]][]} */
const ASKED_BY = [
  ["advance", ["advance"]],
  ["slip", ["advance"]],
  ["halt", ["advance"]],
  ["opportunity", ["opportunity", "ranks"]],
  ["first_strike", ["withdrawal"]],
];

/** @param {Table} table */
export function ordersPanel(table) {
  const { fight, actor } = table;
  const { side_orders: sideOrders } = fight.state;
  const questions = ASKED_BY.filter(([, packs]) => packs.some((pack) => fight.uses(pack))).map(([name]) => name);
  if (!questions.length) return note("These rules ask no questions, so there is nothing to order.");
  if (!actor) return nobodySelected(table);
  const sides = fight.gm ? [...new Set(fight.tokens.flatMap(({ side }) => side ?? []))] : [];
  const ofSide = (/** @type {string | null} */ side) =>
    side !== null && Object.hasOwn(sideOrders, side) ? sideOrders[side] : {};

  /**
   * @param {string} whose
   * @param {Orders} orders
   * @param {(question: Question) => string} unset what happens with no order
   * @param {(orders: Record<string, string | null>) => unknown} set
   */
  const sheet = (whose, orders, unset, set) => {
    const all = (/** @type {string | null} */ order) => () =>
      set(Object.fromEntries(questions.map((question) => [question, order])));
    const choice = (/** @type {Question} */ question) =>
      dropdown(
        [
          ["", unset(question)],
          ["ask", "Ask"],
          ["always", "Always"],
          ["never", "Never"],
        ],
        {
          "aria-label": `${QUESTIONS[question]} for ${whose}`,
          value: orders[question] ?? "",
          onchange: withValue((order) => set({ [question]: order || null })),
        },
      );
    return section(
      `Orders for ${whose}`,
      questions.map((question) => h("label.setting", null, h("span", null, QUESTIONS[question]), choice(question))),
      row(
        button("All always", all("always"), { "aria-label": `All always for ${whose}` }),
        button("Clear", all(null), { class: "quiet", "aria-label": `Clear orders for ${whose}` }),
      ),
    );
  };

  return h(
    "div.stack",
    { key: actor.id },
    note("Always takes the suggested choice, and Never declines. Either way, nobody is asked."),
    sheet(
      actor.name,
      actor.orders ?? {},
      (question) => `As its side (${ofSide(actor.side)[question] ?? "ask"})`,
      (orders) => fight.act(actor.id, "orders", { orders }),
    ),
    sides.map((side) =>
      sheet(
        `side ${spoken(side)}`,
        ofSide(side),
        () => "No order (ask)",
        (orders) => fight.override("orders", { side, orders }),
      ),
    ),
  );
}
