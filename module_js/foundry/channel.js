/**
 * How Foundry carries a message between tabs. The only identity trusted is the sender id that Foundry supplies.
 * @import { Channel } from "../bridge/host.js"
 * @import { Parcel } from "./types.js"
 */

import { randomId } from "../client/sidecar-client.js";
import { MODULE } from "./support/text.js";

export const SOCKET = `module.${MODULE}`;
/** Only GMs ever see it. */
const SEAL = randomId();
const PARCEL_MS = 10000;

/** Parcels by ticket: waiting for a GM to vouch for them, or null once opened. @type {Map<string, Parcel | null>} */
const parcels = new Map();
/** Which GM has vouched for each seal. @type {Map<string, string>} */
const seals = new Map();
const sameBrowser = new BroadcastChannel(MODULE);
/** @type {(message: object, sender: string) => unknown} */
let receive;

/** @type {Channel} */
export const channel = {
  signed: true,
  get gm() {
    return game.user.isGM;
  },
  get user() {
    return game.user.id ?? "";
  },
  players: () => game.users.filter(({ isGM }) => !isGM).map(({ id }) => id),
  online: () => game.users.filter(({ active }) => active).map(({ id }) => id),
  isConnected: () => game.socket.connected,
  post(message, to) {
    const user = game.users.get(to ?? "");
    if (user?.isGM && game.user.isGM) sendPrivately(user, message);
    // Foundry would keep it and send it after the break, when its sender has long played on without an answer.
    else if (game.socket.connected) game.socket.emit(SOCKET, message, ...(to ? [{ recipients: [to] }] : []));
  },
  listen(hear) {
    receive = (message, user) =>
      game.users.get(user) && hear(message, { user, gm: Boolean(game.users.get(user)?.isGM) });
    game.socket.on(SOCKET, (/** @type {{vouch?: string}} */ message, /** @type {string} */ sender) =>
      message?.vouch ? vouched(message.vouch, sender) : receive(message, sender),
    );
    CONFIG.queries["melee-sidecar.parcel"] = async (parcel) => {
      const sender = seals.get(parcel.seal);
      keep(parcel);
      if (sender) vouched(parcel.ticket, sender);
      return Boolean(sender);
    };
    sameBrowser.onmessage = (/** @type {MessageEvent<Parcel & {sender: string}>} */ { data }) => {
      keep(data);
      open(data, data.sender);
    };
  },
};

/**
 * The module socket names its sender but may reach everyone, as `recipients` is not documented; a query reaches one
 * user but names no sender. So what passes between GMs goes by query, and is opened when its sender vouches for the
 * ticket on the socket. That takes three times as long, so later parcels with the same seal are opened at once.
 * @param {User.Implementation} user
 * @param {object} envelope
 */
function sendPrivately(user, envelope) {
  const parcel = { ticket: randomId(), seal: SEAL, envelope };
  if (user.isSelf) sameBrowser.postMessage({ ...parcel, sender: user.id });
  if (!game.socket.connected) return;
  user.query("melee-sidecar.parcel", parcel, { timeout: PARCEL_MS }).then(
    (opened) => opened || channel.post({ vouch: parcel.ticket }),
    // They have left, and whoever waits for an answer times out.
    () => {},
  );
}

/** @param {Parcel} parcel */
function keep(parcel) {
  if (parcels.has(parcel.ticket)) return;
  parcels.set(parcel.ticket, parcel);
  setTimeout(() => parcels.delete(parcel.ticket), 2 * PARCEL_MS);
}

/**
 * Opens it, and in their order any others that wait with its seal.
 * @param {string} ticket
 * @param {string} sender
 */
function vouched(ticket, sender) {
  const seal = parcels.get(ticket)?.seal;
  if (!seal || !game.users.get(sender)?.isGM) return;
  seals.set(seal, sender);
  for (const parcel of parcels.values()) {
    if (parcel?.seal !== seal) continue;
    open(parcel, sender);
    // A query may reach only one of a user's tabs, so that one passes it on.
    sameBrowser.postMessage({ ...parcel, sender });
  }
}

/**
 * @param {Parcel} parcel
 * @param {string} sender
 */
function open({ ticket, envelope }, sender) {
  if (!parcels.get(ticket)) return;
  parcels.set(ticket, null);
  receive(envelope, sender);
}
