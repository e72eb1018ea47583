/**
 * The GM's rulings on the selected creature, and those in force.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Choices } from "../kit/controls.js"
 */
import {
  button,
  fields,
  foldout,
  form,
  input,
  note,
  numberInput,
  row,
  section,
  select,
  submit,
  withValue,
} from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { toast } from "../kit/toasts.js";
import { RANKS, spoken } from "../kit/words.js";
import { figures, readFigures } from "../setup/creature-form.js";
import { nameplate } from "./creature.js";

/** @type {Choices} */
const ROLLS = [
  ["", "As it is"],
  ["advantage", "Advantage"],
  ["disadvantage", "Disadvantage"],
];
/** @type {Choices} */
const SPANS = [
  ["attack", "Its next attack"],
  ["turn", "This turn"],
  ["removed", "Until removed"],
];

/** @param {Table} table */
export function overridesPanel(table) {
  const { fight, actor } = table;
  const { overrides, status, undo } = fight.state;
  const inForce = overrides.map(({ id, reason }) =>
    h(
      "li.line",
      { key: id },
      h("span.spring", null, reason),
      button("Remove", () => fight.override("remove", { override: id }), { "aria-label": `Remove: ${reason}` }),
    ),
  );
  return h(
    "div.stack",
    null,
    inForce.length > 0 && section("In force", h("ul.list", null, inForce)),
    actor && h("div.stack", { key: actor.id }, nameplate(table, actor), rulings(table, actor)),
    section(
      "The fight",
      note(undo ? `Undo would take back: ${undo}` : "There is nothing to undo."),
      row(
        button("Change the rules", () => {
          table.setUp(true);
          table.tab = "Rules";
        }),
        button("End the fight", () => fight.override("end"), { disabled: status === "ended" }),
      ),
    ),
  );
}

/**
 * @param {Table} table
 * @param {TokenState} actor
 */
function rulings(table, actor) {
  const { fight } = table;
  const token = actor.id;
  /** @type {Choices} */
  const others = fight.tokens.filter((other) => other !== actor).map(({ id, name }) => [id, name]);
  /** @type {Choices} */
  const foes = others.filter(([id]) => fight.token(id)?.side !== actor.side);
  /** @type {Choices} */
  const packs = (table.catalogue?.packs ?? [])
    .filter(({ name }) => fight.uses(name))
    .map(({ name }) => [name, spoken(name)]);
  const modify = (/** @type {Record<string, string>} */ { bonus, roll, target, until, label }) =>
    fight.override("modifier", {
      token,
      until,
      label: label.trim() || "GM's ruling",
      bonus: Number(bonus) || undefined,
      roll: roll || undefined,
      target: target || undefined,
    });
  const pin = (/** @type {Record<string, string>} */ values) => {
    const set = readFigures(actor, values);
    if (Object.keys(set).length) fight.override("pin", { token, set });
    else toast("Change a figure first, then pin it.");
  };
  return [
    section(
      "Modifier",
      form(
        { class: "stack" },
        modify,
        fields(
          numberInput("Bonus", { name: "bonus", value: 2 }),
          select("Roll", ROLLS, { name: "roll" }),
          select("Against", [["", "Anyone"], ...others], { name: "target" }),
        ),
        fields(
          select("Lasts", SPANS, { name: "until" }),
          input("Reason", { name: "label", placeholder: "High ground", maxlength: 200 }),
        ),
        row(submit("Add modifier")),
      ),
    ),
    section(
      "Rulings",
      row(
        button(actor.reaction ? "Spend its reaction" : "Refund its reaction", () =>
          fight.override("reaction", { token, available: !actor.reaction }),
        ),
      ),
      fight.uses("engagement") &&
        select("Focus", [["", "Nobody"], ...foes], {
          value: actor.focus ?? "",
          onchange: withValue((target) => fight.override("focus", { token, target: target || null })),
        }),
      fight.uses("ranks") &&
        select("Rank, whatever the formula says", Object.entries(RANKS), {
          value: actor.rank,
          onchange: withValue((rank) => fight.override("rank", { token, rank })),
        }),
      foes.length > 0 &&
        form(
          { class: "inline" },
          ({ target }) => fight.override("opportunity", { token, target }),
          select("A free attack of opportunity on", foes, { name: "target" }),
          submit("Grant"),
        ),
      packs.length > 0 &&
        form(
          { class: "inline" },
          ({ rule }) => fight.override("exempt", { token, rule }),
          select("Exempt it from", packs, { name: "rule" }),
          submit("Exempt"),
        ),
    ),
    foldout(
      "Pin a figure",
      note("What you change here stands over what the tabletop reports, until you remove it."),
      form({ class: "stack" }, pin, figures(table, actor), row(submit("Pin the changes"))),
    ),
  ];
}
