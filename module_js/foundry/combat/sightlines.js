/**
 * Gives the sidecar Foundry's word on who sees whom, just before an attack or a walk, and only for those it concerns.
 * @import { Asked, Look } from "../../bridge/host.js"
 * @import { Sight, TokenState } from "../../client/protocol.js"
 * @import { RelayedCombat, SceneFrame } from "../types.js"
 * @typedef {{id: string, at: number[]}} Spot  a creature in a place, with its elevation
 * @typedef {[seer: Spot, other: Spot]} Line
 */

import { isOutage, logError } from "../../bridge/errors.js";
import { feetIn } from "../../bridge/frame.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { same } from "../../client/tools.js";
import { sceneOf } from "../board/roster.js";
import { canAsk, carriesLight, hasEyes, isOnView, look } from "../board/vision.js";
import { MODULE } from "../support/text.js";

const ATTACKS = ["attack.declare", "attack.preview"];
const WALKS = ["token.move", "path.preview"];
/** For one request. Each vision source is a sweep of the scene's walls, and the sidecar takes only so many words. */
const [MOST_SOURCES, MOST_LINES] = [30, 100];

/** @type {(token: TokenState) => Spot} */
const spotOf = ({ id, at, elevation }) => ({ id, at: [...(at ?? []), elevation] });
/** @param {Spot} spot */
const keyOf = ({ id, at }) => `${id} ${at}`;
/** @type {(a: Spot, b: Spot) => Line[]} */
const bothWays = (a, b) => [
  [a, b],
  [b, a],
];

/**
 * Generous: it is true wherever either of them reaches the other.
 * @type {(token: TokenState, at: number[], other: TokenState, feet: number) => boolean}
 */
function mayReach(token, at, other, feet) {
  const reach = Math.max(1, Math.ceil(Math.max(token.reach ?? 0, other.reach ?? 0) / feet));
  const across = (/** @type {TokenState} */ { width, length }) => Math.max(width, length);
  return [0, 1].every((axis) => {
    const ahead = (other.at?.[axis] ?? Infinity) - at[axis];
    return Math.abs(ahead) < reach + Math.max(across(token), across(other));
  });
}

/**
 * The two see each other or not, as do those in reach of either, who may flank, protect or crowd a shot.
 * @type {(tokens: TokenState[], attacker: TokenState, target: TokenState, feet: number) => Line[]}
 */
function linesOfAttack(tokens, attacker, target, feet) {
  const pair = [attacker, target];
  const isNear = (/** @type {TokenState} */ other) => pair.some((each) => mayReach(each, each.at ?? [], other, feet));
  const near = tokens.filter((other) => !pair.includes(other) && isNear(other));
  const feared = tokens.filter(({ id }) => attacker.sources?.frightened?.includes(id));
  return [
    ...bothWays(spotOf(attacker), spotOf(target)),
    ...feared.map((source) => /** @type {Line} */ ([spotOf(attacker), spotOf(source)])),
    ...near.flatMap((other) => pair.map((each) => /** @type {Line} */ ([spotOf(other), spotOf(each)]))),
  ];
}

/**
 * It may be attacked on any square where an enemy reaches it.
 * @type {(tokens: TokenState[], mover: TokenState, path: number[][], feet: number) => Line[]}
 */
function linesOfWalk(tokens, mover, path, feet) {
  const enemies = tokens.filter(({ side }) => side && side !== mover.side);
  const movers = tokens.filter(({ id, mount }) => id === mover.id || mount === mover.id);
  let { elevation } = mover;
  const lines = [mover.at ?? [], ...path].flatMap(([x, y, up]) => {
    elevation = up ?? elevation;
    const near = enemies.filter((enemy) => mayReach(mover, [x, y], enemy, feet));
    return near.flatMap((enemy) => movers.map(({ id }) => [spotOf(enemy), { id, at: [x, y, elevation] }]));
  });
  // Whether it is attacked comes first, and then whether it sees that coming.
  return /** @type {Line[]} */ ([...lines, ...lines.map((line) => line.toReversed())]);
}

export class Sightlines {
  /** Light, walls or a token's vision have changed since Foundry was asked. */
  stale = false;

  #relayed;
  /** @type {Line[]} */
  #lines = [];
  /** @type {Sight} */
  #told = {};
  #hasFailed = false;

  /** @param {RelayedCombat} relayed */
  constructor(relayed) {
    this.#relayed = relayed;
  }

  /** A sync has withdrawn every word. */
  forget() {
    [this.#lines, this.#told] = [[], {}];
  }

  /** A job of its own ahead of the request, which goes on whatever becomes of it. @param {Asked} request */
  precede(request) {
    if (![...ATTACKS, ...WALKS].includes(request.type)) return;
    this.#relayed.link.run((seen) => this.#prepare(request, seen)).catch((error) => isOutage(error) || logError(error));
  }

  /** @param {Asked} request @param {Look} seen */
  async #prepare({ type, fields, extras, from }, { state, blocking, attack }) {
    // What is open still goes by the words that it began with.
    const isBusy = type.endsWith(".preview") ? blocking || attack : blocking && !extras.insist;
    const owners = state.tokens[String(fields.attacker ?? fields.token)]?.owners;
    if (isBusy || !(from.gm || owners?.includes(from.user))) return;
    const tokens = Object.values(state.tokens).filter(({ at }) => at);
    const [mover, attacker, target] = ["token", "attacker", "target"].map((field) =>
      tokens.find(({ id }) => id === fields[field]),
    );
    const feet = (state.grid.distance ?? 5) * (feetIn(state.grid.units) ?? 1);
    const path = Array.isArray(fields.path) ? fields.path : [];
    const isSound = path.every((at) => Array.isArray(at) && at.length > 1 && at.every(Number.isFinite));
    if (attacker && target) this.#lines = linesOfAttack(tokens, attacker, target, feet);
    else if (mover && isSound) this.#lines = linesOfWalk(tokens, mover, path, feet);
    await this.#tell(state);
  }

  /** For what is played at the browser table, which asks nobody first. @param {Look} seen */
  async follow({ state, waiting }) {
    if (this.stale && !waiting) await this.#tell(state);
  }

  /** @param {Look["state"]} state */
  async #tell(state) {
    this.stale = false;
    const sight = this.#lines.length ? this.#ask(state) : {};
    if (state.status === "ended" || same(sight, this.#told)) return;
    await this.#relayed.link.send("scene.update", { sight });
    this.#told = sight;
  }

  /** @type {(state: Look["state"]) => Sight} */
  #ask(state) {
    const { combat, frame } = this.#relayed;
    try {
      return frame && canAsk(sceneOf(combat)) && !hasRanks(state.rules) ? this.#look(state, frame) : {};
    } catch (error) {
      if (!this.#hasFailed) logError(error);
      this.#hasFailed = true;
      return {};
    }
  }

  /** @type {(state: Look["state"], frame: SceneFrame) => Sight} */
  #look({ tokens, walls, terrain }, frame) {
    const find = (/** @type {Spot} */ { id, at: [x, y, up] }) => {
      const token = /** @type {TokenDocument.Implementation} */ (this.#relayed.roster.get(id)?.token);
      return { token, place: { ...frame.corner(token, [x, y]), elevation: up / frame.feet } };
    };
    const bodyOf = (/** @type {string} */ id) => tokens[id]?.mount ?? id;
    const bearers = [...this.#relayed.roster.values()].filter(({ token }) => token && carriesLight(token));
    /** Its torch, or its rider's, is not yet where it is going. @param {Spot} spot */
    const isThere = ({ id, at }) => {
      const token = this.#relayed.roster.get(id)?.token;
      const isLit = bearers.some((bearer) => bodyOf(bearer.id) === bodyOf(id));
      return token && tokens[id] && isOnView(token) && !(isLit && !same(at, spotOf(tokens[id]).at));
    };
    /** What its player knows of an unseen creature must not come and go with these words. @param {Spot} spot */
    const isPlain = ({ id }) =>
      !tokens[id].hidden && !["invisible", "hiding"].some((each) => tokens[id].conditions.includes(each));
    const lines = this.#lines.filter(
      ([seer, other]) => isThere(seer) && isThere(other) && isPlain(other) && hasEyes(find(seer).token),
    );
    const asked = lines.slice(0, MOST_LINES);
    const sources = [...new Set(asked.map(([seer]) => keyOf(seer)))].slice(0, MOST_SOURCES);
    // Foundry knows nothing of fog that is only marked for the house rules. On an open map its yes is no news.
    const isFoggy = sceneOf(this.#relayed.combat)?.regions.find(
      (each) => each.getFlag(MODULE, "terrain") === "obscured",
    );
    const saysYes = !isFoggy && (walls.length > 0 || terrain.some(({ kind }) => kind === "obscured"));
    /** @type {Sight} */
    const sight = {};
    for (const source of sources) {
      const group = asked.filter(([seer]) => keyOf(seer) === source);
      const [[seer]] = group;
      const answers = look(
        find(seer).token,
        find(seer).place,
        group.map(([, other]) => find(other)),
        frame.feet,
      );
      group.forEach(([, other], index) => {
        if (answers[index] && !saysYes) return;
        sight[seer.id] ??= {};
        sight[seer.id][other.id] ??= [];
        sight[seer.id][other.id].push({ from: seer.at, to: other.at, sees: answers[index] });
      });
    }
    return sight;
  }
}
