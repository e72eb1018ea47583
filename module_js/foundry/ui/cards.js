/**
 * Draws the note under an attack's chat message: the reason for every number, and the buttons that correct the result.
 * @import { Seat } from "../../bridge/seat.js"
 * @import { CardNote } from "../types.js"
 */

import { mount } from "../../client/view.js";
import { verdictForm } from "../../client/views/attack.js";
import { button, note, row } from "../../client/views/controls.js";
import { reasons } from "../../client/views/reasons.js";
import { listed, spoken } from "../../client/words.js";
import { fights } from "../fights.js";
import { gmReasons } from "../play/gm-reasons.js";
import { onHook } from "../support/foreign.js";
import { MODULE, t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";

export function decorateCards() {
  Hooks.on("renderChatMessageHTML", decorate);
  // dnd5e 6 replaces an attack's content after core's hook.
  onHook("dnd5e.renderChatMessage", decorate);
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} element
 */
function decorate(message, element) {
  const note = message.getFlag(MODULE, "card");
  if (!note || !message.isContentVisible) return;
  element.querySelector(`.${MODULE}-card`)?.remove();
  const root = Object.assign(document.createElement("div"), { className: `ms ${MODULE}-card` });
  const whole = { ...note, ...gmReasons(note) };
  // The buttons follow the fight with no message being rewritten.
  (element.querySelector(".message-content") ?? element).append(mount(root, () => noteView(whole)));
}

/** @param {CardNote} stored */
function noteView(stored) {
  const { plain, detail, modifiers = [], protectors = [], left = [], unapplied, combat } = stored;
  if (plain) return note(t(`plain.${plain}`), detail && ` ${detail}`);
  const fight = fights.get(combat ?? "");
  const guards = protectors.flatMap((id) => fight?.token(id)?.name ?? []);
  return [
    reasons(fight, modifiers, { totalled: false }),
    left.map(({ rule, module }) => note(t("card.left", { rule: spoken(rule), module }))),
    guards.length > 0 && note(t("card.protectors", { names: listed(guards) })),
    unapplied && note(t("card.unapplied")),
    fight && stored.attack && corrections(fight, stored.attack, stored),
  ];
}

/**
 * @param {Seat} fight
 * @param {string} id
 * @param {CardNote} stored
 */
function corrections(fight, id, stored) {
  const { amendable, undo } = fight.state;
  const settled = amendable.find((attack) => attack.id === id);
  const attack = fight.attack?.id === id ? fight.attack : settled;
  if (!attack) return null;
  const judges = fight.gm || (stored.manual && fight.controls(attack.attacker));
  // Where hits are not shown, a button that came only with a hit would show them.
  const hidden = adapter().hidesHits?.();
  const parries =
    !judges && fight.controls(attack.target) && (settled?.outcome === "hit" || (hidden && settled?.outcome === "miss"));
  const parry = () => fight.send("attack.result", { attack: id, outcome: "miss", keep: true });
  const latest = (fight.attack ?? amendable.at(-1))?.id === id;
  return [
    judges && verdictForm(fight, attack),
    parries && row(button(t(hidden ? "card.parryUnseen" : "card.parry"), parry)),
    latest && undo && row(button(t("menu.undo", { what: undo }), () => fight.travel("undo"), { class: "quiet" })),
  ];
}
