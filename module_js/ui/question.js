/**
 * What a fight is waiting for, in the panel: a question, an attack to roll, or somebody else.
 * @import { Attack, Prompt } from "../client/protocol.js"
 * @import { Fight } from "../link/fights.js"
 * @import { Child } from "../support/dom.js"
 */

import { ask, controls, nameOf } from "../link/fights.js";
import { answerHalt, rollWaitingAttack, weaponsOf } from "../play/rolls.js";
import { findById } from "../play/whereabouts.js";
import { button, h, row, select } from "../support/dom.js";
import { t, word } from "../support/text.js";
import { numberOr } from "../support/tools.js";
import { adapter } from "../systems/adapter.js";
import { verdictButtons } from "./cards.js";
import { answer, narrow, narrowedTo, stepsFor } from "./offers.js";

const MAIN = { class: "ms-main" };

/** All that `question` draws from, but for the clock. @param {Fight} fight */
export function questionBasis({ combat, prompts: [prompt], attack, waiting, held, blocking }) {
  return [combat, { ...prompt, seconds_left: 0 }, narrowedTo(prompt), attack?.id, waiting, held, blocking];
}

/** @param {Fight} fight */
export function question(fight) {
  const { prompts, attack, waiting, held } = fight;
  const [prompt] = prompts;
  if (held) return heldHalt(fight);
  if (prompt) {
    const title = t("prompt.heading", { name: nameOf(fight, prompt.token), kind: word("prompt", prompt.kind) });
    return box(fight, prompt.kind, title, h("p", {}, prompt.reason), choices(fight, prompt));
  }
  if (attack && controls(fight, attack.attacker)) return waitingAttack(fight, attack);
  if (!waiting || !fight.blocking) return null;
  return h("p", { class: "ms-box ms-fleeting" }, t("waiting.for", { name: nameOf(fight, waiting.token) }));
}

/**
 * @param {Fight} fight
 * @param {string} kind
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
function box({ combat, prompts }, kind, title, ...content) {
  const clock = kind !== "held" && h("time", { "data-combat": combat, "aria-hidden": "true" });
  const heading = h("header", {}, h("strong", {}, title), clock);
  const fleeting = kind === "attack" || (kind === "halt" && prompts[0].automatic);
  return h(
    "div",
    { class: `ms-box ms-question${fleeting ? " ms-fleeting" : ""}`, "data-kind": kind },
    heading,
    ...content,
  );
}

/** @param {Fight} fight */
function heldHalt(fight) {
  const title = t("halt.held", { name: nameOf(fight, fight.held?.attacker) });
  const release = button(t("halt.release"), () => ask(fight.combat, "release"));
  return box(fight, "held", title, game.user.isGM && row(release));
}

/**
 * @param {Fight} fight
 * @param {Prompt} prompt
 * @returns {Child[]}
 */
function choices(fight, prompt) {
  const { combat } = fight;
  const offered = (/** @type {string} */ id) => prompt.options.some((option) => option.id === id);
  const decline = offered("decline") && button(t("prompt.decline"), () => answer(combat, prompt, "decline"));
  if (prompt.kind === "halt") return halt(fight, prompt, decline);
  if (prompt.kind === "opportunity" || prompt.kind === "first_strike") return strike(fight, prompt, decline);
  if (narrowedTo(prompt)) {
    return [
      h("p", {}, t("offer.pickStep")),
      row(
        button(t("offer.back"), () => narrow(prompt, undefined)),
        decline,
      ),
    ];
  }
  const suggested = prompt.options.find(({ id }) => id === prompt.suggested);
  const consequence =
    suggested?.consequence && suggested.consequence !== "open" && word("consequence", suggested.consequence);
  const verb = word("offer", prompt.kind);
  const take = button(
    consequence ? `${verb} (${consequence})` : verb,
    () => answer(combat, prompt, prompt.suggested),
    MAIN,
  );
  const steps = prompt.kind === "advance" && stepsFor(prompt, suggested?.target_to).length > 1;
  return [row(take, steps && button(t("offer.ownStep"), () => narrow(prompt, suggested?.target_to)), decline)];
}

/**
 * @param {Fight} fight
 * @param {Prompt} prompt
 * @param {Child} decline
 */
function strike(fight, prompt, decline) {
  const actor = findById(fight.combat, prompt.token)?.creature.actor;
  const weapons = actor ? weaponsOf(actor) : [];
  /** Left alone, the choice is the last weapon that reaches. @type {string | undefined} */
  let weapon;
  const choose = (/** @type {string} */ id) => {
    weapon = id;
  };
  const names = weapons.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
  const risk = (prompt.risk ?? []).map((id) => nameOf(fight, id)).join(", ");
  return [
    risk && h("p", { class: "ms-warning" }, t("prompt.risk", { names: risk })),
    row(
      button(t("prompt.take"), () => answer(fight.combat, prompt, "take", { weapon }), MAIN),
      weapons.length > 1 && select(names, weapons[0].id, choose, { "aria-label": t("prompt.weapon") }),
      decline,
    ),
  ];
}

/**
 * @param {Fight} fight
 * @param {Prompt} prompt
 * @param {Child} decline
 */
function halt({ combat }, prompt, decline) {
  const placeholder = t(adapter().rollSave ? "halt.orTotal" : "halt.total");
  const total = h("input", { type: "number", placeholder, "aria-label": placeholder });
  const saves = prompt.options.flatMap((option) => {
    if (!option.roll) return [];
    const ability = word("ability", option.id);
    const label = option.roll === "normal" ? ability : `${ability} (${word("roll", option.roll)})`;
    const roll = () => answerHalt(combat, prompt, option, numberOr(total.value, undefined) ?? null);
    return [button(label, roll, option.id === prompt.suggested ? MAIN : {})];
  });
  const override = (/** @type {Record<string, unknown>} */ fields) =>
    ask(combat, "gm.override", { op: "halt", ...fields });
  const dc = h("input", { type: "number", value: prompt.dc, "aria-label": t("halt.dc") });
  return [
    prompt.grounds?.includes("reaction") && h("p", { class: "ms-warning" }, t("halt.costsReaction")),
    row(saves, total, decline),
    game.user.isGM &&
      row(
        button(t("halt.success"), () => override({ result: "success" })),
        button(t("halt.failure"), () => override({ result: "failure" })),
        dc,
        button(t("halt.setDc"), () => override({ dc: numberOr(dc.value, prompt.dc) })),
      ),
  ];
}

/**
 * For an attack whose roll has not come: its dialog is open, its roller has left, or nobody could judge it.
 * @param {Fight} fight
 * @param {Attack} attack
 */
function waitingAttack(fight, attack) {
  const own = attack.cause === "action";
  // Its roller is looking at the roll's dialog or at its card.
  if (own && !game.user.isGM) return null;
  const title = t("attack.waiting", {
    attacker: nameOf(fight, attack.attacker),
    target: nameOf(fight, attack.target),
    attack: word("attack", own ? attack.kind : attack.cause),
  });
  const canRoll = attack.kind === "melee" && adapter().strike;
  const cancel = () => ask(fight.combat, "attack.result", { attack: attack.id, outcome: "cancelled" });
  return box(
    fight,
    "attack",
    title,
    row(
      canRoll && button(t("attack.roll"), () => rollWaitingAttack(fight), MAIN),
      game.user.isGM && verdictButtons(fight, attack.id ?? "", {}),
      button(t("attack.cancel"), cancel),
    ),
  );
}
