/**
 * A creature's buttons, which are whatever the sidecar says that it can do.
 * @import { Action, TokenState } from "../protocol.js"
 * @import { Driver, Fields } from "../driver.js"
 * @import { Child } from "../view.js"
 */

import { say } from "../language.js";
import { RANK_ACTS } from "../ranks/ranks.js";
import { toggled } from "../tools.js";
import { useState } from "../vendor/hooks.js";
import { html } from "../view.js";
import { listed } from "../words.js";
import { button, checklist, row } from "./controls.js";
import { enemiesFirst, fieldsForm, isPlain } from "./fields.js";
import { icon } from "./icons.js";

/** @param {TokenState} token */
const actionsOf = ({ actions = [] }) => actions.filter((act) => isPlain(act) && !RANK_ACTS.includes(act.action));

/** @type {(act: Action) => string | null} the name of its field, if all that it needs is another creature */
const aimedBy = ({ fields = [] }) =>
  fields.length === 1 && fields[0].type === "token" && !fields[0].many ? fields[0].name : null;

/** @param {{driver: Driver, token: TokenState, children?: Child}} props `children` are the tabletop's own buttons */
export function Actions({ driver, token, children }) {
  const [opened, open] = useState("");
  const acts = actionsOf(token);
  const send = async (/** @type {string} */ action, /** @type {Fields} */ fields = {}) =>
    (await driver.act(token.id, action, fields)) && open("");
  const buttons = acts.map((act) => {
    const { action, label, hint, on, fields } = act;
    const press = () => {
      const [field, target] = [aimedBy(act), driver.aim(token.id)];
      if (field && target) send(action, { [field]: target });
      else if (fields?.length) open(opened === action ? "" : action);
      else send(action, on ? { on: false } : {});
    };
    const state = fields?.length ? { "aria-expanded": opened === action } : { "aria-pressed": on };
    return button([on && icon("check"), label], press, { key: action, title: hint, ...state });
  });
  const act = acts.find(({ action }) => action === opened);
  return [
    row(buttons, children),
    act && fieldsForm({ fields: [], ...act }, enemiesFirst(driver, token), (values) => send(opened, values)),
  ];
}

/**
 * What it can do to one other creature, in one click each.
 * @param {Driver} driver
 * @param {TokenState} token
 * @param {TokenState} target
 */
export function actionsOn(driver, token, target) {
  return actionsOf(token).map((act) => {
    const field = aimedBy(act);
    const props = { class: "quiet", title: act.hint, "aria-label": `${act.label}: ${target.name}` };
    return field && button(act.label, () => driver.act(token.id, act.action, { [field]: target.id }), props);
  });
}

/**
 * @param {Driver} driver
 * @param {{tags?: string[]}} attack as it is being put together
 * @param {string[]} [declared] those that it has already, which cannot be taken off
 */
export function tagChoices(driver, attack, declared = []) {
  const open = driver.inForce(driver.catalogue?.tags).filter(({ name }) => !declared.includes(name));
  return checklist(say`This attack has`, open, attack.tags ?? [], (tag, on) => {
    attack.tags = toggled(attack.tags, tag, on);
  });
}

/**
 * The same, folded under a line that names those that it has.
 * @type {typeof tagChoices}
 */
export function specialAttack(driver, attack, declared = []) {
  const all = driver.inForce(driver.catalogue?.tags);
  const has = all.filter(({ name }) => declared.includes(name) || attack.tags?.includes(name));
  return (
    all.length > 0 &&
    html`<details class="why special">
      <summary>${say`Special attack`}${has.length > 0 && html`: <strong>${listed(has.map(({ title }) => title))}</strong>`}</summary>
      ${tagChoices(driver, attack, declared)}
    </details>`
  );
}
