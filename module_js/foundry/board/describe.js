/**
 * One creature, as the sidecar takes it.
 * @import { Orders, Token } from "../../client/protocol.js"
 * @import { Creature, SceneFrame } from "../types.js"
 */

import { withoutNulls } from "../../client/tools.js";
import { SIZES } from "../../client/words.js";
import { isUnnamed } from "../play/nameplates.js";
import { MODULE, t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { sensesOf, TRAITS } from "../systems/generic.js";
import { conditionsOf } from "./conditions.js";
import { placeOf } from "./frame.js";
import { mountOf, sideOf } from "./roster.js";

/** What the GM can correct. */
const PINS = ["size", "side", "reach", "reaches", "min_reach", "speed", "fly", "dex_mod", "immune"];

/** @param {number} width  in cells */
function sizeByWidth(width) {
  return width < 1 ? "tiny" : SIZES[Math.min(Math.round(width) + 1, 5)];
}

/**
 * Every field is always present, so that one that goes back to its default is reported too. None is checked here.
 * @param {Creature} creature
 * @param {SceneFrame | null} frame  null without a map
 * @returns {Token | null} null for what is no creature
 */
export function describe(creature, frame) {
  const { id, name, actor, token, combatant } = creature;
  const sheet = adapter().sheet(actor);
  if (!sheet) return null;
  const ruled = withoutNulls(actor.getFlag(MODULE, "traits") ?? {});
  const read = [...new Set([...(sheet.features ?? []), ...sensesOf(token)])].filter((each) => ruled[each] !== false);
  const given = Object.keys(ruled).filter((feature) => ruled[feature] && !read.includes(feature));
  const senses = Object.entries(sheet.senses ?? {}).filter(([sense, feet]) => feet > 0 && ruled[sense] !== false);
  const pins = Object.entries(withoutNulls(actor.getFlag(MODULE, "pins") ?? {}));
  return {
    id,
    name,
    alias: isUnnamed(token) ? t("unnamed") : null,
    side: sideOf(creature),
    size: sheet.size ?? sizeByWidth(token ? placeOf(token).width : 1),
    reach: sheet.reach ?? 5,
    reaches: sheet.reaches ?? [],
    min_reach: sheet.min_reach ?? 0,
    speed: Math.max(0, sheet.speed ?? 30),
    fly: Math.max(0, sheet.fly ?? 0),
    initiative: combatant?.initiative ?? 0,
    str_mod: sheet.str_mod ?? 0,
    dex_mod: sheet.dex_mod ?? 0,
    proficiency: sheet.proficiency ?? 2,
    cr: sheet.cr ?? null,
    hidden: token ? token.hidden : Boolean(combatant?.hidden),
    owners: game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER")).map((user) => user.id),
    conditions: conditionsOf(creature, sheet),
    traits: read.filter((feature) => TRAITS.includes(feature)),
    features: [...read.filter((feature) => !TRAITS.includes(feature)), ...given],
    senses: Object.fromEntries(senses),
    immune: sheet.immune ?? [],
    orders: /** @type {Orders} */ (withoutNulls(actor.getFlag(MODULE, "orders") ?? {})),
    sheet: withoutNulls(sheet.sheet ?? {}),
    ...Object.fromEntries(pins.filter(([figure]) => PINS.includes(figure))),
    ...(token && frame && positionOf(token, frame)),
  };
}

/**
 * @param {TokenDocument.Implementation} token
 * @param {SceneFrame} frame
 */
function positionOf(token, frame) {
  const mount = mountOf(token);
  const carrier = mount ?? token;
  const place = placeOf(carrier);
  return {
    at: frame.position(carrier, place),
    ...frame.space(token),
    elevation: Math.round(place.elevation * frame.feet * 100) / 100,
    level: /** @type {{level?: string}} */ (carrier._source).level ?? null,
    mount: mount?.uuid ?? null,
  };
}
