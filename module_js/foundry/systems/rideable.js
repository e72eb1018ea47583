/** The Rideable module, which seats riders and carries them itself. */

/** @typedef {{Rideable?: {RidersFlag?: string[], RidingFlag?: boolean, GrappledFlag?: boolean}}} Flags */

const flagsOf = (/** @type {TokenDocument.Implementation} */ token) => /** @type {Flags} */ (token.flags).Rideable;

export const rideable = () =>
  /** @type {{Rideable?: {UnMountbyID(tokens: unknown[], scene: unknown): unknown}}} */ (game).Rideable;

/**
 * It lists a grappler's victims as riders too.
 * @param {TokenDocument.Implementation} rider
 */
export function rideableMountOf(rider) {
  const { RidingFlag, GrappledFlag } = flagsOf(rider) ?? {};
  if (!RidingFlag || GrappledFlag || !rideable()) return null;
  return rider.parent?.tokens.find((other) => Boolean(flagsOf(other)?.RidersFlag?.includes(rider.id ?? ""))) ?? null;
}
