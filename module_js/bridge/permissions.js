/**
 * What a page may have the relay send. The sidecar then judges whether it is that user's to do.
 * @import { Fields } from "../client/driver.js"
 * @import { Channel, Request, Sender } from "./host.js"
 */

import { only } from "../client/tools.js";
import { refusal } from "./errors.js";

/** All that a channel which is not signed may carry, with the fields of each. An act's fields are its pack's own. */
const OPEN = new Map([
  ["token.move", ["token", "path"]],
  ["token.act", null],
  ["attack.declare", ["attacker", "target", "kind", "reach", "tags"]],
  ["attack.result", ["attack", "outcome", "damage", "down", "shove", "critical", "natural", "total", "keep", "tags"]],
  ["prompt.answer", ["prompt", "option", "total"]],
  ["prompt.reopen", []],
]);
const SIGNED = ["attack.preview", "path.preview", "log.get", "scene.update", "gm.override", "gm.undo", "gm.redo"];
const LONGEST = 2000;

/** @param {string} type */
export const isRelayed = (type) => OPEN.has(type) || SIGNED.includes(type);

/**
 * Who is asking, and under which id, is never the asker's to say.
 * @param {Request} request
 * @param {Sender} from
 * @param {Channel} channel
 * @returns {Fields} the fields that may go on
 */
export function vetted({ type, fields, extras }, from, channel) {
  if (fields?.constructor !== Object || extras?.constructor !== Object) throw refusal("forbidden");
  const { as: _as, id: _id, type: _type, ...given } = fields;
  if (channel.signed || from.gm) return given;
  const allowed = OPEN.get(type);
  if (allowed === undefined) throw refusal("forbidden");
  if (!/^\w{1,50}$/.test(String(extras.ticket)) || JSON.stringify(fields).length > LONGEST) throw refusal("invalid");
  // Its id comes from its ticket, so that it is done once though two pages of the GM's relay it.
  return { ...(allowed ? only(given, allowed) : given), id: `relayed ${extras.ticket}` };
}
