/**
 * Fills in a piece's notes from a stat block, which the sidecar reads.
 * @import { Figures } from "../../client/protocol.js"
 * @import { TabletopSeat } from "./seat.js"
 */

import { html, redraw } from "../../client/view.js";
import { caution, foldout, form, note, row, submit } from "../../client/views/controls.js";
import { spoken } from "../../client/words.js";
import { messageOf } from "../errors.js";
import { notesOfAttacks, USUAL_TAGS } from "./arms.js";
import { GRAPPLES_UP_TO } from "./figures.js";
import { setNotes } from "./notes.js";

/** What came of the last paste. @type {{id: string, read?: string, remarks: string[]} | null} */
let outcome = null;

/** Every figure that a stat block has, so that none is left from the last. @type {(creature: Figures, skills: string[]) => Record<string, unknown>} */
function notesFor({ sheet = {}, senses = {}, ...creature }, skills) {
  return {
    Size: creature.size,
    Reach: creature.reach,
    "Other reaches": creature.reaches?.join(", "),
    Speed: creature.speed,
    Fly: creature.fly,
    AC: sheet.ac,
    Attack: sheet.to_hit,
    Damage: sheet.damage,
    [USUAL_TAGS]: sheet.tags?.join(", "),
    ...notesOfAttacks(sheet.attacks ?? []),
    "Str save": sheet.str_save,
    "Dex save": sheet.dex_save,
    "Str modifier": creature.str_mod,
    "Dex modifier": creature.dex_mod,
    Proficiency: creature.proficiency,
    Challenge: creature.cr,
    "Escape DC": sheet.escape_dc,
    [GRAPPLES_UP_TO]: sheet.grapples_up_to,
    Senses: Object.entries(senses)
      .map((sense) => sense.join(" "))
      .join(", "),
    "Immune to": creature.immune?.join(", "),
    Features: [...(creature.traits ?? []), ...(creature.features ?? [])].join(", "),
    ...Object.fromEntries(skills.map((skill) => [spoken(skill), sheet.skills?.[skill]])),
  };
}

/** If the text is refused, the notes stay as they were. @type {(seat: TabletopSeat, id: string, text: string) => Promise<typeof outcome>} */
export async function pasteStatBlock({ bridge, tabletop, catalogue }, id, text) {
  try {
    const { creature = {}, unread = [] } = await bridge.ask(null, "creature.read", { text });
    setNotes(tabletop, id, notesFor(creature, catalogue?.skills?.map(({ name }) => name) ?? []));
    const { hp, strikes = 1 } = creature.sheet ?? {};
    const counts = [hp && `${hp} hit points`, strikes > 1 && `${strikes} attacks a turn`].filter(Boolean);
    const left = counts.length ? ` Its ${counts.join(" and ")} are yours to count.` : "";
    outcome = { id, read: `The figures are now those of ${creature.name}.${left}`, remarks: unread };
  } catch (error) {
    outcome = { id, remarks: [messageOf(error)] };
  }
  redraw();
  return outcome;
}

/** @param {TabletopSeat} seat the GM's @param {string} id */
export function statBlockForm(seat, id) {
  const { read, remarks = [] } = outcome?.id === id ? outcome : {};
  const paste = form(
    { class: "stack", key: id },
    ({ text }) => pasteStatBlock(seat, id, text),
    html`<textarea name="text" rows="5" required aria-label="Stat block" placeholder="A 5e stat block, from its name to its last action" />`,
    row(submit("Read it")),
    html`<div class="stack" role="status">
      ${read && note(read)}${remarks.map((text) => caution(text))}
    </div>`,
  );
  return foldout("Paste a stat block", paste);
}
