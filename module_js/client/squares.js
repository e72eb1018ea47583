/**
 * Sorts a question's options into squares to pick. Where options pair every push with every step, it is asked in two
 * halves: where the target goes, then where the attacker follows.
 * @import { Consequence, Option, Position, Prompt } from "./protocol.js"
 * @import { Driver } from "./driver.js"
 * @typedef {{token: string, to: Position, word?: string}} Landing
 * @typedef {object} Square
 * @property {string} key
 * @property {Landing | null} spot where it is drawn; null for a creature that this player cannot see
 * @property {Landing[]} landings where everyone ends
 * @property {Consequence | "step"} look
 * @property {string} word for the map
 * @property {string} label for a button
 * @property {Option} option the one that it stands for
 * @property {boolean} suggested
 * @property {() => unknown} pick
 * @typedef {{squares: Square[], pushed: Landing | null, pointed?: Square}} Offer
 */

import { say } from "./language.js";
import { same } from "./tools.js";

/** @returns {Partial<Record<Consequence, string>>} */
const ground = () => ({ hazard: say`Hazard`, difficult: say`Difficult`, drop: say`Drop`, blocked: say`Blocked` });

/** @type {(token: string, to: number[] | null | undefined) => Landing | null} */
const landing = (token, to) => (to ? { token, to: [to[0], to[1]] } : null);

/**
 * A creature's ghost covers the square that it is on, so it bears that square's word.
 * @type {(place: Landing | null, option: Option) => Landing | null}
 */
const onGround = (place, { consequence = "open" }) =>
  place && ground()[consequence] ? { ...place, word: ground()[consequence] } : place;

/**
 * @param {Driver} driver
 * @returns {Offer}
 */
export function offerOf(driver) {
  const { asked: prompt, draft } = driver;
  if (!prompt) return { squares: [], pushed: null };
  const [target, attacker] = [prompt.target ?? prompt.token, prompt.attacker ?? prompt.token];
  const pushedBy = (/** @type {Option | Prompt} */ { target_to, consequence }) => {
    const place = landing(target, target_to);
    return place && { ...place, word: ground()[consequence ?? "open"] ?? say`Pushed here` };
  };
  const pushes = pushesOf(prompt);
  const steps = pushes.get(draft.push) ?? (pushes.size === 1 ? [...pushes.values()][0] : []);

  /** @type {(option: Option, key: string) => Square} */
  const square = (option, key) => ({
    key,
    option,
    spot: landing(target, option.target_to),
    landings: [
      onGround(landing(target, option.target_to), option) ?? [],
      landing(attacker, option.attacker_to) ?? [],
    ].flat(),
    look: option.consequence ?? "open",
    word: ground()[option.consequence ?? "open"] ?? option.label?.split(/[ ,]/)[0] ?? "",
    label: option.label ?? "",
    suggested: option.id === prompt.suggested,
    pick: () => driver.answer(prompt, option.id),
  });
  /** @type {(option: Option) => Square} */
  const step = (option) => ({
    ...square(option, option.id),
    spot: landing(attacker, option.attacker_to),
    look: "step",
    word: say`Step`,
    label: option.halves?.[1] ?? option.label ?? "",
  });
  /** @type {(push: [string, Option[]]) => Square} */
  const push = ([key, options]) => {
    const behind = options.find(({ attacker_to }) => same(attacker_to, driver.token(target)?.at));
    const best = options.find(({ id }) => id === prompt.suggested) ?? behind ?? options[0];
    const narrow = () => Object.assign(draft, { push: key, pointed: "" });
    return { ...square(best, key), ...(options.length > 1 && { label: best.halves?.[0] ?? best.label, pick: narrow }) };
  };
  const squares = steps.length > 1 ? steps.map(step) : [...pushes].map(push);
  return {
    squares,
    pushed: steps.length > 1 ? pushedBy(steps[0]) : pushes.size ? null : pushedBy(prompt),
    pointed: squares.find(({ key }) => key === draft.pointed),
  };
}

/** @param {Prompt} prompt its options, by where they put the target */
function pushesOf({ options }) {
  /** @type {Map<string, Option[]>} */
  const pushes = new Map();
  for (const option of options.filter((each) => "target_to" in each)) {
    const key = String(option.target_to ?? option.id);
    pushes.set(key, [...(pushes.get(key) ?? []), option]);
  }
  return pushes;
}

/**
 * The handlers that make a square, on the map or as a button, show its outcome.
 * @param {Driver} driver
 * @param {Square} square
 */
export function pointing(driver, { key }) {
  const point = (/** @type {string} */ pointed) => () => Object.assign(driver.draft, { pointed });
  return { onpointerenter: point(key), onpointerleave: point(""), onfocus: point(key), onblur: point("") };
}
