/**
 * Each player's secret is a note that they write and share with the DMs. The server says who made a note, and gives it
 * to nobody else. A tracker would not do, since a token may have several owners, or one who cannot read its trackers.
 * @import { Api } from "./planarally.js"
 */

import { randomId } from "../client/sidecar-client.js";
import { within } from "../client/tools.js";

const TITLE = "Melee Sidecar: keeps my answers private";
const PATIENCE_MS = 3000;

/** @type {(api: Api, dms: () => string[]) => (player: string) => Promise<string | null>} */
export function secrets({ systems, systemsState: state }, dms) {
  return async (player) => {
    const { roomCreator, roomName } = state.game.reactive;
    const uuid = `melee-sidecar ${JSON.stringify([roomCreator, roomName, player])}`;
    const kept = () => state.notes.reactive.notes.get(uuid);
    const isOwn = player === systems.players.getCurrentPlayer()?.name;
    if (!kept() && (await within(PATIENCE_MS, systems.notes.downloadNote(uuid))) === false && isOwn) {
      const note = { uuid, creator: player, title: TITLE, text: randomId() + randomId(), tags: [], access: [] };
      const rooms = [{ roomCreator, roomName, locationId: null, locationName: null }];
      await systems.notes.newNote({ ...note, rooms, shapes: [], showOnHover: false, showIconOnShape: false }, true);
    }
    if (kept()?.creator !== player) return null;
    for (const dm of isOwn ? dms() : []) {
      if (kept().access.some((/** @type {{name: string}} */ { name }) => name === dm)) continue;
      systems.notes.addAccess(uuid, dm, { can_view: true, can_edit: false }, true);
    }
    return kept().text;
  };
}
