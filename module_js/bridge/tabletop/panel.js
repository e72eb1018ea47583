/**
 * The one floating panel: a light, what is open, and folded under it a creature's buttons and the GM's.
 * @import { Rules, TokenState } from "../../client/protocol.js"
 * @import { Child } from "../../client/view.js"
 * @import { Edit } from "../../client/views/conditions.js"
 * @import { StoredPairing } from "./pairing.js"
 * @import { TabletopSeat } from "./seat.js"
 */

import { hasRanks } from "../../client/ranks/ranks.js";
import { spelledOut } from "../../client/rules.js";
import { html } from "../../client/view.js";
import { Actions } from "../../client/views/actions.js";
import { conditionsView } from "../../client/views/conditions.js";
import { button, caution, foldout, note, row, section, tabs } from "../../client/views/controls.js";
import { historyButtons } from "../../client/views/history.js";
import { icon } from "../../client/views/icons.js";
import { named } from "../../client/views/names.js";
import { ordersView } from "../../client/views/orders.js";
import { rulings, standingOverrides } from "../../client/views/overrides.js";
import { settingsView } from "../../client/views/settings.js";
import { dotted, spoken, tagsOf } from "../../client/words.js";
import { panelBody } from "../panel.js";
import { attackChooser } from "./attacks.js";
import { setCondition } from "./figures.js";
import { now } from "./now.js";

const NO_RANKS = "These rules use no map. Play them at the browser table, or pick others under Rules.";

const shown = { unfolded: false, toPair: false, tab: "", right: 0, down: 0 };

/**
 * @param {TabletopSeat} seat
 * @param {StoredPairing | null} pairing the GM's
 */
export function panel(seat, pairing) {
  const { isShown, bridge } = seat;
  if (!seat.tabletop.scene() || (!pairing && !isShown && !bridge.news.size)) return null;
  const status = pairing?.status ?? "Melee rules on";
  // Once it has paired, it gets out of the way of the fight.
  if (isShown && shown.toPair) Object.assign(shown, { unfolded: false, toPair: false });
  const { unfolded } = shown;
  const toggle = () => {
    Object.assign(shown, { unfolded: !unfolded, toPair: !isShown });
    pairing?.ask(shown.unfolded);
  };
  const light = { class: "quiet light spring", "data-on": seat.running, "aria-expanded": unfolded };
  const [left, top] = seat.tabletop.corner();
  const open = isShown && [seat.gm && hasRanks(seat.state.rules) && caution(NO_RANKS), attackChooser(seat), now(seat)];
  // An open question says enough, so only warnings stand beside one.
  const isAsked = isShown && (seat.asked || seat.controls(seat.attack?.attacker));
  const news = [...bridge.news].filter(({ warning }) => warning || !isAsked);
  return html`<section
    class="floating stack"
    aria-label="Melee Sidecar"
    style=${{ left: `${left + shown.right}px`, top: `${top + shown.down}px` }}
  >
    <div class="line">
      <span class="grip" title="Drag to move" onpointermove=${drag} onpointerdown=${grab}>${icon("move")}</span>
      ${button([status, icon(unfolded ? "minus" : "plus")], toggle, light)}
      ${isShown && seat.gm && historyButtons(seat)}
    </div>
    ${panelBody(bridge, { open, news, worded: seat.unmasked })}
    ${unfolded && html`<div class="ms-drawers stack">${isShown ? drawers(seat, pairing) : pairing?.view()}</div>`}
  </section>`;
}

/** @param {PointerEvent} event */
function grab({ currentTarget, pointerId }) {
  /** @type {Element} */ (currentTarget).setPointerCapture(pointerId);
}

/** @param {PointerEvent} event */
function drag({ currentTarget, pointerId, clientX, clientY }) {
  const grip = /** @type {Element} */ (currentTarget);
  if (!grip.hasPointerCapture(pointerId)) return;
  const { x, y, width, height } = grip.getBoundingClientRect();
  shown.right += Math.max(width, Math.min(clientX, innerWidth - width)) - x - width / 2;
  shown.down += Math.max(height, Math.min(clientY, innerHeight - height)) - y - height / 2;
}

/** @type {(seat: TabletopSeat, pairing: StoredPairing | null) => Child} */
function drawers(seat, pairing) {
  const { state, tokens } = seat;
  const mine = [seat.tabletop.selected(), state.turn?.token, ...tokens.map(({ id }) => id)];
  const token = seat.token(mine.find((id) => seat.controls(id)));
  /** @type {(view: (token: TokenState) => Child) => () => Child} */
  const about = (view) => () =>
    token
      ? html`<div class="stack" key=${token.id}>${nameplate(token)}${view(token)}</div>`
      : note("You have no creature in this fight.");
  const sides = tokens.map(({ side }) => side);
  /** @type {[string, () => Child][]} */
  const panels = [
    ["Creature", about((token) => creature(seat, token))],
    ["Orders", about((token) => ordersView(seat, token, sides))],
  ];
  if (pairing) {
    panels.push(
      ["Overrides", about((token) => [standingOverrides(seat, state.overrides), rulings(seat, token)])],
      ["Rules", () => rules(seat, pairing)],
      ["Log", () => log(seat)],
    );
  }
  return tabs(panels, shown.tab, (tab) => Object.assign(shown, { tab }));
}

/** @param {TokenState} token */
function nameplate(token) {
  const facts = [spoken(token.side ?? ""), spoken(token.size), ...tagsOf(token), !token.reaction && "Reaction spent"];
  return html`<div><strong>${token.name}</strong>${note(dotted(facts))}</div>`;
}

/** @type {(seat: TabletopSeat, token: TokenState) => Child} */
function creature(seat, token) {
  /** The tabletop keeps the conditions, and the sidecar who caused them. @type {Edit} */
  const edit = (change) => {
    const { conditions, sources } = change(token);
    if (!conditions) return seat.send("scene.update", { tokens: [{ id: token.id, sources }] });
    for (const name of new Set([...token.conditions, ...conditions])) {
      const on = conditions.includes(name);
      if (on !== token.conditions.includes(name)) setCondition(seat.tabletop, token.id, name, on);
    }
  };
  return [
    html`<${Actions} driver=${seat} token=${token} />`,
    seat.tabletop.mayEdit(token.id) && section("Conditions", conditionsView(seat, token, edit)),
  ];
}

/** @type {(seat: TabletopSeat, pairing: StoredPairing) => Child} */
function rules(seat, pairing) {
  const { catalogue, state } = seat;
  if (!catalogue) return null;
  const change = (/** @type {(rules: Rules) => Rules} */ edit) =>
    seat.send("gm.override", (latest) => ({ op: "rules", rules: edit(spelledOut(catalogue, latest.rules)) }));
  return html`<div class="stack">
    ${seat.running && row(button([icon("pause"), "Pause the rules"], () => seat.override("pause")))}
    ${settingsView(catalogue, spelledOut(catalogue, state.rules), change)}
    ${foldout("The sidecar", pairing.view())}
  </div>`;
}

/** @param {TabletopSeat} seat */
function log(seat) {
  const lines = seat.log.map(({ text }) => html`<li>${named(seat, text)}</li>`);
  return html`<ol class="reasons" aria-label="Log, latest first">${lines.reverse()}</ol>`;
}
