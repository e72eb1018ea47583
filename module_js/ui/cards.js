/**
 * Draws the note under an attack's chat message: the reason for every number, and the buttons that correct the result.
 * @import { Modifier } from "../client/protocol.js"
 * @import { Fight } from "../link/fights.js"
 * @import { CardNote } from "../types.js"
 */

import { ask, controls, fights, nameOf, watch } from "../link/fights.js";
import { button, h, redraw, row } from "../support/dom.js";
import { MODULE, signed, t, word } from "../support/text.js";
import { numberOr, onHook } from "../support/tools.js";

/** @type {WeakMap<Element, CardNote>} */
const notes = new WeakMap();

export function decorateCards() {
  Hooks.on("renderChatMessageHTML", decorate);
  // dnd5e 6 replaces an attack's content after core's hook.
  onHook("dnd5e.renderChatMessage", decorate);
  // The buttons follow the fight with no message being rewritten.
  watch(() => document.querySelectorAll(`.${MODULE}-card .ms-verdict`).forEach(drawButtons));
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} element
 */
function decorate(message, element) {
  const note = message.getFlag(MODULE, "card");
  if (!note || !message.isContentVisible) return;
  element.querySelector(`.${MODULE}-card`)?.remove();
  const buttons = h("div", { class: "ms-verdict" });
  notes.set(buttons, note);
  drawButtons(buttons);
  const card = h("div", { class: `${MODULE}-card` }, reasons(note), buttons);
  (element.querySelector(".message-content") ?? element).append(card);
}

/** @param {CardNote} note */
function reasons({ plain, detail, modifiers, protectors, unapplied, combat }) {
  if (plain) return [h("p", { class: "ms-plain" }, word("plain", plain), detail && ` ${detail}`)];
  const fight = fights.get(combat ?? "");
  const guards = fight
    ? (protectors ?? []).filter((id) => id in fight.state.tokens).map((id) => nameOf(fight, id))
    : [];
  return [
    ...(modifiers ?? []).map((modifier) => h("p", {}, figure(modifier), modifier.reason)),
    guards.length > 0 && h("p", {}, t("card.protectors", { names: guards.join(", ") })),
    unapplied && h("p", { class: "ms-plain" }, t("card.unapplied")),
  ];
}

/** @param {Modifier} modifier */
function figure({ bonus, roll, ignore_shield }) {
  const parts = [bonus && signed(bonus), roll !== "normal" && word("roll", roll), ignore_shield && t("card.noShield")];
  return parts.some(Boolean) && h("strong", {}, `${parts.filter(Boolean).join(", ")} `);
}

/** @param {Element} host */
function drawButtons(host) {
  const note = notes.get(host);
  const fight = fights.get(note?.combat ?? "");
  const id = note?.attack;
  const waiting = fight?.attack?.id === id ? fight?.attack : null;
  const settled = fight?.state.amendable.find((attack) => attack.id === id);
  const attack = waiting ?? settled;
  const latest = attack && (fight?.attack ?? fight?.state.amendable.at(-1))?.id === id;
  const undo = latest && game.user.isGM && fight?.state.undo;
  redraw(host, [Boolean(waiting), settled, undo], () => {
    if (!fight || !note || !id || !attack) return [];
    const judges = game.user.isGM || (note.manual && controls(fight, attack.attacker));
    const parries = !judges && settled?.outcome === "hit" && controls(fight, attack.target);
    return [
      judges && row(verdictButtons(fight, id, note)),
      parries && row(button(t("card.parry"), () => ask(fight.combat, "amend", { attack: id, outcome: "miss" }))),
      undo && row(button(t("menu.undo", { what: undo }), () => ask(fight.combat, "gm.undo"))),
    ];
  });
}

/**
 * Hit and Miss: they report an attack that is waiting, and amend one that has its result.
 * @param {Fight} fight
 * @param {string} id
 * @param {CardNote} note
 */
export function verdictButtons({ combat, attack, state }, id, note) {
  const settled = attack?.id === id ? undefined : state.amendable.find((each) => each.id === id);
  const shove = (settled ?? attack)?.kind === "shove" ? (note.shove ?? "push") : undefined;
  const label = t("card.damage");
  const damage = h("input", {
    type: "number",
    min: 0,
    value: settled?.damage,
    placeholder: label,
    "aria-label": label,
  });
  const verdict = (/** @type {"hit" | "miss"} */ outcome) => {
    const report = () => {
      const typed = numberOr(damage.value, undefined);
      const details = outcome === "hit" && { shove, damage: typed === settled?.damage ? undefined : typed };
      return ask(combat, settled ? "amend" : "attack.result", { attack: id, outcome, ...details });
    };
    return button(t(`card.${outcome}`), report, { "aria-pressed": String(settled?.outcome === outcome) });
  };
  return [verdict("hit"), verdict("miss"), !shove && damage];
}
