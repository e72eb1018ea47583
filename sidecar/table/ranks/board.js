/**
 * The board of a fight with no map: three ranks, the melee groups in them, and who guards whom.
 * @import { Rank, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @typedef {{id: string, x: number, y: number, right: number, down: number, moved: boolean, over: Element | null}} Drag
 */
import { button } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { listed, RANKS, tagsOf } from "../kit/words.js";
import { portrait } from "../map/sides.js";

const SLOP = 6;

/** @type {Drag | null} */
let drag = null;
/** A drag ends in a click on the card, which is not one. */
let dropped = false;

/** @param {Table} table */
export function ranksBoard(table) {
  const { fight } = table;
  const heroes = /** @type {{heroes?: string}} */ (fight.state.rules.ranks).heroes ?? "party";
  const inRank = (/** @type {Rank} */ rank) => fight.tokens.filter((token) => token.rank === rank);
  const back = inRank("back");
  const intent = drag?.moved ? intentOf(table, drag) : null;
  return h(
    "section.ranks",
    { "aria-label": "Ranks board" },
    h(
      "div.lanes",
      null,
      lane(table, "air", "air", "Air", inRank("air"), heroes),
      lane(
        table,
        "back",
        "heroes",
        `Back rank: ${heroes}`,
        back.filter(({ side }) => side === heroes),
        heroes,
      ),
      lane(table, "front", "front", "Front rank", inRank("front"), heroes),
      lane(
        table,
        "back",
        "monsters",
        "Back rank: monsters",
        back.filter(({ side }) => side !== heroes),
        heroes,
      ),
    ),
    h(
      "p.note.advice",
      { role: "status" },
      intent?.words ?? "Drag a creature to a rank, onto an ally to guard them, or onto an enemy to join its melee.",
    ),
  );
}

/**
 * @param {Table} table
 * @param {Rank} rank
 * @param {string} area
 * @param {string} title
 * @param {TokenState[]} tokens
 * @param {string} heroes
 */
function lane(table, rank, area, title, tokens, heroes) {
  const { groups } = table.fight.state;
  const facing = (/** @type {TokenState[]} */ members) =>
    [true, false].map((hero) =>
      h(
        "div.file",
        null,
        members.filter(({ side }) => (side === heroes) === hero).map((token) => rankCard(table, token)),
      ),
    );
  const melees = groups.map((ids, index) => {
    const members = tokens.filter(({ id }) => ids.includes(id));
    const name = `Melee ${index + 1}`;
    return (
      members.length > 0 &&
      h(
        "div.melee",
        { key: index, role: "group", "aria-label": name, "data-group": index },
        h("h3", null, icon("swords"), name),
        h("div.facing", null, facing(members)),
      )
    );
  });
  const free = tokens.filter(({ id }) => !groups.some((ids) => ids.includes(id)));
  const over = drag?.moved && drag.over?.closest(".lane")?.classList.contains(area);
  return h(
    `section.lane.${area}`,
    { "aria-label": title, "data-rank": rank, class: over ? "over" : "" },
    h("h2", null, title),
    melees,
    h("div.facing", null, facing(free)),
  );
}

/**
 * @param {Table} table
 * @param {TokenState} token
 */
function rankCard(table, token) {
  const { fight } = table;
  const { turn } = fight.state;
  const guards = fight.tokens.filter(({ guarding }) => guarding.includes(token.id)).map(({ name }) => name);
  const wards = token.guarding.map((id) => fight.name(id));
  const acting = turn?.token === token.id || Boolean(turn?.with.includes(token.id));
  const held = drag?.id === token.id && drag.moved ? drag : null;
  const tags = [acting && "Its turn", ...tagsOf(token), !token.reaction && "Reaction spent"].filter(Boolean);
  const press = () => {
    if (!dropped) table.press(token);
    dropped = false;
  };
  const point = (/** @type {string | null} */ hovered) => Object.assign(table, { hovered: drag ? null : hovered });
  return button(
    [
      portrait(table, token),
      h(
        "span.about",
        null,
        h("strong", null, token.name),
        tags.length > 0 && h("span.note", null, tags.join(" · ")),
        wards.length > 0 && h("span.note", null, icon("shield"), `Guards ${listed(wards)}`),
        guards.length > 0 && h("span.note", null, icon("shield"), `Guarded by ${listed(guards)}`),
      ),
    ],
    press,
    {
      key: token.id,
      class: [
        "rank-card",
        held && "held",
        fight.controls(token) && "movable",
        token.conditions.includes("dead") && "dead",
      ]
        .filter(Boolean)
        .join(" "),
      style: { translate: held ? `${held.right}px ${held.down}px` : "none" },
      "data-token": token.id,
      "aria-pressed": token.id === table.selected,
      "aria-current": acting,
      onpointerenter: (/** @type {PointerEvent} */ event) => event.pointerType !== "touch" && point(token.id),
      onpointerleave: () => point(null),
      ...(fight.controls(token) && !table.settingUp && dragging(table, token)),
    },
  );
}

/**
 * @param {Table} table
 * @param {TokenState} token
 */
function dragging(table, token) {
  return {
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      if (event.button !== 0) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      drag = { id: token.id, x: event.clientX, y: event.clientY, right: 0, down: 0, moved: false, over: null };
      dropped = false;
    },
    onpointermove: (/** @type {PointerEvent} */ { clientX, clientY, currentTarget }) => {
      if (drag?.id !== token.id) return;
      Object.assign(drag, { right: clientX - drag.x, down: clientY - drag.y });
      drag.moved ||= Math.hypot(drag.right, drag.down) > SLOP;
      const card = /** @type {Element} */ (currentTarget);
      drag.over = document.elementsFromPoint(clientX, clientY).find((element) => !card.contains(element)) ?? null;
      if (drag.moved) table.putDown();
    },
    onpointerup: () => {
      dropped = Boolean(drag?.moved);
      if (drag?.moved) {
        table.select(token);
        const intent = intentOf(table, drag);
        if (intent) table.fight.act(token.id, intent.action, intent.fields);
      }
      drag = null;
    },
    onpointercancel: () => {
      drag = null;
    },
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => {
      dropped = key === "Escape" && drag !== null;
      if (dropped) drag = null;
    },
  };
}

/**
 * What letting go here would ask for. The sidecar judges it, and says what is missing.
 * @param {Table} table
 * @param {Drag} held
 * @returns {{action: string, fields: Record<string, unknown>, words: string} | null}
 */
function intentOf({ fight }, { id, over }) {
  const token = fight.token(id);
  if (!token || !over) return null;
  const read = (/** @type {string} */ name) => over.closest(`[${name}]`)?.getAttribute(name);
  const own = fight.state.groups.find((ids) => ids.includes(id));
  const group = fight.state.groups[Number(read("data-group") ?? -1)];
  const other = fight.token(read("data-token"));
  const rank = /** @type {Rank | undefined} */ (read("data-rank"));
  if (other && other.side === token.side) {
    return { action: "guard", fields: { target: other.id }, words: `${token.name} guards ${other.name}.` };
  }
  const foe = other ?? group?.map((member) => fight.token(member)).find((member) => member?.side !== token.side);
  if (foe && own?.includes(foe.id)) return null;
  if (foe) return { action: "join", fields: { target: foe.id }, words: `${token.name} joins melee with ${foe.name}.` };
  if (!rank) return null;
  if (rank === token.rank)
    return own ? { action: "leave", fields: {}, words: `${token.name} leaves its melee.` } : null;
  const { allowed, reason } = token.ranks?.[rank] ?? { allowed: true, reason: "" };
  return { action: "rank", fields: { rank }, words: allowed ? `${token.name}: ${RANKS[rank]}.` : reason };
}
