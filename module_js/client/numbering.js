/**
 * Numbers creatures of one name. One that is out of sight gets no number until it shows, since a gap would betray it.
 * @import { Token } from "./protocol.js"
 * @typedef {Pick<Token, "id" | "name" | "hidden" | "conditions">} Named
 */

/** @param {Named} token */
export const isUnseen = ({ hidden, conditions }) =>
  Boolean(hidden || conditions?.includes("invisible") || conditions?.includes("hiding"));

/**
 * @param {Named[]} tokens under the tabletop's names
 * @param {(id: string) => string | undefined} [earlier] the name that it has had so far: a number, once given, stays
 * @returns {Map<string, string>} names by id
 */
export function tellApart(tokens, earlier = () => undefined) {
  const names = new Map(tokens.map(({ id, name }) => [id, name ?? id]));
  /** @type {Named[]} */
  const unnumbered = [];
  for (const token of tokens) {
    const before = earlier(token.id);
    if (before && before.match(/^(.*) \d+$/s)?.[1] === token.name) names.set(token.id, before);
    else if (!isUnseen(token)) unnumbered.push(token);
  }
  const inSight = tokens.filter((token) => !isUnseen(token) || names.get(token.id) !== token.name);
  for (const { id, name } of unnumbered) {
    if (!inSight.some((other) => other.id !== id && other.name === name)) continue;
    const taken = new Set(inSight.map((other) => names.get(other.id)));
    let number = 1;
    while (taken.has(`${name} ${number}`)) number++;
    names.set(id, `${name} ${number}`);
  }
  return names;
}
