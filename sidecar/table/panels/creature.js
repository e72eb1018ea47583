/**
 * The selected creature: whom it can attack, and what else it can do.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */
import { turnOf } from "../fight/turns.js";
import { button, dropdown, note, row, section, withValue } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { edgeOf, spoken } from "../kit/words.js";
import { portrait } from "../map/sides.js";
import { reasons } from "../question/parts.js";
import { rankControls } from "../ranks/controls.js";

const CONDITIONS = (
  "blinded dead flat_footed flying frightened grappled hiding incapacitated invisible levitating paralyzed " +
  "petrified prone restrained stunned surprised unconscious unreachable"
).split(" ");

/** Each stance, the packs that give it meaning, and what it is for. @type {[string, string[], string][]} */
const STANCES = [
  ["dodge", ["advance"], "Picks its own square when pushed, and has advantage on a Dexterity Halt"],
  ["steady", ["advance"], "May Halt without spending the reaction"],
  ["disengage", ["opportunity", "ranks"], "Leaves without provoking this turn"],
  ["withdraw", ["withdrawal"], "Leaves melee at half speed, ready for a pursuer"],
  ["retreat", ["withdrawal"], "Leaves melee at full speed, open to attack"],
];

/**
 * @param {Table} table
 * @param {TokenState} token
 */
export function nameplate(table, token) {
  const facts = [
    `${spoken(token.size)}, ${token.side ?? "no side"}`,
    `reach ${token.reach} ft`,
    `speed ${token.speed} ft`,
    token.sheet?.ac !== undefined && `AC ${token.sheet.ac}`,
  ];
  return h(
    "div.nameplate",
    null,
    portrait(table, token),
    h("div", null, h("h2", null, token.name), note(facts.filter(Boolean).join(" · "))),
  );
}

/** @param {Table} table */
export function nobodySelected({ fight }) {
  return note(
    fight.gm ? "There are no creatures yet. Add some under Set up." : "The GM has not given you a creature yet.",
  );
}

/** @param {Table} table */
export function creaturePanel(table) {
  const { fight, actor } = table;
  if (!actor) return nobodySelected(table);
  const { state } = fight;
  const tags = [
    actor.reaction ? "Reaction ready" : "Reaction spent",
    actor.focus && `Focus: ${fight.name(actor.focus)}`,
    actor.in_melee && "In melee",
    actor.walked && `Walked ${actor.walked} ft`,
    actor.mount && `Riding ${fight.name(actor.mount)}`,
    actor.elevation && `Elevation ${actor.elevation} ft`,
    actor.level && `Level: ${actor.level}`,
    actor.hidden && "Hidden",
  ];
  return h(
    "div.stack",
    { key: actor.id },
    nameplate(table, actor),
    row(tags.map((tag) => (tag ? h("span.tag", null, tag) : null))),
    state.overrides
      .filter(({ token }) => token === actor.id)
      .map(({ reason }) => h("p.caution", null, icon("info"), reason)),
    fight.driven &&
      note(
        `Moves, attacks and turns are made in ${spoken(state.tabletop ?? "")}. Answers and overrides given here take effect there.`,
      ),
    section("In reach", targets(table, actor)),
    fight.uses("ranks") && rankControls(table, actor),
    section("Actions", actions(table, actor)),
    conditions(table, actor),
  );
}

/**
 * @param {Table} table
 * @param {TokenState} actor
 */
function targets(table, actor) {
  const { fight } = table;
  const attacks = fight.look("token.modifiers", { token: actor.id })?.attacks;
  if (!attacks) return null;
  if (!attacks.length) return note("No enemy is in reach.", !fight.driven && " Click one to shoot at it.");
  const { turn } = fight.state;
  const picksFocus = fight.uses("engagement") && (turn?.token === actor.id || turn?.with.includes(actor.id));
  const items = attacks.map((attack) => {
    const target = fight.token(attack.target);
    if (!target) return null;
    const declare = () => {
      table.putDown();
      fight.send("attack.declare", { attacker: actor.id, target: target.id });
    };
    return h(
      "li",
      { key: target.id },
      h(
        "div.line",
        null,
        portrait(table, target),
        h("strong.name", null, target.name),
        h("span.edge", null, edgeOf(attack)),
        h("span.spring"),
        picksFocus &&
          actor.focus !== target.id &&
          button("Focus", () => fight.act(actor.id, "focus", { target: target.id }), {
            class: "quiet",
            "aria-label": `Focus on ${target.name}`,
          }),
        !fight.driven &&
          button([icon("swords"), "Attack"], declare, {
            class: fight.waiting ? "strike" : "strike primary",
            "aria-label": `Attack ${target.name}`,
          }),
      ),
      reasons(attack),
    );
  });
  return h("ul.list", null, items);
}

/**
 * @param {Table} table
 * @param {TokenState} actor
 */
function actions(table, actor) {
  const { fight } = table;
  const { state } = fight;
  // 3.5 has a withdraw action of its own.
  const stock = (/** @type {string} */ stance) =>
    stance === "withdraw" && fight.uses("opportunity") && state.rules.system === "3.5";
  const stances = STANCES.filter(
    ([stance, packs]) => packs.some((pack) => fight.uses(pack)) || stock(stance) || actor.stances.includes(stance),
  );
  const airborne = Boolean(actor.fly || actor.elevation) && !fight.driven && !fight.uses("ranks");
  const climb = (/** @type {number} */ feet) => () =>
    fight.send("token.move", ({ tokens }) => {
      const { at, elevation = 0 } = tokens[actor.id] ?? actor;
      return { token: actor.id, path: [[...(at ?? []), elevation + feet]] };
    });
  return row(
    stances.map(([stance, , title]) => {
      const taken = actor.stances.includes(stance);
      return button([taken && icon("check"), spoken(stance)], () => taken || fight.act(actor.id, stance), {
        key: stance,
        title: stock(stance) ? "The first square of this turn's walk is safe" : title,
        "aria-pressed": taken,
      });
    }),
    airborne && [button("Up 5 ft", climb(5)), button("Down 5 ft", climb(-5))],
    fight.uses("opportunity") &&
      button("Provoke", () => fight.act(actor.id, "provoke"), { title: "Casts a spell, stands up, or the like" }),
    button("Spend reaction", () => fight.act(actor.id, "react"), { key: "react", disabled: !actor.reaction }),
    fight.gm &&
      !fight.driven &&
      state.turn?.token !== actor.id &&
      button("Start its turn", () => fight.send("turn.start", turnOf(state, actor, table.bySides)), { key: "turn" }),
  );
}

/**
 * @param {Table} table
 * @param {TokenState} actor
 */
function conditions({ fight }, actor) {
  const editable = fight.gm && !fight.driven;
  if (!editable && !actor.conditions.length) return null;
  /** @type {(condition: string, on: boolean) => unknown} */
  const set = (condition, on) =>
    fight.send("scene.update", () => {
      const others = fight.token(actor.id)?.conditions.filter((other) => other !== condition) ?? [];
      return { tokens: [{ id: actor.id, conditions: on ? [...others, condition] : others }] };
    });
  const add = withValue((condition, control) => {
    control.value = "";
    set(condition, true);
  });
  const chip = (/** @type {string} */ condition) =>
    editable
      ? button([spoken(condition), icon("close")], () => set(condition, false), {
          key: condition,
          "aria-label": `Remove ${spoken(condition)}`,
        })
      : h("span.tag", null, spoken(condition));
  const absent = CONDITIONS.filter((condition) => !actor.conditions.includes(condition));
  return section(
    "Conditions",
    row(
      actor.conditions.map(chip),
      editable &&
        dropdown([["", "Add…"], ...absent.map((name) => /** @type {[string, string]} */ ([name, spoken(name)]))], {
          "aria-label": "Add a condition",
          onchange: add,
        }),
    ),
  );
}
