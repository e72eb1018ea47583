/** The module's stored settings. */

import { MODULE } from "./text.js";

/** Monsters see to themselves. Only their Advance is offered, and it may be ignored. */
const SIDE_ORDERS = { foes: { slip: "always", halt: "always", opportunity: "always", first_strike: "always" } };

/** @param {{pairing(): void, orders(): void}} onChange */
export function registerSettings(onChange) {
  // Players can read world and user settings, so the key stays in this browser.
  game.settings.register(MODULE, "pairing", {
    scope: "client",
    config: false,
    type: String,
    default: "",
    onChange: onChange.pairing,
  });
  game.settings.register(MODULE, "rules", { scope: "world", config: false, type: Object, default: {} });
  game.settings.register(MODULE, "sideOrders", {
    scope: "world",
    config: false,
    type: Object,
    default: /** @type {import("../types.js").SideOrders} */ (SIDE_ORDERS),
    onChange: onChange.orders,
  });
  game.settings.register(MODULE, "patience", {
    name: "MELEE.settings.patience",
    hint: "MELEE.settings.patienceHint",
    scope: "world",
    config: true,
    type: Number,
    default: 900,
  });
}

/** How long a roll or a drag waits for the sidecar, in milliseconds. */
export function patience() {
  return Math.max(100, game.settings.get(MODULE, "patience"));
}
