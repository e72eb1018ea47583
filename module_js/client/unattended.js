/**
 * Makes the rolls that the sidecar says nobody need be asked for.
 * @import { Option, Prompt } from "./protocol.js"
 * @import { Board, Standing } from "./driver.js"
 */

/** @param {Prompt} prompt the roll that is made for whoever does not pick one */
export function usualRoll({ options, suggested }) {
  const rolls = options.filter(({ check }) => check);
  return rolls.find(({ id }) => id === suggested) ?? rolls.at(0);
}

export class Unattended {
  #roll;
  /** @type {{key: string, timer: ReturnType<typeof setTimeout>} | null} */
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

  /**
   * @param {Pick<Standing, "revision" | "held"> & {state: Pick<Board, "status">}} view
   * @param {Prompt | null | undefined} prompt
   * @param {boolean} [away] it has players, and none of them is there
   */
  review({ revision, held, state }, prompt, away = false) {
    if (prompt?.form !== "roll" || held || state.status !== "running") return this.stop();
    const seconds = away && prompt.free ? 0 : (prompt.roll_in ?? null);
    const key = `${prompt.id} ${revision} ${seconds}`;
    if (this.#alarm?.key === key) return;
    this.stop();
    if (seconds === 0) this.#make(prompt);
    else if (seconds !== null) this.#alarm = { key, timer: setTimeout(() => this.#make(prompt), 1000 * seconds) };
  }

  /** @param {Prompt} prompt */
  #make(prompt) {
    const option = usualRoll(prompt);
    if (option && this.#rolled !== prompt.id && this.#roll(prompt, option) !== false) this.#rolled = prompt.id;
  }
}
