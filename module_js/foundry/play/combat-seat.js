/**
 * A fight as this tab's user may see it: the shared driver, with Foundry's dice, weapons and targets.
 * @import { Option, Prompt } from "../../client/protocol.js"
 * @import { Fields } from "../../client/driver.js"
 * @import { SeenAttack } from "../types.js"
 */
import { Driver } from "../../client/driver.js";
import { within } from "../../client/tools.js";
import { resetControls } from "../../client/views/controls.js";
import { ask, until } from "../fights.js";
import { messageOf, warn } from "../support/text.js";
import { findById, targetOf } from "./find.js";
import { rollerFor, weaponsOf } from "./rolls.js";

const VIEW_MS = 2000;

export class Fight extends Driver {
  /** @override @type {SeenAttack | null} */
  attack = null;

  /** @param {string} combat */
  constructor(combat) {
    super({ gm: game.user.isGM, player: game.user.id });
    this.combat = combat;
  }

  /**
   * @override
   * @param {string} type
   * @param {Fields} fields
   * @param {Fields} [extras]
   */
  async request(type, fields, extras) {
    const reply = await ask(this.combat, type, fields, extras);
    await within(
      VIEW_MS,
      until(this.combat, ({ revision }) => revision >= reply.revision),
    );
    return reply;
  }

  /** @override @param {unknown} error */
  refused(error) {
    resetControls();
    warn(messageOf(error));
  }

  /**
   * @override
   * @param {Prompt} prompt
   * @param {Option} option
   */
  dice(prompt, option) {
    const actor = this.#found(prompt.token)?.creature.actor;
    const roll = actor && rollerFor(actor, prompt, option);
    return roll ? { roll } : null;
  }

  /** @override @param {Prompt} offer */
  weapons({ token, reach }) {
    const actor = this.#found(token)?.creature.actor;
    return actor ? weaponsOf(actor, reach) : [];
  }

  /** @override @param {string} id */
  aim(id) {
    const found = this.#found(id);
    return (found && targetOf(found)?.id) ?? null;
  }

  /** @override @param {string} id */
  isPlayed(id) {
    return Boolean(this.token(id)?.owners?.some((owner) => game.users.get(owner)?.active));
  }

  /** @param {string} id */
  #found(id) {
    return findById(this.combat, id);
  }
}
