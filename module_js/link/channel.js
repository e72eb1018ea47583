/**
 * Messages between the table's browser tabs. The only identity trusted is the sender id that Foundry supplies.
 * @import { Address, Envelope, Parcel, Sender } from "../types.js"
 */

import { randomId, SidecarError } from "../client/sidecar-client.js";
import { logError, MODULE, messageOf, t } from "../support/text.js";

export const TAB = randomId();

const SOCKET = `module.${MODULE}`;
const PARCEL_MS = 10000;

/** @type {Map<string, ((body: never, from: Sender) => unknown)[]>} */
const listeners = new Map();
/** @type {Map<string, {user: string, resolve(value: unknown): void, reject(error: Error): void}>} */
const calls = new Map();
/** Parcels by ticket: waiting for a GM to vouch for them, or null once opened. @type {Map<string, Envelope | null>} */
const parcels = new Map();
const sameBrowser = new BroadcastChannel(MODULE);

export function openChannel() {
  game.socket.on(SOCKET, receive);
  CONFIG.queries["melee-sidecar.parcel"] = async (parcel) => keep(parcel);
  sameBrowser.onmessage = (/** @type {MessageEvent<Parcel & {sender: string}>} */ { data }) => {
    keep(data);
    open(data.ticket, data.sender);
  };
  listen("vouch", (/** @type {string} */ ticket, from) => {
    const [envelope, sender] = [parcels.get(ticket), from.user.id ?? ""];
    // A query may reach only one of a user's tabs, so that one passes it on.
    if (open(ticket, sender)) sameBrowser.postMessage({ ticket, envelope, sender });
  });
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
  game.socket.emit(SOCKET, { kind, tab: TAB, body });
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
  else game.socket.emit(SOCKET, envelope, { recipients: [to.user] });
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
 * ticket on the socket.
 * @param {User.Implementation} user
 * @param {Envelope} envelope
 */
function sendPrivately(user, envelope) {
  const parcel = { ticket: randomId(), envelope };
  if (user.isSelf) sameBrowser.postMessage({ ...parcel, sender: user.id });
  user.query("melee-sidecar.parcel", parcel, { timeout: PARCEL_MS }).then(
    () => announce("vouch", parcel.ticket),
    // They have left, and whoever waits for an answer times out.
    () => {},
  );
}

/** @param {Parcel} parcel */
function keep({ ticket, envelope }) {
  if (!parcels.has(ticket)) {
    parcels.set(ticket, envelope);
    setTimeout(() => parcels.delete(ticket), 2 * PARCEL_MS);
  }
  return true;
}

/**
 * @param {string} ticket
 * @param {string} sender
 * @returns {boolean} false if there is no such parcel, or it has been opened
 */
function open(ticket, sender) {
  const envelope = parcels.get(ticket);
  if (!envelope || !game.users.get(sender)?.isGM) return false;
  parcels.set(ticket, null);
  receive(envelope, sender);
  return true;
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
