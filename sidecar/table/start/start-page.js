/**
 * @import { Grid, StoredEncounter } from "../../client/protocol.js"
 * @import { Lobby } from "./lobby.js"
 */

import { html } from "../../client/view.js";
import {
  button,
  caution,
  checkbox,
  deleteButton,
  fields,
  form,
  input,
  note,
  row,
  select,
  submit,
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { count, dotted, spoken } from "../../client/words.js";
import { addressOf } from "../address.js";
import { stopButton } from "../computer/app.js";
import { computer } from "../computer/computer.js";
import { tabletops } from "../computer/tabletops.js";
import { brand, connection, offlineBanner, themeButton } from "../kit/chrome.js";
import { toasts } from "../kit/toasts.js";
import { blankGrid, GRID_KINDS } from "../setup/grids.js";
import { backupButtons, restoreQuestion } from "./backups.js";
import { sizeInWords } from "./files.js";
import { FEATURED } from "./lobby.js";
import { begin, openFileButton, play } from "./opening.js";
import { thumbnail } from "./thumbnail.js";
import { showing } from "./transfer.js";

/** Free bytes, below which a few pictures would fill the disk. */
const NEARLY_FULL = 200 * 2 ** 20;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Lobby} lobby */
export function startPage(lobby) {
  const featured = FEATURED.flatMap((name) => lobby.examples.filter((example) => example.name === name));
  const others = lobby.examples.filter((example) => !featured.includes(example));
  const more = count(others.length, "more example");
  const free = lobby.space?.free ?? Infinity;
  const cards = (/** @type {Lobby["examples"]} */ examples) =>
    html`<div class="examples">${examples.map((example) => exampleCard(lobby, example))}</div>`;
  return html`<div class="start">
    <header class="bar">${brand()}<span class="spring" />${stopButton()}${connection(lobby.client)}${themeButton()}</header>
    ${offlineBanner(lobby.client)}
    <main>
      <div class="welcome">
        <h1>Melee that moves.</h1>
        <p>Five house rules, played for you, with a reason for every number. Pick a fight and try one.</p>
      </div>
      ${lobby.catalogue?.problems?.map((problem) => caution(problem))}
      ${free < NEARLY_FULL && caution(`The disk is nearly full, with ${sizeInWords(free)} free. Delete old fights to make room.`)}
      ${tabletops()}
      <section aria-label="Examples">
        ${cards(featured)}
        ${others.length > 0 && html`<details class="more"><summary>${more}</summary>${cards(others)}</details>`}
      </section>
      <div class="columns">${storedFights(lobby)}${newFight(lobby)}</div>
    </main>
    ${restoreQuestion(lobby.backups, lobby.encounters?.length ?? 0)}
    ${toasts()}
  </div>`;
}

/**
 * @param {Lobby} lobby
 * @param {Lobby["examples"][number]} example
 */
function exampleCard(lobby, { name, title, about, packs }) {
  const scenario = lobby.scenarios.get(name);
  return html`<article class="example" key=${name} data-example=${name}>
    ${FEATURED.includes(name) && html`<div class="picture">${scenario && thumbnail(scenario)}</div>`}
    <h2>${button(title, () => showing(`Opening ${title}`, () => play(lobby.client, { example: name })))}</h2>
    <p>${about}</p>
    <p class="packs">${packs.map(spoken).join(" · ")}</p>
  </article>`;
}

/** @param {Lobby} lobby */
function storedFights(lobby) {
  const { space } = lobby;
  return html`<section class="sheet" aria-label="Your fights">
    <h2>Your fights</h2>
    ${lobby.encounters?.length === 0 && note("None yet. Fights begun here or in Foundry are kept, and listed here.")}
    <ul class="stored">${lobby.encounters?.map((encounter) => storedFight(lobby, encounter))}</ul>
    ${row(
      openFileButton("Open a file", lobby.client),
      computer.own && backupButtons(lobby.backups),
      html`<span class="spring" />`,
      space && note(`${sizeInWords(space.used)} used, ${sizeInWords(space.free)} free`),
    )}
    ${note("Or drop one here: a Universal VTT map, a scene exported from Foundry, a picture, a scenario or a backup.")}
  </section>`;
}

/**
 * @param {Lobby} lobby
 * @param {StoredEncounter} encounter
 */
function storedFight(lobby, { id, title, tabletop, status, round, tokens, updated, live, bytes = 0 }) {
  const facts = [
    count(tokens, "creature"),
    round !== null && `round ${round}`,
    WHEN.format(updated * 1000),
    sizeInWords(bytes),
  ];
  return html`<li key=${id}>
    <div><a href=${addressOf(id)}>${title || id}</a>${note(dotted(facts))}</div>
    ${live && html`<span class="tag live">Live</span>`}
    ${tabletop && html`<span class="tag">${spoken(tabletop)}</span>`}
    ${status !== "running" && html`<span class="tag">${spoken(status)}</span>`}
    ${deleteButton(icon("trash"), `Delete ${title || id}`, () => lobby.delete(id), id)}
  </li>`;
}

/** @param {Lobby} lobby */
function newFight(lobby) {
  const setUp = (/** @type {Record<string, string>} */ { title, rules, kind }) => {
    const grid = blankGrid(/** @type {Grid} */ ({ kind }));
    const scene = { ...lobby.catalogue?.start, title: title.trim() || "New fight", rules, grid };
    showing("Setting up", () => begin(lobby.client, scene));
  };
  const presets = (lobby.catalogue?.presets ?? []).map(({ name, about, favours }) =>
    checkbox(html`<strong>${spoken(name)}</strong> <span class="note">${about}. ${favours}</span>`, {
      type: "radio",
      name: "rules",
      value: name,
      checked: name === String(lobby.catalogue?.start?.rules),
    }),
  );
  return html`<section class="sheet" aria-label="New fight">
    <h2>New fight</h2>
    ${form(
      { class: "stack" },
      setUp,
      html`<fieldset class="stack"><legend class="unseen">Preset</legend>${presets}</fieldset>`,
      fields(
        input("Title", { name: "title", placeholder: "New fight", maxlength: 200 }),
        select("Grid", GRID_KINDS, { name: "kind" }),
      ),
      row(submit("Set it up", { class: "primary", disabled: !presets.length })),
    )}
  </section>`;
}
