/**
 * The Rideable module, which seats riders and carries them itself. It keeps a grappler's victims as riders too.
 * @typedef {TokenDocument.Implementation} Doc
 * @typedef {{Rideable?: {RidersFlag?: string[], RidingFlag?: boolean, GrappledFlag?: boolean}}} Flags
 */

import { within } from "../../client/tools.js";
import { onHook } from "../support/foreign.js";

const UNSEAT_MS = 3000;

const flagsOf = (/** @type {Doc} */ token) => /** @type {Flags} */ (token.flags).Rideable;

export const rideable = () =>
  /** @type {{Rideable?: {ToggleMount(riders: Doc[], mount: Doc, how: object): void}}} */ (game).Rideable;

/** @param {Doc} rider */
function carrierOf(rider) {
  if (!flagsOf(rider)?.RidingFlag || !rideable()) return null;
  return rider.parent?.tokens.find((other) => Boolean(flagsOf(other)?.RidersFlag?.includes(rider.id ?? ""))) ?? null;
}

/** @param {Doc} rider */
export const rideableMountOf = (rider) => (flagsOf(rider)?.GrappledFlag ? null : carrierOf(rider));

/** @param {Doc} victim */
export const rideableHolderOf = (victim) => (flagsOf(victim)?.GrappledFlag ? carrierOf(victim) : null);

/**
 * Lets a rider or a victim go. Rideable's calls return before they have done anything, and those by id look only in
 * the scene on view.
 * @param {Doc} rider
 */
export async function unseatInRideable(rider) {
  const carrier = carrierOf(rider);
  if (!carrier) return;
  let stop = () => {};
  const freed = new Promise((resolve) => {
    stop = onHook("updateToken", () => flagsOf(rider)?.RidingFlag || resolve(null));
  });
  rideable()?.ToggleMount([rider], carrier, { Grappled: Boolean(flagsOf(rider)?.GrappledFlag) });
  await within(UNSEAT_MS, freed).finally(stop);
}
