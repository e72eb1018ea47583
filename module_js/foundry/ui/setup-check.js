/** "Check my setup": runs the checks, and gives a report to copy. It never holds the key. */

import { html, redraw } from "../../client/view.js";
import { button, row } from "../../client/views/controls.js";
import { runChecks } from "../checks/checks.js";
import { MODULE, t } from "../support/text.js";
import { Pane } from "./window.js";

/** @param {import("../checks/checks.js").Finding[]} findings */
export function summaryOf(findings) {
  const count = (/** @type {string} */ verdict) => findings.filter((finding) => finding.verdict === verdict).length;
  return t("check.summary", { passed: count("pass"), failed: count("fail"), skipped: count("skip") });
}

export class SetupCheck extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = {
    ...Pane.DEFAULT_OPTIONS,
    id: `${MODULE}-check`,
    window: { title: "MELEE.check.title", resizable: true },
    position: { width: 680 },
  };

  #report = "";
  /** Empty until the first run begins. */
  #summary = "";

  /** @override */
  view() {
    if (!this.#summary) this.#run();
    const copy = async () => {
      await game.clipboard.copyPlainText(this.#report);
      ui.notifications.info(t("check.copied"));
    };
    return html`
      <p role="status">${this.#summary}</p>
      <textarea readonly rows="24" aria-label=${t("check.report")} value=${this.#report} />
      ${row(
        button(t("check.copy"), copy, { class: "primary" }),
        button(t("check.again"), () => this.#run(), { disabled: this.#summary === t("check.running") }),
      )}
    `;
  }

  async #run() {
    this.#summary = t("check.running");
    const { heading, findings } = await runChecks();
    const lines = findings.map(
      ({ verdict, name, detail }) => `${t(`check.${verdict}`).padEnd(8)}${name}${detail ? `: ${detail}` : ""}`,
    );
    this.#report = [heading, "", ...lines].join("\n");
    this.#summary = summaryOf(findings);
    redraw();
  }
}
