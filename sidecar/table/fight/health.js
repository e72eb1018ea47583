/**
 * Hit points, as far as this viewer is told them, and the GM's way to change them.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "./table.js"
 */

import { isDead } from "../../client/driver.js";
import { once } from "../../client/tools.js";
import { classes, html } from "../../client/view.js";
import { checkbox, foldout, form, numberInput, row, section, submit } from "../../client/views/controls.js";

/** @param {TokenState} token */
export function healthOf({ hp, temp_hp, bloodied, sheet, conditions }) {
  if (isDead({ conditions })) return null;
  if (hp === undefined) return bloodied ? "Bloodied" : null;
  return `${hp}${sheet?.hp && sheet.hp > hp ? `/${sheet.hp}` : ""}${temp_hp ? ` +${temp_hp}` : ""} hp`;
}

/** @param {TokenState} token */
export function healthTag(token) {
  const health = healthOf(token);
  return health && html`<span class="health ${classes({ low: token.bloodied || token.hp === 0 })}">${health}</span>`;
}

/**
 * Under its piece on the map.
 * @param {TokenState} token
 * @param {number} width
 * @param {number} y
 */
export function healthBar({ hp, bloodied, sheet }, width, y) {
  if (!hp || !sheet?.hp || hp === sheet.hp) return null;
  return html`<g class="health-bar ${classes({ low: bloodied })}" transform="translate(${-width / 2} ${y})">
    <rect width=${width} height="4" rx="2" />
    <rect class="left" width=${(width * hp) / sheet.hp} height="4" rx="2" />
  </g>`;
}

/** Who is ticked, and whether for half, by the creature that is selected. */
const ticksOf = once((/** @type {Table} */ _) => ({
  actor: "",
  halves: /** @type {Map<string, boolean>} */ (new Map()),
}));

/**
 * @param {Table} table
 * @param {TokenState} actor
 */
export function hurtOrHeal(table, actor) {
  const { fight } = table;
  if (!fight.gm || actor.hp === undefined) return null;
  const ticks = ticksOf(table);
  const start = () => Object.assign(ticks, { actor: actor.id, halves: new Map([[actor.id, false]]) });
  if (ticks.actor !== actor.id) start();
  const others = fight.others(actor).filter(({ hp }) => hp !== undefined);
  const ticked = [actor, ...others].filter(({ id }) => ticks.halves.has(id));
  /** @type {(values: Record<string, string>, element: HTMLFormElement) => Promise<void>} */
  const apply = async ({ amount, change = "hurt" }, element) => {
    const [targets, halved] = [false, true].map((half) =>
      ticked.map(({ id }) => id).filter((id) => ticks.halves.get(id) === half),
    );
    if (!(await fight.override("hit_points", { change, amount: Number(amount), targets, halved }))) return;
    /** @type {HTMLInputElement} */ (element.elements.namedItem("amount")).value = "";
    start();
  };
  const line = (/** @type {TokenState} */ token) => {
    const { id, name } = token;
    const tick = (/** @type {boolean} */ on) => (on ? ticks.halves.set(id, false) : ticks.halves.delete(id));
    const halve = (/** @type {boolean} */ on) => ticks.halves.set(id, on);
    return html`<div class="line" key=${id}>
      ${checkbox(name, { checked: ticks.halves.has(id), set: tick })}${healthTag(token)}
      <span class="spring" />
      ${checkbox("Half", { "aria-label": `Half for ${name}`, checked: Boolean(ticks.halves.get(id)), set: halve })}
    </div>`;
  };
  const press = (/** @type {string} */ label, /** @type {string} */ value) => submit(label, { name: "change", value });
  return section(
    "Hit points",
    form(
      { class: "stack hurt" },
      apply,
      row(
        numberInput("Amount", { name: "amount", min: 0, max: 100000, required: true, inputmode: "numeric" }),
        press("Hurt", "hurt"),
        press("Heal", "heal"),
        press("Temporary", "temporary"),
      ),
      line(actor),
      others.length > 0 && foldout("Others too", others.map(line)),
    ),
  );
}
