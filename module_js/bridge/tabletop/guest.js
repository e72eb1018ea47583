/**
 * A player's line to the sidecar, which runs through the GM's page. While that does not answer, there is no fight.
 * @import { Result } from "../../client/protocol.js"
 * @import { Fields } from "../../client/driver.js"
 * @import { Seat } from "./seat.js"
 */

import { randomId, SidecarError } from "../../client/sidecar-client.js";
import { within } from "../../client/tools.js";
import { sightIn } from "./relay.js";

const CALL_MS = 5000;
/** Longer than the GM's page waits for the sidecar. */
const PATIENCE_MS = 5000;
const SILENCE = { error: { code: "offline", message: "The GM's page does not answer." } };

export class Guest {
  #seat;
  /** @type {Map<string, (reply: any) => void>} */
  #pending = new Map();
  /** @type {{about: string, time: number} | null} */
  #called = null;

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /** The player calls and the GM's page answers, since a page in the background has its timers slowed. */
  tick() {
    const { tabletop, sight, catalogue } = this.#seat;
    const scene = tabletop.scene();
    const about = JSON.stringify(scene);
    if (about !== this.#called?.about) this.#seat.see(null);
    else if (!scene?.fighting || performance.now() < this.#called.time + CALL_MS) return;
    this.#called = { about, time: performance.now() };
    if (scene) this.request("here", { revision: sight?.revision, listed: Boolean(catalogue) }).catch(() => {});
  }

  /** @param {any} message */
  hear({ reply, bulletin, ...answer }) {
    const { tabletop } = this.#seat;
    // The GM may have another page open, so ask again at once.
    if (bulletin === null && this.#seat.sight) this.#called = null;
    if (bulletin === null) this.#seat.see(null);
    else if (bulletin && bulletin.scene === tabletop.scene()?.id) this.#seat.see(sightIn(bulletin, tabletop.user));
    if (answer.catalogue) this.#seat.catalogue = answer.catalogue;
    this.#pending.get(reply)?.(answer);
  }

  /** @type {(type: string, fields: Fields) => Promise<Result>} */
  async request(type, fields) {
    const { tabletop, sight } = this.#seat;
    if (type !== "here" && !sight) throw new SidecarError(SILENCE.error);
    const ask = randomId();
    const answered = new Promise((resolve) => this.#pending.set(ask, resolve));
    tabletop.post({ ask, scene: tabletop.scene()?.id, player: tabletop.user, type, fields });
    const { result, error } = (await within(PATIENCE_MS, answered)) ?? SILENCE;
    this.#pending.delete(ask);
    // If a newer view has come meanwhile, the outage is over.
    if (error?.code === "offline" && this.#seat.sight === sight) this.#seat.see(null);
    if (error) throw new SidecarError(error);
    return result;
  }
}
