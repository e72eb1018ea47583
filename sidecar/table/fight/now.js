/**
 * What the table is waiting on, always in the same place.
 * @import { Table } from "./table.js"
 */

import { html } from "../../client/view.js";
import { standby } from "../../client/views/card.js";
import { button, caution } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { question } from "../../client/views/question.js";
import { amendments } from "./amend.js";
import { attackCard, attackTitle } from "./attack-card.js";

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
  return attack ? attackTitle(table, attack) : table.fight.asked?.title;
}

/** @param {Table} table */
export function now(table) {
  const { fight } = table;
  const { status } = fight.state;
  const attack = ownAttack(table);
  return html`<div class="now">
    ${fight.problems.map((problem) => caution(problem))}
    ${status !== "running" && standby(fight, STOPPED[status], fight.gm && button("Play on", () => fight.override("resume")))}
    ${attack ? attackCard(table, attack) : question(fight)}
    ${
      !table.settingUp && [
        fight.rolled && html`<p class="working" role="status">${icon("die")}${fight.rolled}.</p>`,
        amendments(table),
      ]
    }
  </div>`;
}
