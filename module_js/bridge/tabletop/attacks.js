/**
 * Starting an attack from its target's menu. A menu has little room, so the rarer ways are picked in the panel.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { TabletopSeat } from "./seat.js"
 */

import { hasTurn } from "../../client/driver.js";
import { html, redraw } from "../../client/view.js";
import { bound, button, byName, iconButton, select } from "../../client/views/controls.js";
import { attackKinds } from "../../client/words.js";

/** @type {(seat: TabletopSeat, target: string) => TokenState[]} */
function attackers(seat, target) {
  const foe = seat.isShown && seat.state.status !== "ended" && seat.token(target);
  return foe ? seat.others(foe).filter(({ id }) => seat.controls(id)) : [];
}

/** @type {(seat: TabletopSeat, attacker: string, target: string, kind: string) => unknown} */
function declare(seat, attacker, target, kind) {
  seat.aiming = null;
  return seat.declare({ attacker, target, kind });
}

/**
 * @param {TabletopSeat} seat
 * @param {string} target
 * @param {string | null} selected the creature that this viewer had in hand
 * @returns {{title: string, pick(): unknown}[]}
 */
export function attackMenu(seat, target, selected) {
  const able = attackers(seat, target);
  if (!able.length) return [];
  const foes = able.filter(({ side }) => side !== seat.token(target)?.side);
  const acting = foes.filter(({ id }) => hasTurn(seat.state.turn, id));
  const inHand = foes.find(({ id }) => id === selected);
  const first = acting.find((token) => token === inHand) ?? acting[0] ?? inHand ?? (foes.length === 1 ? foes[0] : null);
  const likely = [...new Set([first ?? [], inHand ?? []].flat())];
  const aim = () => {
    redraw();
    return Object.assign(seat, { aiming: { attacker: (first ?? foes[0] ?? able[0]).id, target } });
  };
  return [
    ...likely.map(({ id, name }) => ({ title: `${name} attacks it`, pick: () => declare(seat, id, target, "melee") })),
    { title: likely.length ? "Other attacks…" : "Attack it…", pick: aim },
  ];
}

/** @param {TabletopSeat} seat */
export function attackChooser(seat) {
  const { aiming } = seat;
  const able = aiming ? attackers(seat, aiming.target) : [];
  if (!aiming || !able.length) return null;
  const ways = Object.entries(attackKinds()).map(([kind, label]) =>
    button(label, () => declare(seat, aiming.attacker, aiming.target, kind)),
  );
  return html`<div class="inline">
    ${select(`Against ${seat.name(aiming.target)}`, byName(able), bound(aiming, "attacker"))}
    ${ways}
    ${iconButton("close", "Close", () => Object.assign(seat, { aiming: null }))}
  </div>`;
}
