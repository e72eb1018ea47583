/**
 * What the table is waiting on, always in the same place.
 * @import { TableDriver } from "./table-driver.js"
 * @import { Table } from "./table.js"
 */

import { html } from "../../client/view.js";
import { attackCard, attackTitle, resultInWords, verdictForm } from "../../client/views/attack.js";
import { standby } from "../../client/views/card.js";
import { sourceChoices } from "../../client/views/conditions.js";
import { button, caution, note, row } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { passedOver } from "../../client/views/passed-over.js";
import { question } from "../../client/views/question.js";
import { isRolled, spoken } from "../../client/words.js";
import { recap } from "../playtest/recap.js";
import { gapWarning } from "../setup/gaps.js";
import { nextFightButton } from "../setup/next-fight.js";
import { latest } from "./log.js";
import { revealButton } from "./reveal.js";
import { diceOf, rollingForm } from "./rolling.js";

const STOPPED = {
  paused: "Paused. No clock runs, and moves and attacks pass with no rule applied.",
  ended: "This fight has ended.",
};
const DROPPED = " Stances, and who was engaged with whom, are gone: Undo brings them back, and Play on does not.";

/** @param {TableDriver} fight a warning, beside any way of playing on past what is open */
export function unsettled(fight) {
  const who = fight.token(fight.waiting?.token)?.name ?? "the GM";
  return fight.blocking && caution(`Play is waiting on ${who}. Going on settles that first, which may move creatures.`);
}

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
  const ways = attack && (isRolled(attack) ? rollingForm(table, attack) : verdictForm(fight, attack));
  const ended = fight.gm && status === "ended";
  const onward = [fight.gm && button("Play on", () => fight.override("resume")), ended && nextFightButton(table)];
  return html`<div class="now">
    ${fight.problems.map((problem) => caution(problem))}
    ${status !== "running" && standby(fight, STOPPED[status] + (ended ? DROPPED : ""), onward)}
    ${recap(table)}
    ${attack ? attackCard(fight, attack, ways) : question(fight)}
    ${doubts(fight)}${gapWarning(fight)}
    ${!table.settingUp && [working(fight.rolled), amendments(fight), ambusher(fight), passedOver(fight)]}
    ${!table.settingUp && !attack && !fight.asked && latest(fight)}
  </div>`;
}

/** @param {TableDriver} fight where a question is asked only for want of a condition's source, the GM can give it there */
function doubts(fight) {
  if (fight.driven) return null;
  return fight.asked?.unsure?.map(({ token: id, condition }) => {
    const token = fight.token(id);
    const choices = token && sourceChoices(fight, token, condition, (change) => fight.edit(id, change));
    return choices && row(note(`${token.name} is ${spoken(condition).toLowerCase()}`), choices);
  });
}

/** @param {TableDriver} fight */
function ambusher(fight) {
  const attacker = fight.token((fight.attack ?? fight.state.amendable.at(-1))?.attacker);
  const reveal = revealButton(fight, attacker);
  return reveal && standby(fight, `${attacker?.name} is still hidden from the players.`, reveal);
}

/** @param {string | null} text */
function working(text) {
  return text && html`<p class="working" role="status">${icon("die")}${text}.</p>`;
}

/** @param {TableDriver} fight */
function amendments(fight) {
  return fight.state.amendable.map((attack) => {
    const { attacker, target, outcome } = attack;
    if (outcome === "cancelled" || !(fight.controls(attacker) || fight.controls(target))) return null;
    return html`<details class="amend" key=${JSON.stringify(attack)}>
      <summary>
        <span>${attackTitle(fight, attack)}: ${resultInWords(attack)}${working(diceOf(attack))}</span>
        <strong>Amend</strong>
      </summary>
      ${verdictForm(fight, attack, true)}
    </details>`;
  });
}
