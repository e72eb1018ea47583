/**
 * The spells that could answer an offered attack, shown under its question.
 * @import { Seat } from "../../bridge/seat.js"
 */

import { html } from "../../client/view.js";
import { button } from "../../client/views/controls.js";
import { named } from "../../client/views/names.js";
import { findById } from "../play/find.js";
import { t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";

/** @param {Seat} fight */
export function spellOffers(fight) {
  const offer = fight.asked;
  const found = offer?.form === "attack" ? findById(fight.id, offer.token) : undefined;
  const known = (offer && found && adapter().spells?.(found.creature.actor, offer)) || [];
  if (!offer || !known.length) return null;
  const target = found?.roster.get(offer.target ?? "") ?? null;
  return html`<div class="ms-box row" key=${offer.id}>
    <p>${named(fight, t("offer.spells", { name: fight.name(offer.target) }))}</p>
    ${known.map(({ name, cast }) => button(name, () => fight.attempt(offer.id, () => cast(target))))}
  </div>`;
}
