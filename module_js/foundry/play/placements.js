/**
 * A drag out of turn is a placement. Where it would have provoked, the GM may say that it was a walk, as when a spell
 * sends a creature fleeing.
 * @import { Found } from "./find.js"
 * @import { Route, Step } from "./legs.js"
 * @typedef {{combat: string, id: string, from: Step} & Pick<Route, "steps" | "whole">} Placement
 */

import { logError } from "../../bridge/errors.js";
import { near } from "../../bridge/frame.js";
import { frameOf, placeOf } from "../board/frame.js";
import { ask, election, hold, messenger } from "../fights.js";
import { t } from "../support/text.js";
import { findById } from "./find.js";
import { intentOf } from "./intents.js";
import { pathOf, travel } from "./legs.js";

export function hearPlacements() {
  messenger.listen("placed", (/** @type {Placement} */ placement) => offerWalk(placement).catch(logError));
}

/**
 * To be called before the token moves.
 * @param {Found} found
 * @param {Route} route
 */
export async function notePlacement({ combat }, route) {
  const { token, frame, steps, whole } = route;
  const { x, y, elevation } = placeOf(token);
  const from = { at: frame.position(token, { x, y }), waypoint: { x, y, elevation } };
  const preview = await ask(combat, "path.preview", { token: token.uuid, path: pathOf(route) }).catch(() => null);
  const { leader } = election;
  if (leader && preview?.provokes?.length)
    messenger.send(leader, "placed", { combat, id: token.uuid, from, steps, whole });
}

/** @param {Placement} placement */
async function offerWalk({ combat, id, from, steps, whole }) {
  const found = findById(combat, id);
  const token = found?.creature.token;
  const frame = frameOf(token?.parent ?? null);
  if (!found || !token || !frame || !game.user.isGM) return;
  const intent = intentOf(found);
  const isAt = (/** @type {Step | undefined} */ step) => near(frame.position(token, placeOf(token)), step?.at);
  let arrived = false;
  const isMoot = () => {
    arrived ||= isAt(steps.at(-1));
    return intentOf(found) !== intent || (arrived && !isAt(steps.at(-1)));
  };
  const choices = { walk: t("walk.was"), other: t("walk.wasNot") };
  const choice = await hold(combat, (fight) => t("walk.placed", { name: fight.name(id) }), choices, isMoot);
  if (choice !== "walk") return;
  await travel(combat, { token, frame, steps: [from], whole: [from.waypoint], how: { forced: true } }, "place");
  if (isAt(from)) await travel(combat, { token, frame, steps, whole, how: {} }, "walk");
}
