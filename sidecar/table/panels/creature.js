/**
 * The selected creature: whom it can attack, and what else it can do.
 * @import { State, TokenState } from "../../client/protocol.js"
 * @import { Edit } from "../../client/views/conditions.js"
 * @import { Table } from "../fight/table.js"
 */

import { rankControls } from "../../client/ranks/controls.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { classes, html } from "../../client/view.js";
import { Actions, actionsOn } from "../../client/views/actions.js";
import { criticalNote } from "../../client/views/attack.js";
import { conditionsView, conditionTags } from "../../client/views/conditions.js";
import { button, note, row, section } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { named } from "../../client/views/names.js";
import { reasons } from "../../client/views/reasons.js";
import { dotted, edgeOf, spoken } from "../../client/words.js";
import { healthTag, hurtOrHeal } from "../fight/health.js";
import { unsettled } from "../fight/now.js";
import { revealButton } from "../fight/reveal.js";

/**
 * @param {Table} table
 * @param {TokenState} token
 */
export function nameplate(table, token) {
  const facts = [
    `${spoken(token.size)}, ${token.side ?? "no side"}`,
    token.letter && !token.name.endsWith(` ${token.letter}`) && `was ${token.letter} while unseen`,
    `reach ${token.reach} ft`,
    `speed ${token.speed} ft`,
    token.fly && `fly ${token.fly} ft`,
    token.sheet?.ac !== undefined && `AC ${token.sheet.ac}`,
    (token.sheet?.strikes ?? 1) > 1 && `${token.sheet?.strikes} attacks`,
    ...Object.entries(token.senses ?? {}).map(([sense, feet]) => `${spoken(sense).toLowerCase()} ${feet} ft`),
  ];
  return html`<div class="nameplate" data-creature=${token.id}>
    ${table.portrait(token)}
    <div class="spring">
      <div class="inline"><h2 class="spring">${token.name}</h2>${healthTag(token)}${revealButton(table.fight, token)}</div>
      ${note(dotted(facts.map((fact) => `${fact || ""}`.replaceAll(" ", "\u00a0"))))}
    </div>
  </div>`;
}

/** @param {Table} table */
export function nobodySelected({ fight }) {
  if (fight.gm) return note("There are no creatures yet. Add some under Set up.");
  return note("Your creature is not on the board: the GM has it hidden, or has yet to give you one.");
}

/** @param {Table} table */
export function creaturePanel(table) {
  const { fight, actor } = table;
  if (!actor) return nobodySelected(table);
  const { state } = fight;
  const tags = [
    actor.reaction ? "Reaction ready" : "Reaction spent",
    actor.focus && `Focus: ${fight.name(actor.focus)}`,
    actor.in_melee && "In melee",
    actor.walked && `Walked ${actor.walked} ft`,
    actor.mount && `Riding ${fight.name(actor.mount)}`,
    actor.elevation && `Elevation ${actor.elevation} ft`,
    actor.level && `Level: ${actor.level}`,
    actor.hidden && "Hidden",
    ...(actor.features ?? []).map((name) => fight.catalogue?.features?.find((each) => each.name === name)?.title),
  ];
  const rulings = state.overrides.filter(({ token, target }) => (token ?? target) === actor.id);
  const elsewhere = `Moves, attacks and turns are made in ${spoken(state.tabletop ?? "")}. `;
  const editable = fight.gm && !fight.driven;
  const edit = (/** @type {Parameters<Edit>[0]} */ change) => fight.edit(actor.id, change);
  return html`<div class="stack" key=${actor.id}>
    ${nameplate(table, actor)}
    ${row(
      conditionTags(fight, actor),
      tags.map((tag) => (tag ? html`<span class="tag">${tag}</span>` : null)),
    )}
    ${rulings.map(({ reason }) => html`<p class="caution">${icon("info")}${reason}</p>`)}
    ${fight.driven && note(elsewhere, "Answers and overrides given here take effect there.")}
    ${section("In reach", targets(table, actor))}
    ${hasRanks(fight.state.rules) && rankControls(fight, actor)}
    ${section("Actions", actions(table, actor))}
    ${hurtOrHeal(table, actor)}
    ${editable && section("Conditions", conditionsView(fight, actor, edit))}
  </div>`;
}

/**
 * @param {Table} table
 * @param {TokenState} actor
 */
function targets(table, actor) {
  const { fight } = table;
  const attacks = fight.preview("token.modifiers", { token: actor.id })?.attacks;
  if (!attacks) return null;
  if (!attacks.length) return note("No enemy is in reach.", !fight.driven && " Click one to shoot at it.");
  const items = attacks.map((attack) => {
    const target = fight.token(attack?.target);
    if (!attack || !target) return null;
    const declare = () => table.declare({ attacker: actor.id, target: target.id });
    const strike = { class: classes({ strike: true, primary: !fight.waiting }), "aria-label": `Attack ${target.name}` };
    return html`<li key=${target.id}>
      <div class="line">
        ${table.portrait(target)}
        <strong class="name">${named(fight, target.name)}</strong>
        <span class="edge">${edgeOf(attack)}</span>${healthTag(target)}
        <span class="spring" />
        ${actionsOn(fight, actor, target)}
        ${!fight.driven && button([icon("swords"), "Attack"], declare, strike)}
      </div>
      ${reasons(fight, attack.modifiers)}${criticalNote(attack)}
    </li>`;
  });
  return [html`<ul class="list">${items}</ul>`, !fight.driven && !fight.attack && !fight.asked && unsettled(fight)];
}

/**
 * @param {Table} table
 * @param {TokenState} actor
 */
function actions({ fight }, actor) {
  const { state } = fight;
  const fixed = fight.driven || hasRanks(state.rules) || actor.unpinned?.elevation !== undefined;
  const airborne = Boolean(actor.fly || actor.elevation) && !fixed;
  const climb = (/** @type {number} */ feet) => {
    const fields = (/** @type {State} */ { tokens }) => {
      const { at, elevation } = tokens[actor.id] ?? actor;
      return { token: actor.id, path: [[...(at ?? []), elevation + feet]] };
    };
    return () => fight.send("token.move", fields, "climb");
  };
  const start = () => fight.send("turn.next", { to: actor.id });
  return html`<${Actions} driver=${fight} token=${actor}>
    ${airborne && [button("Up 5 ft", climb(5)), button("Down 5 ft", climb(-5))]}
    ${fight.gm && !fight.driven && state.turn?.token !== actor.id && button("Start its turn", start)}
  <//>`;
}
