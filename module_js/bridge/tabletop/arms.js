/**
 * A creature's attacks, kept as notes. Its usual one is in "Attack", "Damage" and "Attack has". Each that has a name is
 * a note such as "Weapon 1: Bite; +6; 2d6+4; 10 ft; grapple", with "ranged" for the reach of a shot.
 * @import { Weapon } from "../../client/dice.js"
 * @import { Attack, Offering } from "../../client/protocol.js"
 * @import { Tabletop } from "./tabletop.js"
 */

import { weaponsFor } from "../../client/dice.js";
import { numberOr, withoutNulls } from "../../client/tools.js";
import { checklist, foldout } from "../../client/views/controls.js";
import { attacksEditor, MOST_ATTACKS } from "../../client/views/weapons.js";
import { listIn, setNotes, tick } from "./notes.js";

export const USUAL_TAGS = "Attack has";
const LABELS = Array.from({ length: MOST_ATTACKS }, (_, index) => `Weapon ${index + 1}`);

/** @type {(notes: Map<string, string>) => Weapon[]} */
function namedIn(notes) {
  return LABELS.flatMap((label) => {
    const [name, bonus, damage, reach, tags] = (notes.get(label) ?? "").split(";").map((part) => part.trim());
    // A tracker of the same name that holds only a number is somebody else's.
    if (!name || bonus === undefined) return [];
    const figures = {
      to_hit: numberOr(bonus, null),
      damage: damage || null,
      reach: numberOr(reach, null),
      ranged: reach === "ranged" || null,
      tags: tags?.match(/[^\s,]+/g),
    };
    return { name, ...withoutNulls(figures) };
  });
}

/** Every label is given, so that none is left from a longer list. @type {(attacks: Weapon[]) => Record<string, string>} */
export function notesOfAttacks(attacks) {
  const texts = attacks.map(({ name, to_hit, damage = "", reach, ranged, tags = [] }) => {
    const bonus = to_hit === undefined ? "" : `${to_hit < 0 ? "" : "+"}${to_hit}`;
    const parts = [name, bonus, damage, ranged ? "ranged" : reach === undefined ? "" : `${reach} ft`];
    return [...parts, ...(tags.length ? [tags.join(", ")] : [])].map((part) => part.replaceAll(";", ",")).join("; ");
  });
  return Object.fromEntries(LABELS.map((label, index) => [label, texts[index] ?? ""]));
}

/**
 * Its attacks of that kind, the usual one first. Two of one name are numbered, since they are picked by name.
 * @type {(notes: Map<string, string>, kind: Attack["kind"]) => Weapon[]}
 */
export function armsIn(notes, kind) {
  const usual = { to_hit: numberOr(notes.get("Attack"), undefined), damage: notes.get("Damage") || undefined };
  const all = weaponsFor({ sheet: { ...usual, tags: listIn(notes, USUAL_TAGS), attacks: namedIn(notes) } }, kind);
  return all.map((weapon, index) => {
    const namesakes = all.slice(0, index).filter(({ name }) => name === weapon.name).length;
    return namesakes ? { ...weapon, name: `${weapon.name} ${namesakes + 1}` } : weapon;
  });
}

/** What there is to choose from, melee before ranged: nothing, if no attack has a name. @param {Map<string, string>} notes */
export function choicesIn(notes) {
  if (!namedIn(notes).length) return [];
  return [...armsIn(notes, "melee"), ...armsIn(notes, "ranged").filter(({ ranged }) => ranged)];
}

/** @type {(tabletop: Tabletop, id: string, tags: Offering[]) => import("../../client/view.js").Child} */
export function armsForm(tabletop, id, tags) {
  const change = (/** @type {(attacks: Weapon[]) => Weapon[]} */ changed) => {
    const notes = tabletop.notes(id);
    const attacks = changed(namedIn(notes));
    const reach = numberOr(notes.get("Reach"), 5);
    const longest = Math.max(reach, ...attacks.map((one) => (one.ranged ? 0 : (one.reach ?? 0))));
    const shorter = [...new Set([...listIn(notes, "Other reaches"), `${reach}`])].join(", ");
    const reaches = longest > reach && { Reach: longest, "Other reaches": shorter };
    setNotes(tabletop, id, { ...notesOfAttacks(attacks), ...reaches });
  };
  const notes = tabletop.notes(id);
  const give = (/** @type {string} */ tag, /** @type {boolean} */ on) => tick(tabletop, id, USUAL_TAGS, tag, on);
  const usual = checklist("Its usual attack has", tags, listIn(notes, USUAL_TAGS), give);
  return [
    usual && foldout("What its usual attack does", usual),
    foldout("Other attacks", attacksEditor(namedIn(notes), change, tags)),
  ];
}
