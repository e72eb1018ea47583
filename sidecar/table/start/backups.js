/**
 * Backing up, and restoring: the file is sent and checked, the GM reads what is in it, and only then is it put in place.
 * @import { Result } from "../../client/protocol.js"
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 */

import { html, redraw } from "../../client/view.js";
import { button, caution, checkbox, note, row, withValue } from "../../client/views/controls.js";
import { count } from "../../client/words.js";
import { toast } from "../kit/toasts.js";
import { refuse, UNHURRIED } from "./files.js";
import { advance, download, gather, sendInPieces, showing } from "./transfer.js";

export const BACKUP_ENDING = /\.(backup|sqlite)$/i;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });

export class Backups {
  /** The backup that waits for the GM's word. @type {(NonNullable<Result["backup"]> & {name: string}) | null} */
  offered = null;
  withPacks = false;
  #client;

  /** @param {SidecarClient} client */
  constructor(client) {
    this.#client = client;
  }

  backUp() {
    return showing("Backing up", async () => {
      const backup = await gather((part, share) => {
        if (share) advance(share);
        return this.#client.request("backup.get", { part }, UNHURRIED);
      });
      // Swedish dates are the ones that sort, and are by the local clock.
      download(`melee-sidecar-${new Date().toLocaleDateString("sv")}.backup`, backup);
    });
  }

  /** @param {File} file */
  offer(file) {
    return showing(`Checking ${file.name}`, async () => {
      Object.assign(this, { offered: null, withPacks: false });
      if (!file.size) refuse(`${file.name} is empty.`);
      const { backup } = await sendInPieces(this.#client, "backup.put", {}, file);
      this.offered = backup ? { ...backup, name: file.name } : null;
    });
  }

  restore() {
    const { offered } = this;
    return showing("Restoring", async () => {
      this.offered = null;
      await this.#client.request("backup.restore", { packs: this.withPacks }, UNHURRIED);
      // The sidecar hangs up, and comes back with the backup's fights.
      const stop = this.#client.on("status", (status) => {
        if (status !== "online") return;
        stop();
        toast(`Restored ${count(offered?.fights ?? 0, "fight")} from ${offered?.name}.`);
      });
    });
  }

  /** The sidecar keeps what it was sent only for as long as the connection lasts. */
  cancel() {
    if (this.offered) this.#client.connect();
    this.forget();
  }

  forget() {
    this.offered = null;
    redraw();
  }
}

/** @param {Backups} backups */
export function backupButtons(backups) {
  const onchange = withValue(async (_, control) => {
    if (control.files?.[0]) await backups.offer(control.files[0]);
    control.value = "";
  });
  return [
    button("Back up", () => backups.backUp(), {
      title: "Saves every fight, picture, creature and house rule in one file",
    }),
    html`<label class="button" title="Shows what is in a backup, and asks before it replaces anything">
      Restore<input class="unseen" type="file" accept=".backup,.sqlite" onchange=${onchange} />
    </label>`,
  ];
}

/**
 * @param {Backups} backups
 * @param {number} here how many fights are stored now
 */
export function restoreQuestion(backups, here) {
  if (!backups.offered) return null;
  const { name, fights, updated, damaged, packs } = backups.offered;
  return html`<section class="sheet restoring" role="alertdialog" aria-label="Restore a backup" tabindex="-1" ref=${focus}>
    <h2>Restore <bdi>${name}</bdi>?</h2>
    <p>It has ${count(fights, "fight")}${updated && `, last played on ${DAY.format(updated * 1000)}`}.</p>
    ${damaged.map((title) => caution(html`<bdi>${title}</bdi> was damaged before it was backed up, and will not open.`))}
    ${here > 0 && html`<p>It replaces the ${count(here, "fight")} here now. A copy is kept in the data folder.</p>`}
    ${packs.length > 0 && houseRules(backups, backups.offered)}
    ${note("Players' links that have ended stay ended. On a new computer, make new ones.")}
    ${row(
      button("Restore this backup", () => backups.restore(), { class: "primary" }),
      button("Cancel", () => backups.cancel()),
    )}
  </section>`;
}

/** @param {HTMLElement | null} question */
function focus(question) {
  question?.focus();
}

/**
 * @param {Backups} backups
 * @param {NonNullable<Result["backup"]>} offered
 */
function houseRules(backups, { packs, packs_allowed }) {
  const onchange = withValue((_, box) => Object.assign(backups, { withPacks: box.checked }));
  return html`<div class="stack">
    <p>It also has these house rules. They are code, and can do whatever you can on this computer.</p>
    <ul>${packs.map((name) => html`<li><code><bdi>${name}</bdi></code></li>`)}</ul>
    ${
      packs_allowed
        ? checkbox("I trust this backup: restore its house rules too", { checked: backups.withPacks, onchange })
        : caution("Only the sidecar's own computer can restore them. From here, the fights come without them.")
    }
  </div>`;
}
