/**
 * The GM's end of a channel that every player can read and write, and that names no sender. So a request is only ever
 * a player's, and what is posted has no figures and nothing that the sidecar keeps from an onlooker, but for each
 * player's own creatures and question.
 * @import { Fields } from "../../client/driver.js"
 * @import { Look, Send } from "./reporter.js"
 * @import { Sight } from "./tabletop.js"
 * @typedef {Omit<Sight, "state" | "log"> & Pick<Sight["state"], "tokens" | "amendable" | "side_orders"> &
 *   {ambush: Sight["log"]}} Own
 * @typedef {{scene: string, common: Sight, own: [player: string, Own][]}} Bulletin
 */

import { SidecarError } from "../../client/sidecar-client.js";

/** What a player may send, and with which fields. An act's fields are its pack's own. */
const ALLOWED = new Map([
  ["token.move", ["token", "path", "from"]],
  ["token.act", null],
  ["attack.declare", ["attacker", "target", "kind", "tags"]],
  ["attack.result", ["attack", "outcome", "damage", "down", "shove", "critical", "natural", "total", "keep", "tags"]],
  ["prompt.answer", ["prompt", "option", "total"]],
  ["prompt.reopen", []],
]);
/** Of a player's own creature, besides what everyone sees. */
const OWN_FIELDS = ["owners", "actions", "orders", "orders_in_force", "sources"];
const OPEN_FIELDS = "id name side at size width length cells elevation level conditions focus reaction stances".split(
  " ",
);
/** No user's name is this long, so the sidecar answers as for a player who owns nothing. */
const ONLOOKER = "onlooker".padEnd(200, ".");
/** Of a player's own log, only an attack by a hidden creature is posted. Other lines may hold figures or secret names. */
const AMBUSH = /^Something /;
const RECENT_REVISIONS = 5;
const LONGEST = 2000;

/** @type {<T extends object>(record: T, keys: string[]) => T} */
const only = (record, keys) =>
  /** @type {any} */ (Object.fromEntries(Object.entries(record).filter(([key]) => keys.includes(key))));

/**
 * @param {{ask?: unknown, player?: unknown, type?: unknown, fields?: unknown}} message
 * @param {string[]} players
 * @returns {[type: string, fields: Fields]} the request, as that player's
 */
export function vetted({ ask, player, type, fields }, players) {
  const allowed = ALLOWED.get(/** @type {string} */ (type));
  if (allowed === undefined || !players.includes(/** @type {string} */ (player)) || fields?.constructor !== Object) {
    throw new SidecarError({ code: "forbidden", message: "That is not a player's to do." });
  }
  // The sidecar could not read the id of such a frame, and the GM's page would wait for an answer in vain.
  const text = JSON.stringify(fields);
  if (!/^\w{1,50}$/.test(String(ask)) || text.length > LONGEST || /\\ud[89a-f]/.test(text)) {
    throw new SidecarError({ code: "invalid", message: "That request is too long, or is not plain text." });
  }
  const { type: _type, encounter: _encounter, ...given } = /** @type {Fields} */ (fields);
  // Its id comes from the message's, so that it is done once though two pages of the GM's relay it.
  return [String(type), { ...(allowed ? only(given, allowed) : given), as: player, id: `relayed ${ask}` }];
}

/**
 * @param {string} scene
 * @param {string[]} players
 * @param {Send} send
 * @returns {Promise<Bulletin>}
 */
export async function bulletinFor(scene, players, send) {
  const looks = [ONLOOKER, ...players].map((as) => /** @type {Promise<Look>} */ (send("state.get", { as })));
  const [onlooker, ...views] = await Promise.all(looks);
  const { walls: _walls, terrain: _terrain, ...state } = onlooker.state;
  const after = Math.max(onlooker.revision - RECENT_REVISIONS, 0);
  const [log, ...logs] = await Promise.all(
    [ONLOOKER, ...players].map(async (as) => (await send("log.get", { as, after })).log ?? []),
  );
  const own = views.map((view, index) => {
    const owned = Object.values(view.state.tokens).filter(({ owners }) => owners?.includes(players[index]));
    const tokens = Object.fromEntries(owned.map((token) => [token.id, only(token, [...OPEN_FIELDS, ...OWN_FIELDS])]));
    return /** @type {[string, Own]} */ ([
      players[index],
      {
        ...standing(view),
        tokens,
        amendable: view.state.amendable,
        side_orders: view.state.side_orders,
        ambush: logs[index].filter(({ text }) => AMBUSH.test(text)),
      },
    ]);
  });
  return { scene, common: { ...standing(onlooker), state, log }, own };
}

/** @param {Look} view */
export function standing({ revision, attack, prompts, waiting, held, blocking, reopen }) {
  return { revision, attack, prompts, waiting, held, blocking, reopen };
}

/** @type {(bulletin: Bulletin, player: string) => Sight} */
export function sightIn({ common, own }, player) {
  const {
    tokens = {},
    amendable = [],
    side_orders = {},
    ambush = [],
    ...open
  } = own.find(([name]) => name === player)?.[1] ?? {};
  return {
    ...common,
    ...open,
    log: [...common.log, ...ambush],
    state: { ...common.state, amendable, side_orders, tokens: { ...common.state.tokens, ...tokens } },
  };
}
