/**
 * A number stays when its creature is hidden, and the gap may give an ambush away. Only the GM may close it.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { TableDriver } from "../fight/table-driver.js"
 */

import { standby } from "../../client/views/card.js";
import { button } from "../../client/views/controls.js";
import { listed } from "../../client/words.js";

/** @type {(token: TokenState) => {stem: string, number: number}} its number is 0 if it has none */
function partsOf({ name }) {
  const [, stem = name, number = 0] = name.match(/^(.+) ([1-9]\d{0,5})$/s) ?? [];
  return { stem, number: Number(number) };
}

/**
 * The creatures of each name whose numbers, as players read them, leave room for one that is hidden.
 * @param {TokenState[]} tokens
 */
export function withGaps(tokens) {
  /** @type {Map<string, TokenState[]>} */
  const namesakes = new Map();
  for (const token of tokens) {
    const { stem, number } = partsOf(token);
    if (number && !namesakes.get(stem)?.push(token)) namesakes.set(stem, [token]);
  }
  return [...namesakes.values()].flatMap((all) => {
    const seen = all.filter(({ hidden }) => !hidden).map((token) => partsOf(token).number);
    const hasGap = seen.length === 1 || seen.some((number) => number > seen.length);
    return hasGap && seen.length < all.length ? all : [];
  });
}

/** @param {TableDriver} fight */
export function gapWarning(fight) {
  const gapped = fight.gm && !fight.driven && !fight.state.turn ? withGaps(fight.tokens) : [];
  if (!gapped.length) return null;
  const recount = async () => {
    // A name from a scenario may have its number written in.
    const written = gapped.filter(({ unnumbered }) => !unnumbered);
    const tokens = written.map((token) => ({ id: token.id, name: partsOf(token).stem }));
    if (await fight.send("gm.edit", { tokens, numbered: false })) await fight.send("gm.edit", { numbered: true });
  };
  const seen = listed(gapped.filter(({ hidden }) => !hidden).map(({ name }) => name));
  return standby(fight, `Players see ${seen}, and may guess at another.`, button("Number all afresh", recount));
}
