/**
 * The players' links go from each fight to the next. This browser remembers where they are, to find them again.
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 */

import { recall, recallAll, remember } from "../../client/memory.js";
import { UNHURRIED } from "./files.js";

/** @type {(encounter: string) => string} the first of the run of fights that it is in */
const firstOf = (encounter) => recall("localStorage", `first ${encounter}`) ?? encounter;

/** @type {(encounter: string) => string | null} the other fight of its run to which the links last went */
export function linksAt(encounter) {
  const holder = recall("localStorage", `links ${firstOf(encounter)}`);
  return holder === encounter ? null : holder;
}

/**
 * Brings the links of its run of fights here.
 * @param {SidecarClient} client
 * @param {string} member of that run
 * @param {string} to
 * @returns {Promise<boolean>} whether there were any
 */
export async function moveLinks(client, member, to) {
  let moved = false;
  for (const encounter of [linksAt(member), member]) {
    if (!encounter || encounter === to) continue;
    const listed = await client.request("key.list", { encounter }).catch(unlessDeleted);
    if (listed?.players?.length || listed?.display)
      moved = Boolean(await client.request("key.move", { encounter, to }));
  }
  noteMove(member, to);
  return moved;
}

/** @type {(member: string, to: string) => void} */
function noteMove(member, to) {
  remember("localStorage", `first ${to}`, firstOf(member));
  remember("localStorage", `links ${firstOf(member)}`, to);
  if (member !== to) remember("localStorage", `before ${to}`, member);
}

/** Release 0.2 noted only which fight came next after each. */
export function upgradeNotes() {
  const nexts = recallAll("localStorage", "next");
  const later = new Set(nexts.values());
  for (const first of [...nexts.keys()].filter((id) => !later.has(id))) {
    for (let id = first, next = nexts.get(id); next; id = next, next = nexts.get(id)) {
      noteMove(id, next);
      remember("localStorage", `next ${id}`, null);
      nexts.delete(id);
    }
  }
}

/** @param {{code?: string}} error */
function unlessDeleted(error) {
  if (error.code !== "unknown_encounter") throw error;
  return null;
}

/**
 * Its links go back to the fight before it, if that is still here, so that a mistaken Next fight costs nobody theirs.
 * @param {SidecarClient} client
 * @param {string} encounter
 */
export async function deleteFight(client, encounter) {
  const to = recall("localStorage", `before ${encounter}`);
  if (to && !linksAt(encounter) && (await client.request("key.move", { encounter, to }).catch(unlessDeleted))) {
    remember("localStorage", `links ${firstOf(encounter)}`, to);
  }
  await client.request("encounter.delete", { encounter }, UNHURRIED);
}
