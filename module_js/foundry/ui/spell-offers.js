/**
 * What goes under the open question: this tab's own small questions, and the spells that could answer an offer.
 * @import { Fight } from "../play/combat-seat.js"
 * @import { Hold } from "../play/holds.js"
 */

import { html } from "../../client/view.js";
import { button, row } from "../../client/views/controls.js";
import { named } from "../../client/views/names.js";
import { fights } from "../fights.js";
import { findById } from "../play/find.js";
import { holds } from "../play/holds.js";
import { t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";

export function asides() {
  return [[...fights.values()].map(spells), [...holds].map(hold)];
}

/** @param {Fight} fight */
function spells(fight) {
  const offer = fight.asked;
  const found = offer?.form === "attack" ? findById(fight.combat, offer.token) : undefined;
  const known = (offer && found && adapter().spells?.(found.creature.actor, offer)) || [];
  if (!offer || !known.length) return null;
  const target = found?.roster.get(offer.target ?? "") ?? null;
  return html`<div class="ms-box row" key=${offer.id}>
    <p>${named(fight, t("offer.spells", { name: fight.name(offer.target) }))}</p>
    ${known.map(({ name, cast }) => button(name, () => fight.attempt(offer.id, () => cast(target))))}
  </div>`;
}

/** @param {Hold} held */
function hold({ id, combat, text, choices, choose }) {
  const fight = fights.get(combat);
  return html`<div class="ms-box row" key=${id}>
    <p style="flex: 1 1 14em">${fight && named(fight, text(fight))}</p>
    ${row(Object.entries(choices).map(([choice, label]) => button(label, () => choose(choice))))}
  </div>`;
}
