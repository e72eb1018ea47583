/**
 * The open question.
 * @import { Prompt } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */
import { button, note } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { listed, QUESTIONS, spoken } from "../kit/words.js";
import { answer, bearing, choicesOf, heading } from "./choices.js";
import { haltAnswers } from "./halt-card.js";
import { card } from "./parts.js";

/**
 * @param {Table} table
 * @param {Prompt} prompt
 */
export function promptTitle({ fight }, prompt) {
  const who = fight.name(prompt.token);
  const other = fight.name(prompt.target ?? prompt.attacker);
  const may = prompt.options.some(({ id }) => id === "decline") ? "may" : "must";
  const titles = {
    advance: `${who} ${may} Advance on ${other}`,
    dodge: `${who} picks where to give ground`,
    halt: `${who} ${may} try to Halt ${other}`,
    slip: `${who} ${may} Slip away from ${other}`,
    opportunity: `${who} may strike ${other}`,
    first_strike: `${who} may strike ${other} first`,
  };
  return titles[prompt.kind] ?? `${who} has a choice`;
}

/**
 * @param {Table} table
 * @param {Prompt} prompt
 */
export function promptCard(table, prompt) {
  const { fight } = table;
  const order = (/** @type {string} */ label, /** @type {string} */ value) =>
    button(label, () => fight.act(prompt.token, "orders", { orders: { [prompt.kind]: value } }), {
      class: "quiet",
      title: `A standing order for ${fight.name(prompt.token)}: answers this, and stops asking`,
    });
  const declinable = prompt.options.some(({ id }) => id === "decline");
  const extras =
    prompt.kind !== "dodge" &&
    h(
      "span.row",
      null,
      h("span.note", null, "From now on:"),
      order("Always", "always"),
      declinable && order("Never", "never"),
    );
  const silence = prompt.default === "decline" ? "declined" : "the suggestion is taken";
  const free = prompt.kind === "halt" && !prompt.grounds?.includes("reaction");
  return card(
    table,
    {
      id: prompt.id,
      kind: QUESTIONS[prompt.kind] ?? spoken(prompt.kind),
      title: promptTitle(table, prompt),
      silence: free ? "the save is rolled unasked" : silence,
      extras,
    },
    prompt.reason !== promptTitle(table, prompt) && h("p", null, prompt.reason),
    Boolean(prompt.risk?.length) &&
      h(
        "p.caution",
        null,
        icon("warning"),
        `This would provoke ${listed(prompt.risk?.map((id) => fight.name(id)) ?? [])}.`,
      ),
    prompt.kind === "halt" ? haltAnswers(table, prompt) : answers(table, prompt),
  );
}

/**
 * @param {Table} table
 * @param {Prompt} prompt
 */
function answers(table, prompt) {
  const { fight, draft } = table;
  const { choices, pushed } = choicesOf(table);
  const plain = prompt.options.filter((option) => !("target_to" in option));
  /** @type {Record<string, string>} */
  const labels = { take: prompt.kind === "advance" ? "Advance" : "Take the attack", decline: "Decline" };
  const point = (/** @type {string} */ pointed) => () => Object.assign(draft, { pointed });
  const squares = choices.map(({ key, mover, to, look, label, suggested, pick }, index) =>
    button(
      [
        h(
          "strong",
          { style: { "--heading": `${look === "step" ? (heading(table, mover, to) ?? 0) : 0}deg` } },
          icon(look),
          label,
        ),
        " ",
        bearing(table, mover, to) ?? `option ${index + 1}`,
        suggested && h("span.star", { role: "img", "aria-label": "suggested" }, icon("star")),
      ],
      pick,
      {
        key,
        class: `choice ${look}`,
        onpointerenter: point(key),
        onfocus: (/** @type {FocusEvent} */ { target }) =>
          /** @type {Element} */ (target).matches(":focus-visible") && point(key)(),
        onpointerleave: point(""),
        onblur: point(""),
      },
    ),
  );
  return [
    pushed &&
      note(
        `${pushed.token.name} goes ${bearing(table, pushed.token, pushed.to)} (${pushed.consequence}). `,
        `Where does ${fight.name(prompt.token)} step?`,
      ),
    squares.length > 0 && h("div.choices", null, squares),
    h(
      "div.row.even",
      null,
      draft.push ? button([icon("back"), "Another push"], () => delete draft.push) : suggestion(table, prompt),
      plain.map(({ id }) =>
        button(labels[id] ?? spoken(id), () => answer(table, id), {
          key: id,
          class: id === prompt.suggested ? "primary" : "",
        }),
      ),
    ),
  ];
}

/**
 * The one-click answer, where that is a square.
 * @param {Table} table
 * @param {Prompt} prompt
 */
function suggestion(table, prompt) {
  const option = prompt.options.find(({ id }) => id === prompt.suggested);
  if (!option || !("target_to" in option)) return null;
  const advancing = prompt.kind === "advance";
  const way = bearing(table, table.fight.token(advancing ? prompt.target : prompt.token), option.target_to);
  const verb = advancing ? "Push" : prompt.kind === "slip" ? "Slip" : "Go";
  return button([icon("star"), way ? `${verb} ${way}` : verb], () => answer(table, option.id), { class: "primary" });
}
