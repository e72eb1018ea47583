/**
 * The GM's rulings on the selected creature and on the fight.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */
import { withoutNulls } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { button, foldout, form, note, row, section, submit } from "../../client/views/controls.js";
import { featureChoices, rulings, standingOverrides } from "../../client/views/overrides.js";
import { toast } from "../kit/toasts.js";
import { tryButton } from "../playtest/panel.js";
import { figures, readFigures } from "../setup/creature-form.js";
import { nextFightButton } from "../setup/next-fight.js";
import { nameplate } from "./creature.js";

/** @param {Table} table */
export function overridesPanel(table) {
  const { fight, actor } = table;
  const { overrides, status, undo } = fight.state;
  const toRules = () => {
    table.setUp(true);
    table.tab = "Rules";
  };
  return html`<div class="stack">
    ${standingOverrides(fight, overrides)}
    ${actor && creatureRulings(table, actor)}
    ${section(
      "The fight",
      note(undo ? `Undo would take back: ${undo}` : "There is nothing to undo."),
      row(
        button("Change the rules", toRules),
        tryButton(table),
        button("End the fight", () => fight.override("end"), { disabled: status === "ended" }),
        status !== "ended" && nextFightButton(table),
      ),
    )}
  </div>`;
}

/**
 * @param {Table} table
 * @param {TokenState} actor
 */
function creatureRulings(table, actor) {
  const { fight } = table;
  const token = actor.id;
  const pin = (/** @type {Record<string, string>} */ values) => {
    const { sheet = {}, ...set } = readFigures(actor, values);
    if (Object.keys(withoutNulls(sheet)).length) set.sheet = withoutNulls(sheet);
    if (Object.keys(set).length) fight.override("pin", { token, set });
    else toast("Change a figure first.");
  };
  const give = (/** @type {string} */ feature, /** @type {boolean} */ on) =>
    fight.override("feature", { token, feature, on });
  return html`<div class="stack" key=${token}>
    ${nameplate(table, actor)}
    ${rulings(fight, actor)}
    ${foldout("Give or take a feature", featureChoices(fight, actor, give))}
    ${foldout(
      "Correct a figure",
      note("What you change here covers the creature's own figure, which is back when you remove the correction."),
      form({ class: "stack" }, pin, figures(table, actor), row(submit("Make the correction"))),
    )}
  </div>`;
}
