/**
 * The top of the panel: what play is waiting on, and the results that can still be changed.
 * @import { Attack } from "../../client/protocol.js"
 * @import { TabletopSeat } from "./seat.js"
 */

import { html } from "../../client/view.js";
import { specialAttack } from "../../client/views/actions.js";
import { attackCard, attackTitle, resultInWords, verdictForm } from "../../client/views/attack.js";
import { standby } from "../../client/views/card.js";
import { bareInput, bound, button, select } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { question } from "../../client/views/question.js";
import { weaponChoice } from "../../client/views/weapons.js";
import { isRolled } from "../../client/words.js";
import { choicesIn } from "./arms.js";

const STOPPED = { paused: "Paused: no rule is applied.", ended: "This fight has ended." };

/** @param {TabletopSeat} seat */
export function now(seat) {
  const { attack, state, draft } = seat;
  if (state.status !== "running") {
    return standby(seat, STOPPED[state.status], seat.gm && button("Play on", () => seat.override("resume")));
  }
  if (!attack || !seat.controls(attack.attacker)) return [question(seat), !seat.waiting && amendments(seat)];
  if (!seat.gm || !seat.isPlayed(attack.attacker) || draft.opened || seat.declared === attack.id) {
    return attackCard(seat, attack, ways(seat, attack));
  }
  const open = button("Roll for them", () => Object.assign(draft, { opened: "yes" }), { class: "quiet" });
  return standby(seat, `${attackTitle(seat, attack)}.`, open);
}

/** @type {(seat: TabletopSeat, attack: Attack) => import("../../client/view.js").Child} */
function ways(seat, attack) {
  const { draft } = seat;
  if (!isRolled(attack)) return verdictForm(seat, attack);
  if (draft.rolled) {
    const say = (/** @type {string} */ outcome) => () =>
      seat.send("attack.result", { attack: attack.id, outcome, keep: true, ...draft.rolled });
    return [
      html`<p class="working">${icon("die")}${draft.rolled.total} to hit, and no AC is known for the target.</p>`,
      html`<div class="row even">${button("Hit", say("hit"))}${button("Miss", say("miss"))}</div>`,
    ];
  }
  const own = { type: "number", placeholder: "Own bonus", "aria-label": "Its own bonus", ...bound(draft, "bonus") };
  const { all, weapon, declared } = seat.arms(attack);
  // A tag cannot be taken off an attack that was declared with it, so its weapon stays too.
  const picked = {
    ...bound(draft, "weapon"),
    value: weapon.name,
    disabled: weapon.tags?.some((tag) => declared.includes(tag)),
  };
  return [
    choicesIn(seat.tabletop.notes(attack.attacker)).length > 0 && select("With", all.map(weaponChoice), picked),
    html`<div class="row save">
      ${button([icon("die"), "Roll"], () => seat.strike(attack), { class: "primary" })}
      ${weapon.to_hit === undefined && bareInput(own)}
    </div>`,
    verdictForm(seat, attack, false, draft),
    specialAttack(seat, draft, declared),
  ];
}

/** @param {TabletopSeat} seat */
function amendments(seat) {
  return seat.state.amendable.map((attack) => {
    const { attacker, target, outcome, total } = attack;
    if (outcome === "cancelled" || !(seat.controls(attacker) || seat.controls(target))) return null;
    const result = [total !== undefined && `${total} to hit`, resultInWords(attack)].filter(Boolean);
    return html`<details class="amend" key=${JSON.stringify(attack)}>
      <summary>${attackTitle(seat, attack)}: ${result.join(", ")}</summary>
      ${verdictForm(seat, attack, true)}
    </details>`;
  });
}
