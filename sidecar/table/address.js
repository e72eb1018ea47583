/** The part of the address after `#`: the key, and the encounter on show. */

import { recall, remember } from "../client/memory.js";
import { readPairing } from "../client/sidecar-client.js";

const THIS_COMPUTER = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.*\.)?localhost)$/;

function parameters() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Takes the key out of the address bar, where a shared screen or a copied address would give it away. */
export function takeKey() {
  const rest = parameters();
  const key = rest.get("key");
  if (key && remember("sessionStorage", "key", key)) {
    rest.delete("key");
    history.replaceState(null, "", `#${rest}`);
  }
  return key ?? recall("sessionStorage", "key");
}

/** @param {string} key @param {string} [table] where the table is served; by default, where this page was */
export function linkFor(key, table = `${location.origin}${location.pathname}`) {
  return `${table}#${new URLSearchParams({ key })}`;
}

/**
 * Where a phone can find the table, if anywhere. The page's own address comes first, since that is known to work.
 * @param {Pick<Location, "origin" | "hostname" | "pathname">} page
 * @param {string[]} addresses the sidecar's own
 */
export function reachable({ origin, hostname, pathname }, addresses) {
  if (!THIS_COMPUTER.test(hostname)) return `${origin}${pathname}`;
  return addresses.find((address) => !THIS_COMPUTER.test(new URL(address).hostname))?.replace(/\/?$/, "/");
}

/** @param {string} key */
export function pairingFor(key) {
  return readPairing(linkFor(key));
}

export function encounterInAddress() {
  return parameters().get("encounter");
}

/** @param {string | null} encounter null for the start page */
export function addressOf(encounter) {
  const wanted = parameters();
  if (encounter === null) wanted.delete("encounter");
  else wanted.set("encounter", encounter);
  return `#${wanted}`;
}

/** @param {string | null} encounter */
export function go(encounter) {
  location.hash = addressOf(encounter);
}
