/**
 * The frame of an open fight: bar, turn order, board, the open question, panels and log.
 * @import { Child } from "../kit/dom.js"
 * @import { Table } from "./table.js"
 */
import { addressOf } from "../address.js";
import { connection, offlineBanner, themeButton } from "../kit/chrome.js";
import { button, iconButton, tabs } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { toasts } from "../kit/toasts.js";
import { spoken } from "../kit/words.js";
import { map } from "../map/map.js";
import { creaturePanel } from "../panels/creature.js";
import { ordersPanel } from "../panels/orders.js";
import { overridesPanel } from "../panels/overrides.js";
import { playersPanel } from "../panels/players.js";
import { now, openTitle } from "../question/now.js";
import { ranksBoard } from "../ranks/board.js";
import { creaturesPanel } from "../setup/creatures-panel.js";
import { filePanel } from "../setup/file-panel.js";
import { mapPanel } from "../setup/map-panel.js";
import { rulesPanel } from "../setup/rules-panel.js";
import { log } from "./log.js";
import { targetCard } from "./target-card.js";
import { turnOrder } from "./turns.js";

/** @param {Table} table */
export function fightPage(table) {
  const { fight } = table;
  const title = fight.state.title || "Untitled fight";
  const asking = openTitle(table);
  document.title = `${asking ? `● ${asking} · ` : ""}${title} · Melee Sidecar`;
  const show = (/** @type {string} */ tab) => Object.assign(table, { tab, tool: "move", stroke: null });
  return h(
    "div.fight",
    { key: fight.id, "data-busy": fight.busy, "data-revision": fight.revision },
    bar(table, title),
    offlineBanner(fight.client),
    h(
      "main",
      null,
      turnOrder(table),
      h("div.stage", null, fight.uses("ranks") ? ranksBoard(table) : map(table), targetCard(table), toasts()),
      h(
        "div.side",
        null,
        hint(table),
        now(table),
        tabs(panels(table), table.tab, show),
        table.credit && h("p.note.credit", null, table.credit),
      ),
      log(fight),
      h("p.unseen", { role: "status" }, asking),
    ),
  );
}

/**
 * @param {Table} table
 * @returns {[string, () => Child][]}
 */
function panels(table) {
  const { gm, driven } = table.fight;
  /** @type {[boolean, string, (table: Table) => Child][]} */
  const all = table.settingUp
    ? [
        [!driven, "Creatures", creaturesPanel],
        [!driven && !table.fight.uses("ranks"), "Map", mapPanel],
        [true, "Rules", rulesPanel],
        [true, "File", filePanel],
      ]
    : [
        [true, "Creature", creaturePanel],
        [true, "Orders", ordersPanel],
        [gm, "Overrides", overridesPanel],
        [gm, "Players", playersPanel],
      ];
  return all.filter(([offered]) => offered).map(([, name, panel]) => [name, () => panel(table)]);
}

/**
 * @param {Table} table
 * @param {string} title
 */
function bar(table, title) {
  const { fight } = table;
  const { preset, tabletop, status, undo } = fight.state;
  const running = status === "running";
  const mode = (/** @type {string} */ label, /** @type {boolean} */ settingUp) =>
    button(label, () => table.setUp(settingUp), { "aria-pressed": table.settingUp === settingUp });
  return h(
    "header.bar",
    null,
    fight.gm
      ? h(
          "a.button.quiet.square",
          { href: addressOf(null), "aria-label": "All fights", title: "All fights" },
          icon("back"),
        )
      : h("img", { src: "table/icon.svg", alt: "", width: 28, height: 28 }),
    h("h1", null, title),
    h("span.tag.roomy", null, preset ? spoken(preset) : "Custom rules"),
    tabletop && h("span.tag.roomy", null, `Driven by ${spoken(tabletop)}`),
    !fight.gm && h("span.tag", null, fight.client.hello?.player),
    h("span.spring"),
    fight.gm && [
      button([icon("undo"), h("span.wordy", null, "Undo")], () => table.undo(), {
        class: "quiet",
        disabled: !undo,
        title: undo ? `Undo: ${undo}` : "Nothing to undo",
      }),
      button(
        [icon(running ? "pause" : "resume"), h("span.wordy", null, running ? "Pause" : "Resume")],
        () => fight.override(running ? "pause" : "resume"),
        { class: "quiet" },
      ),
      h("div.switch", { role: "group", "aria-label": "Mode" }, mode("Play", false), mode("Set up", true)),
    ],
    connection(fight.client),
    themeButton(),
  );
}

/** @param {Table} table */
function hint(table) {
  return (
    table.hint &&
    !table.settingUp &&
    h(
      "div.hint",
      { role: "note" },
      icon("info"),
      h("p", null, table.hint),
      iconButton("close", "Hide the hint", () => table.dismissHint()),
    )
  );
}
