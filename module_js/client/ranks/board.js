/**
 * The board of a fight with no map: three ranks, the melee groups in them, and who guards whom.
 * @import { Rank, TokenState } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 * @import { Child } from "../view.js"
 * @typedef {object} Host the page or window that shows it
 * @property {Driver} fight
 * @property {string | null} selected
 * @property {(token: TokenState) => unknown} press
 * @property {(token: TokenState) => unknown} select
 * @property {(token: TokenState) => Child} [portrait]
 * @property {() => void} [putDown] a drag has begun
 * @property {string | null} [hovered]
 * @property {boolean} [settingUp]
 * @typedef {{id: string, x: number, y: number, right: number, down: number, moved: boolean, over: Element | null}} Drag
 */

import { hasTurn } from "../driver.js";
import { html } from "../view.js";
import { button } from "../views/controls.js";
import { icon } from "../views/icons.js";
import { listed, tagsOf } from "../words.js";
import { RANKS } from "./ranks.js";

const SLOP = 6;

/** @type {Drag | null} */
let drag = null;
/** A drag ends in a click on the card, which is not one. */
let dropped = false;

/** @param {Host} host */
export function ranksBoard(host) {
  const { fight } = host;
  const heroes = /** @type {{heroes?: string}} */ (fight.state.rules.ranks).heroes ?? "party";
  const inRank = (/** @type {Rank} */ rank) => fight.tokens.filter((token) => token.rank === rank);
  const back = inRank("back");
  const intent = drag?.moved ? intentOf(host, drag) : null;
  return html`<section class="ranks" aria-label="Ranks board">
    <div class="lanes">
      ${lane(host, "air", "air", "Air", inRank("air"), heroes)}
      ${lane(
        host,
        "back",
        "heroes",
        `Back rank: ${heroes}`,
        back.filter(({ side }) => side === heroes),
        heroes,
      )}
      ${lane(host, "front", "front", "Front rank", inRank("front"), heroes)}
      ${lane(
        host,
        "back",
        "monsters",
        "Back rank: monsters",
        back.filter(({ side }) => side !== heroes),
        heroes,
      )}
    </div>
    <p class="note advice" role="status">
      ${intent?.words ?? "Drag a creature to a rank, onto an ally to guard them, or onto an enemy to join its melee."}
    </p>
  </section>`;
}

/**
 * @param {Host} host
 * @param {Rank} rank
 * @param {string} area
 * @param {string} title
 * @param {TokenState[]} tokens
 * @param {string} heroes
 */
function lane(host, rank, area, title, tokens, heroes) {
  const { groups } = host.fight.state;
  const facing = (/** @type {TokenState[]} */ members) =>
    [true, false].map(
      (hero) =>
        html`<div class="file">
        ${members.filter(({ side }) => (side === heroes) === hero).map((token) => rankCard(host, token))}
      </div>`,
    );
  const melees = groups.map((ids, index) => {
    const members = tokens.filter(({ id }) => ids.includes(id));
    const name = `Melee ${index + 1}`;
    return (
      members.length > 0 &&
      html`<div class="melee" key=${index} role="group" aria-label=${name} data-group=${index}>
        <h3>${icon("swords")}${name}</h3>
        <div class="facing">${facing(members)}</div>
      </div>`
    );
  });
  const free = tokens.filter(({ id }) => !groups.some((ids) => ids.includes(id)));
  const over = drag?.moved && drag.over?.closest(".lane")?.classList.contains(area);
  return html`<section class="lane ${area} ${over ? "over" : ""}" aria-label=${title} data-rank=${rank}>
    <h2>${title}</h2>
    ${melees}
    <div class="facing">${facing(free)}</div>
  </section>`;
}

/**
 * @param {Host} host
 * @param {TokenState} token
 */
function rankCard(host, token) {
  const { fight } = host;
  const { turn } = fight.state;
  const guards = fight.tokens.filter(({ guarding }) => guarding.includes(token.id)).map(({ name }) => name);
  const wards = token.guarding.map((id) => fight.name(id));
  const acting = hasTurn(turn, token.id);
  const held = drag?.id === token.id && drag.moved ? drag : null;
  const tags = [acting && "Its turn", ...tagsOf(token), !token.reaction && "Reaction spent"].filter(Boolean);
  const press = () => {
    if (!dropped) host.press(token);
    dropped = false;
  };
  const point = (/** @type {string | null} */ hovered) => Object.assign(host, { hovered: drag ? null : hovered });
  return button(
    [
      host.portrait?.(token),
      html`<span class="about">
        <strong>${token.name}</strong>
        ${tags.length > 0 && html`<span class="note">${tags.join(" · ")}</span>`}
        ${wards.length > 0 && html`<span class="note">${icon("guarded")}Guards ${listed(wards)}</span>`}
        ${guards.length > 0 && html`<span class="note">${icon("guarded")}Guarded by ${listed(guards)}</span>`}
      </span>`,
    ],
    press,
    {
      key: token.id,
      class: [
        "rank-card",
        held && "held",
        fight.marked === token.id && "marked",
        fight.controls(token.id) && "movable",
        token.conditions.includes("dead") && "dead",
      ]
        .filter(Boolean)
        .join(" "),
      style: { translate: held ? `${held.right}px ${held.down}px` : "none" },
      "data-token": token.id,
      "data-side": token.side,
      "aria-pressed": token.id === host.selected,
      "aria-current": acting,
      onpointerenter: (/** @type {PointerEvent} */ event) => event.pointerType !== "touch" && point(token.id),
      onpointerleave: () => point(null),
      ...(fight.controls(token.id) && !host.settingUp && dragging(host, token)),
    },
  );
}

/**
 * @param {Host} host
 * @param {TokenState} token
 */
function dragging(host, token) {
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
      drag.over =
        card.ownerDocument.elementsFromPoint(clientX, clientY).find((element) => !card.contains(element)) ?? null;
      if (drag.moved) host.putDown?.();
    },
    onpointerup: () => {
      dropped = Boolean(drag?.moved);
      if (drag?.moved) {
        host.select(token);
        const intent = intentOf(host, drag);
        if (intent) host.fight.act(token.id, intent.action, intent.fields);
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
 * @param {Host} host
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
