/** Whatever listens at an address must show that it knows the key, and that it listens there, before it is sent it. */

import { hmac } from "./vendor/hashes/hmac.js";
import { sha256 } from "./vendor/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "./vendor/hashes/utils.js";

const HINT_BYTES = 8;

/** The port of the sidecar that served this page, which a tunnel or a container may show as another. @type {number=} */
let portBehindPage;

/** @param {string} key */
export function hintOf(key) {
  return bytesToHex(sha256(utf8ToBytes(key)).subarray(0, HINT_BYTES));
}

/**
 * @param {{proof: string, port: number, public_url: string | null}} answer to `proof.ask`
 * @param {{key: string, challenge: string, url: string}} asked `url` is the socket's
 * @returns {string | null} why it is not to be trusted
 */
export function doubtAbout({ proof, port, public_url }, { key, challenge, url }) {
  const signed = utf8ToBytes(`${challenge} ${port} ${public_url ?? ""}`);
  if (proof !== bytesToHex(hmac(sha256, sha256(utf8ToBytes(key)), signed))) return "It does not know the key.";
  const dialled = new URL(url);
  // biome-ignore lint/style/noRestrictedGlobals: a program outside a browser has no location
  const isOwnPage = dialled.host === globalThis.location?.host;
  if (isOwnPage) portBehindPage ??= port;
  const isWhereItSays =
    // A certificate vouches for whatever stands between.
    dialled.protocol === "wss:" ||
    port === Number(dialled.port || 80) ||
    (isOwnPage && port === portBehindPage) ||
    (public_url !== null && dialled.host === new URL(public_url).host);
  if (isWhereItSays) return null;
  return `It passes on for a sidecar on port ${port}. If that is as you meant, name it with --public-url.`;
}
