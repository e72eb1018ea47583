/**
 * The save against an Advance.
 * @import { Option, Prompt } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */
import { button, form, numberInput, submit } from "../kit/controls.js";
import { addUp, d20s } from "../kit/dice.js";
import { h, redraw } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { signed } from "../kit/words.js";
import { answer } from "./choices.js";
import { draftNumber } from "./parts.js";

const LAST_SECONDS = 3;
/** @type {Record<string, string>} */
const SAVES = { str: "Strength", dex: "Dexterity" };

/**
 * @param {Table} table
 * @param {Prompt} prompt
 * @param {Option} option
 */
function saveBonus({ fight }, prompt, option) {
  const token = fight.token(prompt.token);
  return option.id === "str" ? token?.sheet?.str_save : (token?.sheet?.dex_save ?? (token?.dex_mod || undefined));
}

/**
 * @param {Table} table
 * @param {Prompt} prompt
 * @param {Option} option
 * @param {number[]} faces
 */
async function save(table, prompt, option, faces) {
  const { total, working } = addUp(faces, option.roll, [saveBonus(table, prompt, option) ?? 0]);
  if (!(await table.fight.send("prompt.answer", { prompt: prompt.id, option: option.id, total }))) return;
  table.rolled = `${SAVES[option.id]} save for ${table.fight.name(prompt.token)}: ${working} against DC ${prompt.dc}`;
  redraw();
}

/**
 * Rolls a Halt that a standing order asks for, or a free one whose time is all but up. Where the GM's page and a
 * player's both do, the sidecar takes the first.
 * @param {Table} table
 */
export function rollUnattendedHalt(table) {
  const { prompt, driven, state } = table.fight;
  if (prompt?.kind !== "halt" || driven || state.status !== "running" || table.draft.unattended) return;
  const late = (table.secondsLeft ?? Infinity) <= LAST_SECONDS && !prompt.grounds?.includes("reaction");
  const option = prompt.options.find(({ id }) => id === prompt.suggested && id in SAVES);
  if (!option || !(prompt.automatic || late)) return;
  table.draft.unattended = "rolled";
  save(table, prompt, option, d20s(option.roll));
}

/**
 * @param {Table} table
 * @param {Prompt} prompt
 */
export function haltAnswers(table, prompt) {
  const { fight } = table;
  const saves = prompt.options.filter(({ id }) => id in SAVES);
  return [
    h(
      "p.edge-line",
      null,
      h("span.edge", null, `DC ${prompt.dc}`),
      prompt.grounds?.includes("reaction") ? "Costs the reaction" : "Costs nothing",
    ),
    saves.map((option) => saveRow(table, prompt, option)),
    saves.length < prompt.options.length && button("Give ground", () => answer(table, "decline")),
    fight.gm &&
      form(
        { class: "row ruling", key: prompt.dc },
        ({ dc }) => fight.override("halt", { dc: Number(dc) }),
        numberInput("DC", { name: "dc", value: prompt.dc, min: 0, required: true }),
        submit("Set DC"),
        button("It holds", () => fight.override("halt", { result: "success" })),
        button("It fails", () => fight.override("halt", { result: "failure" })),
      ),
  ];
}

/**
 * @param {Table} table
 * @param {Prompt} prompt
 * @param {Option} option
 */
function saveRow(table, prompt, option) {
  const name = SAVES[option.id];
  const bonus = saveBonus(table, prompt, option);
  const edge = [bonus !== undefined && signed(bonus), option.roll !== "normal" && option.roll].filter(Boolean);
  // With no figure on the sheet, the player adds their own.
  const [label, limits] = bonus === undefined ? ["Total", {}] : ["d20", { min: 1, max: 20 }];
  return form(
    { class: "row save", key: option.id, "aria-label": `${name} save` },
    () => save(table, prompt, option, [Number(table.draft[option.id])]),
    button([icon("die"), `Roll ${name} ${edge.join(", ")}`], () => save(table, prompt, option, d20s(option.roll)), {
      class: option.id === prompt.suggested ? "primary" : "",
    }),
    draftNumber(table, label, option.id, { ...limits, required: true, placeholder: label }),
    submit(icon("check"), { class: "square", "aria-label": `Use this ${name} roll`, title: "Use the typed roll" }),
  );
}
