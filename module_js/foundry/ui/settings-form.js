/**
 * Pairing, the world's rules and each side's standing orders. Nothing but the link is stored before Save.
 * @import { Catalogue, Orders, Rules } from "../../client/protocol.js"
 * @import { SideOrders } from "../types.js"
 */

import { messageOf } from "../../bridge/errors.js";
import { readPairing } from "../../client/sidecar-client.js";
import { withoutNulls } from "../../client/tools.js";
import { html, redraw } from "../../client/view.js";
import { button, input, note, row, section, withValue } from "../../client/views/controls.js";
import { ordersSheet } from "../../client/views/orders.js";
import { settingsView } from "../../client/views/settings.js";
import { spoken } from "../../client/words.js";
import { catalogue, connectionState, election, light } from "../fights.js";
import { worldOrders } from "../support/settings.js";
import { MODULE, t, warn } from "../support/text.js";
import { openGuide } from "./guide.js";
import { rulesInForce, saveRules, toChooseFrom } from "./house-rules.js";
import { SetupCheck } from "./setup-check.js";
import { Pane } from "./window.js";

export class SettingsForm extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = {
    ...Pane.DEFAULT_OPTIONS,
    id: `${MODULE}-settings`,
    window: { title: "MELEE.settings.title", resizable: true },
    position: { width: 560, height: 700 },
  };

  /** Null until edited. @type {string | null} */
  #link = null;
  /** @type {Catalogue | null} */
  #catalogue = null;
  /** @type {Rules | null} */
  #rules = null;
  /** @type {SideOrders | null} */
  #orders = null;
  #busy = false;

  /** @override */
  view() {
    if (light() === "online") this.#follow();
    const relayer = game.users.get(election.leader?.user ?? "")?.name ?? "";
    const status = light() === "online" ? t("settings.connected", { name: relayer }) : t(`status.${connectionState()}`);
    const save = () => this.#attempt(() => this.#save());
    const oninput = withValue((link) => {
      this.#link = link.trim();
    });
    return html`
      ${section(
        t("settings.sidecar"),
        html`<p role="status">${status}</p>`,
        row(
          button(t("guide.title"), openGuide),
          button(t("check.title"), () => new SetupCheck().render({ force: true })),
        ),
        html`<div class="inline">
          ${input(t("settings.link"), { type: "password", value: game.settings.get(MODULE, "pairing"), oninput })}
          ${button(t("settings.pair"), () => this.#attempt(() => this.#pair()))}
        </div>`,
        note(t("settings.linkHint")),
      )}
      ${this.#catalogue ? this.#rulesAndOrders(this.#catalogue) : note(t("settings.needsSidecar"))}
      <div class="ms-footer">${button(t("settings.save"), save, { class: "primary" })}</div>
    `;
  }

  async #follow() {
    const listed = await catalogue();
    if (!listed || listed === this.#catalogue) return;
    this.#catalogue = listed;
    redraw();
  }

  /** @param {Catalogue} listed */
  #rulesAndOrders(listed) {
    const rules = this.#rules ?? rulesInForce(listed);
    const orders = this.#orders ?? worldOrders(listed);
    const sheets = ["party", "foes"].map((side) =>
      ordersSheet(`side ${spoken(side)}`, listed.orders ?? [], orders[side] ?? {}, (changes) => {
        this.#orders = { ...orders, [side]: /** @type {Orders} */ (withoutNulls({ ...orders[side], ...changes })) };
      }),
    );
    const change = (/** @type {(rules: Rules) => Rules} */ edit) => {
      this.#rules = edit(rules);
    };
    return [section(t("settings.rules"), settingsView(toChooseFrom(listed), rules, change)), sheets];
  }

  /** @param {() => Promise<unknown>} job */
  async #attempt(job) {
    if (this.#busy) return;
    this.#busy = true;
    await job().catch((error) => warn(messageOf(error)));
    this.#busy = false;
    redraw();
  }

  async #pair() {
    if (this.#link === null) return;
    if (this.#link && !readPairing(this.#link)) throw new Error(t("settings.badLink"));
    await game.settings.set(MODULE, "pairing", this.#link);
    this.#link = null;
  }

  async #save() {
    if (this.#rules) await saveRules(this.#rules);
    if (this.#orders) await game.settings.set(MODULE, "sideOrders", this.#orders);
    if (this.#link !== game.settings.get(MODULE, "pairing")) await this.#pair();
    await this.close();
  }
}
