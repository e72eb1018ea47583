/**
 * The one panel: the status light, the open question, and why things have just happened. It is never a dialog.
 * @import { Fight } from "../link/fights.js"
 */

import { startedCombats } from "../board/roster.js";
import { pairing, relay } from "../link/election.js";
import { ask, changed, fights, light, nameOf, news, problems, watch } from "../link/fights.js";
import { holds } from "../play/patiently.js";
import { button, h, redraw, row } from "../support/dom.js";
import { MODULE, t } from "../support/text.js";
import { question, questionBasis } from "./question.js";
import { ranksButton } from "./ranks-board.js";
import { SettingsForm } from "./settings-form.js";
import { SetupCheck } from "./setup-check.js";

/** @type {Set<string>} */
const dismissed = new Set();
let menuOpen = false;

export function showPanel() {
  const [status, warnings, questions, held, lines] = ["status", "problems", "questions", "holds", "news"].map((name) =>
    h("div", { class: `ms-${name}`, "aria-live": name === "status" ? null : "polite" }),
  );
  const panel = h(
    "section",
    { id: `${MODULE}-panel`, "aria-label": t("title") },
    status,
    warnings,
    questions,
    held,
    lines,
  );
  document.body.append(panel);
  const draw = () => {
    panel.hidden = !startedCombats().length;
    const all = [...fights.values()];
    const said = [...new Set([...problems.values()].flat())].filter((text) => !dismissed.has(text));
    const menus = game.user.isGM && menuOpen && all.map(({ state, waiting }) => [state.undo, state.status, !waiting]);
    const ranks = ranksButton();
    redraw(status, [standing(), menus, Boolean(ranks)], () => [row(statusLight(), ranks), menus && menu(all)]);
    redraw(warnings, said, () => said.map(problem));
    redraw(questions, all.map(questionBasis), () => all.map(question));
    redraw(held, [[...holds], all.map((fight) => fight.held)], () => [...holds].map(hold));
    redraw(lines, [...news], () =>
      [...news].slice(-4).map(({ text, warning }) => h("p", { class: warning && "ms-warning" }, text)),
    );
    tick();
  };
  const tick = () => {
    for (const clock of panel.querySelectorAll("time")) {
      const deadline = fights.get(clock.dataset.combat ?? "")?.deadline;
      clock.textContent = deadline
        ? t("seconds", { seconds: Math.max(0, Math.ceil((deadline - Date.now()) / 1000)) })
        : "";
    }
  };
  setInterval(tick, 500);
  watch(draw);
  draw();
}

/** How things stand, in one word. */
function standing() {
  if (game.user.isGM && !relay() && !pairing()) return "unpaired";
  if (light() !== "online") return light();
  const statuses = startedCombats().map(({ id }) => fights.get(id ?? "")?.state.status ?? "idle");
  return statuses.find((status) => status !== "running") ?? "online";
}

function statusLight() {
  const attributes = { class: "ms-light", "data-status": standing() };
  if (!game.user.isGM) return h("span", { ...attributes, role: "status" }, t(`status.${standing()}`));
  const toggle = () => {
    if (standing() === "unpaired" || standing() === "refused") return new SettingsForm().render({ force: true });
    menuOpen = !menuOpen;
    return changed();
  };
  return button(t(`status.${standing()}`), toggle, { ...attributes, "aria-expanded": String(menuOpen) });
}

/** @param {Fight[]} all */
function menu(all) {
  const controls = all.flatMap(({ combat, state, waiting }) => {
    const override = (/** @type {string} */ op) => button(t(`menu.${op}`), () => ask(combat, "gm.override", { op }));
    return [
      state.undo && button(t("menu.undo", { what: state.undo }), () => ask(combat, "gm.undo")),
      waiting && override("cancel"),
      override(state.status === "running" ? "pause" : "resume"),
    ];
  });
  const windows = [
    button(t("settings.title"), () => new SettingsForm().render({ force: true })),
    button(t("check.title"), () => new SetupCheck().render({ force: true })),
  ];
  return h("div", { class: "ms-box" }, row(controls, windows));
}

/** @param {string} text */
function problem(text) {
  const dismiss = () => {
    dismissed.add(text);
    changed();
  };
  return h("div", { class: "ms-box ms-warning" }, row(h("p", {}, text), button(t("dismiss"), dismiss)));
}

/** @param {import("../play/patiently.js").Hold} held */
function hold({ combat, label, waiting, choose }) {
  const fight = fights.get(combat);
  const name = fight ? nameOf(fight, fight.held ? fight.held.attacker : waiting?.token) : t("someone");
  return h(
    "div",
    { class: "ms-box" },
    row(
      h("p", {}, t(fight?.held ? "waiting.damage" : "waiting.held", { label, name })),
      button(t(game.user.isGM ? "waiting.now" : "waiting.plain"), () => choose("now")),
      button(t("waiting.cancel"), () => choose("cancel")),
    ),
  );
}
