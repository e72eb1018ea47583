/**
 * Sends each user their own view of a fight. A player's is made by the sidecar, never cut down from the GM's.
 * @import { Attack, Result } from "../../client/protocol.js"
 * @import { News, SeenAttack, View } from "../types.js"
 * @import { Encounter, Look } from "./encounter.js"
 */

import { same } from "../../client/tools.js";
import { send, TAB } from "../channel.js";
import { caveats } from "../combat/problems.js";
import { seats } from "./seats.js";

let serial = 0;

export class Publisher {
  stale = true;
  #encounter;
  #revision = 0;
  /** @type {string[]} */
  #caveats = [];
  /** Updates since the last views went out. @type {Result[]} */
  #updates = [];
  /** @type {Attack | null} */
  #onlookersAttack = null;

  /** @param {Encounter} encounter */
  constructor(encounter) {
    this.#encounter = encounter;
  }

  /** @param {Result} update */
  collect(update) {
    this.#updates.push(update);
    this.#onlookersAttack = update.onlooker?.attack ?? null;
  }

  /**
   * A GM's roll goes to the chat, where only what an onlooker may know belongs.
   * @param {Attack | null} attack
   * @returns {SeenAttack | null}
   */
  withShown(attack) {
    const open = this.#onlookersAttack;
    return attack && { ...attack, shown: open && open.id === attack.id ? open.modifiers : null };
  }

  /** @param {Look} seen */
  async publish(seen) {
    const found = caveats(this.#encounter, seen.state);
    if (!this.stale && seen.revision === this.#revision && same(found, this.#caveats)) return;
    [this.stale, this.#revision, this.#caveats] = [false, seen.revision, found];
    const updates = this.#updates.splice(0);
    await Promise.all(
      audience().map(async (user) => {
        const id = user.id ?? "";
        // Asked anew for a GM too, since the clock has run on.
        const look = /** @type {Look} */ (await this.#encounter.send("state.get", user.isGM ? {} : { as: id }));
        const { revision, attack, prompts, waiting, held, blocking, reopen } = look;
        const { walls: _walls, terrain: _terrain, ...state } = look.state;
        const heard = updates.map((update) => (user.isGM ? update : (update.views?.[id] ?? update.onlooker)));
        this.#deliver(user, user.isGM ? found : [], {
          revision,
          attack: user.isGM ? this.withShown(attack) : attack,
          prompts,
          waiting,
          state,
          held,
          blocking,
          reopen,
          news: heard.flatMap(newsIn),
        });
      }),
    );
  }

  /** @param {string[]} problems  for the GM to read */
  withdraw(problems) {
    this.stale = true;
    for (const user of audience()) this.#deliver(user, user.isGM ? problems : [], null);
  }

  /**
   * @param {User.Implementation} user
   * @param {string[]} problems
   * @param {View | null} view
   */
  #deliver(user, problems, view) {
    if (view && this.#encounter.closed) return;
    const id = user.id ?? "";
    const bulletin = { combat: this.#encounter.combat.id, serial: ++serial, view, problems };
    if (user.isSelf) send({ user: id, tab: TAB }, "view", bulletin);
    if ([...seats].some(([tab, seated]) => seated === id && tab !== TAB)) send({ user: id }, "view", bulletin);
  }
}

function audience() {
  const seated = new Set(seats.values());
  return game.users.filter((user) => seated.has(user.id));
}

/**
 * Why things have just happened. Walking and focus speak for themselves on the map.
 * @param {Result | undefined} update
 * @returns {News[]}
 */
function newsIn(update) {
  const told = (update?.effects ?? []).filter((effect) => {
    if (effect.kind === "move") return effect.forced;
    return effect.kind === "stance" ? effect.on : effect.kind !== "notice" && !("target" in effect);
  });
  return [
    ...told.filter(({ reason }) => reason).map(({ reason }) => ({ text: reason, warning: false })),
    ...(update?.warnings ?? []).map(({ message }) => ({ text: message, warning: true })),
  ];
}
