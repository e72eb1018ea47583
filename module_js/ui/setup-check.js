/** "Check my setup": runs the checks, and gives a report to copy. It never holds the key. */

import { runChecks } from "../checks/checks.js";
import { button, h, row } from "../support/dom.js";
import { MODULE, t } from "../support/text.js";
import { Pane } from "./window.js";

export class SetupCheck extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = {
    ...Pane.DEFAULT_OPTIONS,
    id: `${MODULE}-check`,
    window: { title: "MELEE.check.title", resizable: true },
    position: { width: 680 },
  };

  /** @override */
  draw() {
    const report = h("textarea", { readonly: true, rows: 24, "aria-label": t("check.report") });
    const summary = h("p", { role: "status" });
    const run = async () => {
      summary.textContent = t("check.running");
      const { heading, findings } = await runChecks();
      const lines = findings.map(
        ({ verdict, name, detail }) => `${t(`check.${verdict}`).padEnd(8)}${name}${detail ? `: ${detail}` : ""}`,
      );
      report.value = [heading, "", ...lines].join("\n");
      const count = (/** @type {string} */ verdict) => findings.filter((finding) => finding.verdict === verdict).length;
      summary.textContent = t("check.summary", {
        passed: count("pass"),
        failed: count("fail"),
        skipped: count("skip"),
      });
    };
    const copy = async () => {
      await game.clipboard.copyPlainText(report.value);
      ui.notifications.info(t("check.copied"));
    };
    const again = button(t("check.again"), run);
    this.body.replaceChildren(summary, report, row(button(t("check.copy"), copy, { class: "ms-main" }), again));
    again.click();
  }
}
