/**
 * Starting an attack from its target's menu. A menu has little room, so the rarer ways are picked in the panel.
 * @import { Weapon } from "../../client/dice.js"
 * @import { TokenState } from "../../client/protocol.js"
 * @import { TabletopSeat } from "./seat.js"
 * @typedef {{title: string, pick(): unknown, choices?: Entry[]}} Entry `choices` are a submenu to show in its place
 */

import { hasTurn } from "../../client/driver.js";
import { html, redraw } from "../../client/view.js";
import { specialAttack } from "../../client/views/actions.js";
import { bound, button, byName, iconButton, row, select } from "../../client/views/controls.js";
import { attackKinds } from "../../client/words.js";
import { armsIn, choicesIn } from "./arms.js";

/** @type {(seat: TabletopSeat, target: string) => TokenState[]} */
function attackers(seat, target) {
  const foe = seat.isShown && seat.state.status !== "ended" && seat.token(target);
  return foe ? seat.others(foe).filter(({ id }) => seat.controls(id)) : [];
}

/** @type {(seat: TabletopSeat, aimed: NonNullable<TabletopSeat["aiming"]>, kind: string, weapon?: Weapon) => unknown} */
function declare(seat, aimed, kind, weapon) {
  seat.aiming = null;
  return seat.declare({ ...aimed, kind }, weapon);
}

/** @param {Weapon} weapon */
const kindOf = ({ ranged }) => (ranged ? "ranged" : "melee");

/**
 * @param {TabletopSeat} seat
 * @param {string} target
 * @param {string | null} selected the creature that this viewer had in hand
 * @returns {Entry[]}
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
  /** @type {(token: TokenState) => Entry} */
  const entry = ({ id, name }) => {
    const notes = seat.tabletop.notes(id);
    const using = (/** @type {Weapon} */ one) => () => declare(seat, { attacker: id, target }, kindOf(one), one);
    const choices = choicesIn(notes).map((one) => ({ title: one.name, pick: using(one) }));
    return {
      title: `${name} attacks it`,
      pick: using(armsIn(notes, "melee")[0]),
      ...(choices.length > 1 && { choices }),
    };
  };
  return [...likely.map(entry), { title: likely.length ? "Other attacks…" : "Attack it…", pick: aim }];
}

/** @param {TabletopSeat} seat */
export function attackChooser(seat) {
  const { aiming } = seat;
  const able = aiming ? attackers(seat, aiming.target) : [];
  if (!aiming || !able.length) return null;
  const ways = Object.entries(attackKinds()).map(([kind, label]) => button(label, () => declare(seat, aiming, kind)));
  const named = choicesIn(seat.tabletop.notes(aiming.attacker)).map((one) =>
    button(one.name, () => declare(seat, aiming, kindOf(one), one)),
  );
  return [
    html`<div class="inline">
      ${select(`Against ${seat.name(aiming.target)}`, byName(able), bound(aiming, "attacker"))}
      ${iconButton("close", "Close", () => Object.assign(seat, { aiming: null }))}
    </div>`,
    row(ways),
    named.length > 0 && row(named),
    specialAttack(seat, aiming),
  ];
}
