/**
 * The preset, packs and settings, as the sidecar lists them.
 * @import { Catalogue, Field, Pack, Rules } from "../protocol.js"
 * @typedef {(edit: (rules: Rules) => Rules) => unknown} Change
 */
import { say } from "../language.js";
import { fits, isOn, presetOf, settingsOf, spelledOut, withPreset } from "../rules.js";
import { html } from "../view.js";
import { listed } from "../words.js";
import { caution, checkbox, fields, foldout, inWords, note, numberInput, select, withValue } from "./controls.js";
import { fieldControl, readField } from "./fields.js";

/** @param {Field} setting a rulebook's, which goes beside the system if it picks a form of the game, as the edition does */
const isVariant = ({ type, choices }) => type === "string" && choices !== null;

/**
 * @param {Catalogue} catalogue
 * @param {Rules} rules spelled out
 * @param {Change} change
 */
export function settingsView(catalogue, rules, change) {
  const { presets, packs, standard = [], systems, problems = [] } = catalogue;
  const preset = presetOf(catalogue, rules);
  const set = (/** @type {Rules} */ changes) => change((latest) => ({ ...latest, ...changes }));
  const choosePreset = (/** @type {string} */ name) =>
    name !== "custom" && change((latest) => withPreset(catalogue, latest, name));
  const parts = (/** @type {Pack[]} */ some) =>
    some
      .filter((pack) => fits(pack, rules) || rules[pack.name])
      .map((pack) => packPart(catalogue, rules, change, pack));
  /** @type {[string, string][]} */
  const games = systems.map((name) => [name, name === "bx" ? "B/X" : name]);
  const books = parts(standard);
  const inUse = standard.filter(({ name }) => isOn(catalogue, rules, name));
  return html`<div class="stack">
    ${problems.map((problem) => caution(problem))}
    ${select(say`Preset`, inWords(presets.map(({ name }) => name)).concat(preset ? [] : [["custom", say`Custom`]]), {
      value: preset?.name ?? "custom",
      set: choosePreset,
    })}
    ${preset && [note(preset.about), note(preset.favours)]}
    ${fields(
      select(say`System`, games, { value: rules.system, set: (system) => set({ system }) }),
      numberInput(say`Time-out, s`, {
        value: rules.timeout,
        min: 0,
        step: "any",
        required: true,
        title: say`How long a question waits. 0 is for ever.`,
        set: (seconds) => set({ timeout: Number(seconds) }),
      }),
    )}
    ${inUse.map((pack) => packSettings(rules, change, pack.settings.filter(isVariant), pack))}
    ${parts(packs)}
    ${books.length > 0 && foldout(say`From the rulebooks, on unless switched off`, books)}
  </div>`;
}

/**
 * @param {Catalogue} catalogue
 * @param {Rules} rules
 * @param {Change} change
 * @param {Pack} pack
 */
function packPart(catalogue, rules, change, pack) {
  const { name, title, about, author, conflicts } = pack;
  const on = isOn(catalogue, rules, name);
  const clashes = catalogue.packs.filter((other) => conflicts.includes(other.name) && rules[other.name]);
  const toggle = (/** @type {boolean} */ checked) => {
    const displaced = Object.fromEntries(checked ? conflicts.map((other) => [other, null]) : []);
    change((latest) => spelledOut(catalogue, { ...latest, ...displaced, [name]: checked ? {} : null }));
  };
  const own = pack.settings.filter((setting) => catalogue.packs.includes(pack) || !isVariant(setting));
  return html`<section class="part" key=${name} aria-label=${title}>
    ${checkbox(html`<strong>${title}</strong>`, { checked: on, set: toggle })}
    ${note(about, author && ` (${author})`)}
    ${!on && clashes.length > 0 && note(say`Turning it on turns off ${listed(clashes.map((other) => other.title))}.`)}
    ${on && packSettings(rules, change, own, pack)}
  </section>`;
}

/**
 * @param {Rules} rules
 * @param {Change} change
 * @param {Field[]} settings
 * @param {Pack} pack
 */
function packSettings(rules, change, settings, pack) {
  return settings.map((setting) => {
    const onchange = withValue((_, control) => {
      const value = readField(setting, control);
      if (!control.reportValidity()) return;
      change((latest) => ({ ...latest, [pack.name]: { ...settingsOf(pack, latest), [setting.name]: value } }));
    });
    const control = fieldControl(setting, { value: settingsOf(pack, rules)[setting.name], onchange });
    return html`<div class="option" key="${pack.name} ${setting.name}">${control}${note(setting.about)}</div>`;
  });
}
