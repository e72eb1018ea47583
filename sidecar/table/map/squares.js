/**
 * The squares of an Advance, a Dodge or a Slip, each labelled with its consequence.
 * The question's card has the same choices as buttons, for the keyboard and screen readers.
 * @import { Position, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { View } from "../kit/dom.js"
 */
import { h } from "../kit/dom.js";
import { glyph } from "../kit/icons.js";
import { spoken } from "../kit/words.js";
import { choicesOf, heading } from "../question/choices.js";
import { CELL } from "./layout.js";
import { piece } from "./sides.js";
import { plate } from "./tokens.js";

/** @param {Table} table */
export function questionSquares(table) {
  const { layout } = table;
  const { choices, pushed } = choicesOf(table);
  /** @type {(token: TokenState, at: Position) => View} */
  const ghost = (token, at) => {
    const { x, y, w, h: tall } = table.box(token, at);
    const style = table.sideStyle(token.side);
    const props = { class: `side-${style}`, transform: `translate(${x} ${y})` };
    const label = plate("state", spoken(pushed?.consequence ?? "open"), 0, tall / 2 - 10);
    return h("g.pushed", props, h("g.ghost", null, piece(token.name, style, w - 18, tall - 18)), label);
  };
  const squares = choices.map((choice) => {
    const { mover, to, look, label, suggested } = choice;
    if (!mover?.at || !to || table.levelOf(mover) !== table.level) return null;
    const [from, space] = [table.box(mover), table.box(mover, to)];
    // A big creature's new spaces overlap, so each label sits on the leading edge of its own.
    const far = Math.max(Math.abs(space.x - from.x), Math.abs(space.y - from.y)) || 1;
    const x = space.x + (((space.x - from.x) / far) * (space.w - CELL)) / 2;
    const y = space.y + (((space.y - from.y) / far) * (space.h - CELL)) / 2;
    const size = layout.kind === "square" ? CELL - 8 : CELL - 12;
    return h(
      "g.square",
      {
        key: `${label} ${to}`,
        class: table.draft.pointed === choice.key ? `${look} pointed` : look,
        "data-to": to.join(","),
        onclick: choice.pick,
      },
      h("path.landing", { d: layout.footprint(...table.space(mover, to)) }),
      h("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: layout.kind === "square" ? 9 : 18 }),
      h(
        "g",
        { transform: look === "step" ? `rotate(${heading(table, mover, to)} ${x} ${y - 8})` : null },
        glyph(look, x, y - 8, 20),
      ),
      h("text", { x, y: y + 13 }, label),
      suggested && h("g.star", null, glyph("star", x + size / 2 - 5, y - size / 2 + 5, 16)),
    );
  });
  return h("g.squares", { "aria-hidden": true }, pushed && ghost(pushed.token, pushed.to), squares);
}
