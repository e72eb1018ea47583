/**
 * The window round the ranks board, with the buttons of the creature that is picked.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Seat } from "../../bridge/seat.js"
 */

import { logError } from "../../bridge/errors.js";
import { hasTurn, isDead } from "../../client/driver.js";
import { ranksBoard } from "../../client/ranks/board.js";
import { rankControls } from "../../client/ranks/controls.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { html } from "../../client/view.js";
import { button, byName, note, section, select } from "../../client/views/controls.js";
import { fights, watch } from "../fights.js";
import { boardTargets, findById } from "../play/find.js";
import { MODULE, t } from "../support/text.js";
import { actionsOf } from "./actions.js";
import { Pane } from "./window.js";

/** @type {RanksWindow | null} */
let board = null;
let picked = "";

const rankFights = () => [...fights.values()].filter(({ state }) => hasRanks(state.rules) && state.status !== "ended");

function openBoard() {
  board ??= new RanksWindow();
  return board.render({ force: true });
}

export function offerRanksBoard() {
  /** The board opens by itself once for each combat. @type {Set<string>} */
  const opened = new Set();
  watch(() => {
    const fresh = rankFights().filter(({ id }) => !opened.has(id));
    for (const { id } of fresh) opened.add(id);
    if (fresh.length) openBoard().catch(logError);
  });
}

/** For the panel: the scene controls would be dead without a map. */
export function ranksButton() {
  return rankFights().length > 0 && button(t("board.title"), openBoard, { class: "ms-light-button" });
}

class RanksWindow extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = {
    ...Pane.DEFAULT_OPTIONS,
    id: `${MODULE}-ranks`,
    window: { title: "MELEE.board.title", resizable: true },
    position: { width: 720, left: 110, top: 20 },
  };

  /** @override */
  view() {
    const all = rankFights();
    return all.length ? all.map(fightView) : note(t("board.none"));
  }
}

/** @param {Seat} fight */
function fightView(fight) {
  const own = fight.tokens.filter(({ id }) => fight.controls(id));
  const actor = own.find(({ id }) => id === picked) ?? own.find(({ id }) => hasTurn(fight.state.turn, id)) ?? own[0];
  const select = (/** @type {TokenState} */ { id }) => {
    if (fight.controls(id)) picked = id;
    else if (actor) boardTargets.set(actor.id, id);
  };
  return [ranksBoard({ fight, selected: actor?.id ?? null, select, press: select }), actor && details(fight, actor)];
}

/**
 * @param {Seat} fight
 * @param {TokenState} actor
 */
function details(fight, actor) {
  const found = findById(fight.id, actor.id);
  const foes = byName(fight.others(actor).filter((other) => other.side !== actor.side && !isDead(other)));
  const aim = select(t("board.target"), foes, {
    none: t("board.nobody"),
    value: boardTargets.get(actor.id) ?? "",
    set: (target) => boardTargets.set(actor.id, target),
  });
  return html`<div class="ms-columns" key=${actor.id}>
    ${section(actor.name, aim, found && actionsOf(fight, found))}
    ${rankControls(fight, actor)}
  </div>`;
}
