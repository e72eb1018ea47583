/**
 * Pairing, the world's rules and each side's standing orders. The presets and options are whatever the sidecar lists.
 * @import { Orders, Pack, Result, Rules } from "../client/protocol.js"
 */

import { readPairing } from "../client/sidecar-client.js";
import { pairing, relay } from "../link/election.js";
import { ask, fights, light, watch } from "../link/fights.js";
import { button, field, h, input, row, section, select } from "../support/dom.js";
import { MODULE, t, word } from "../support/text.js";
import { numberOr, same } from "../support/tools.js";
import { worldRules } from "../systems/adapter.js";
import { labelled, ORDERS, QUESTIONS } from "./creature-form.js";
import { SetupCheck } from "./setup-check.js";
import { Pane } from "./window.js";

const SIDES = ["party", "foes"];

export class SettingsForm extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = {
    ...Pane.DEFAULT_OPTIONS,
    id: `${MODULE}-settings`,
    window: { title: "MELEE.settings.title", resizable: true },
    position: { width: 560, height: 700 },
  };

  /** @type {Pick<Result, "presets" | "packs" | "systems"> | null} */
  #catalogue = null;
  /** The rules as edited so far, spelled out. @type {Rules} */
  #rules = {};
  #rulesEdited = false;
  #orders = structuredClone(game.settings.get(MODULE, "sideOrders"));
  #rulesHost = h("div");
  #status = h("p", { role: "status" });
  #stop = () => {};

  /** @override */
  async draw() {
    const link = h("input", { type: "password", autocomplete: "off", value: game.settings.get(MODULE, "pairing") });
    const pair = async () => {
      if (link.value.trim() && !readPairing(link.value)) throw new Error(t("settings.badLink"));
      await game.settings.set(MODULE, "pairing", link.value.trim());
      await this.#follow();
    };
    const save = async () => {
      if (link.value.trim() !== game.settings.get(MODULE, "pairing")) await pair();
      await this.#save();
    };
    const fields = h(
      "div",
      { class: "ms-pane" },
      section(
        t("settings.sidecar"),
        field(t("settings.link"), link, t("settings.linkHint")),
        row(
          button(t("settings.pair"), pair),
          button(t("check.title"), () => new SetupCheck().render({ force: true })),
          this.#status,
        ),
      ),
      this.#rulesHost,
      this.#sideOrders(),
    );
    this.body.classList.add("ms-footed");
    this.body.replaceChildren(fields, button(t("settings.save"), save, { class: "ms-main" }));
    this.#stop();
    this.#stop = watch(() => (this.rendered ? this.#follow() : undefined));
    await this.#follow();
  }

  /** @override @param {foundry.applications.api.ApplicationV2.RenderOptions} options */
  _onClose(options) {
    super._onClose(options);
    this.#stop();
  }

  async #follow() {
    const relayer = game.users.get(relay()?.user ?? "")?.name ?? "";
    const standing = !relay() && !pairing() ? "unpaired" : light();
    this.#status.textContent =
      standing === "online" ? t("settings.connected", { name: relayer }) : t(`status.${standing}`);
    if (this.#catalogue) return;
    const catalogue = await ask(null, "rules.list").catch(() => null);
    if (this.#catalogue) return;
    this.#catalogue = catalogue;
    // A running fight's rules may have been changed at the browser table.
    const { preset, ...changes } = [...fights.values()][0]?.state.rules ?? worldRules();
    this.#rules = {
      ...structuredClone(catalogue?.presets?.find(({ name }) => name === preset)?.rules),
      ...structuredClone(changes),
    };
    this.#drawRules();
  }

  /** @param {Rules} rules */
  #spelledOut(rules) {
    const packs = (this.#catalogue?.packs ?? []).filter(({ name }) => rules[name]);
    const settings = packs.map(({ name, settings }) => [
      name,
      {
        ...Object.fromEntries(settings.map((each) => [each.name, each.default])),
        .../** @type {object} */ (rules[name]),
      },
    ]);
    return { system: rules.system ?? "5e", timeout: rules.timeout ?? 30, ...Object.fromEntries(settings) };
  }

  /** @param {Rules} changes */
  #edit(changes) {
    this.#rules = { ...this.#rules, ...changes };
    this.#rulesEdited = true;
    this.#drawRules();
  }

  #drawRules() {
    if (!this.#catalogue)
      return this.#rulesHost.replaceChildren(section(t("settings.rules"), h("p", {}, t("settings.needsSidecar"))));
    const { presets = [], packs = [], systems = [] } = this.#catalogue;
    const rules = this.#spelledOut(this.#rules);
    const { timeout } = rules;
    const preset = presets.find((each) => same(this.#spelledOut({ ...each.rules, timeout }), rules));
    const choosePreset = (/** @type {string} */ name) => {
      const chosen = presets.find((each) => each.name === name);
      if (chosen) this.#rules = {};
      this.#edit({ ...structuredClone(chosen?.rules), timeout });
    };
    const names = presets.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
    const seconds = input({ type: "number", min: 0, value: timeout }, (box) =>
      this.#edit({ timeout: Math.max(0, numberOr(box.value, timeout)) }),
    );
    this.#rulesHost.replaceChildren(
      section(
        t("settings.rules"),
        field(
          t("settings.preset"),
          select([...names, ["", t("settings.custom")]], preset?.name ?? "", choosePreset),
          preset?.about,
        ),
        field(
          t("settings.system"),
          select(
            systems.map((name) => [name, name]),
            rules.system,
            (system) => this.#edit({ system }),
          ),
        ),
        field(t("settings.timeout"), seconds, t("settings.timeoutHint")),
        packs.map((pack) => this.#pack(pack, packs, rules)),
      ),
    );
  }

  /**
   * @param {Pack} pack
   * @param {Pack[]} packs
   * @param {Rules} rules
   */
  #pack({ name, title, about, conflicts, settings }, packs, rules) {
    const chosen = /** @type {Record<string, string | boolean> | undefined} */ (rules[name]);
    const clashes = packs.filter(
      (other) => rules[other.name] && (conflicts.includes(other.name) || other.conflicts.includes(name)),
    );
    const blocked = !chosen && clashes.length > 0;
    const tick = input({ type: "checkbox", checked: Boolean(chosen), disabled: blocked }, (box) =>
      this.#edit({ [name]: box.checked ? {} : null }),
    );
    const options = (chosen ? settings : []).map(({ name: key, about: hint, choices }) => {
      const value = chosen?.[key];
      const set = (/** @type {string | boolean} */ to) => this.#edit({ [name]: { ...chosen, [key]: to } });
      /** @type {HTMLElement} */
      let control = input({ type: "text", value: String(value) }, (box) => set(box.value.trim()));
      if (typeof value === "boolean") control = input({ type: "checkbox", checked: value }, (box) => set(box.checked));
      else if (choices)
        control = select(
          choices.map((choice) => [String(choice), String(choice)]),
          String(value),
          set,
        );
      return field(word("option", key), control, hint);
    });
    const clash = blocked && t("settings.conflicts", { names: clashes.map((other) => other.title).join(", ") });
    return h(
      "div",
      { class: "ms-pack" },
      field(title, tick, clash ? `${about} ${clash}` : about),
      h("div", { class: "ms-options" }, options),
    );
  }

  #sideOrders() {
    const cell = (/** @type {string} */ side, /** @type {keyof Orders} */ question) => {
      const set = (/** @type {string} */ order) => {
        this.#orders[side] = { ...this.#orders[side], [question]: order };
      };
      const name = `${word("side", side)}: ${word("prompt", question)}`;
      return h(
        "td",
        {},
        select(labelled("order", ORDERS), this.#orders[side]?.[question] ?? "ask", set, { "aria-label": name }),
      );
    };
    const head = h(
      "tr",
      {},
      h("td"),
      SIDES.map((side) => h("th", { scope: "col" }, word("side", side))),
    );
    const rows = QUESTIONS.map((question) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, word("prompt", question)),
        SIDES.map((side) => cell(side, question)),
      ),
    );
    return section(t("settings.orders"), h("table", {}, h("thead", {}, head), h("tbody", {}, rows)));
  }

  async #save() {
    if (this.#rulesEdited) {
      const rules = this.#spelledOut(this.#rules);
      // A running fight goes first, so that rules which the sidecar refuses are not kept.
      for (const { combat, state } of fights.values()) {
        if (!same(state.rules, rules)) await ask(combat, "gm.override", { op: "rules", rules });
      }
      await game.settings.set(MODULE, "rules", rules);
    }
    if (!same(this.#orders, game.settings.get(MODULE, "sideOrders")))
      await game.settings.set(MODULE, "sideOrders", this.#orders);
    await this.close();
  }
}
