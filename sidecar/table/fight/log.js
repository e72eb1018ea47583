/**
 * The fight in words. The style sheet keeps it scrolled to the latest line.
 * @import { LogLine } from "../../client/protocol.js"
 * @import { Fight } from "./fight.js"
 */
import { button } from "../kit/controls.js";
import { h, once } from "../kit/dom.js";
import { count, ruleName } from "../kit/words.js";

const RECENT = 150;

/** @type {WeakSet<Fight>} */
const unfolded = new WeakSet();

/**
 * @param {LogLine[]} lines
 * @param {number} from
 */
function entries(lines, from) {
  const latest = lines.at(-1)?.revision;
  const items = lines
    .slice(from)
    .map(({ revision, rule, text }, index) =>
      h(
        "li",
        { key: from + index, class: revision === latest ? "latest" : "" },
        h("span.rule", null, ruleName(rule)),
        h("span", null, text),
      ),
    );
  return h("ol", null, items);
}

const recent = once((/** @type {LogLine[]} */ lines) => entries(lines, Math.max(lines.length - RECENT, 0)));
const whole = once((/** @type {LogLine[]} */ lines) => entries(lines, 0));

/** @param {Fight} fight */
export function log(fight) {
  const earlier = unfolded.has(fight) ? 0 : fight.log.length - RECENT;
  return h(
    "section.log",
    null,
    h("h2", null, "Log"),
    h(
      "div",
      { role: "log", "aria-label": "Log", tabindex: 0 },
      fight.log.length ? (earlier > 0 ? recent : whole)(fight.log) : h("p.note", null, "Nothing has happened yet."),
      earlier > 0 && button(`Show ${count(earlier, "earlier line")}`, () => unfolded.add(fight), { class: "quiet" }),
    ),
  );
}
