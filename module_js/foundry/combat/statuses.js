/**
 * What statuses say beyond the conditions themselves: who caused them, and that a creature has stood up.
 * @import { Look } from "../../bridge/host.js"
 * @import { Creature, RelayedCombat } from "../types.js"
 */

import { hasTurn } from "../../client/driver.js";
import { same } from "../../client/tools.js";
import { conditionsOf, uuidsBehind } from "../board/conditions.js";
import { conditionsFrom } from "../systems/generic.js";
import { rideableHolderOf } from "../systems/rideable.js";

/** Those whose rules ask who caused them. */
const CAUSED = ["grappled", "charmed", "frightened"];

/**
 * An origin is an actor, or an item, an activity or an effect of one. One with several tokens names none of them.
 * @param {Creature} victim
 * @param {string} condition
 * @param {Creature[]} creatures
 */
function originsOf({ actor, token }, condition, creatures) {
  const effects = actor.effects.filter((each) => !each.disabled && conditionsFrom(each.statuses).includes(condition));
  const holder = condition === "grappled" && token && rideableHolderOf(token);
  if (holder) return [holder.uuid];
  return effects.flatMap(uuidsBehind).flatMap((origin) => {
    const owners = creatures.filter((each) => `${origin}.`.startsWith(`${each.actor.uuid}.`));
    return owners.length === 1 && owners[0].actor !== actor ? [owners[0].id] : [];
  });
}

export class Statuses {
  #relayed;
  /** The origins as last read, so that a source which the GM or a rule has changed stays so. @type {Map<string, string[]>} */
  #origins = new Map();
  /** Those that Foundry last had prone. @type {Set<string>} */
  #prone = new Set();

  /** @param {RelayedCombat} relayed */
  constructor(relayed) {
    this.#relayed = relayed;
  }

  /** @param {Look} seen */
  async reportSources({ state }) {
    const creatures = [...this.#relayed.roster.values()].filter(({ id }) => id in state.tokens);
    const before = this.#origins;
    this.#origins = new Map();
    const tokens = creatures.flatMap((creature) => {
      const { id, conditions, sources: known = {} } = state.tokens[creature.id];
      const sources = { ...known };
      for (const condition of CAUSED.filter((each) => conditions.includes(each))) {
        const [was, now] = [before.get(`${id} ${condition}`) ?? [], originsOf(creature, condition, creatures)];
        this.#origins.set(`${id} ${condition}`, now);
        const kept = (known[condition] ?? []).filter((each) => now.includes(each) || !was.includes(each));
        const all = [...new Set([...kept, ...now.filter((each) => !was.includes(each))])];
        if (all.length || known[condition]) sources[condition] = all;
      }
      return same(sources, known) ? [] : [{ id, sources }];
    });
    this.#prone = new Set(creatures.filter(({ actor }) => actor.statuses.has("prone")).map(({ id }) => id));
    if (tokens.length && state.status !== "ended") await this.#relayed.link.send("scene.update", { tokens });
  }

  /** Clearing Prone on its own turn is standing up, with what that costs. It comes before the board's changes. */
  async reportStanding() {
    const { link, roster } = this.#relayed;
    for (const token of this.#prone) {
      const { state, blocking } = link.look();
      const creature = roster.get(token);
      if (!creature || conditionsOf(creature).includes("prone")) continue;
      this.#prone.delete(token);
      const may = state.tokens[token]?.actions?.some(({ action }) => action === "stand");
      if (may && !blocking && state.rules.system !== "3.5" && hasTurn(state.turn, token)) {
        await link.send("token.act", { token, action: "stand" });
      }
    }
  }
}
