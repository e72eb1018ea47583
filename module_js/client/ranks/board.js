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

import { hasTurn, isDead } from "../driver.js";
import { say } from "../language.js";
import { classes, html } from "../view.js";
import { icon } from "../views/icons.js";
import { listed, tagsOf } from "../words.js";
import { mayGuard, rankNames } from "./ranks.js";

const SLOP = 6;

/** @type {Drag | null} */
let drag = null;
/** A drag ends in a click on the card, which is not one. */
let dropped = false;

/** @param {Host} host */
export function ranksBoard(host) {
  const { fight } = host;
  const heroes = /** @type {{heroes?: string}} */ (fight.state.rules.ranks).heroes ?? "party";
  const isHero = (/** @type {TokenState} */ { side }) => side === heroes;
  const cards = (/** @type {TokenState[]} */ tokens) =>
    html`<div class="file">${tokens.map((token) => rankCard(host, token))}</div>`;
  const facing = (/** @type {TokenState[]} */ tokens) =>
    html`<div class="facing">${cards(tokens.filter(isHero))}${cards(tokens.filter((token) => !isHero(token)))}</div>`;
  const { groups } = fight.state;
  /** @type {(rank: Rank, area: string, title: string, holds?: (token: TokenState) => boolean) => Child} */
  const lane = (rank, area, title, holds = () => true) => {
    const tokens = fight.tokens.filter((token) => token.rank === rank && holds(token));
    const melees = groups.map((ids, index) => {
      const members = tokens.filter(({ id }) => ids.includes(id));
      if (!members.length) return null;
      const name = say`Melee ${index + 1}`;
      return html`<div class="melee" key=${index} role="group" aria-label=${name} data-group=${index}>
        <h3>${icon("swords")}${name}</h3>
        ${facing(members)}
      </div>`;
    });
    const over = drag?.moved && drag.over?.closest(".lane")?.classList.contains(area);
    return html`<section class="lane ${area} ${classes({ over })}" aria-label=${title} data-rank=${rank}>
      <h2>${title}</h2>
      ${melees}
      ${facing(tokens.filter(({ id }) => !groups.flat().includes(id)))}
    </section>`;
  };
  const intent = drag?.moved ? intentOf(host, drag) : null;
  return html`<section class="ranks" aria-label=${say`Ranks board`}>
    <div class="lanes">
      ${lane("air", "air", say`Air`)}
      ${lane("back", "heroes", say`Back rank: ${heroes}`, isHero)}
      ${lane("front", "front", say`Front rank`)}
      ${lane("back", "monsters", say`Back rank: monsters`, (token) => !isHero(token))}
    </div>
    <p class="note advice" role="status">
      ${intent?.words ?? say`Drag a creature to a rank, onto an ally to guard them, or onto an enemy to join its melee.`}
    </p>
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
  const tags = [acting && say`Its turn`, ...tagsOf(token), !token.reaction && say`Reaction spent`].filter(Boolean);
  const press = () => {
    if (!dropped) host.press(token);
    dropped = false;
  };
  const point = (/** @type {string | null} */ hovered) => Object.assign(host, { hovered: drag ? null : hovered });
  const movable = fight.controls(token.id);
  return html`<button
    type="button"
    key=${token.id}
    class="rank-card ${classes({ held, movable, marked: fight.marked === token.id, dead: isDead(token) })}"
    style=${{ translate: held ? `${held.right}px ${held.down}px` : "none" }}
    data-side=${token.side}
    aria-current=${acting}
    onclick=${press}
    data-token=${token.id}
    aria-pressed=${token.id === host.selected}
    onpointerenter=${(/** @type {PointerEvent} */ event) => event.pointerType !== "touch" && point(token.id)}
    onpointerleave=${() => point(null)}
    ...${movable && !host.settingUp && dragging(host, token)}
  >
    ${host.portrait?.(token)}
    <span class="about">
      <strong>${token.name}</strong>
      ${tags.length > 0 && html`<span class="note">${tags.join(" · ")}</span>`}
      ${wards.length > 0 && html`<span class="note">${icon("guarded")}${say`Guards ${listed(wards)}`}</span>`}
      ${guards.length > 0 && html`<span class="note">${icon("guarded")}${say`Guarded by ${listed(guards)}`}</span>`}
    </span>
  </button>`;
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
  if (other && other.side === token.side && mayGuard(token)) {
    return { action: "guard", fields: { target: other.id }, words: say`${token.name} guards ${other.name}.` };
  }
  const near = [other, ...(group ?? []).map((member) => fight.token(member))];
  const foe = near.find((one) => one && one.side !== token.side);
  if (foe && own?.includes(foe.id)) return null;
  if (foe)
    return { action: "join", fields: { target: foe.id }, words: say`${token.name} joins melee with ${foe.name}.` };
  if (!rank) return null;
  if (rank === token.rank)
    return own ? { action: "leave", fields: {}, words: say`${token.name} leaves its melee.` } : null;
  const { allowed, reason } = token.ranks?.[rank] ?? { allowed: true, reason: "" };
  return { action: "rank", fields: { rank }, words: allowed ? `${token.name}: ${rankNames()[rank]}.` : reason };
}
