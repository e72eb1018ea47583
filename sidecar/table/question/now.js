/**
 * What the table is waiting on, always in the same place.
 * @import { Table } from "../fight/table.js"
 */
import { button } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { QUESTIONS } from "../kit/words.js";
import { amendments } from "./amend.js";
import { attackCard, attackTitle } from "./attack-card.js";
import { promptCard, promptTitle } from "./prompt-card.js";

const STOPPED = {
  paused: "Paused. No clock runs, and moves and attacks pass with no rule applied.",
  ended: "This fight has ended.",
};

/** @param {Table} table */
function ownAttack({ fight }) {
  return fight.attack && (fight.gm || fight.controls(fight.token(fight.attack.attacker))) ? fight.attack : null;
}

/** @param {Table} table what this viewer is being asked, if anything */
export function openTitle(table) {
  const attack = ownAttack(table);
  const { prompt } = table.fight;
  return attack ? attackTitle(table, attack) : prompt && promptTitle(table, prompt);
}

/** @param {Table} table */
export function now(table) {
  const { fight } = table;
  const { status } = fight.state;
  const attack = ownAttack(table);
  return h(
    "div.now",
    null,
    status !== "running" &&
      h(
        "div.standby",
        { key: status },
        icon("pause"),
        h("p", null, STOPPED[status]),
        fight.gm && button("Play on", () => fight.override("resume")),
      ),
    attack ? attackCard(table, attack) : fight.prompt ? promptCard(table, fight.prompt) : waitingOn(table),
    !table.settingUp && [
      table.rolled && h("p.working", { role: "status" }, icon("die"), `${table.rolled}.`),
      amendments(table),
    ],
  );
}

/** @param {Table} table */
function waitingOn({ fight }) {
  if (!fight.waiting) return null;
  const { token, kind } = fight.waiting;
  const text =
    token === null || kind === null ? "Waiting on the GM." : `Waiting on ${fight.name(token)}: ${QUESTIONS[kind]}.`;
  return h("div.standby", { role: "status" }, icon("info"), h("p", null, text));
}
