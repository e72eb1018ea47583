/**
 * The preset, packs and settings, as the sidecar lists them. Each change is an override, and so can be undone.
 * @import { Pack, Rules } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Choices } from "../kit/controls.js"
 */
import { checkbox, fields, input, note, numberInput, select, withValue } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { spoken } from "../kit/words.js";
import { roomFinder } from "./placing.js";

/** @type {Record<string, string>} */
const NAMES = { bx: "B/X", halt_dc: "Halt DC", ranged_slip: "Ranged Slip" };

/** @param {string} name */
function label(name) {
  return NAMES[name] ?? spoken(name);
}

/**
 * @param {Table} table
 * @param {(rules: Rules) => Rules | string} edit
 */
function change(table, edit) {
  const { fight } = table;
  // Creatures of a ranks fight may have no position, and the other packs need one.
  if (fight.tokens.some(({ at }) => !at) && !fight.driven) {
    fight.send("scene.update", (state) => {
      const room = roomFinder(table, state);
      return { tokens: fight.tokens.filter(({ at }) => !at).map(({ id, size }) => ({ id, at: room(size) })) };
    });
  }
  table.camera.unsettle();
  fight.send("gm.override", ({ rules }) => ({ op: "rules", rules: edit(rules) }));
}

/** @param {Table} table */
export function rulesPanel(table) {
  const { rules, preset } = table.fight.state;
  const { presets = [], packs = [], systems = [] } = table.catalogue ?? {};
  /** @type {(names: string[]) => Choices} */
  const choices = (names) => names.map((name) => [name, label(name)]);
  const set = (/** @type {Rules} */ changes) => change(table, (latest) => ({ ...latest, ...changes }));
  return h(
    "div.stack",
    { key: presets.length },
    select("Preset", [...choices(presets.map(({ name }) => name)), ...choices(preset ? [] : ["custom"])], {
      value: preset ?? "custom",
      onchange: withValue((name) => name !== "custom" && change(table, () => name)),
    }),
    fields(
      select("System", choices(systems), { value: rules.system, onchange: withValue((system) => set({ system })) }),
      numberInput("Time-out, s", {
        value: rules.timeout,
        min: 0,
        step: "any",
        required: true,
        title: "How long a question waits. 0 is for ever.",
        onchange: withValue((seconds, control) => control.reportValidity() && set({ timeout: Number(seconds) })),
      }),
    ),
    preset && note(presets.find(({ name }) => name === preset)?.about),
    packs.map((pack) => packPart(table, pack)),
  );
}

/**
 * @param {Table} table
 * @param {Pack} pack
 */
function packPart(table, { name, title, about, author, conflicts, settings }) {
  const { fight } = table;
  const values = /** @type {Record<string, string | boolean> | undefined} */ (fight.state.rules[name]);
  const clashes = conflicts.filter((other) => fight.uses(other));
  const toggle = withValue((_, { checked }) =>
    change(table, (rules) => {
      const kept = Object.entries(rules).filter(([member]) => member !== name && !conflicts.includes(member));
      return { ...Object.fromEntries(kept), ...(checked && { [name]: {} }) };
    }),
  );
  /** @type {(setting: string, value: string | boolean) => void} */
  const set = (setting, value) =>
    change(table, (rules) => ({ ...rules, [name]: { .../** @type {object} */ (rules[name]), [setting]: value } }));
  const control = (/** @type {Pack["settings"][number]} */ setting) => {
    const value = values?.[setting.name] ?? setting.default;
    if (typeof value === "boolean") {
      return checkbox(label(setting.name), {
        checked: value,
        onchange: withValue((_, { checked }) => set(setting.name, checked)),
      });
    }
    const props = { value, onchange: withValue((chosen) => set(setting.name, chosen)) };
    const options = setting.choices?.map(
      (choice) => /** @type {[string, string]} */ ([`${choice}`, label(`${choice}`)]),
    );
    return options ? select(label(setting.name), options, props) : input(label(setting.name), props);
  };
  return h(
    "section.part",
    { key: name },
    checkbox(h("strong", null, title), { checked: Boolean(values), onchange: toggle }),
    note(about, author && ` (${author})`),
    !values && clashes.length > 0 && note(`Turning it on turns off: ${clashes.map(spoken).join(", ")}.`),
    values && settings.map((setting) => h("div.option", null, control(setting), note(setting.about))),
  );
}
