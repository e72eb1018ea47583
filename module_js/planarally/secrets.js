/**
 * Each player's secret is a note that they write and share with the DMs. The server says who made a note, and gives it
 * to nobody else. A tracker would not do, since a token may have several owners, or one who cannot read its trackers.
 * Its id is random, since another player could take a known one first.
 * @import { Api } from "./planarally.js"
 * @typedef {{uuid: string, creator: string, title: string}} Heading
 */

import { randomId } from "../client/sidecar-client.js";
import { within } from "../client/tools.js";

const TITLE = "Melee Sidecar: keeps my answers private";
const PATIENCE_MS = 3000;

/**
 * @param {Api} api
 * @param {(title: string) => Promise<Heading[]>} search asks the server for this game's notes that this user may read
 * @param {() => string[]} dms
 * @returns {(player: string) => Promise<string | null>}
 */
export function secrets({ systems, systemsState: state }, search, dms) {
  /** A shape from anyone can put a false note in the page's store, so a change there only means "ask again". */
  const stored = () => state.notes.reactive.notes;
  /** @type {Map<string, {uuid: string, text: string, among: string}>} */
  const known = new Map();
  /** @type {(notes: Heading[], player: string) => string[]} two tabs may each have made one, so they are in order */
  const idsIn = (notes, player) =>
    notes.flatMap(({ uuid, creator, title }) => (creator === player && title === TITLE ? uuid : [])).sort();

  /** @type {(player: string, isOwn: boolean) => Promise<{uuid: string, text: string} | null>} */
  async function fetched(player, isOwn) {
    const [uuid] = idsIn(await search(TITLE), player);
    if (uuid) return (await within(PATIENCE_MS, systems.notes.downloadNote(uuid))) ? stored().get(uuid) : null;
    if (!isOwn) return null;
    const { roomCreator, roomName } = state.game.reactive;
    const rooms = [{ roomCreator, roomName, locationId: null, locationName: null }];
    const note = { uuid: randomId(), creator: player, title: TITLE, text: randomId() + randomId(), rooms, access: [] };
    await systems.notes.newNote({ ...note, tags: [], shapes: [], showOnHover: false, showIconOnShape: false }, true);
    return note;
  }

  return async (player) => {
    const isOwn = player === systems.players.getCurrentPlayer()?.name;
    const seen = idsIn([...stored().values()], player);
    let secret = known.get(player);
    if (secret?.among !== String(seen)) {
      const note = await fetched(player, isOwn);
      if (!note) return null;
      secret = { uuid: note.uuid, text: note.text, among: String([...new Set([...seen, note.uuid])].sort()) };
      known.set(player, secret);
    }
    const readers = stored()
      .get(secret.uuid)
      ?.access.map((/** @type {{name: string}} */ { name }) => name);
    for (const dm of isOwn && readers ? dms() : []) {
      if (!readers.includes(dm)) systems.notes.addAccess(secret.uuid, dm, { can_view: true, can_edit: false }, true);
    }
    return secret.text;
  };
}
