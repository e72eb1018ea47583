/**
 * The attack waiting to be rolled: roll it here, type what the real dice showed, or just say Hit or Miss.
 * @import { Attack } from "../../client/protocol.js"
 * @import { Fight } from "./fight.js"
 * @import { Child } from "../../client/view.js"
 */

import { d20s, facesOf, judge, rollDamage } from "../../client/dice.js";
import { numberOr } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { tagChoices } from "../../client/views/actions.js";
import { FATES } from "../../client/views/attack.js";
import {
  bound,
  button,
  checkbox,
  fields,
  form,
  numberInput,
  row,
  select,
  withValue,
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { spoken } from "../../client/words.js";

/**
 * @param {Fight} fight
 * @param {Attack} attack
 */
export function rollingForm(fight, attack) {
  const { draft } = fight;
  const isCritical = () => Boolean(draft.critical || verdict()?.critical);
  const attacker = fight.token(attack.attacker);
  const twice = attack.roll !== "normal";
  const verdict = () => {
    const faces = facesOf(twice ? [draft.die, draft.second] : [draft.die]);
    return faces.length ? judge(faces, attack, attacker, fight.token(attack.target), fight.state.rules.system) : null;
  };
  const working = () => [verdict()?.working, verdict()?.outcome !== "miss" && draft.dice].filter(Boolean).join(". ");
  const settle = (/** @type {"hit" | "miss"} */ outcome) => {
    const damage = numberOr(draft.damage, undefined);
    const harm = { damage, down: draft.down || undefined, tags: draft.tags, critical: isCritical() };
    // The GM's word stands over the dice, whose working would then only confuse.
    fight.rolled = (verdict()?.outcome ?? outcome) === outcome ? working() || null : null;
    fight.send("attack.result", { attack: attack.id, outcome, ...(outcome === "hit" && harm) }, attack.id ?? undefined);
  };
  const settleByDice = () => {
    const outcome = verdict()?.outcome;
    if (outcome) settle(outcome);
  };
  const roll = () => {
    if (fight.busy) return;
    [draft.die, draft.second] = d20s(attack.roll).map(String);
    const damage = rollDamage(attacker?.sheet?.damage, isCritical());
    if (damage && (draft.dice || !draft.damage))
      Object.assign(draft, { damage: `${damage.total}`, dice: damage.working });
    settleByDice();
  };
  /** @type {(label: string, name: string, props: object, more?: object) => Child} */
  const typed = (label, name, props, more) => {
    const oninput = withValue((value) => Object.assign(draft, { [name]: value }, more));
    return numberInput(label, { value: draft[name] ?? "", inputmode: "numeric", oninput, ...props });
  };
  const said = verdict();
  const face = { min: 1, max: 20 };
  const say = (/** @type {"hit" | "miss"} */ outcome) =>
    button(spoken(outcome), () => settle(outcome), { class: said?.outcome === outcome ? "primary" : "" });
  return form(
    { class: "stack" },
    settleByDice,
    html`<div class="row even">
      ${button([icon("die"), "Roll"], roll, { class: said ? "" : "primary" })}
      ${say("hit")}
      ${say("miss")}
    </div>`,
    fields(
      typed("d20", "die", face),
      twice && typed("Second d20", "second", face),
      typed("Damage", "damage", { min: 0 }, { dice: "" }),
      select("A hit leaves it", FATES, bound(draft, "down")),
    ),
    row(checkbox("Critical", { set: bound(draft, "critical").set }), tagChoices(fight, draft)),
    said && html`<p class="working" role="status">${icon("die")}${working()}.${!said.outcome && " Hit or miss?"}</p>`,
    // Enter submits a form of several fields only if it has a submit button.
    html`<input type="submit" hidden />`,
  );
}
