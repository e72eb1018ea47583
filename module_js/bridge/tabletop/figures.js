/**
 * What a tabletop does not know of a creature, kept as notes on it, and the form that sets them.
 * @import { Catalogue, Terrain, Token } from "../../client/protocol.js"
 * @import { Props } from "../../client/views/controls.js"
 * @import { Tabletop } from "./tabletop.js"
 */

import { diceIn } from "../../client/dice.js";
import { numberOr, toggled, withoutNulls } from "../../client/tools.js";
import { html } from "../../client/view.js";
import {
  checkbox,
  checklist,
  fields,
  foldout,
  input,
  inWords,
  note,
  select,
  withValue,
} from "../../client/views/controls.js";
import { SIZES, spoken } from "../../client/words.js";
import { approve, RIDES } from "./claims.js";

const BONUS = { type: "number", min: -100, max: 100 };
/** @type {(usual: number) => Props} */
const feet = (usual) => ({ type: "number", min: 0, max: 200, step: "any", placeholder: `${usual} ft` });
const DICE = {
  placeholder: "1d8+3",
  oninput: withValue((text, box) =>
    box.setCustomValidity(!text.trim() || diceIn(text) ? "" : "Write dice, such as 1d8+3."),
  ),
};

/** By label. @type {Record<string, Props>} */
const CONTROLS = {
  Reach: feet(5),
  Speed: { ...feet(30), max: 10000 },
  AC: BONUS,
  Attack: BONUS,
  Damage: DICE,
  "Str save": BONUS,
  "Dex save": BONUS,
};
/** @type {Record<string, Props>} */
const RARER = {
  "Str modifier": BONUS,
  "Dex modifier": BONUS,
  Proficiency: { ...BONUS, min: 0, placeholder: "2" },
  "Escape DC": { ...BONUS, min: 0 },
  "Least reach": feet(0),
  "Other reaches": { placeholder: "5, 10" },
  "Immune to": { placeholder: "prone, grappled" },
  Fly: { ...feet(0), max: 10000 },
  Elevation: { ...feet(0), min: -10000, max: 10000 },
};

/**
 * "Prone" is `prone`, but `coverHalf` keeps its capital.
 * @type {(notes: Map<string, string>, label: string) => string[]}
 */
const listIn = (notes, label) =>
  (notes.get(label)?.match(/[^\s,]+/g) ?? []).map((word) => (/^[a-z]/.test(word) ? word : word.toLowerCase()));

/** From a note such as "blindsight 10, truesight 60". @param {Map<string, string>} notes */
function sensesIn(notes) {
  const ranges = (notes.get("Senses") ?? "").toLowerCase().matchAll(/([a-z][\w-]*)\s+(\d+(?:\.\d+)?)/g);
  return Object.fromEntries(Array.from(ranges, ([, sense, range]) => [sense, Number(range)]));
}

/** The notes that mark a shape as fog or as one of the `GROUNDS`. */
const [FOG, GROUND] = ["Fog", "Ground"];
const GROUNDS = { difficult: "Difficult ground", hazard: "A hazard", drop: "A drop" };

/** The kinds of terrain that a shape is marked as. @type {(notes: Map<string, string>) => Terrain["kind"][]} */
export function terrainIn(notes) {
  const ground = Object.keys(GROUNDS).filter((kind) => kind === notes.get(GROUND)?.toLowerCase());
  return /** @type {Terrain["kind"][]} */ (notes.has(FOG) ? [...ground, "obscured"] : ground);
}

/**
 * Every field is given, so that a note that is rubbed out is a change too.
 * @param {Map<string, string>} notes
 */
export function figuresIn(notes) {
  /** @type {<F extends number | undefined>(label: string, usual: F) => number | F} */
  const figure = (label, usual) => numberOr(notes.get(label), usual);
  const saves = { str_save: figure("Str save", undefined), dex_save: figure("Dex save", undefined) };
  return {
    side: notes.get("Side")?.toLowerCase(),
    size: /** @type {Token["size"]} */ (notes.get("Size")?.toLowerCase()),
    reach: figure("Reach", 5),
    reaches: listIn(notes, "Other reaches").flatMap((text) => numberOr(text, undefined) ?? []),
    immune: listIn(notes, "Immune to"),
    min_reach: figure("Least reach", 0),
    speed: figure("Speed", 30),
    fly: figure("Fly", 0),
    elevation: figure("Elevation", 0),
    str_mod: figure("Str modifier", 0),
    dex_mod: figure("Dex modifier", 0),
    proficiency: figure("Proficiency", 2),
    features: listIn(notes, "Features"),
    senses: sensesIn(notes),
    conditions: listIn(notes, "Conditions"),
    sheet: withoutNulls({ ac: figure("AC", undefined), escape_dc: figure("Escape DC", undefined), ...saves }),
  };
}

/** @type {(tabletop: Tabletop, id: string, label: string, item: string, on: boolean) => void} */
function tick(tabletop, id, label, item, on) {
  const had = listIn(tabletop.notes(id), label);
  if (had.includes(item) !== on) tabletop.setNote(id, label, toggled(had, item, on).join(", "));
}

/** @type {(tabletop: Tabletop, id: string, condition: string, on: boolean) => void} */
export function setCondition(tabletop, id, condition, on) {
  const own = tabletop.pieces().find((piece) => piece.id === id)?.conditions ?? {};
  if (Object.hasOwn(own, condition)) tabletop.setCondition(id, condition, on);
  else tick(tabletop, id, "Conditions", condition, on);
}

/**
 * @param {Tabletop} tabletop
 * @param {string} id
 * @param {Catalogue | null} catalogue
 */
export function figuresForm(tabletop, id, catalogue) {
  const notes = tabletop.notes(id);
  const bound = (/** @type {string} */ label) => ({
    value: notes.get(label) ?? "",
    set(/** @type {string} */ text) {
      if (tabletop.gm) approve(id, label, text.trim());
      tabletop.setNote(id, label, text.trim());
    },
  });
  const inputs = (/** @type {Record<string, Props>} */ controls) =>
    Object.entries(controls).map(([label, props]) => input(label, { ...props, ...bound(label) }));
  const skills = Object.fromEntries((catalogue?.skills ?? []).map(({ name }) => [spoken(name), BONUS]));
  const features = (catalogue?.features ?? []).toSorted((a, b) => a.title.localeCompare(b.title));
  const give = (/** @type {string} */ name, /** @type {boolean} */ on) => tick(tabletop, id, "Features", name, on);
  const senses = (catalogue?.senses ?? []).map(({ name, title, about }) => {
    const set = (/** @type {string} */ range) => {
      const ranges = Object.entries({ ...sensesIn(tabletop.notes(id)), [name]: Number(range) }).filter(
        ([, far]) => far,
      );
      tabletop.setNote(id, "Senses", ranges.map((each) => each.join(" ")).join(", "));
    };
    return input(title, { ...feet(0), max: 10000, title: about, value: sensesIn(notes)[name] ?? "", set });
  });
  const fog = {
    checked: notes.has(FOG),
    set: (/** @type {boolean} */ on) => tabletop.setNote(id, FOG, on ? "yes" : ""),
  };
  const pieces = tabletop.pieces();
  const isFighter = pieces.some((piece) => piece.id === id);
  const mounts = pieces
    .filter((piece) => piece.id !== id && (tabletop.gm || piece.owners.includes(tabletop.user)))
    .map((piece) => /** @type {[string, string]} */ ([piece.id, piece.name]));
  const area = [
    select("This shape is", Object.entries(GROUNDS), { none: "Plain ground, or a creature", ...bound(GROUND) }),
    checkbox("This shape is fog or darkness", fog),
  ];
  return html`<div class="stack" key=${id}>
    ${tabletop.gm && !isFighter && area}
    ${fields(
      input("Side", { placeholder: "By its owners", maxlength: 100, ...bound("Side") }),
      select("Size", inWords(SIZES), { none: "As drawn", ...bound("Size") }),
      inputs(CONTROLS),
      isFighter && !tabletop.setMount && select(RIDES, mounts, { none: "Nothing", ...bound(RIDES) }),
    )}
    ${note("With no side given, a player's creature is on the side “party”, and any other on “foes”.")}
    ${foldout("More figures", fields(inputs({ ...RARER, ...skills }), senses))}
    ${foldout(
      "Features",
      checklist("Features", features, listIn(notes, "Features"), give) ||
        note("They are listed once the sidecar is connected."),
    )}
  </div>`;
}
