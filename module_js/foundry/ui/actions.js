/**
 * A creature's buttons, on the token HUD and on the ranks board: the sidecar's, and the module's own.
 * @import { Seat } from "../../bridge/seat.js"
 * @import { Found } from "../play/find.js"
 */

import { hasRanks } from "../../client/ranks/ranks.js";
import { hasFamiliars } from "../../client/rules.js";
import { html, mount } from "../../client/view.js";
import { Actions } from "../../client/views/actions.js";
import { button } from "../../client/views/controls.js";
import { mountOf } from "../board/roster.js";
import { fights } from "../fights.js";
import { findAll, targetOf } from "../play/find.js";
import { seat } from "../play/moves.js";
import { attackByHand, weaponsOf, wrestle } from "../play/rolls.js";
import { stepping } from "../play/walks.js";
import { onHook } from "../support/foreign.js";
import { MODULE, t } from "../support/text.js";
import { reachField } from "./corrections.js";
import { CreatureForm } from "./creature-form.js";

export function extendTokenHud() {
  const bar = Object.assign(document.createElement("div"), { className: `ms ${MODULE}-hud` });
  // The HUD is a form, and would take these for its own.
  for (const type of ["click", "change"]) bar.addEventListener(type, (event) => event.stopPropagation());
  bar.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement) || bar.contains(event.target.form)) return;
    event.preventDefault();
    event.target.blur();
  });
  onHook("renderTokenHUD", (/** @type {{document: TokenDocument}} */ hud, /** @type {HTMLElement} */ element) => {
    const token = hud.document;
    element.append(bar);
    mount(bar, () => {
      const [found] = bar.isConnected ? findAll((creature) => creature.token === token) : [];
      const fight = fights.get(found?.combat ?? "");
      return fight?.controls(token.uuid) && actionsOf(fight, found);
    });
  });
}

/**
 * @param {Seat} fight
 * @param {Found} found
 */
export function actionsOf(fight, found) {
  const { id, token, actor } = found.creature;
  const { rules } = fight.state;
  /** @param {string} name @param {() => unknown} action @param {boolean} [pressed] @param {string} [label] */
  const control = (name, action, pressed, label = t(`action.${name}`)) =>
    button(label, () => fight.attempt(`${name} ${id}`, action), { title: t(`hint.${name}`), "aria-pressed": pressed });
  const caster = token?.getFlag(MODULE, "caster");
  const toggleStep = () => stepping.delete(id) || stepping.add(id);
  const byHand = !weaponsOf(actor).length;
  const seen = fight.token(id);
  return html`<${Actions} key=${id} driver=${fight} token=${seen}>
    ${byHand && control("attack", () => attackByHand(found, "melee"))}
    ${byHand && control("shoot", () => attackByHand(found, "ranged"))}
    ${control("shove", () => wrestle(found, "shove", "push"))}
    ${control("topple", () => wrestle(found, "shove", "prone"))}
    ${control("grab", () => wrestle(found, "grapple"))}
    ${rules.system === "3.5" && token && control("step", toggleStep, stepping.has(id))}
    ${
      hasFamiliars(rules) &&
      token &&
      control(
        "caster",
        () => token.setFlag(MODULE, "caster", caster ? null : chosenTarget(found).id),
        Boolean(caster),
        caster ? t("action.castsFor", { name: fight.name(caster) }) : undefined,
      )
    }
    ${token && !hasRanks(rules) && control(mountOf(token) ? "dismount" : "mount", () => toggleMount(token, found))}
    ${control(fight.gm ? "more" : "orders", () => CreatureForm.open(fight, id))}
    ${fight.gm && seen && reachField(fight, found.creature, seen)}
  <//>`;
}

/** @param {Found} found */
function chosenTarget(found) {
  const target = targetOf(found);
  if (!target) throw new Error(t("error.target"));
  return target;
}

/**
 * @param {TokenDocument.Implementation} rider
 * @param {Found} found
 */
async function toggleMount(rider, found) {
  if (mountOf(rider)) return seat(rider, null);
  const mount = chosenTarget(found).token;
  if (!mount || mountOf(mount)) throw new Error(t("error.mount"));
  return seat(rider, mount);
}
