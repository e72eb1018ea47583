/**
 * Finding the sidecar and asking it to pair, as a GM sees it.
 * @import { Pairer, Step } from "../pairing.js"
 * @import { Child } from "../view.js"
 */

import { say, sayWith } from "../language.js";
import { readPairing } from "../sidecar-client.js";
import { html } from "../view.js";
import { button, caution, foldout, form, input, note, row, submit, withValue } from "./controls.js";

const THIS_COMPUTER = /^(127(\.\d+){3}|\[::1\]|(.*\.)?localhost)$/;
/** As the sidecar's own page has them, in every language. */
const [PRODUCT, APPROVE] = ["Melee Sidecar", "Approve"];

/** @param {string} text */
const strong = (text) => html`<strong>${text}</strong>`;

/** @param {Pairer} pairer */
export function pairingView(pairer) {
  const again = row(button(say`Ask again`, () => pairer.start(), { class: "primary" }));
  /** @type {Record<Step, () => Child>} */
  const steps = {
    looking: () => [html`<p>${say`Looking for Melee Sidecar on this computer…`}</p>`, browserAdvice(location, false)],
    absent: () => [html`<h2>${say`Start Melee Sidecar`}</h2>`, howToStart(pairer.blocked)],
    waiting: () => html`
      <h2>${say`Approve on the sidecar's page`}</h2>
      <p>${sayWith`Switch to the ${strong(PRODUCT)} tab in your browser. If it shows this code, press ${strong(APPROVE)}.`}</p>
      ${pairingCode(pairer.code)}
      ${note(say`No such tab? Open Melee Sidecar again, and its page comes up.`)}
    `,
    declined: () => [caution(say`The request was declined on the sidecar's page.`), again],
    expired: () => [caution(say`The request has lapsed. ${pairer.reason}.`), again],
    busy: () => [caution(`${pairer.reason}.`), again],
    old: () => [caution(say`This sidecar is too old to pair with. Stop it, and start the newest release.`), again],
    barred: () => [
      caution(say`Melee Sidecar is running, but this page could not connect to it.`),
      browserAdvice(location, false),
      note(say`If it was started with --origin, that must name ${location.origin}.`),
      again,
    ],
    crowded: () => [
      caution(
        say`Two programs say that they are Melee Sidecar, at ${pairer.reason}. Stop the one that you did not mean.`,
      ),
      again,
    ],
    paired: () => html`<p>${say`Paired. Connecting…`}</p>`,
  };
  return html`<div class="stack pairing" data-step=${pairer.step}>
    <div class="stack" aria-live="polite">${steps[pairer.step]()}</div>
    ${pasteLink((link) => pairer.accept(link))}
  </div>`;
}

/** @param {string} code */
export function pairingCode(code) {
  return html`<p class="pairing-code"><small>${say`Code`}</small> <strong>${code}</strong></p>`;
}

/** For a GM whose sidecar is not running, on the first night or a later one. */
export function howToStart(blocked = false) {
  return html`
    <p>
      ${sayWith`On this computer, double-click the ${strong("melee-sidecar")} file that you downloaded, and leave it running.`}
      ${" "}${say`It is found by itself.`}
    </p>
    ${note(say`No such file? It is on the Releases page of Melee Sidecar's repository.`)}
    ${browserAdvice(location, blocked)}
  `;
}

/**
 * A browser may stand between a page from elsewhere and this computer, which looks just like a stopped sidecar.
 * @param {Pick<Location, "protocol" | "hostname">} page
 * @param {boolean} blocked
 */
export function browserAdvice({ protocol, hostname }, blocked) {
  if (THIS_COMPUTER.test(hostname)) return null;
  const allow = say`Click the icon left of the address bar, and let this site reach this device or your local network.`;
  if (blocked) return caution(say`Your browser keeps this site from reaching the sidecar. ${allow}`);
  return note(
    protocol === "https:"
      ? say`If your browser asks whether this site may reach this device or your local network, allow it. Safari does not let it: use Chrome, Edge or Firefox.`
      : say`A browser may keep an http:// site from reaching this computer. If the sidecar is running and is not found, open the game by its https:// address, or as localhost.`,
  );
}

/** @param {(link: string) => unknown} use */
function pasteLink(use) {
  const oninput = withValue((link, box) =>
    box.setCustomValidity(readPairing(link) ? "" : say`That is not the sidecar's link, which has #key= in it.`),
  );
  return foldout(
    say`Paste a link instead`,
    form(
      { class: "inline" },
      ({ link }) => use(link.trim()),
      input(say`Link`, { name: "link", type: "password", required: true, oninput }),
      submit(say`Pair`),
    ),
    note(say`For a sidecar on another computer: the link that it shows when it starts. It stays in this browser.`),
  );
}
