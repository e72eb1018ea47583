/**
 * A creature's place on the ranks board, by button.
 * @import { Rank, TokenState } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 */

import { say } from "../language.js";
import { html } from "../view.js";
import { button, byName, form, row, section, select, submit } from "../views/controls.js";
import { icon } from "../views/icons.js";
import { mayGuard, rankNames } from "./ranks.js";

/**
 * @param {Driver} fight
 * @param {TokenState} actor
 */
export function rankControls(fight, actor) {
  const ranks = /** @type {Rank[]} */ (Object.keys(rankNames()));
  const group = fight.state.groups.find((members) => members.includes(actor.id));
  const others = fight.others(actor);
  const allies = mayGuard(actor) ? byName(others.filter(({ side }) => side === actor.side)) : [];
  const foes = byName(others.filter(({ id, side }) => side !== actor.side && !group?.includes(id)));
  const refused = ranks.filter((rank) => rank !== actor.rank && actor.ranks?.[rank].allowed === false);
  const guard = (/** @type {string} */ target) => fight.act(actor.id, "guard", { target: target || null });
  return section(
    say`Place`,
    row(
      ranks.map((rank) =>
        button(
          [rank === actor.rank && icon("check"), rankNames()[rank]],
          () => rank === actor.rank || fight.act(actor.id, "rank", { rank }),
          { "aria-pressed": rank === actor.rank, disabled: refused.includes(rank) },
        ),
      ),
    ),
    refused.map((rank) => {
      const force = () => fight.override("rank", { token: actor.id, rank });
      const anyway = button(say`${rankNames()[rank]} anyway`, force, { class: "quiet" });
      return html`<div class="line">
        <span class="note spring">${rankNames()[rank]}: ${actor.ranks?.[rank].reason}</span>${fight.gm && anyway}
      </div>`;
    }),
    allies.length > 0 &&
      select(say`Guards`, allies, { none: say`Nobody`, value: actor.guarding.at(-1) ?? "", set: guard }),
    foes.length > 0 &&
      form(
        { class: "inline" },
        ({ target }) => fight.act(actor.id, "join", { target }),
        select(say`Close in on`, foes, { name: "target" }),
        submit(say`Join`),
      ),
    group && row(button(say`Leave its melee`, () => fight.act(actor.id, "leave"))),
  );
}

/**
 * @param {Driver} fight
 * @param {TokenState} actor
 * @param {TokenState} target
 */
export function joinButton(fight, actor, target) {
  return button(say`Join its melee`, () => fight.act(actor.id, "join", { target: target.id }));
}
