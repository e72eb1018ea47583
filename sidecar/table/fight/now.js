/**
 * What the table is waiting on, always in the same place.
 * @import { Fight } from "./fight.js"
 * @import { Table } from "./table.js"
 */

import { html } from "../../client/view.js";
import { attackCard, attackTitle, verdictForm } from "../../client/views/attack.js";
import { standby } from "../../client/views/card.js";
import { button, caution } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { question } from "../../client/views/question.js";
import { rollingForm } from "./rolling.js";

const STOPPED = {
  paused: "Paused. No clock runs, and moves and attacks pass with no rule applied.",
  ended: "This fight has ended.",
};

/** @param {Table} table */
function ownAttack({ fight }) {
  return fight.attack && fight.controls(fight.attack.attacker) ? fight.attack : null;
}

/** @param {Table} table what this viewer is being asked, if anything */
export function openTitle(table) {
  const attack = ownAttack(table);
  return attack ? attackTitle(table.fight, attack) : table.fight.asked?.title;
}

/** @param {Table} table */
export function now(table) {
  const { fight } = table;
  const { status } = fight.state;
  const attack = ownAttack(table);
  const settling = attack?.kind === "shove" ? verdictForm : rollingForm;
  const resume = fight.gm && button("Play on", () => fight.override("resume"));
  return html`<div class="now">
    ${fight.problems.map((problem) => caution(problem))}
    ${status !== "running" && standby(fight, STOPPED[status], resume)}
    ${attack ? attackCard(fight, attack, settling(fight, attack)) : question(fight)}
    ${!table.settingUp && fight.rolled && html`<p class="working" role="status">${icon("die")}${fight.rolled}.</p>`}
    ${!table.settingUp && amendments(fight)}
  </div>`;
}

/** @param {Fight} fight */
function amendments(fight) {
  return fight.state.amendable.map((attack) => {
    const { attacker, target, outcome, damage, down, shove } = attack;
    if (outcome === "cancelled" || !(fight.controls(attacker) || fight.controls(target))) return null;
    const result = [outcome, damage !== null && `${damage} damage`, down, shove].filter(Boolean).join(", ");
    return html`<details class="amend" key=${JSON.stringify(attack)}>
      <summary><span>${attackTitle(fight, attack)}: ${result}</span><strong>Amend</strong></summary>
      ${verdictForm(fight, attack, true)}
    </details>`;
  });
}
