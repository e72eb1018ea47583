/**
 * The controls for a creature's attacks, wherever its figures are kept.
 * @import { Offering } from "../protocol.js"
 * @import { Weapon } from "../dice.js"
 * @import { Child } from "../view.js"
 */

import { diceIn } from "../dice.js";
import { say } from "../language.js";
import { numberOr, toggled } from "../tools.js";
import { html } from "../view.js";
import { dotted, signed } from "../words.js";
import { button, checkbox, checklist, fields, iconButton, input, numberInput, row, withValue } from "./controls.js";
import { icon } from "./icons.js";

export const MOST_ATTACKS = 20;
export const BONUS = { type: "number", min: -100, max: 100 };
export const FEET = { type: "number", min: 0, max: 200, step: "any" };
export const DAMAGE = {
  placeholder: "1d8+3",
  maxlength: 200,
  oninput: withValue((text, control) =>
    control.setCustomValidity(!text.trim() || diceIn(text) ? "" : say`Write dice, such as 1d8+3 or 2d6 fire.`),
  ),
};

/** @type {(weapon: Weapon) => [string, string]} */
export const weaponChoice = ({ name, to_hit, damage }) => [
  name,
  dotted([name, to_hit !== undefined && signed(to_hit), damage]),
];

/**
 * @param {Weapon[]} all
 * @param {(changed: (attacks: Weapon[]) => Weapon[]) => unknown} change applies it to the latest
 * @param {Offering[]} tags
 */
export function attacksEditor(all, change, tags) {
  /** @type {(attack: Weapon, index: number) => Child} */
  const one = (attack, index) => {
    const alter = (/** @type {(old: Weapon) => object} */ altered) =>
      change((now) => now.map((old, place) => (place === index ? { ...old, ...altered(old) } : old)));
    /** @type {(name: keyof Weapon, read: (text: string) => unknown) => object} */
    const figure = (name, read) => ({
      [name === "ranged" ? "checked" : "value"]: attack[name] ?? "",
      set: (/** @type {string} */ text) => alter(() => ({ [name]: read(text) })),
    });
    const number = (/** @type {string} */ text) => numberOr(text, undefined);
    const words = (/** @type {string} */ text) => text.trim() || undefined;
    const remove = () => change((now) => now.filter((_, place) => place !== index));
    const name = { required: true, maxlength: 200, ...figure("name", (text) => words(text) ?? attack.name) };
    const reach = { ...FEET, placeholder: say`Longest`, ...figure("reach", number) };
    return html`<div class="stack part" role="group" aria-label=${attack.name}>
      <div class="inline">
        ${input(say`Attack's name`, name)}
        ${iconButton("trash", say`Remove ${attack.name}`, remove)}
      </div>
      ${fields(
        numberInput(say`Bonus`, { ...BONUS, ...figure("to_hit", number) }),
        input(say`Damage`, { ...DAMAGE, ...figure("damage", words) }),
        !attack.ranged && numberInput(say`Its reach, ft`, reach),
      )}
      ${checkbox(say`Ranged`, figure("ranged", Boolean))}
      ${checklist(say`${attack.name} has`, tags, attack.tags ?? [], (tag, on) => alter((old) => ({ tags: toggled(old.tags, tag, on) })))}
    </div>`;
  };
  const add = () => change((now) => [...now, { name: say`Attack ${now.length + 2}` }]);
  return [all.map(one), row(button([icon("plus"), say`Add an attack`], add, { disabled: all.length >= MOST_ATTACKS }))];
}
