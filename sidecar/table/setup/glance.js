/**
 * A creature's figures in a few lines, to check before it is added.
 * @import { TableDriver } from "../fight/table-driver.js"
 * @import { Kind } from "./roster.js"
 */

import { weaponsFor } from "../../client/dice.js";
import { html } from "../../client/view.js";
import { caution, note } from "../../client/views/controls.js";
import { dotted, signed, spoken } from "../../client/words.js";

/**
 * @param {TableDriver} fight
 * @param {Kind} kind
 * @param {string[]} unread what a pasted block left open
 */
export function glance({ catalogue }, kind, unread) {
  const { name, size = "medium", speed = 30, fly, reach = 5, sheet = {}, senses = {}, immune = [] } = kind;
  const figures = [
    spoken(size),
    sheet.ac !== undefined && `AC ${sheet.ac}`,
    sheet.hp && `${sheet.hp} hp`,
    `speed ${speed} ft`,
    fly && `fly ${fly} ft`,
    `reach ${reach} ft`,
    (sheet.strikes ?? 1) > 1 && `${sheet.strikes} attacks`,
  ];
  const titleOf = (/** @type {string} */ feature) =>
    catalogue?.features?.find((one) => one.name === feature)?.title ?? spoken(feature);
  const has = [
    ...[...(kind.traits ?? []), ...(kind.features ?? [])].map(titleOf),
    ...Object.entries(senses).map(([sense, feet]) => `${spoken(sense)} ${feet} ft`),
    immune.length > 0 && `Immune to ${immune.join(", ")}`,
  ];
  const attacks = [...weaponsFor(kind, "melee"), ...(sheet.attacks ?? []).filter(({ ranged }) => ranged)].flatMap(
    ({ name, to_hit, damage }) =>
      to_hit === undefined ? [] : `${name} ${signed(to_hit)}${damage ? `, ${damage}` : ""}`,
  );
  return html`<div class="glance" role="group" aria-label="To be added">
    <strong>${name}</strong>
    ${[figures, attacks, has].map((some) => some.some(Boolean) && note(dotted(some)))}
    ${unread.map((line) => caution(line))}
  </div>`;
}
