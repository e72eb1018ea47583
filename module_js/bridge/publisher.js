/**
 * Sends each user their own view of a fight. A player's is made by the sidecar, never cut down from the GM's. On a
 * channel that is not signed everyone reads it, so there it is the onlooker's, with each player's own creatures and
 * question, and no figures. Where messages are sealed, each player is sent only their own part of that.
 * @import { Attack, Result } from "../client/protocol.js"
 * @import { Bulletin, Look, News, OwnPart, SeenAttack, View } from "./host.js"
 * @import { Messenger } from "./messenger.js"
 * @import { Presence } from "./presence.js"
 */

import { only, same } from "../client/tools.js";

/** What is posted of a player's own creature. */
const POSTED = `id name side at size width length cells elevation level conditions focus reaction stances
  owners actions orders orders_in_force sources`.split(/\s+/);
const POSTED_LINES = 20;
/** Of a player's own log, only an attack by a hidden creature is posted. Other lines may hold figures or secrets. */
const AMBUSH = /^Something /;

let serial = 0;

/**
 * A GM's roll may go to a chat, where only what an onlooker may know belongs.
 * @type {(attack: Attack | null, seen: Look) => SeenAttack | null}
 */
export function withShown(attack, { onlooker }) {
  return attack && { ...attack, shown: onlooker?.attack?.id === attack.id ? onlooker.attack.modifiers : null };
}

/** @type {(list: unknown, holds: (item: any) => unknown) => boolean} */
const isListOf = (list, holds) => Array.isArray(list) && list.every((item) => item != null && holds(item));
/** @type {(lines: unknown) => boolean} */
const areLines = (lines) => isListOf(lines, ({ text }) => typeof text === "string");
/** @type {(token: any) => boolean} */
const isToken = ({ id, name, at, conditions }) =>
  [id, name].every((text) => typeof text === "string") &&
  Array.isArray(conditions) &&
  (at == null || isListOf(at, Number.isFinite));
/** @type {(part: any, tokens: any) => boolean} */
const isStanding = (part, tokens) =>
  Number.isFinite(part?.revision) &&
  isListOf(part.prompts, ({ options }) => Array.isArray(options)) &&
  tokens?.constructor === Object &&
  isListOf(Object.values(tokens), isToken);

/** Whether what has come over the channel can be shown. @type {(posted: any) => boolean} */
export function isBulletin(posted) {
  const { fight, view, own = [], problems } = posted ?? {};
  if (typeof fight !== "string" || !Array.isArray(problems)) return false;
  if (view === null) return true;
  const isPart = (/** @type {any} */ part) => isStanding(part, part?.tokens) && areLines(part.ambush);
  return (
    isStanding(view, view?.state?.tokens) &&
    Boolean(view.state.rules) &&
    [view.log, view.news].every(areLines) &&
    isListOf(own, (entry) => Array.isArray(entry) && isPart(entry[1]))
  );
}

/** @type {(view: View, own: Bulletin["own"], player: string) => View} */
export function withOwnPart(view, own, player) {
  const part = own?.find(([name]) => name === player)?.[1];
  if (!part) return view;
  const { tokens, amendable, side_orders, ambush, ...open } = part;
  return {
    ...view,
    ...open,
    log: [...view.log, ...ambush],
    state: { ...view.state, amendable, side_orders, tokens: { ...view.state.tokens, ...tokens } },
  };
}

export class Publisher {
  /** A page needs its view though the fight has not changed. */
  stale = false;
  #fight;
  #messenger;
  #presence;
  /** @type {string[]} */
  #problems = [];
  /** Since the last views went out. @type {Result[]} */
  #updates = [];

  /** @param {string} fight @param {Messenger} messenger @param {Presence} presence */
  constructor(fight, messenger, presence) {
    this.#fight = fight;
    this.#messenger = messenger;
    this.#presence = presence;
  }

  /** For the GM to read. @param {string[]} found */
  set problems(found) {
    this.stale ||= !same(found, this.#problems);
    this.#problems = found;
  }

  /** @param {Result} update @param {boolean} [afresh] it was asked for, so its clock is right */
  collect(update, afresh) {
    this.stale &&= !afresh;
    this.#updates.push(update);
  }

  /** @param {Look} seen @param {string[]} present */
  publish(seen, present) {
    const updates = this.#updates.splice(0);
    if (!updates.length) return;
    /** @type {(player: string | null) => View} */
    const viewFor = (player) =>
      viewOf(
        partFor(seen, present.find((each) => each === player) ?? null),
        updates.map((update) => partFor(update, player)),
      );
    const gms = { ...viewOf(seen, updates), attack: withShown(seen.attack, seen), present };
    this.#deliver({ view: gms, problems: this.#problems }, viewFor, () => {
      const open = viewFor(null);
      const own = present.map(
        (player) => /** @type {[string, OwnPart]} */ ([player, ownPart(viewFor(player), player)]),
      );
      return { view: { ...open, news: [], log: open.log.slice(-POSTED_LINES) }, own };
    });
  }

  /** @param {string[]} problems */
  withdraw(problems) {
    this.stale = true;
    this.#deliver(
      { view: null, problems },
      () => null,
      () => ({ view: null }),
    );
  }

  /**
   * @param {Pick<Bulletin, "view" | "problems">} gms
   * @param {(player: string) => View | null} playersOf on a signed channel
   * @param {() => Pick<Bulletin, "view" | "own">} open on any other
   */
  #deliver(gms, playersOf, open) {
    const messenger = this.#messenger;
    const heading = { fight: this.#fight, serial: ++serial, problems: [] };
    messenger.send(messenger.self, "view", { ...heading, ...gms });
    const { signed, secret } = messenger.channel;
    if (!signed) {
      const { view, own } = open();
      if (!secret) return messenger.send(null, "view", { ...heading, view, own });
      for (const user of messenger.channel.players()) {
        messenger.send({ user }, "view", { ...heading, view, own: own?.filter(([player]) => player === user) });
      }
      return;
    }
    const others = this.#presence.pages.filter(({ tab }) => tab !== messenger.tab);
    for (const [user, gm] of new Map(others.map((page) => [page.user, page.gm]))) {
      messenger.send({ user }, "view", { ...heading, ...(gm ? gms : { view: playersOf(user) }) });
    }
  }
}

/** @type {(update: Result, player: string | null) => Look} null for an onlooker */
function partFor({ views = {}, onlooker }, player) {
  return /** @type {Look} */ (player !== null && Object.hasOwn(views, player) ? views[player] : onlooker);
}

/** @param {import("../client/driver.js").Standing} view */
function standing({ revision, attack, prompts, waiting, held, blocking, reopen }) {
  return { revision, attack, prompts, waiting, held, blocking, reopen };
}

/** @type {(look: Look, updates: Result[]) => View} */
function viewOf(look, updates) {
  const { walls: _walls, terrain: _terrain, ...state } = look.state;
  // An answer to `relay.watch` repeats the recent lines, so each revision's are taken from the last that has any.
  const log = updates.reduce(
    (lines, { log = [] }) => [...lines.filter(({ revision }) => revision < (log[0]?.revision ?? Infinity)), ...log],
    /** @type {View["log"]} */ ([]),
  );
  return { ...standing(look), state, news: updates.flatMap(newsIn), log };
}

/** @type {(view: View, player: string) => OwnPart} */
function ownPart(view, player) {
  const { tokens, amendable, side_orders } = view.state;
  const owned = Object.values(tokens).filter(({ owners }) => owners?.includes(player));
  const posted = Object.fromEntries(owned.map((token) => [token.id, only(token, POSTED)]));
  const ambush = view.log.filter(({ text }) => AMBUSH.test(text));
  return { ...standing(view), tokens: posted, amendable, side_orders, ambush };
}

/**
 * Why things have just happened. Walking and focus speak for themselves on the map, and odd tokens are problems.
 * @type {(update: Result) => News[]}
 */
function newsIn(update) {
  const told = update.effects.filter((effect) => {
    if (effect.kind === "move") return effect.forced;
    return effect.kind === "stance" ? effect.on : effect.kind !== "notice" && !("target" in effect);
  });
  const warnings = update.warnings.filter(({ code }) => code !== "odd_token" && code !== "left_out");
  return [
    ...told.filter(({ reason }) => reason).map(({ reason }) => ({ text: reason, warning: false })),
    ...warnings.map(({ message }) => ({ text: message, warning: true })),
  ];
}
