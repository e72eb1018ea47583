/**
 * Standing orders: on a question, for a creature, and for a side.
 * @import { Catalogue, OrderChanges, Orders, Prompt, TokenState } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 * @typedef {NonNullable<Catalogue["orders"]>} Listed
 */

import { say } from "../language.js";
import { html } from "../view.js";
import { spoken } from "../words.js";
import { button, dropdown, note, row, section } from "./controls.js";

/** In the order shown. @returns {Record<string, string>} */
const words = () => ({ ask: say`Ask`, always: say`Always`, notable: say`When it matters`, never: say`Never` });

const meanings = () =>
  [
    say`Always takes the suggestion, but declines a roll that would cost the reaction. Never declines.`,
    say`When it matters asks only if something is at stake.`,
  ].join(" ");

/** @type {(choices: string[]) => [string, string][]} */
const worded = (choices) => Object.entries(words()).filter(([choice]) => choices.includes(choice));

/**
 * @param {Driver} driver
 * @param {Prompt} prompt
 */
export function fromNowOn(driver, { token, order: name, form, free, options }) {
  const order = driver.catalogue?.orders?.find((each) => each.name === name);
  if (!order) return null;
  const optional = options.some(({ id }) => id === "decline");
  // No order spends a reaction on a roll, so Always would decline this one.
  const costly = form === "roll" && optional && !free;
  const choices = order.choices.filter((choice) => choice !== "ask" && (optional || choice !== "never"));
  const give = (/** @type {string} */ choice) => () =>
    driver.act(token, "orders", { orders: { [order.name]: choice } });
  const buttons = worded(choices).map(([choice, word]) =>
    button(costly && choice === "always" ? say`Only if free` : word, give(choice), {
      class: "quiet",
      title: say`${driver.name(token)}'s standing order for: ${order.label}`,
      "aria-pressed": driver.token(token)?.orders_in_force?.[order.name] === choice,
    }),
  );
  return html`<div class="row small"><span class="note spring">${say`From now on:`}</span>${buttons}</div>`;
}

/**
 * @param {string} whose
 * @param {Listed} listed
 * @param {Orders} orders
 * @param {(changes: OrderChanges) => unknown} set
 * @param {Orders} [inherited] its side's
 */
export function ordersSheet(whose, listed, orders, set, inherited) {
  const all = (/** @type {string | null} */ order) => () =>
    set(Object.fromEntries(listed.map(({ name }) => [name, order])));
  const settings = listed.map(({ name, label, choices }) => {
    const none = inherited
      ? say`As its side (${words()[inherited[name] ?? "ask"].toLowerCase()})`
      : say`No order (ask)`;
    const choice = dropdown(worded(choices), {
      none,
      "aria-label": say`${label} for ${whose}`,
      value: orders[name] ?? "",
      set: (order) => set({ [name]: order || null }),
    });
    return html`<label class="setting" key=${name}><span>${label}</span>${choice}</label>`;
  });
  return section(
    say`Orders for ${whose}`,
    settings,
    row(
      button(say`All always`, all("always"), { "aria-label": say`All always for ${whose}` }),
      button(say`Clear`, all(null), { class: "quiet", "aria-label": say`Clear orders for ${whose}` }),
    ),
  );
}

/**
 * A creature's orders and, for the GM, those of the sides.
 * @param {Driver} driver
 * @param {TokenState} token
 * @param {(string | null)[]} sides
 */
export function ordersView(driver, token, sides) {
  const { side_orders: given, orders: inUse } = driver.state;
  const listed = (driver.catalogue?.orders ?? []).filter(({ name }) => inUse?.includes(name));
  if (!listed.length) return note(say`These rules ask no questions, so there is nothing to order.`);
  const ofSide = (/** @type {string | null} */ side) =>
    side !== null && Object.hasOwn(given, side) ? given[side] : {};
  const own = (/** @type {OrderChanges} */ orders) => driver.act(token.id, "orders", { orders });
  const sideSheet = (/** @type {string} */ side) =>
    ordersSheet(say`side ${spoken(side)}`, listed, ofSide(side), (orders) =>
      driver.override("orders", { side, orders }),
    );
  return html`<div class="stack" key=${token.id}>
    ${note(meanings())}
    ${ordersSheet(token.name, listed, token.orders ?? {}, own, ofSide(token.side))}
    ${driver.gm && [...new Set(sides)].map((side) => side && sideSheet(side))}
  </div>`;
}
