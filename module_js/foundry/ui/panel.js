/**
 * The one panel: the status light, the open question, and why things have just happened. It is never a dialog.
 * @import { Attack } from "../../client/protocol.js"
 * @import { Seat } from "../../bridge/seat.js"
 */

import { panelBody } from "../../bridge/panel.js";
import { html, mount } from "../../client/view.js";
import { attackCard, verdictForm } from "../../client/views/attack.js";
import { button, row } from "../../client/views/controls.js";
import { howToStart } from "../../client/views/pairing.js";
import { question, reopenButton } from "../../client/views/question.js";
import { startedCombats } from "../board/roster.js";
import { bridge, connectionState, fights, light } from "../fights.js";
import { rollWaitingAttack } from "../play/rolls.js";
import { pairing } from "../support/settings.js";
import { MODULE, t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { openGuide } from "./guide.js";
import { openLog, undoButtons } from "./log-window.js";
import { ranksButton } from "./ranks-window.js";
import { SettingsForm } from "./settings-form.js";
import { SetupCheck } from "./setup-check.js";
import { spellOffers } from "./spell-offers.js";

let menuOpen = false;

export function showPanel() {
  const panel = Object.assign(document.createElement("section"), { id: `${MODULE}-panel`, className: "ms" });
  panel.ariaLabel = t("title");
  document.body.append(mount(panel, () => startedCombats().length > 0 && panelView([...fights.values()])));
}

/** @param {Seat[]} all */
function panelView(all) {
  return html`
    ${panelBody(bridge, { open: all.map(whatIsOpen), aside: all.map(spellOffers) })}
    <div class="ms-status">${game.user.isGM && menuOpen && menu(all)}${row(statusLight(), ranksButton())}</div>
  `;
}

/** @param {Seat} fight */
function whatIsOpen(fight) {
  const { attack, prompt, held, blocking } = fight;
  if (attack && fight.controls(attack.attacker)) return waitingAttack(fight, attack);
  if (prompt || held) return question(fight);
  return blocking ? html`<div class="fleeting">${question(fight)}</div>` : reopenButton(fight);
}

/**
 * For an attack whose roll has not come: its dialog is open, its roller has left, or nobody could judge it.
 * @param {Seat} fight
 * @param {Attack} attack
 */
function waitingAttack(fight, attack) {
  // Its roller is looking at the roll's dialog or at its card.
  if (attack.cause === "action" && !fight.gm) return null;
  const roll = () => fight.attempt(attack.id, () => rollWaitingAttack(fight));
  const ways = [
    attack.kind === "melee" && adapter().strike && button(t("attack.roll"), roll, { class: "primary" }),
    fight.gm && verdictForm(fight, attack),
  ];
  return html`<div class="fleeting" key=${attack.id}>${attackCard(fight, attack, ways)}</div>`;
}

function statusLight() {
  const statuses = startedCombats().map(({ id }) => fights.get(id ?? "")?.state.status ?? "idle");
  const status = (light() === "online" && statuses.find((each) => each !== "running")) || connectionState();
  const props = { class: "ms-light", "data-status": status };
  if (!game.user.isGM) return html`<span role="status" ...${props}>${t(`status.${status}`)}</span>`;
  if (status === "unpaired" || status === "refused") return button(t(`light.${status}`), openGuide, props);
  const toggle = () => {
    menuOpen = !menuOpen;
  };
  return button(t(mustStart() ? "light.stopped" : `status.${status}`), toggle, { ...props, "aria-expanded": menuOpen });
}

/** Whether the sidecar that is missing is this GM's own. */
function mustStart() {
  return light() === "offline" && pairing() !== null;
}

/** @param {Seat[]} all */
function menu(all) {
  const controls = all.map((fight) => {
    const { status } = fight.state;
    const override = (/** @type {string} */ op) => button(t(`menu.${op}`), () => fight.override(op));
    return [
      undoButtons(fight),
      button(t("log.open"), () => openLog(fight.id)),
      fight.waiting && override("cancel"),
      override(status === "running" ? "pause" : "resume"),
    ];
  });
  return html`<div class="ms-box row">
    ${mustStart() && html`<div class="stack">${howToStart()}</div>`}
    ${controls}
    ${light() === "offline" && button(t("guide.title"), openGuide)}
    ${button(t("settings.title"), () => new SettingsForm().render({ force: true }))}
    ${button(t("check.title"), () => new SetupCheck().render({ force: true }))}
  </div>`;
}
