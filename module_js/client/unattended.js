/**
 * Makes the rolls that the sidecar says nobody need be asked for, when it says.
 * @import { Option, Prompt } from "./protocol.js"
 */

/** @param {Prompt} prompt the roll that is made unasked, if any */
export const unaskedRoll = ({ options, roll_in, roll_with }) =>
  typeof roll_in === "number" ? options.find(({ id }) => id === roll_with) : undefined;

export class Unattended {
  #roll;
  /** @type {{prompt: Prompt, timer: ReturnType<typeof setTimeout>} | null} */
  #alarm = null;
  #rolled = "";

  /** @param {(prompt: Prompt, option: Option) => unknown} roll false if it cannot just now */
  constructor(roll) {
    this.#roll = roll;
  }

  stop() {
    clearTimeout(this.#alarm?.timer);
    this.#alarm = null;
  }

  /** @param {Prompt | null | undefined} prompt the same object for as long as the sidecar has said nothing newer */
  review(prompt) {
    if (prompt && prompt === this.#alarm?.prompt) return;
    this.stop();
    const option = prompt && unaskedRoll(prompt);
    if (!option) return;
    const make = () => {
      if (this.#rolled !== prompt.id && this.#roll(prompt, option) !== false) this.#rolled = prompt.id;
    };
    if (prompt.roll_in) this.#alarm = { prompt, timer: setTimeout(make, 1000 * prompt.roll_in) };
    else make();
  }
}
