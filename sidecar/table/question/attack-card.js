/**
 * The attack waiting to be rolled: roll it here, type what the real dice showed, or just say Hit or Miss.
 * @import { Attack } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Choices } from "../kit/controls.js"
 */
import { button, fields, form, note, row, select, withValue } from "../kit/controls.js";
import { d20s, judge, rollDamage } from "../kit/dice.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { edgeOf, listed, QUESTIONS, spoken } from "../kit/words.js";
import { card, draftNumber, facesOf, reasons } from "./parts.js";

const VERBS = { melee: "attacks", ranged: "shoots at", shove: "shoves" };

/** @type {Choices} */
export const FATES = [
  ["", "Still up"],
  ["unconscious", "Unconscious"],
  ["dead", "Dead"],
];

/**
 * @param {Table} table
 * @param {Pick<Attack, "attacker" | "target" | "kind">} attack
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
  const kind = attack.cause === "action" ? `${spoken(attack.kind)} attack` : QUESTIONS[attack.cause];
  const takeBack = button("Take it back", () => report(table, attack, { outcome: "cancelled" }), { class: "quiet" });
  return card(
    table,
    {
      id: attack.id,
      kind,
      title: attackTitle(table, attack),
      silence: "the attack is dropped",
      extras: takeBack,
      cancellable: attack.cause !== "action",
    },
    h("p.edge-line", null, h("span.edge", null, edgeOf(attack)), "from the rules"),
    reasons(attack),
    attack.protectors.length > 0 && note(`${listed(attack.protectors.map((id) => fight.name(id)))} could protect.`),
    attack.kind === "shove" ? shoveResult(table, attack) : rollResult(table, attack),
  );
}

/**
 * @param {Table} table
 * @param {Attack} attack
 * @param {Record<string, unknown>} result
 */
function report({ fight }, attack, result) {
  return fight.send("attack.result", { attack: attack.id, ...result });
}

/**
 * @param {Table} table
 * @param {Attack} attack
 */
function shoveResult(table, attack) {
  return row(
    button("Push it", () => report(table, attack, { outcome: "hit", shove: "push" }), { class: "primary" }),
    button("Knock it prone", () => report(table, attack, { outcome: "hit", shove: "prone" })),
    button("It fails", () => report(table, attack, { outcome: "miss" })),
  );
}

/**
 * @param {Table} table
 * @param {Attack} attack
 */
function rollResult(table, attack) {
  const { fight, draft } = table;
  const attacker = fight.token(attack.attacker);
  const twice = attack.roll !== "normal";
  const verdict = () => {
    const faces = facesOf(twice ? [draft.die, draft.second] : [draft.die]);
    return faces.length ? judge(faces, attack, attacker, fight.token(attack.target), fight.state.rules.system) : null;
  };
  const working = () => [verdict()?.working, verdict()?.outcome !== "miss" && draft.dice].filter(Boolean).join(". ");
  const settle = async (/** @type {"hit" | "miss"} */ outcome) => {
    const harm = { damage: draft.damage ? Number(draft.damage) : undefined, down: draft.down || undefined };
    // The GM's word stands over the dice, whose working would then only confuse.
    table.rolled = (verdict()?.outcome ?? outcome) === outcome ? working() || null : null;
    if (!(await report(table, attack, { outcome, ...(outcome === "hit" && harm) }))) table.rolled = null;
  };
  const settleByDice = () => {
    const outcome = verdict()?.outcome;
    if (outcome) settle(outcome);
  };
  const roll = () => {
    [draft.die, draft.second] = d20s(attack.roll).map(String);
    const damage = rollDamage(attacker?.sheet?.damage, Boolean(verdict()?.critical));
    if (damage && (draft.dice || !draft.damage))
      Object.assign(draft, { damage: `${damage.total}`, dice: damage.working });
    settleByDice();
  };
  const said = verdict();
  const face = { min: 1, max: 20, inputmode: "numeric" };
  const say = (/** @type {"hit" | "miss"} */ outcome) =>
    button(spoken(outcome), () => settle(outcome), { class: said?.outcome === outcome ? "primary" : "" });
  return form(
    { class: "stack" },
    settleByDice,
    h(
      "div.row.even",
      null,
      button([icon("die"), "Roll"], roll, { class: said ? "" : "primary" }),
      say("hit"),
      say("miss"),
    ),
    fields(
      draftNumber(table, "d20", "die", face),
      twice && draftNumber(table, "Second d20", "second", face),
      draftNumber(table, "Damage", "damage", {
        min: 0,
        inputmode: "numeric",
        oninput: withValue((damage) => Object.assign(draft, { damage, dice: "" })),
      }),
      select("A hit leaves it", FATES, { onchange: withValue((down) => Object.assign(draft, { down })) }),
    ),
    said && h("p.working", { role: "status" }, icon("die"), `${working()}.`, !said.outcome && " Hit or miss?"),
    // Enter submits a form of several fields only if it has a submit button.
    h("input", { type: "submit", hidden: true }),
  );
}
