/**
 * The ranks, groups and guards of a fight that needs no map. Each change can be made by a drag or by a button.
 * @import { Rank, TokenState } from "../client/protocol.js"
 * @import { Fight } from "../link/fights.js"
 */

import { hasTurn } from "../board/roster.js";
import { ask, changed, controls, fights, nameOf, uses, watch } from "../link/fights.js";
import { boardTargets, findById } from "../play/whereabouts.js";
import { attempt, button, field, h, redraw, row, section, select } from "../support/dom.js";
import { MODULE, t, word } from "../support/text.js";
import { actionsOf } from "./actions.js";
import { Pane } from "./window.js";

/** @type {Rank[]} */
const RANKS = ["air", "front", "back"];
const DRAGGED = `application/x-${MODULE}`;

/** @type {RanksBoard | null} */
let board = null;
/** The creature whose buttons are shown. */
let selected = "";

const rankFights = () => [...fights.values()].filter((fight) => uses(fight, "ranks") && fight.state.status !== "ended");

function openBoard() {
  board ??= new RanksBoard();
  return board.render({ force: true });
}

export function offerRanksBoard() {
  /** The board opens by itself once for each combat. @type {Set<string>} */
  const opened = new Set();
  watch(() => {
    const fresh = rankFights().filter(({ combat }) => !opened.has(combat));
    for (const { combat } of fresh) opened.add(combat);
    if (fresh.length) attempt(openBoard);
    else if (board?.rendered) board.draw();
  });
}

/** For the panel: the scene controls would be dead without a map. */
export function ranksButton() {
  return rankFights().length > 0 && button(t("ranks.title"), openBoard, { class: "ms-light-button" });
}

class RanksBoard extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = {
    ...Pane.DEFAULT_OPTIONS,
    id: `${MODULE}-ranks`,
    window: { title: "MELEE.ranks.title", resizable: true },
    position: { width: 560, left: 110, top: 220 },
  };

  /** @override */
  draw() {
    const all = rankFights();
    const basis = [selected, [...boardTargets], all.map(({ state }) => [state.tokens, state.groups, state.turn])];
    redraw(this.body, basis, () => (all.length ? all.flatMap(drawFight) : [h("p", {}, t("ranks.none"))]));
  }
}

/**
 * @param {Fight} fight
 * @param {string} token
 * @param {string} action
 * @param {Record<string, unknown>} [fields]
 */
const act = (fight, token, action, fields) => ask(fight.combat, "token.act", { token, action, ...fields });

/** @param {Fight} fight */
function drawFight(fight) {
  const { tokens, turn } = fight.state;
  const own = Object.values(tokens).filter(({ id }) => controls(fight, id));
  const chosen = own.find(({ id }) => id === selected) ?? own.find(({ id }) => hasTurn(turn, id)) ?? own[0];
  return [
    ...RANKS.map((rank) => lane(fight, rank, chosen)),
    h("p", { class: "ms-hint" }, t("ranks.hint")),
    chosen && details(fight, chosen),
  ];
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {(id: string) => unknown} onDrop
 */
function dropZone(element, onDrop) {
  element.addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes(DRAGGED) && event.preventDefault(),
  );
  element.addEventListener("drop", (event) => {
    const id = event.dataTransfer?.getData(DRAGGED);
    if (!id) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(() => onDrop(id));
  });
  return element;
}

/**
 * @param {Fight} fight
 * @param {Rank} rank
 * @param {TokenState | undefined} chosen
 */
function lane(fight, rank, chosen) {
  const { tokens, groups } = fight.state;
  const chips = (/** @type {string[]} */ ids) =>
    ids
      .map((id) => tokens[id])
      .sort((a, b) => (b.side ?? "").localeCompare(a.side ?? ""))
      .map((token) => chip(fight, token, token === chosen, rank));
  // A swarm's group can span ranks; it is drawn in the front, and the chip says where its ward stands.
  const laneOf = (/** @type {string[]} */ group) => (group.every((id) => tokens[id].rank === "air") ? "air" : "front");
  const boxes = groups
    .filter((group) => laneOf(group) === rank)
    .map((group) =>
      dropZone(h("div", { class: "ms-group", role: "group", "aria-label": t("ranks.group") }, chips(group)), (id) => {
        const foe = group.find((other) => tokens[other].side !== tokens[id]?.side);
        return group.includes(id) || act(fight, id, "join", { target: foe ?? group[0] });
      }),
    );
  const grouped = groups.flat();
  const free = Object.keys(tokens).filter((id) => tokens[id].rank === rank && !grouped.includes(id));
  const element = h(
    "section",
    { class: "ms-lane", "data-rank": rank },
    h("h4", {}, word("rank", rank)),
    boxes,
    chips(free),
  );
  return dropZone(element, (id) => {
    if (tokens[id]?.rank !== rank) return act(fight, id, "rank", { rank });
    return grouped.includes(id) && act(fight, id, "leave");
  });
}

/**
 * @param {Fight} fight
 * @param {TokenState} token
 * @param {boolean} chosen
 * @param {Rank} laneRank
 */
function chip(fight, token, chosen, laneRank) {
  const { id, name, side, guarding, stances, rank, conditions } = token;
  const mine = controls(fight, id);
  const notes = [
    ...(rank === laneRank ? [] : [word("rank", rank)]),
    ...guarding.map((ward) => t("ranks.guards", { name: nameOf(fight, ward) })),
    ...stances.map((stance) => word("stance", stance)),
  ];
  const element = h(
    "div",
    {
      class: "ms-chip",
      "data-token": id,
      "data-side": side,
      "data-out": conditions.includes("dead") || token.hidden,
      "data-turn": hasTurn(fight.state.turn, id),
      ...(mine && { role: "button", tabindex: 0, draggable: "true", "aria-pressed": String(chosen) }),
    },
    h("strong", {}, name),
    notes.length > 0 && h("small", {}, notes.join(", ")),
  );
  const choose = () => {
    if (mine) selected = id;
    changed();
  };
  element.addEventListener("click", choose);
  element.addEventListener("keydown", (event) => event.key === "Enter" && choose());
  element.addEventListener("dragstart", (event) => event.dataTransfer?.setData(DRAGGED, id));
  return dropZone(element, (dragged) => {
    const ally = fight.state.tokens[dragged]?.side === side;
    return dragged === id || act(fight, dragged, ally ? "guard" : "join", { target: id });
  });
}

/**
 * @param {Fight} fight
 * @param {TokenState} token
 */
function details(fight, { id, name, side, rank: now, ranks, guarding }) {
  const others = Object.values(fight.state.tokens).filter((other) => other.id !== id && other.side);
  /** @param {boolean} allies @returns {[string, string][]} */
  const names = (allies) =>
    others.filter((other) => (other.side === side) === allies).map((other) => [other.id, other.name]);
  const rankRows = RANKS.filter((rank) => rank !== now).map((rank) => {
    const { allowed = true, reason = "" } = ranks?.[rank] ?? {};
    const force = () => ask(fight.combat, "gm.override", { op: "rank", token: id, rank });
    return row(
      button(t("ranks.to", { rank: word("rank", rank) }), () => act(fight, id, "rank", { rank }), {
        disabled: !allowed,
      }),
      h("p", { class: "ms-hint" }, reason),
      !allowed && game.user.isGM && button(t("ranks.force"), force),
    );
  });
  const aim = (/** @type {string} */ target) => {
    boardTargets.set(id, target);
    changed();
  };
  /** @type {[string, string]} */
  const nobody = ["", t("override.nobody")];
  const found = findById(fight.combat, id);
  const grouped = fight.state.groups.some((group) => group.includes(id));
  return section(
    name,
    rankRows,
    field(t("ranks.target"), select([nobody, ...names(false)], boardTargets.get(id) ?? "", aim)),
    field(
      t("ranks.join"),
      select([["", "…"], ...names(false)], "", (target) => target && act(fight, id, "join", { target })),
    ),
    field(
      t("ranks.guard"),
      select([nobody, ...names(true)], guarding.at(-1) ?? "", (target) =>
        act(fight, id, "guard", { target: target || null }),
      ),
    ),
    row(grouped && button(t("ranks.leave"), () => act(fight, id, "leave")), found && actionsOf(fight, found)),
  );
}
