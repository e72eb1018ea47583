/**
 * What would make an answer wrong without anyone noticing, said to the GM.
 * @import { Rules } from "../../client/protocol.js"
 * @import { RelayedCombat } from "../types.js"
 */

import { sceneOf } from "../board/roster.js";
import { MODULE, t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { rivalsOf } from "../systems/rivals.js";

const NO_DIAGONALS = 6;

/** @type {(relayed: RelayedCombat, rules: Rules | undefined, ranks: boolean) => string[]} */
export function problemsOf({ link, combat }, rules, ranks) {
  const found = [...versionMismatch(link.version), ...(adapter().problems?.() ?? []), ...rivalsOf(rules)];
  if (ranks || !rules) return found;
  const scene = sceneOf(combat);
  const absent = combat.combatants.filter(({ actor, token }) => Boolean(actor) && token?.parent !== scene);
  if (absent.length) found.push(t("problem.absent", { names: absent.map(({ name }) => name).join(", ") }));
  const grid = /** @type {foundry.grid.SquareGrid | undefined} */ (scene?.grid);
  if (grid?.isSquare && grid.diagonals === NO_DIAGONALS) found.push(t("problem.diagonals"));
  return found;
}

/** @param {string | null | undefined} sidecar */
export function versionMismatch(sidecar) {
  const module = game.modules.get(MODULE)?.version ?? "";
  return sidecar && sidecar !== module ? [t("problem.version", { module, sidecar })] : [];
}
