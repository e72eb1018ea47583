/** The part of the address after `#`: the key, and the encounter on show. */

import { readPairing } from "../client/sidecar-client.js";
import { recall, remember } from "./kit/memory.js";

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

/** @param {string} key */
export function linkFor(key) {
  return `${location.origin}${location.pathname}#${new URLSearchParams({ key })}`;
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
