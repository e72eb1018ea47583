/**
 * A fight's log, for the GM, with Undo and Redo.
 * @import { LogLine } from "../../client/protocol.js"
 * @import { Seat } from "../../bridge/seat.js"
 */

import { messageOf } from "../../bridge/errors.js";
import { html, redraw } from "../../client/view.js";
import { button, caution, note, row } from "../../client/views/controls.js";
import { named } from "../../client/views/names.js";
import { ask, fights, watch } from "../fights.js";
import { MODULE, t } from "../support/text.js";
import { Pane } from "./window.js";

const RECENT = 200;

/** @type {LogWindow | null} */
let open = null;

/** @param {string} combat */
export async function openLog(combat) {
  await open?.close();
  open = Object.assign(new LogWindow(), { combat });
  await open.render({ force: true });
  await open.follow();
}

/** @param {Seat} fight */
export function undoButtons(fight) {
  return /** @type {const} */ (["undo", "redo"]).map((way) => {
    const what = fight.state[way];
    return what && button(t(`menu.${way}`, { what }), () => fight.travel(way), { key: way });
  });
}

class LogWindow extends Pane {
  /** @override */
  static DEFAULT_OPTIONS = {
    ...Pane.DEFAULT_OPTIONS,
    id: `${MODULE}-log`,
    window: { title: "MELEE.log.title", resizable: true },
    position: { width: 420, left: 110, top: 20 },
  };

  combat = "";
  /** @type {LogLine[]} */
  #lines = [];
  #shown = RECENT;
  #problem = "";
  /** What the lines are up to date with. @type {{fight?: Seat, revision?: number}} */
  #read = {};
  #reading = false;
  #stop = watch(() => this.follow());

  /** Reads the lines that have come since it last did. */
  async follow() {
    const fight = fights.get(this.combat);
    if (this.#reading || !fight || (fight === this.#read.fight && fight.revision === this.#read.revision)) return;
    // After a new connection or a deletion, the lines in hand may be another fight's.
    if (fight !== this.#read.fight || fight.revision < (this.#read.revision ?? 0)) this.#lines = [];
    [this.#reading, this.#read, this.#problem] = [true, { fight, revision: fight.revision }, ""];
    try {
      for (let more = true; more; ) {
        const page = await ask(this.combat, "log.get", { after: this.#lines.at(-1)?.revision ?? 0 });
        this.#lines = this.#lines.concat(page.log ?? []);
        more = Boolean(page.more && page.log?.length);
      }
    } catch (error) {
      this.#problem = messageOf(error);
    }
    this.#reading = false;
    redraw();
    await this.follow();
  }

  /** @override */
  view() {
    const fight = fights.get(this.combat);
    const first = Math.max(0, this.#lines.length - this.#shown);
    const latest = this.#lines.at(-1)?.revision;
    const lines = this.#lines
      .slice(first)
      .map(
        ({ revision, text }, index) =>
          html`<li key=${first + index} class=${revision === latest ? "latest" : ""}>${named(fight, text)}</li>`,
      );
    const earlier = () => {
      this.#shown += RECENT;
    };
    return [
      html`<div class="ms-log" role="log" aria-label=${t("log.title")} tabindex="0">
        <ol>${lines}</ol>
        ${first > 0 && button(t("log.earlier"), earlier, { class: "quiet" })}
      </div>`,
      this.#problem && caution(this.#problem),
      fight ? row(undoButtons(fight)) : note(t("error.idle")),
    ];
  }

  /** @override @param {foundry.applications.api.ApplicationV2.RenderOptions} options */
  _onClose(options) {
    super._onClose(options);
    this.#stop();
  }
}
