/**
 * Reads a fight's rules by the sidecar's own list of packs.
 * @import { Catalogue, Pack, Rules } from "./protocol.js"
 */
import { same } from "./tools.js";

/**
 * @param {Catalogue | null} catalogue
 * @param {Rules} rules
 * @param {string | null} name a pack's; one that is not listed is always on
 */
export function isOn(catalogue, rules, name) {
  if (name === null) return true;
  const standard = catalogue?.standard?.find((pack) => pack.name === name);
  if (standard) return rules[name] !== null && fits(standard, rules);
  return Boolean(rules[name]) || !catalogue?.packs.some((pack) => pack.name === name);
}

/** @type {(offer: {systems?: string[]}, rules: Rules) => boolean} */
export const fits = ({ systems }, { system = "5e" }) => systems?.includes(system) ?? true;

/** @type {(pack: Pack, rules: Rules) => Record<string, unknown>} its settings as they stand */
export const settingsOf = ({ name, settings }, rules) => ({
  ...Object.fromEntries(settings.map((setting) => [setting.name, setting.default])),
  .../** @type {object | null} */ (rules[name]),
});

/**
 * The same rules with no preset, and in one spelling, so that they can be compared.
 * @param {Catalogue} catalogue
 * @param {Rules} rules
 * @returns {Rules}
 */
export function spelledOut({ presets, packs, standard = [] }, { preset, ...changes }) {
  const base = presets.find(({ name }) => name === preset)?.rules ?? {};
  const { system = "5e", timeout = 30, ...members } = { ...base, ...changes };
  /** @type {Rules} */
  const spelled = { system, timeout };
  for (const pack of [...packs, ...standard]) {
    const [member, isStandard] = [members[pack.name], standard.includes(pack)];
    const settings = { ...settingsOf(pack, base), .../** @type {object | null} */ (member) };
    if (isStandard && member === null) spelled[pack.name] = null;
    else if (member && !(isStandard && same(settings, settingsOf(pack, {})))) spelled[pack.name] = settings;
  }
  return spelled;
}

/**
 * The preset that these rules are, whatever their time-out and the rulebooks' settings.
 * @param {Catalogue} catalogue
 * @param {Rules} rules
 */
export function presetOf(catalogue, rules) {
  const spelled = spelledOut(catalogue, rules);
  return catalogue.presets.find(({ name }) => same(withPreset(catalogue, spelled, name), spelled));
}

/**
 * Another preset, with the time-out and the rulebooks' settings, such as the edition, left as they are.
 * @param {Catalogue} catalogue
 * @param {Rules} rules
 * @param {string} preset
 */
export function withPreset(catalogue, rules, preset) {
  const { system } = spelledOut(catalogue, { preset });
  const books = (catalogue.standard ?? []).filter((pack) => rules[pack.name] && fits(pack, { system }));
  const kept = Object.fromEntries(books.map(({ name }) => [name, rules[name]]));
  return spelledOut(catalogue, { ...kept, preset, timeout: rules.timeout });
}

/** @param {Rules} rules whether a creature may attack on behalf of a `caster` */
export function hasFamiliars(rules) {
  return Object.values(rules).some((settings) => /** @type {{familiars?: boolean} | null} */ (settings)?.familiars);
}
