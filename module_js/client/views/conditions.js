/**
 * A creature's conditions, and who caused them.
 * @import { Sources, TokenState } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 * @typedef {(change: (token: TokenState) => {conditions?: string[], sources?: Sources}) => unknown} Edit
 */

import { say } from "../language.js";
import { toggled } from "../tools.js";
import { html } from "../view.js";
import { listed, spoken } from "../words.js";
import { button, byName, byTitle, dropdown, row, withValue } from "./controls.js";
import { enemiesFirst } from "./fields.js";
import { icon } from "./icons.js";

/** @type {(driver: Driver, name: string) => {title: string, about?: string, sourced?: boolean}} */
const described = ({ catalogue }, name) =>
  catalogue?.conditions?.find((each) => each.name === name) ?? { title: spoken(name) };

/** @type {(driver: Driver, token: TokenState, condition: string) => string[]} */
const sourcesOf = (driver, { sources = {} }, condition) =>
  Object.hasOwn(sources, condition) ? sources[condition].filter((id) => driver.token(id)) : [];

/**
 * @param {Driver} driver
 * @param {TokenState} token
 * @param {string} condition
 * @returns {string} such as "Grappled by Ogre"
 */
export function conditionInWords(driver, token, condition) {
  const names = sourcesOf(driver, token, condition).map((id) => driver.name(id));
  const { title } = described(driver, condition);
  return names.length ? say`${title} by ${listed(names)}` : title;
}

/** @type {(driver: Driver, token: TokenState) => unknown[]} */
export const conditionTags = (driver, token) =>
  token.conditions.map(
    (name) =>
      html`<span class="tag live" title=${described(driver, name).about}>${conditionInWords(driver, token, name)}</span>`,
  );

/**
 * A list for each who caused it, and one more for another. Only the GM has them.
 * @param {Driver} driver
 * @param {TokenState} token
 * @param {string} condition
 * @param {Edit} edit
 */
export function sourceChoices(driver, token, condition, edit) {
  const { title, sourced } = described(driver, condition);
  if (!sourced || !driver.gm) return null;
  const ids = sourcesOf(driver, token, condition);
  const dead = ids.flatMap((id) => driver.token(id) ?? []);
  const others = [...new Set([...enemiesFirst(driver, token), ...dead])];
  return [...ids, ""].map((old, index) => {
    const choices = byName(others.filter(({ id }) => id === old || !ids.includes(id)));
    const set = (/** @type {string} */ id) =>
      edit((now) => {
        const kept = toggled(sourcesOf(driver, now, condition), old, false);
        return { sources: { ...now.sources, [condition]: id ? toggled(kept, id, true) : kept } };
      });
    const none = old ? say`Nobody` : index ? say`and by…` : say`By whom?`;
    const label = index ? say`${title} by (${index + 1})` : say`${title} by`;
    return choices.length > 0 && dropdown(choices, { key: old, none, value: old, set, "aria-label": label });
  });
}

/**
 * @param {Driver} driver
 * @param {TokenState} token
 * @param {Edit} [edit] left out for one who may only read them
 */
export function conditionsView(driver, token, edit) {
  const { conditions } = token;
  if (!edit) return row(conditionTags(driver, token));
  /** @type {(name: string, on: boolean) => unknown} */
  const set = (name, on) => edit((now) => ({ conditions: toggled(now.conditions, name, on) }));
  const chip = (/** @type {string} */ name) => {
    const { title, about } = described(driver, name);
    const props = { title: about, "aria-label": say`Remove ${title}` };
    return html`<div class="row" key=${name}>
      ${button([title, icon("close")], () => set(name, false), props)}${sourceChoices(driver, token, name, edit)}
    </div>`;
  };
  const onchange = withValue((name, control) => {
    control.value = "";
    set(name, true);
  });
  const absent = driver.inForce(driver.catalogue?.conditions).filter(({ name }) => !conditions.includes(name));
  absent.sort((a, b) => a.title.localeCompare(b.title));
  const choices = (/** @type {boolean} */ harmless) => byTitle(absent.filter((each) => each.harmless === harmless));
  const props = { class: "adding", none: say`Add…`, more: [say`Only as a reminder`, choices(true)], onchange };
  return row(conditions.map(chip), dropdown(choices(false), { "aria-label": say`Add a condition`, ...props }));
}
