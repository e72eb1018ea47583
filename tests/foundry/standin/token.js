// Tokens and their movement, in the behaviour of v13 or of v14.

import { Hooks, randomID, server, sleep } from "./core.js";
import { byUuid, Document } from "./documents.js";
import { detectionModesOf } from "./vision.js";

const ACTION_FIELDS = ["label", "icon", "order", "teleport", "measure", "walls", "visualize"];
const ACTION_FUNCTIONS = ["canSelect", "getAnimationOptions", "getCostFunction"];

export function coreActions() {
  const action = (teleport, cost) => ({
    ...Object.fromEntries([...ACTION_FIELDS, ...ACTION_FUNCTIONS].map((field) => [field, () => {}])),
    teleport,
    walls: teleport ? null : "move",
    getCostFunction: () => (_from, _to, distance) => cost * distance,
  });
  return { walk: action(false, 1), fly: action(false, 1), blink: action(true, 1), displace: action(true, 0) };
}

server.handlers.movement = ({ uuid, state }) => {
  const token = byUuid.get(uuid);
  token.movement.state = state;
  Hooks.callAll(state === "paused" ? "pauseToken" : "stopToken", token);
};

export class TokenDocument extends Document {
  static documentName = "Token";
  static defaults = {
    displayName: 50,
    light: { negative: false, dim: 0, bright: 0 },
    sight: { enabled: false, range: 0 },
    detectionModes: [],
    x: 0,
    y: 0,
    elevation: 0,
    width: 1,
    height: 1,
    disposition: -1,
    hidden: false,
    actorLink: false,
  };
  /** Milliseconds to cross a cell. */
  static pace = 0;
  movement = { state: "completed" };
  history = [];
  #shown = null;
  #onwards = null;
  #animation = null;
  #placeable = { document: this, controlled: false, setTarget: () => (game.user.targets = new Set([this.object])) };

  get x() {
    return (this.#shown ?? this._source).x;
  }
  get y() {
    return (this.#shown ?? this._source).y;
  }
  get detectionModes() {
    return detectionModesOf(this._source);
  }
  get actor() {
    return (this.actorLink ? game.actors : this.collection("Actor")).get(this._source.actorId) ?? null;
  }
  get isOwner() {
    return game.user.isGM || Boolean(this.actor?.isOwner);
  }
  /** Only a token on the viewed scene has a placeable. */
  get object() {
    if (canvas.scene !== this.parent) return null;
    return Object.assign(this.#placeable, {
      name: this.name,
      actor: this.actor,
      visible: game.user.isGM || !this.hidden,
      movementAnimationPromise: this.#animation,
      hasSight: this.sight.enabled,
      _getVisionSourceData: () => this.getCenterPoint(),
      _getVisionBlindedStates: () => ({ blind: Boolean(this.actor?.statuses.has("blinded")) }),
    });
  }
  #position(data = {}) {
    const { elevation, width, height, level } = this._source;
    return { x: this.x, y: this.y, elevation, width, height, ...(level && { level }), ...data };
  }
  getSize(data) {
    return this.parent.grid.sizeOf(this.#position(data));
  }
  getCenterPoint(data) {
    const { x, y, elevation } = this.#position(data);
    return { x: x + this.getSize(data).width / 2, y: y + this.getSize(data).height / 2, elevation };
  }
  getSnappedPosition(data) {
    return this.parent.grid.snap(this.#position(data));
  }
  getOccupiedGridSpaceOffsets(data) {
    const { grid } = this.parent;
    const { x, y } = this.getSnappedPosition(data);
    const flat = grid.centresOf(this.#position(data)).map((each) => grid.getOffset({ x: x + each.x, y: y + each.y }));
    if (game.release.generation === 13) return flat;
    return flat.flatMap((offset) => Array.from({ length: Math.ceil(this.width) }, (_, k) => ({ ...offset, k })));
  }
  getCompleteMovementPath(waypoints) {
    const path = [];
    for (const given of waypoints) {
      const from = path.at(-1);
      const to = { action: "walk", ...this.#position(from), checkpoint: false, ...given, intermediate: false };
      const steps =
        from && !CONFIG.Token.movement.actions[to.action].teleport ? this.parent.grid.stepsBetween(from, to) : 1;
      for (let n = 1; n < steps; n++) {
        const between = (axis) => from[axis] + ((to[axis] - from[axis]) * n) / steps + 0.01;
        const { x, y } = this.getSnappedPosition({ x: between("x"), y: between("y") });
        path.push({ ...to, x, y, elevation: from.elevation, checkpoint: false, explicit: false, intermediate: true });
      }
      path.push(to);
    }
    return path;
  }

  /** A system may stop a move before an occupied space. */
  isBlockedAt() {
    return false;
  }

  #constrain(path, { ignoreWalls, ignoreTokens } = {}) {
    const stop = path.findIndex((step, n) => {
      if (n === 0 || !CONFIG.Token.movement.actions[step.action].walls) return false;
      const ray = [path[n - 1], step].map((each) => this.getCenterPoint(each));
      return (
        (!ignoreWalls && this.parent.walls.find((wall) => wall.blocks(...ray))) ||
        (!ignoreTokens && this.isBlockedAt(step))
      );
    });
    return stop < 0 ? path : path.slice(0, stop);
  }

  /** Core puts a checkpoint where the token's centre enters a region that listens for it, which is between cells. */
  #withCheckpoints(path) {
    return path.flatMap((step, n) => {
      if (n === 0 || !this.#trapAt(step) || this.#trapAt(path[n - 1])) return step;
      const edge = (axis) => Math.round(path[n - 1][axis] + 0.51 * (step[axis] - path[n - 1][axis]));
      const marks = { checkpoint: true, snapped: false, explicit: false, intermediate: false };
      return [{ ...step, x: edge("x"), y: edge("y"), ...marks }, step];
    });
  }

  #trapAt(step) {
    return this.parent.regions.find(
      (region) =>
        region.behaviors.some(({ type, system }) => type === "trap" || system?.events) &&
        region.testPoint(this.getCenterPoint(step)),
    );
  }

  /** v13 settles at the first checkpoint; v14 when the whole move ends, and never while it is paused. */
  async move(waypoints, options = {}) {
    if (!this.isOwner) throw new Error(`${game.user.name} lacks permission to update ${this.uuid}`);
    for (const { x = 0, y = 0, action = "walk" } of [waypoints].flat()) {
      if (!Number.isInteger(x) || !Number.isInteger(y)) throw new Error("x and y must be integers");
      const config = CONFIG.Token.movement.actions[action];
      const lacking =
        ACTION_FIELDS.some((field) => !(field in config)) || ACTION_FUNCTIONS.some((field) => !config[field]?.call);
      if (game.release.generation === 13 && lacking) throw new Error(`The action ${action} lacks a field`);
    }
    const { x, y } = this._source;
    const whole = this.getCompleteMovementPath([{ x, y }, ...[waypoints].flat()]);
    const path = this.#withCheckpoints(this.#constrain(whole, options.constrainOptions));
    if (path.length < 2) return false;
    path.at(-1).intermediate = false;
    const { promise, resolve } = Promise.withResolvers();
    const first = await this.#leg(path, [], options, resolve);
    return game.release.generation === 13 ? first : promise;
  }

  async #leg([origin, ...path], chain, options, finish) {
    const end = path.findIndex((step, n) => step.checkpoint || n === path.length - 1);
    const section = (steps) => ({
      waypoints: steps,
      cost: steps.reduce(
        (sum, { action }) => sum + CONFIG.Token.movement.actions[action].getCostFunction(this, {})(null, null, 5),
        0,
      ),
    });
    const { method = "api", autoRotate = false, showRuler = false, constrainOptions = {} } = options;
    const { x, y, elevation, level } = path[end];
    const movement = {
      ...{ id: randomID(), chain, origin, destination: path[end], method, autoRotate, showRuler, constrainOptions },
      passed: section(path.slice(0, end + 1)),
      pending: section(path.slice(end + 1)),
    };
    // Nothing says that a caller's own options reach a later leg, or another client, so here they do not.
    if (!Hooks.call("preMoveToken", this, movement, chain.length ? {} : options)) {
      finish(false);
      return false;
    }
    if (!Hooks.call("preUpdateToken", this, { x, y }, options)) {
      finish(false);
      return false;
    }
    const rest = path.slice(end);
    const onwards = (go) =>
      go && rest.length > 1 ? this.#leg(rest, [...chain, movement.id], options, finish) : finish(go);
    this.#onwards = onwards;
    await this.update({ x, y, elevation, level }, { movement });
    const next = () => this.movement.state === "paused" || onwards(this.movement.state !== "stopped");
    if (this.movement.state !== "paused") this.#animation.then(next);
    return true;
  }

  /** On every client, after the update. */
  moved(movement, before, user) {
    this.movement = { ...movement, user, state: movement.pending.waypoints.length ? "pending" : "completed" };
    this.history.push({ user: user.id, cost: movement.passed.cost, action: movement.destination.action });
    const shown = { x: (before.x + 2 * this._source.x) / 3 + 71, y: (before.y + 2 * this._source.y) / 3 };
    this.#shown = shown;
    const { teleport } = CONFIG.Token.movement.actions[movement.destination.action];
    const cells = teleport ? 0 : movement.passed.waypoints.length;
    this.#animation = Promise.resolve(this.#animation).then(async () => {
      await sleep(cells * TokenDocument.pace);
      if (this.#shown === shown) this.#shown = null;
      Hooks.callAll("refreshToken", this.object, {});
    });
    if (user.isSelf && this.#onwards && this.#trapAt(movement.destination)) this.resume = this.pauseMovement();
    Hooks.callAll("moveToken", this, movement, {}, user);
  }

  #interrupt(state) {
    if (!this.movement.user?.isSelf) throw new Error("Only the user who began the movement can pause or stop it");
    if (!["pending", "paused"].includes(this.movement.state)) return false;
    server.handlers.movement({ uuid: this.uuid, state });
    server.send({ op: "movement", uuid: this.uuid, state });
    return true;
  }
  pauseMovement() {
    const onwards = this.#onwards;
    return this.#interrupt("paused") ? () => onwards(true) : null;
  }
  stopMovement() {
    const stopped = this.#interrupt("stopped");
    if (stopped) this.#onwards(false);
    return stopped;
  }
}
