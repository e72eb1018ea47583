/**
 * What a tabletop does not know of a creature, kept as notes on it, and the form that sets them.
 * @import { Catalogue, Terrain, Token } from "../../client/protocol.js"
 * @import { Props } from "../../client/views/controls.js"
 * @import { Tabletop } from "./tabletop.js"
 */

import { numberOr, withoutNulls } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { checkbox, checklist, fields, foldout, input, inWords, note, select } from "../../client/views/controls.js";
import { BONUS, DAMAGE, FEET } from "../../client/views/weapons.js";
import { SIZES, spoken } from "../../client/words.js";
import { armsForm } from "./arms.js";
import { RIDES } from "./claims.js";
import { listIn, setNotes, tick } from "./notes.js";

/** @type {(usual: number) => Props} */
const feet = (usual) => ({ ...FEET, placeholder: `${usual} ft` });

/** By label. @type {Record<string, Props>} */
const CONTROLS = {
  Reach: feet(5),
  Speed: { ...feet(30), max: 10000 },
  AC: BONUS,
  Attack: BONUS,
  Damage: DAMAGE,
  "Str save": BONUS,
  "Dex save": BONUS,
};
/** @type {Record<string, Props>} */
const RARER = {
  "Str modifier": BONUS,
  "Dex modifier": BONUS,
  Proficiency: { ...BONUS, min: 0, placeholder: "2" },
  Challenge: { type: "number", min: 0, max: 1000, step: "any" },
  "Escape DC": { ...BONUS, min: 0 },
  "Least reach": feet(0),
  "Other reaches": { placeholder: "5, 10" },
  "Immune to": { placeholder: "prone, grappled" },
  Fly: { ...feet(0), max: 10000 },
  Elevation: { ...feet(0), min: -10000, max: 10000 },
};

export const GRAPPLES_UP_TO = "Grapples up to";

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
  /** @type {<F extends number | null | undefined>(label: string, usual: F) => number | F} */
  const figure = (label, usual) => numberOr(notes.get(label), usual);
  const saves = { str_save: figure("Str save", undefined), dex_save: figure("Dex save", undefined) };
  const grip = {
    escape_dc: figure("Escape DC", undefined),
    grapples_up_to: /** @type {Token["size"]} */ (notes.get(GRAPPLES_UP_TO)?.toLowerCase() || undefined),
  };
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
    cr: figure("Challenge", null),
    features: listIn(notes, "Features"),
    senses: sensesIn(notes),
    conditions: listIn(notes, "Conditions"),
    sheet: withoutNulls({ ac: figure("AC", undefined), ...grip, ...saves }),
  };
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
    set: (/** @type {string} */ text) => setNotes(tabletop, id, { [label]: text }),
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
  const grip = select(GRAPPLES_UP_TO, inWords(SIZES), { none: "The rulebook's size", ...bound(GRAPPLES_UP_TO) });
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
    ${armsForm(tabletop, id, catalogue?.tags ?? [])}
    ${foldout("More figures", fields(inputs({ ...RARER, ...skills }), grip, senses))}
    ${foldout(
      "Features",
      checklist("Features", features, listIn(notes, "Features"), give) ||
        note("They are listed once the sidecar is connected."),
    )}
  </div>`;
}
