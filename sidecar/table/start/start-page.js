/**
 * @import { StoredEncounter } from "../../client/protocol.js"
 * @import { Lobby } from "./lobby.js"
 */
import { addressOf } from "../address.js";
import { brand, connection, offlineBanner, themeButton } from "../kit/chrome.js";
import { button, deleteButton, fields, form, input, note, row, select, submit } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { toasts } from "../kit/toasts.js";
import { count, spoken } from "../kit/words.js";
import { GRID_KINDS } from "../setup/map-panel.js";
import { FEATURED } from "./lobby.js";
import { openFileButton } from "./scenarios.js";
import { thumbnail } from "./thumbnail.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Lobby} lobby */
export function startPage(lobby) {
  const featured = FEATURED.flatMap((name) => lobby.examples.filter((example) => example.name === name));
  const others = lobby.examples.filter((example) => !featured.includes(example));
  return h(
    "div.start",
    null,
    h("header.bar", null, brand(), h("span.spring"), connection(lobby.client), themeButton()),
    offlineBanner(lobby.client),
    h(
      "main",
      null,
      h(
        "div.welcome",
        null,
        h("h1", null, "Melee that moves."),
        h("p", null, "Five house rules, played for you, with a reason for every number. Pick a fight and try one."),
      ),
      h(
        "section",
        { "aria-label": "Examples" },
        h(
          "div.examples",
          null,
          featured.map((example) => exampleCard(lobby, example)),
        ),
        others.length > 0 &&
          h(
            "details.more",
            null,
            h("summary", null, count(others.length, "more example")),
            h(
              "div.examples",
              null,
              others.map((example) => exampleCard(lobby, example)),
            ),
          ),
      ),
      h("div.columns", null, storedFights(lobby), newFight(lobby)),
    ),
    toasts(),
  );
}

/**
 * @param {Lobby} lobby
 * @param {Lobby["examples"][number]} example
 */
function exampleCard(lobby, { name, title, about, packs }) {
  const scenario = lobby.scenarios.get(name);
  return h(
    "article.example",
    { key: name, "data-example": name },
    FEATURED.includes(name) && h("div.picture", null, scenario && thumbnail(scenario)),
    h(
      "h2",
      null,
      button(title, () => lobby.openExample(name)),
    ),
    h("p", null, about),
    h("p.packs", null, packs.map(spoken).join(" · ")),
  );
}

/** @param {Lobby} lobby */
function storedFights(lobby) {
  return h(
    "section.sheet",
    { "aria-label": "Your fights" },
    h("h2", null, "Your fights"),
    lobby.encounters?.length === 0 && note("None yet. Fights begun here or in Foundry are kept, and listed here."),
    h(
      "ul.stored",
      null,
      lobby.encounters?.map((encounter) => storedFight(lobby, encounter)),
    ),
    row(openFileButton(lobby.client)),
  );
}

/**
 * @param {Lobby} lobby
 * @param {StoredEncounter} encounter
 */
function storedFight(lobby, { id, title, tabletop, status, round, tokens, updated, live }) {
  const facts = [count(tokens, "creature"), round !== null && `round ${round}`, WHEN.format(updated * 1000)];
  return h(
    "li",
    { key: id },
    h("div", null, h("a", { href: addressOf(id) }, title || id), note(facts.filter(Boolean).join(" · "))),
    live && h("span.tag.live", null, "Live"),
    tabletop && h("span.tag", null, spoken(tabletop)),
    status !== "running" && h("span.tag", null, spoken(status)),
    deleteButton(icon("trash"), `Delete ${title || id}`, () => lobby.delete(id), id),
  );
}

/** @param {Lobby} lobby */
function newFight(lobby) {
  const begin = (/** @type {Record<string, string>} */ { title, rules, kind }) => {
    const edges = kind === "hex" ? {} : { width: 16, height: 12 };
    lobby.newFight({ title: title.trim() || "New fight", rules, grid: { kind, ...edges } });
  };
  const presets = lobby.presets.map(({ name, about }, index) =>
    h(
      "label.check",
      { key: name },
      h("input", { type: "radio", name: "rules", value: name, checked: index === 0 }),
      h("span", null, h("strong", null, spoken(name)), " ", h("span.note", null, about)),
    ),
  );
  return h(
    "section.sheet",
    { "aria-label": "New fight" },
    h("h2", null, "New fight"),
    form(
      { class: "stack" },
      begin,
      h("fieldset.stack", null, h("legend.unseen", null, "Preset"), presets),
      fields(
        input("Title", { name: "title", placeholder: "New fight", maxlength: 200 }),
        select("Grid", GRID_KINDS, { name: "kind" }),
      ),
      row(submit("Set it up", { class: "primary", disabled: !presets.length })),
    ),
  );
}
