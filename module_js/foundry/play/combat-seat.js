/**
 * A fight as this tab's user may see it: the shared driver, with Foundry's dice, weapons and targets.
 * @import { Option, Prompt } from "../../client/protocol.js"
 * @import { View } from "../../bridge/host.js"
 */
import { messageOf } from "../../bridge/errors.js";
import { Seat } from "../../bridge/seat.js";
import { same } from "../../client/tools.js";
import { resetControls } from "../../client/views/controls.js";
import { bridge, catalogue, tell } from "../fights.js";
import { warn } from "../support/text.js";
import { useSheetNames } from "../systems/names.js";
import { findById, targetOf } from "./find.js";
import { gmReasons, keepReasons } from "./gm-reasons.js";
import { rollerFor, weaponsOf } from "./rolls.js";

export class CombatSeat extends Seat {
  /** @param {string} combat */
  constructor(combat) {
    super(bridge, combat);
    catalogue().then(useSheetNames);
  }

  /** @override @param {View} view */
  show(view) {
    super.show(view);
    view.news.forEach(tell);
    const { id, modifiers, shown } = this.attack ?? {};
    const note = { combat: this.id, attack: id ?? undefined, modifiers };
    if (this.gm && id && !same(shown, modifiers) && !gmReasons(note)) keepReasons(note);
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

  /** @param {string} id */
  #found(id) {
    return findById(this.id, id);
  }
}
