/**
 * The module's stored settings.
 * @import { Catalogue } from "../../client/protocol.js"
 * @import { SideOrders } from "../types.js"
 */

import { readPairing } from "../../client/sidecar-client.js";
import { MODULE } from "./text.js";

/** Stands for orders that were never saved, which saving none must not be taken for. @type {SideOrders} */
const UNSAVED = { "": {} };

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
  game.settings.register(MODULE, "guided", { scope: "world", config: false, type: Boolean, default: false });
  game.settings.register(MODULE, "rules", { scope: "world", config: false, type: Object, default: {} });
  game.settings.register(MODULE, "sideOrders", {
    scope: "world",
    config: false,
    type: Object,
    default: UNSAVED,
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
  game.settings.register(MODULE, "record", {
    name: "MELEE.settings.record",
    hint: "MELEE.settings.recordHint",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
}

/** Whether no GM has set this world up, or declined to. Version 0.1 left no sign of that but what a GM saved. */
export function isNewWorld() {
  const saved = Object.keys(game.settings.get(MODULE, "rules")).length > 0;
  return !game.settings.get(MODULE, "guided") && !saved && "" in game.settings.get(MODULE, "sideOrders");
}

export const pairing = () => (game.user.isGM ? readPairing(game.settings.get(MODULE, "pairing")) : null);

/** How long a roll or a drag waits for the sidecar, in milliseconds. */
export function patience() {
  return Math.max(100, game.settings.get(MODULE, "patience"));
}

/**
 * @param {Catalogue | null} catalogue
 * @returns {SideOrders} as saved, or else as the sidecar says that a new world starts
 */
export function worldOrders(catalogue) {
  const saved = game.settings.get(MODULE, "sideOrders");
  return "" in saved ? (catalogue?.start?.side_orders ?? {}) : saved;
}
