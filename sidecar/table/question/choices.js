/**
 * Sorts a prompt's options into squares to pick. An Advance lists every pair of a push and a step, so it is asked in
 * two halves: where the target goes, then where the attacker follows.
 * @import { Consequence, Option, Position, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @typedef {object} Choice
 * @property {string} key
 * @property {TokenState | undefined} mover
 * @property {Position | null} to null for the square of a creature that this player cannot see
 * @property {Consequence | "step"} look
 * @property {string} label
 * @property {boolean} suggested
 * @property {() => unknown} pick
 */
import { focusFirst } from "../fight/elements.js";
import { afterDraw } from "../kit/dom.js";
import { spoken } from "../kit/words.js";

const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/**
 * @param {Table} table
 * @param {string} option
 */
export function answer({ fight }, option) {
  return fight.send("prompt.answer", { prompt: fight.prompt?.id, option });
}

/**
 * @param {Table} table
 * @param {TokenState | undefined} token
 * @param {Position | null | undefined} to
 * @returns {number | null} in degrees, clockwise from east
 */
export function heading(table, token, to) {
  if (!token?.at || !to) return null;
  const [from, end] = [table.box(token), table.box(token, to)];
  return (Math.atan2(end.y - from.y, end.x - from.x) * 180) / Math.PI;
}

/** @type {(table: Table, token: TokenState | undefined, to: Position | null | undefined) => string | null} */
export function bearing(table, token, to) {
  const degrees = heading(table, token, to);
  return degrees === null ? null : COMPASS[(Math.round(degrees / 45) + 8) % 8];
}

/**
 * @param {Table} table
 * @returns {{choices: Choice[], pushed: {token: TokenState, to: Position, consequence?: Consequence | null} | null}}
 */
export function choicesOf(table) {
  const { fight, draft } = table;
  const { prompt } = fight;
  const options = prompt?.options.filter((option) => "target_to" in option) ?? [];
  if (!prompt) return { choices: [], pushed: null };
  const advancing = prompt.kind === "advance";
  const target = fight.token(advancing ? prompt.target : prompt.token);
  if (!options.length) {
    const { target_to: to, consequence } = prompt;
    return { choices: [], pushed: target && to ? { token: target, to, consequence } : null };
  }
  const pushOf = (/** @type {Option} */ option) => String(option.target_to ?? option.id);
  const pushes = [...new Set(options.map(pushOf))];
  const stepsOf = (/** @type {string} */ push) => options.filter((option) => pushOf(option) === push);
  const steps = stepsOf(draft.push ?? (pushes.length === 1 ? pushes[0] : ""));

  if (advancing && steps.length > 1) {
    const [{ target_to: to, consequence }] = steps;
    /** @type {Choice[]} */
    const choices = steps.map((option) => ({
      key: option.id,
      mover: fight.token(prompt.token),
      to: option.attacker_to ?? null,
      look: "step",
      label: "Step",
      suggested: option.id === prompt.suggested,
      pick: () => answer(table, option.id),
    }));
    return { choices, pushed: target && to ? { token: target, to, consequence } : null };
  }

  const choices = pushes.map((push) => {
    const [first, ...others] = stepsOf(push);
    const askStep = () => {
      draft.push = push;
      afterDraw(() => focusFirst(".question .choice"));
    };
    return {
      key: push,
      mover: target,
      to: first.target_to ?? null,
      look: first.consequence ?? "open",
      label: spoken(first.consequence ?? "open"),
      suggested: [first, ...others].some(({ id }) => id === prompt.suggested),
      pick: others.length ? askStep : () => answer(table, first.id),
    };
  });
  return { choices, pushed: null };
}
