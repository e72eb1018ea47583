/**
 * Messages between the table's browser tabs. The only identity trusted is the sender id that Foundry supplies.
 * @import { Address, Envelope, Parcel, Sender } from "./types.js"
 */

import { randomId, SidecarError } from "../client/sidecar-client.js";
import { logError, MODULE, messageOf, t } from "./support/text.js";

export const TAB = randomId();

const SOCKET = `module.${MODULE}`;
/** Only GMs ever see it. */
const SEAL = randomId();
const PARCEL_MS = 10000;

/** @type {Map<string, ((body: never, from: Sender) => unknown)[]>} */
const listeners = new Map();
/** @type {Map<string, {user: string, resolve(value: unknown): void, reject(error: Error): void}>} */
const calls = new Map();
/** Parcels by ticket: waiting for a GM to vouch for them, or null once opened. @type {Map<string, Parcel | null>} */
const parcels = new Map();
/** Which GM has vouched for each seal. @type {Map<string, string>} */
const seals = new Map();
const sameBrowser = new BroadcastChannel(MODULE);

export function openChannel() {
  game.socket.on(SOCKET, receive);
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
  listen("vouch", (/** @type {string} */ ticket, from) => vouched(ticket, from.user.id ?? ""));
  listen("answer", settle);
}

/**
 * @template B
 * @param {string} kind
 * @param {(body: B, from: Sender) => unknown} listener
 */
export function listen(kind, listener) {
  listeners.set(kind, [...(listeners.get(kind) ?? []), listener]);
}

/**
 * Tells every other tab.
 * @param {string} kind
 * @param {unknown} [body]
 */
export function announce(kind, body = null) {
  emit({ kind, tab: TAB, body });
}

/**
 * Foundry would keep it and send it after the break, when its sender has long played on without an answer.
 * @param {Envelope} envelope
 * @param {...{recipients: string[]}} options
 */
function emit(envelope, ...options) {
  if (game.socket.connected) game.socket.emit(SOCKET, envelope, ...options);
}

/**
 * @param {Address} to
 * @param {string} kind
 * @param {unknown} body
 */
export function send(to, kind, body) {
  const envelope = { kind, tab: TAB, to, body };
  const user = game.users.get(to.user);
  if (to.tab === TAB) dispatch(envelope, game.user);
  else if (user?.isGM && game.user.isGM) sendPrivately(user, envelope);
  else emit(envelope, { recipients: [to.user] });
}

/**
 * Asks one tab, which answers with `serve`.
 * @template R
 * @param {Address} to
 * @param {string} kind
 * @param {unknown} body
 * @param {number} ms
 * @returns {Promise<R>}
 */
export function call(to, kind, body, ms) {
  const id = randomId();
  /** @type {ReturnType<typeof setTimeout>} */
  let timer;
  return new Promise((resolve, reject) => {
    timer = setTimeout(() => reject(new SidecarError({ code: "timeout", message: t("error.timeout") })), ms);
    calls.set(id, { user: to.user, resolve, reject });
    send(to, kind, { id, body });
  }).finally(() => {
    clearTimeout(timer);
    calls.delete(id);
  });
}

/**
 * @template B
 * @param {string} kind
 * @param {(body: B, from: Sender) => unknown} handler
 */
export function serve(kind, handler) {
  listen(kind, async (/** @type {{id: string, body: B}} */ request, from) => {
    const to = { user: from.user.id ?? "", tab: from.tab };
    try {
      send(to, "answer", { id: request?.id, value: await handler(request.body, from) });
    } catch (error) {
      if (!(error instanceof SidecarError)) logError(error);
      const { code, waiting } = error instanceof SidecarError ? error : { code: "internal", waiting: null };
      send(to, "answer", { id: request?.id, error: { code, waiting, message: messageOf(error) } });
    }
  });
}

/**
 * @param {{id: string, value?: unknown, error?: ConstructorParameters<typeof SidecarError>[0]}} answer
 * @param {Sender} from
 */
function settle(answer, from) {
  const waiting = calls.get(answer.id);
  if (waiting?.user !== from.user.id) return;
  if (answer.error) waiting.reject(new SidecarError(answer.error));
  else waiting.resolve(answer.value);
}

/**
 * The module socket names its sender but may reach everyone, as `recipients` is not documented; a query reaches one
 * user but names no sender. So what passes between GMs goes by query, and is opened when its sender vouches for the
 * ticket on the socket. That takes three times as long, so later parcels with the same seal are opened at once.
 * @param {User.Implementation} user
 * @param {Envelope} envelope
 */
function sendPrivately(user, envelope) {
  const parcel = { ticket: randomId(), seal: SEAL, envelope };
  if (user.isSelf) sameBrowser.postMessage({ ...parcel, sender: user.id });
  if (!game.socket.connected) return;
  user.query("melee-sidecar.parcel", parcel, { timeout: PARCEL_MS }).then(
    (opened) => opened || announce("vouch", parcel.ticket),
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

/**
 * @param {Envelope} envelope
 * @param {string} senderId
 */
function receive(envelope, senderId) {
  const user = game.users.get(senderId);
  if (!user || typeof envelope?.tab !== "string" || envelope.tab === TAB) return;
  const { to } = envelope;
  if (!to || (to.user === game.user.id && (to.tab ?? TAB) === TAB)) dispatch(envelope, user);
}

/**
 * @param {Envelope} envelope
 * @param {User.Implementation} user
 */
function dispatch({ kind, tab, body }, user) {
  for (const listener of listeners.get(kind) ?? []) {
    Promise.resolve()
      .then(() => listener(/** @type {never} */ (body), { user, tab }))
      .catch(logError);
  }
}
