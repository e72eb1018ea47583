/**
 * Requests to pair, and the pairings that were approved.
 * @import { Ask } from "./computer.js"
 */

import { html } from "../../client/view.js";
import { askFirst, button, note } from "../../client/views/controls.js";
import { pairingCode } from "../../client/views/pairing.js";
import { spoken } from "../../client/words.js";
import { complain, toast } from "../kit/toasts.js";
import { computer } from "./computer.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * The browser vouches for the origin. A local file or a sandboxed frame has the origin "null".
 * @param {string | null} origin
 */
function asker(origin) {
  if (origin === null) return "A program on this computer";
  return origin === "null" ? "A page that hides its address" : origin;
}

/** They float, so that nothing else moves when one comes. */
export function requestsToPair() {
  const { own, asking, unsettled } = computer;
  return (
    own && html`<div class="requests" aria-live="assertive" data-unsettled=${unsettled}>${asking.map(request)}</div>`
  );
}

/** @param {Ask} ask */
function request({ id, name, origin, tabletop, code }) {
  const answer = (/** @type {string} */ verb) => computer.request(`pair.${verb}`, { request: id });
  const approve = () => answer("approve").then(() => toast("Paired. Go back to your game."), complain);
  const disabled = computer.unsettled !== null;
  // With a new key they are new buttons, so a press that began too early cannot end as a click.
  return html`<section class="sheet" key=${id} aria-label="Request to pair">
    <h2><bdi>${asker(origin)}</bdi> asks to pair</h2>
    <p class="note claim">It calls itself <q><bdi>${name}</bdi></q></p>
    ${pairingCode(code)}
    <p>Approve only if your game shows the same code. It can then see, run and delete
      the fights of <strong><bdi>${spoken(tabletop)}</bdi></strong>, as their GM, and no others.</p>
    <div class="row even" key=${disabled}>
      ${button("Approve", approve, { class: "primary", disabled })}
      ${button("Decline", () => answer("decline").catch(complain), { disabled })}
    </div>
  </section>`;
}

export function pairingList() {
  const items = computer.pairings.map(({ id, name, origin, paired }) => {
    const revoke = () => computer.request("pair.revoke", { pairing: id }).catch(complain);
    return html`<li key=${id}>
      <div><strong>${asker(origin)}</strong>${note(html`<bdi>${name}</bdi> · ${DAY.format(new Date(paired))}`)}</div>
      ${askFirst("Revoke", "Really revoke?", `Revoke ${name}`, revoke, id)}
    </li>`;
  });
  return html`
    ${note(items.length ? "Each can run its own tabletop's fights. One that you revoke must ask again." : "Nothing is paired.")}
    <ul class="stored">${items}</ul>
  `;
}
