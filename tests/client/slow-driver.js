/** A tabletop whose line is as slow as a test likes, and a fight for it to show. */
import { Driver } from "../../module_js/client/driver.js";

const TOKENS = {
  mer: { id: "mer", name: "Mer", side: "party", owners: ["ann"], conditions: [] },
  orc: { id: "orc", name: "Orc", side: "foes", owners: [], conditions: [] },
};

export class Tabletop extends Driver {
  /** @type {{type: string, fields: object, resolve(): void, reject(error: object): void}[]} */
  sent = [];
  /** @type {unknown[]} */
  refusals = [];

  /** @type {Driver["request"]} */
  request(type, fields) {
    return new Promise((resolve, reject) => this.sent.push({ type, fields, resolve: () => resolve({}), reject }));
  }

  /** @param {unknown} error */
  refused(error) {
    this.refusals.push(error);
  }
}

/**
 * @param {object | null} prompt
 * @param {object} [more]
 */
export function viewOf(prompt, more) {
  const state = { status: "running", rules: { system: "5e" }, tokens: TOKENS };
  return { revision: 1, state, attack: null, prompts: prompt ? [prompt] : [], waiting: null, held: null, ...more };
}

/**
 * @param {"gm" | "ann"} who
 * @param {object | null} [prompt]
 * @param {object} [more]
 */
export function seat(who, prompt = null, more = {}) {
  const tabletop = new Tabletop({ gm: who === "gm", player: who });
  tabletop.show(viewOf(prompt, more));
  return tabletop;
}

export const settle = () => new Promise(setImmediate);
