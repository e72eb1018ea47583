/**
 * The players' links go from each fight to the next. This browser remembers which followed which, to find them again.
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 */

import { recall, remember } from "../../client/memory.js";
import { UNHURRIED } from "./files.js";

/** @type {(encounter: string) => string | null} */
export const fightAfter = (encounter) => recall("localStorage", `next ${encounter}`);

/**
 * @param {SidecarClient} client
 * @param {string | null} first
 * @param {string} to
 * @returns {Promise<boolean>} whether there were any, in that fight or in one that followed it
 */
export async function moveLinks(client, first, to) {
  const seen = new Set([to]);
  for (let encounter = first; encounter && !seen.has(encounter); encounter = fightAfter(encounter)) {
    seen.add(encounter);
    // A fight that has been deleted has none.
    const { players, display } = await client.request("key.list", { encounter }).catch((error) => {
      if (error.code !== "unknown_encounter") throw error;
      return { players: [], display: false };
    });
    if (players?.length || display) return Boolean(await client.request("key.move", { encounter, to }));
  }
  return false;
}

/** @type {(encounter: string, next: string) => void} */
export function noteSuccession(encounter, next) {
  remember("localStorage", `next ${encounter}`, next);
  remember("localStorage", `before ${next}`, encounter);
}

/**
 * Its links go back to the fight before it, if that is still here, so that a mistaken Next fight costs nobody theirs.
 * @param {SidecarClient} client
 * @param {string} encounter
 */
export async function deleteFight(client, encounter) {
  const to = recall("localStorage", `before ${encounter}`);
  if (to) {
    await client.request("key.move", { encounter, to }).catch((error) => {
      if (error.code !== "unknown_encounter") throw error;
    });
  }
  await client.request("encounter.delete", { encounter }, UNHURRIED);
}
