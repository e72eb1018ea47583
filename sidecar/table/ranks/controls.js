/**
 * A creature's place on the ranks board, by button.
 * @import { Rank, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Choices } from "../kit/controls.js"
 */
import { button, form, note, row, section, select, submit, withValue } from "../kit/controls.js";
import { icon } from "../kit/icons.js";
import { RANKS } from "../kit/words.js";

/**
 * @param {Table} table
 * @param {TokenState} actor
 */
export function rankControls({ fight }, actor) {
  const ranks = /** @type {Rank[]} */ (Object.keys(RANKS));
  const group = fight.state.groups.find((members) => members.includes(actor.id));
  const others = fight.tokens.filter((token) => token !== actor && !token.conditions.includes("dead"));
  /** @type {(tokens: TokenState[]) => Choices} */
  const choices = (tokens) => tokens.map(({ id, name }) => [id, name]);
  const allies = choices(others.filter(({ side }) => side === actor.side));
  const foes = choices(others.filter(({ id, side }) => side !== actor.side && !group?.includes(id)));
  const refused = ranks.filter((rank) => rank !== actor.rank && actor.ranks?.[rank].allowed === false);
  const guard = (/** @type {string | null} */ target) => fight.act(actor.id, "guard", { target });
  return section(
    "Place",
    row(
      ranks.map((rank) =>
        button(
          [rank === actor.rank && icon("check"), RANKS[rank]],
          () => rank === actor.rank || fight.act(actor.id, "rank", { rank }),
          { "aria-pressed": rank === actor.rank, disabled: refused.includes(rank) },
        ),
      ),
    ),
    refused.map((rank) => note(`${RANKS[rank]}: ${actor.ranks?.[rank].reason}`)),
    allies.length > 0 &&
      select("Guards", [["", "Nobody"], ...allies], {
        value: actor.guarding.at(-1) ?? "",
        onchange: withValue((target) => guard(target || null)),
      }),
    foes.length > 0 &&
      form(
        { class: "inline" },
        ({ target }) => fight.act(actor.id, "join", { target }),
        select("Close in on", foes, { name: "target" }),
        submit("Join"),
      ),
    group && row(button("Leave its melee", () => fight.act(actor.id, "leave"))),
  );
}
