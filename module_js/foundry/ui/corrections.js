/**
 * What the module has read from a creature's sheet, and the GM's corrections to it, which are kept on the actor.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Seat } from "../../bridge/seat.js"
 * @import { ActorFlags, Creature } from "../types.js"
 */

import { toggled } from "../../client/tools.js";
import { html } from "../../client/view.js";
import {
  button,
  checklist,
  fields,
  foldout,
  input,
  inWords,
  note,
  numberInput,
  row,
  section,
  select,
} from "../../client/views/controls.js";
import { featureChoices } from "../../client/views/overrides.js";
import { SIZES, spoken } from "../../client/words.js";
import { MODULE, t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";

const NUMBER_PINS = /** @type {const} */ (["min_reach", "speed", "fly", "dex_mod"]);
/** One or more lengths, as "10" or "5, 10". */
const LENGTHS = String.raw`\s*\d+(\.\d+)?([,\s]+\d+(\.\d+)?)*\s*`;

/**
 * @param {Seat} fight
 * @param {Creature} creature
 * @param {"traits" | "pins"} flag
 * @param {ActorFlags["traits" | "pins"]} changes
 */
function setFlag(fight, { actor }, flag, changes) {
  return fight.attempt(changes, () => actor.setFlag(MODULE, flag, changes));
}

/**
 * The reaches in use. Emptying it goes back to the sheet's.
 * @param {Seat} fight
 * @param {Creature} creature
 * @param {TokenState} token
 */
export function reachField(fight, creature, token) {
  const inUse = [...new Set([token.reach ?? 5, ...(token.reaches ?? [])])].sort((a, b) => a - b);
  const pinned = creature.actor.getFlag(MODULE, "pins")?.reach != null;
  const set = (/** @type {string} */ text) => {
    const reaches = text.match(/[\d.]+/g)?.map(Number) ?? null;
    return setFlag(fight, creature, "pins", { reach: reaches && Math.max(...reaches), reaches });
  };
  const props = { value: inUse.join(", "), pattern: LENGTHS, title: t("hint.reach"), set };
  return html`<div class="ms-reach">
    ${input(t("pin.reach"), props)}${pinned && button(t("creature.sheet"), () => set(""), { class: "quiet" })}
  </div>`;
}

/**
 * @param {Seat} fight
 * @param {Creature} creature
 * @param {TokenState} token
 */
export function corrections(fight, creature, token) {
  const { actor } = creature;
  const sheet = adapter().sheet(actor);
  const weapons = adapter().weapons?.(actor) ?? [];
  const ruled = Object.entries(actor.getFlag(MODULE, "traits") ?? {}).filter(([, on]) => on !== null);
  const give = (/** @type {string} */ feature, /** @type {boolean} */ on) =>
    setFlag(fight, creature, "traits", { [feature]: on });
  const reset = () => setFlag(fight, creature, "traits", Object.fromEntries(ruled.map(([name]) => [name, null])));
  const read = (sheet?.features ?? []).map(
    (name) => fight.catalogue?.features?.find((each) => each.name === name) ?? { name, title: spoken(name) },
  );
  // No rule gives any other condition.
  const upright = { name: "prone", title: t("creature.upright") };
  const setImmune = (/** @type {string} */ condition, /** @type {boolean} */ on) => {
    const asRead = Boolean(sheet?.immune?.includes(condition)) === on;
    return setFlag(fight, creature, "pins", { immune: asRead ? null : toggled(sheet?.immune, condition, on) });
  };
  return [
    section(
      t("creature.read"),
      reachField(fight, creature, token),
      weapons.length > 0 && note(weapons.map(({ name, reach }) => t("creature.weapon", { name, reach })).join(" · ")),
      checklist(t("creature.read"), read, [...(token.traits ?? []), ...(token.features ?? [])], give),
      checklist(upright.title, [upright], token.immune ?? [], setImmune),
    ),
    foldout(
      t("creature.features"),
      featureChoices(fight, token, give),
      ruled.length > 0 && row(button(t("creature.reset"), reset)),
    ),
    pins(fight, creature, token),
  ];
}

/**
 * @param {Seat} fight
 * @param {Creature} creature
 * @param {TokenState} token
 */
function pins(fight, creature, token) {
  const pinned = creature.actor.getFlag(MODULE, "pins") ?? {};
  /** @type {(name: "size" | "side" | (typeof NUMBER_PINS)[number], read: (text: string) => string | number) => object} */
  const pin = (name, read) => ({
    value: pinned[name] ?? "",
    placeholder: token[name],
    set: (/** @type {string} */ text) =>
      setFlag(fight, creature, "pins", { [name]: text.trim() ? read(text.trim()) : null }),
  });
  return foldout(
    t("creature.pins"),
    fields(
      select(t("pin.size"), inWords(SIZES), { none: t("creature.sheet"), ...pin("size", String) }),
      input(t("pin.side"), { maxlength: 40, ...pin("side", String) }),
      NUMBER_PINS.map((name) =>
        numberInput(t(`pin.${name}`), { min: name === "dex_mod" ? null : 0, ...pin(name, Number) }),
      ),
    ),
  );
}
