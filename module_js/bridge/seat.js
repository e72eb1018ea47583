/**
 * One viewer's driver of a fight that is relayed. Each tabletop extends it with its dice.
 * @import { Fields } from "../client/driver.js"
 * @import { Bridge } from "./bridge.js"
 * @import { SeenAttack, View } from "./host.js"
 */

import { Driver } from "../client/driver.js";
import { within } from "../client/tools.js";

const VIEW_MS = 2000;

export class Seat extends Driver {
  /** @override @type {SeenAttack | null} */
  attack = null;
  /** @type {string[] | undefined} */
  #present;

  /** @param {Bridge<any>} bridge @param {string} id the tabletop's, for the fight */
  constructor(bridge, id) {
    super({ gm: bridge.channel.gm, player: bridge.channel.user });
    this.bridge = bridge;
    this.id = id;
  }

  /** @override @param {View} view */
  show(view) {
    super.show(view);
    this.#present = view.present;
  }

  /** @override @param {string} type @param {Fields} fields @param {Fields} [extras] */
  async request(type, fields, extras) {
    const reply = await this.bridge.ask(this.id, type, fields, extras);
    const shown = this.bridge.until(this.id, ({ revision }) => revision >= reply.revision);
    await within(VIEW_MS, shown);
    return reply;
  }

  /** @override @param {string} id */
  isPlayed(id) {
    return Boolean(this.token(id)?.owners?.some((owner) => this.#present?.includes(owner) ?? true));
  }
}
