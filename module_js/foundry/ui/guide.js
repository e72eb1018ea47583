/**
 * "Get started": walks a GM through pairing, a preset and the self-check.
 * @import { Finding } from "../checks/checks.js"
 * @import { Catalogue } from "../../client/protocol.js"
 */

import { logError, messageOf } from "../../bridge/errors.js";
import { ADDRESSES, Pairer } from "../../client/pairing.js";
import { presetOf, withPreset } from "../../client/rules.js";
import { sleep } from "../../client/tools.js";
import { html, redraw } from "../../client/view.js";
import { button, caution, inWords, note, resetControls, row, select } from "../../client/views/controls.js";
import { howToStart, pairingView } from "../../client/views/pairing.js";
import { startedCombats } from "../board/roster.js";
import { runChecks } from "../checks/checks.js";
import { catalogue, election, light, watch } from "../fights.js";
import { isNewWorld, pairing } from "../support/settings.js";
import { MODULE, t, warn } from "../support/text.js";
import { rulesInForce, saveRules } from "./house-rules.js";
import { SetupCheck, summaryOf } from "./setup-check.js";
import { Pane } from "./window.js";

/** For another GM's browser to say that it is the relay. */
const ROLL_CALL_MS = 2000;

/** Two would take each other's request away. @type {Guide | null} */
let shown = null;

export function openGuide() {
  return (shown ?? new Guide()).render({ force: true });
}

/** Opens the guide unasked, but only in a new world where nobody is paired and nobody is fighting. */
export async function offerGuide() {
  if (!game.user.isGM || !isNewWorld()) return;
  const stop = watch(() => {
    if (light() !== "online") return;
    stop();
    // Whoever is not paired has nothing to do, now that another GM is.
    if (pairing()) neverOfferAgain();
    else shown?.close();
  });
  if (game.users.find((user) => user.active && user.isGM && !user.isSelf)) await sleep(ROLL_CALL_MS);
  if (isNewWorld() && !pairing() && !election.leader && !startedCombats().length) await openGuide();
}

function neverOfferAgain() {
  if (isNewWorld()) game.settings.set(MODULE, "guided", true).catch(logError);
}

export class Guide extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = {
    ...Pane.DEFAULT_OPTIONS,
    id: `${MODULE}-guide`,
    window: { title: "MELEE.guide.window", resizable: false },
    position: { width: 420, top: 80 },
  };

  /** @type {Pairer | null} */
  #pairer = null;
  /** @type {Catalogue | null} */
  #catalogue = null;
  /** @type {Finding[] | null} */
  #findings = null;
  #checking = false;
  /** A GM whose key was refused in mid-fight wants only to get back to it. */
  #hurried = election.refused && startedCombats().length > 0;
  #stopWatching = () => {};

  /** @override */
  async _renderHTML() {
    if (shown !== this) {
      await shown?.close();
      shown = this;
      this.#stopWatching = watch(() => this.#advance());
      this.#advance();
    }
    return super._renderHTML();
  }

  /** @override @param {foundry.applications.api.ApplicationV2.RenderOptions} options */
  _onClose(options) {
    super._onClose(options);
    shown = null;
    this.#stopWatching();
    this.#pairer?.stop();
    neverOfferAgain();
  }

  /** Does whatever comes next and needs no click. */
  #advance() {
    if (this.#pairer) return;
    if (!pairing() || election.refused) this.#pair();
    else if (light() === "online" && this.#hurried) this.close();
    else if (light() === "online") this.#check().catch(logError);
  }

  #pair() {
    const paired = async (/** @type {string} */ link) => {
      await game.settings.set(MODULE, "pairing", link);
      this.#pairer = null;
      this.#advance();
      redraw();
    };
    const name = t("guide.asker", { world: game.world.title, user: game.user.name });
    this.#pairer = new Pairer({ name, tabletop: "foundry", addresses: ADDRESSES, paired });
    this.#pairer.start();
  }

  async #check() {
    this.#catalogue = await catalogue();
    redraw();
    if (this.#checking) return;
    this.#checking = true;
    this.#findings = (await runChecks()).findings;
    redraw();
  }

  /** @override */
  view() {
    if (!this.#pairer && light() === "online" && this.#catalogue) return this.#lastStep(this.#catalogue);
    return html`
      ${election.refused && caution(t("guide.refused"))}
      ${this.#pairer ? pairingView(this.#pairer) : this.#awaitingSidecar()}
      <div class="part">
        <div class="line">
          ${note(t("guide.where"))}<span class="spring" />${button(t("guide.later"), () => this.close())}
        </div>
      </div>
    `;
  }

  #awaitingSidecar() {
    const again = row(button(t("guide.again"), () => this.#pair()));
    if (light() !== "offline") return html`<p>${t("status.connecting")}</p>`;
    // Just after pairing the light is red for a moment.
    return html`<div class="stack fleeting"><h2>${t("guide.start")}</h2>${howToStart()}${again}</div>`;
  }

  /** @param {Catalogue} listed */
  #lastStep(listed) {
    const rules = rulesInForce(listed);
    const preset = presetOf(listed, rules);
    const names = [...listed.presets.map(({ name }) => name), ...(preset ? [] : ["custom"])];
    const chosen = listed.packs.filter(({ name }) => rules[name]);
    const set = (/** @type {string} */ name) =>
      name !== "custom" &&
      saveRules(withPreset(listed, rules, name))
        .catch((error) => warn(messageOf(error)))
        .finally(resetControls);
    return html`
      <h2>${t("guide.ready")}</h2>
      ${select(t("guide.preset"), inWords(names), { value: preset?.name ?? "custom", set })}
      ${preset?.favours && note(preset.favours)}
      ${chosen.map(({ title, about }) => note(html`<strong>${title}.</strong> ${about}`))}
      <div class="part" role="status">${this.#verdict()}</div>
      <div class="part">
        <p>${t("guide.play")}</p>
        ${button(t("guide.done"), () => this.close(), { class: "primary" })}
      </div>
    `;
  }

  #verdict() {
    if (!this.#findings) return html`<p>${t("check.running")}</p>`;
    const failed = this.#findings.filter(({ verdict }) => verdict === "fail");
    return html`
      <div class="line">
        <p class="spring">${t("guide.checked", { summary: summaryOf(this.#findings) })}</p>
        ${button(t("guide.report"), () => new SetupCheck().render({ force: true }), { class: "quiet" })}
      </div>
      ${failed.map(({ name, detail }) => caution(detail ?? t("guide.failed", { name })))}
    `;
  }
}
