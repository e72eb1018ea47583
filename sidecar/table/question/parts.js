/**
 * What every question's card is made of.
 * @import { Attack } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Child, Children } from "../kit/dom.js"
 */
import { button, numberInput, withValue } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { edgeOf, ruleName } from "../kit/words.js";

const URGENT_SECONDS = 5;

/**
 * @param {Table} table
 * @param {{id: string | null, kind: string, title: string, silence: string, extras?: Child, cancellable?: boolean}} question
 * @param {Children} children
 */
export function card(table, { id, kind, title, silence, extras, cancellable = true }, ...children) {
  const { fight, secondsLeft } = table;
  const clock = secondsLeft !== null && [
    h("span.clock", { role: "timer", class: secondsLeft <= URGENT_SECONDS ? "urgent" : "" }, `${secondsLeft} s`),
  ];
  const share = Math.min((secondsLeft ?? 0) / (fight.state.rules.timeout || 1), 1);
  return h(
    "section.question",
    { key: id, "aria-label": "Open question", mounted: bringIntoView },
    h("div.heading", null, h("div", null, h("p.kicker", null, kind), h("h2", null, title)), clock),
    clock && h("div.fuse", { style: { "--left": share } }),
    children,
    clock &&
      h(
        "div.row.small",
        null,
        h("span.note", null, `With no answer: ${silence}.`),
        fight.gm && button("Time out now", () => fight.send("prompt.expire", { prompt: id }), { class: "quiet" }),
      ),
    (extras || fight.gm) &&
      h(
        "div.row.small",
        null,
        extras,
        fight.gm &&
          cancellable &&
          button("Cancel it", () => fight.override("cancel"), {
            class: "quiet",
            title: "Nothing more of this happens",
          }),
      ),
  );
}

/** @param {Element} element a question must not open below the fold, unless that would interrupt typing */
function bringIntoView(element) {
  if (!(document.activeElement instanceof HTMLInputElement)) element.scrollIntoView({ block: "nearest" });
}

/** @param {Attack} attack */
export function reasons({ modifiers }) {
  return (
    modifiers.length > 0 &&
    h(
      "ul.reasons",
      null,
      modifiers.map((modifier) => {
        // A reason that opens with its figure needs no second one.
        const said = edgeOf(modifier) === "+0" || /^[+−-]\d/.test(modifier.reason);
        const edge = said ? "" : ` ${edgeOf(modifier)}`;
        return h("li", null, h("strong", null, ruleName(modifier.rule), edge), " · ", modifier.reason);
      }),
    )
  );
}

/**
 * A number that is part of the answer being made.
 * @param {Table} table
 * @param {string} label
 * @param {string} name
 * @param {Record<string, unknown>} [props]
 */
export function draftNumber({ draft }, label, name, props) {
  const oninput = withValue((value) => Object.assign(draft, { [name]: value }));
  return numberInput(label, { value: draft[name] ?? "", oninput, ...props });
}

/**
 * @param {(string | undefined)[]} typed
 * @returns {number[]} those that a d20 can show
 */
export function facesOf(typed) {
  return typed.map(Number).filter((face) => Number.isInteger(face) && face >= 1 && face <= 20);
}
