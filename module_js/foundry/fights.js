/**
 * This tab's bridge, and the parts of it that the whole module uses. Fights go by their combats' ids.
 * @import { Seat } from "../bridge/seat.js"
 */

import { Bridge } from "../bridge/bridge.js";
import { channel } from "./channel.js";
import { pairing } from "./support/settings.js";

/** @type {Bridge<Seat>} */
export const bridge = new Bridge(channel);
export const {
  ask,
  askWhenFree,
  catalogue,
  changed,
  election,
  fights,
  hold,
  isRelay,
  light,
  messenger,
  tell,
  until,
  watch,
} = bridge;

/** The light, or that this GM has yet to pair. */
export const connectionState = () => (game.user.isGM && !election.leader && !pairing() ? "unpaired" : light());

/** Why a started combat has no house rules just now. */
export const outage = () => (light() === "online" ? "idle" : "offline");
