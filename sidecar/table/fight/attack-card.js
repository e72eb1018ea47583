/**
 * The attack waiting to be rolled: roll it here, type what the real dice showed, or just say Hit or Miss.
 * @import { Attack } from "../../client/protocol.js"
 * @import { Table } from "./table.js"
 * @import { Child } from "../../client/view.js"
 * @import { Choices } from "../../client/views/controls.js"
 */

import { d20s, facesOf, judge, rollDamage } from "../../client/dice.js";
import { html } from "../../client/view.js";
import { tagChoices } from "../../client/views/actions.js";
import { card } from "../../client/views/card.js";
import {
  button,
  checkbox,
  fields,
  form,
  note,
  numberInput,
  row,
  select,
  withValue,
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { reasons } from "../../client/views/reasons.js";
import { attackName, edgeOf, listed, spoken } from "../../client/words.js";

/** @type {Record<string, string>} */
const VERBS = { melee: "attacks", ranged: "shoots at", shove: "shoves" };

/** @type {Choices} */
export const FATES = [
  ["", "Still up"],
  ["unconscious", "Unconscious"],
  ["dead", "Dead"],
];

/**
 * @param {Table} table
 * @param {Pick<Attack, "attacker" | "target"> & {kind: string}} attack
 */
export function attackTitle({ fight }, { attacker, target, kind }) {
  return `${fight.token(attacker)?.name ?? "Someone unseen"} ${VERBS[kind]} ${fight.name(target)}`;
}

/**
 * @param {Table} table
 * @param {Attack} attack
 */
export function attackCard(table, attack) {
  const { fight } = table;
  const about = {
    id: attack.id,
    kind: "attack",
    kicker: attackName(attack, fight.label),
    silence: "the attack is dropped",
  };
  const takeBack = button("Take it back", () => report(table, attack, { outcome: "cancelled" }), { class: "quiet" });
  return card(
    fight,
    { ...about, title: attackTitle(table, attack) },
    html`<p class="edge-line"><span class="edge">${edgeOf(attack)}</span>from the rules</p>`,
    reasons(fight, attack.modifiers),
    attack.protectors.length > 0 && note(`${listed(attack.protectors.map((id) => fight.name(id)))} could protect.`),
    attack.kind === "shove" ? shoveResult(table, attack) : rollResult(table, attack),
    html`<div class="row small">${takeBack}</div>`,
  );
}

/**
 * @param {Table} table
 * @param {Attack} attack
 * @param {Record<string, unknown>} result
 */
function report({ fight }, attack, result) {
  return fight.send("attack.result", { attack: attack.id, ...result }, attack.id ?? undefined);
}

/**
 * @param {Table} table
 * @param {Attack} attack
 */
function shoveResult(table, attack) {
  const save = { str: "Strength", dex: "Dexterity", any: "Strength or Dexterity" }[attack.save ?? "any"];
  const resists =
    attack.save || !table.fight.gm ? `It resists with a ${save} save against DC ${attack.dc}.` : "It gets no save.";
  return [
    attack.dc !== undefined && note(resists, attack.contest && " Under the 2014 rules, roll a contest."),
    row(
      button("Push it", () => report(table, attack, { outcome: "hit", shove: "push" }), { class: "primary" }),
      button("Knock it prone", () => report(table, attack, { outcome: "hit", shove: "prone" })),
      button("It fails", () => report(table, attack, { outcome: "miss" })),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {Attack} attack
 */
function rollResult(table, attack) {
  const { fight } = table;
  const { draft } = fight;
  const tags = draft.tags ? draft.tags.split("\n") : undefined;
  const isCritical = () => Boolean(draft.critical || verdict()?.critical);
  const attacker = fight.token(attack.attacker);
  const twice = attack.roll !== "normal";
  const verdict = () => {
    const faces = facesOf(twice ? [draft.die, draft.second] : [draft.die]);
    return faces.length ? judge(faces, attack, attacker, fight.token(attack.target), fight.state.rules.system) : null;
  };
  const working = () => [verdict()?.working, verdict()?.outcome !== "miss" && draft.dice].filter(Boolean).join(". ");
  const settle = (/** @type {"hit" | "miss"} */ outcome) => {
    const harm = {
      damage: draft.damage ? Number(draft.damage) : undefined,
      down: draft.down || undefined,
      tags,
      critical: isCritical(),
    };
    // The GM's word stands over the dice, whose working would then only confuse.
    fight.rolled = (verdict()?.outcome ?? outcome) === outcome ? working() || null : null;
    report(table, attack, { outcome, ...(outcome === "hit" && harm) });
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
  /** @type {(label: string, name: string, props: object) => Child} */
  const typed = (label, name, props) =>
    numberInput(label, {
      value: draft[name] ?? "",
      oninput: withValue((value) => Object.assign(draft, { [name]: value })),
      ...props,
    });
  const said = verdict();
  const face = { min: 1, max: 20, inputmode: "numeric" };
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
      typed("Damage", "damage", {
        min: 0,
        inputmode: "numeric",
        oninput: withValue((damage) => Object.assign(draft, { damage, dice: "" })),
      }),
      select("A hit leaves it", FATES, { onchange: withValue((down) => Object.assign(draft, { down })) }),
    ),
    row(
      checkbox("Critical", {
        onchange: withValue((_, { checked }) => Object.assign(draft, { critical: checked ? "yes" : "" })),
      }),
      tagChoices(fight, tags, (chosen) => Object.assign(draft, { tags: chosen.join("\n") })),
    ),
    said && html`<p class="working" role="status">${icon("die")}${working()}.${!said.outcome && " Hit or miss?"}</p>`,
    // Enter submits a form of several fields only if it has a submit button.
    html`<input type="submit" hidden />`,
  );
}
