// Documents. Every change goes through the server, which checks ownership, and comes back to all clients.

import { Collection, expandObject, getProperty, Hooks, mergeObject, randomID, server } from "./core.js";

export const byUuid = new Map();
export const world = {};

export class Document {
  embedded = {};

  constructor(source, parent = null) {
    this._source = { _id: randomID(), flags: {}, ...this.constructor.defaults, ...expandObject(source) };
    this._source = JSON.parse(JSON.stringify(this._source));
    this.parent = parent;
    for (const key of Object.keys(this._source)) {
      if (!(key in this)) Object.defineProperty(this, key, { get: () => this._source[key] });
    }
  }
  get id() {
    return this._source._id;
  }
  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.constructor.documentName}.${this.id}`;
  }
  collection(name) {
    this.embedded[name] ??= new Collection();
    return this.embedded[name];
  }
  getFlag(scope, key) {
    return getProperty(this._source.flags[scope], key);
  }
  setFlag(scope, key, value) {
    return this.update({ [`flags.${scope}.${key}`]: value });
  }
  async update(changes, extra = {}) {
    await server.request({ op: "update", uuid: this.uuid, data: expandObject(changes), ...extra });
    return this;
  }
  delete() {
    return server.request({ op: "delete", uuid: this.uuid });
  }
  async createEmbeddedDocuments(name, sources) {
    return Promise.all(sources.map((source) => CONFIG[name].documentClass.create(source, this)));
  }
  static async create(source, parent = null) {
    const draft = new this(source, parent);
    if (!Hooks.call(`preCreate${draft.constructor.documentName}`, draft, source, {}, game.user.id)) return undefined;
    await server.request({ op: "create", uuid: draft.uuid, data: draft._source });
    return byUuid.get(draft.uuid);
  }
}

function home(uuid) {
  const parts = uuid.split(".");
  const name = parts.at(-2);
  const parent = byUuid.get(parts.slice(0, -2).join(".")) ?? null;
  world[name] ??= new Collection();
  return { name, parent, collection: parent ? parent.collection(name) : world[name] };
}

export function load(uuid, data) {
  const { name, parent, collection } = home(uuid);
  const document = new CONFIG[name].documentClass({ ...data, _id: uuid.split(".").at(-1) }, parent);
  collection.set(document.id, document);
  byUuid.set(uuid, document);
  return document;
}

Object.assign(server.handlers, {
  create: ({ uuid, data, user }) => Hooks.callAll(`create${home(uuid).name}`, load(uuid, data), {}, user),
  update({ uuid, data, user, movement }) {
    const document = byUuid.get(uuid);
    const before = { ...document._source };
    mergeObject(document._source, data);
    if (movement) document.moved(movement, before, game.users.get(user));
    Hooks.callAll(`update${home(uuid).name}`, document, data, {}, user);
  },
  delete({ uuid, user }) {
    const document = byUuid.get(uuid);
    home(uuid).collection.delete(document.id);
    byUuid.delete(uuid);
    Hooks.callAll(`delete${home(uuid).name}`, document, {}, user);
  },
});

export class User extends Document {
  static documentName = "User";
  active = false;
  targets = new Set();
  get isSelf() {
    return this === game.user;
  }
  query(name, data, { timeout }) {
    const late = new Promise((_, reject) => setTimeout(() => reject(new Error("The query timed out")), timeout));
    return Promise.race([server.request({ op: "query", to: this.id, name, data }), late]);
  }
}

export class Actor extends Document {
  static documentName = "Actor";
  static defaults = { type: "npc", img: "", system: {}, ownership: {}, prototypeToken: { disposition: -1 } };
  get items() {
    return this.collection("Item");
  }
  get effects() {
    return this.collection("ActiveEffect");
  }
  get statuses() {
    return new Set(this.effects.contents.flatMap((effect) => effect.statuses));
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  testUserPermission(user) {
    return user.isGM || this.ownership[user.id] === 3;
  }
  async toggleStatusEffect(id, { active }) {
    if (!Object.values(CONFIG.statusEffects).some((status) => status.id === id))
      throw new Error(`Invalid status ID "${id}"`);
    // An effect that an item brought is not the status's own.
    const effect = this.effects.find(({ statuses, name }) => statuses.includes(id) && name === id);
    if (effect && !active) await effect.delete();
    if (!effect && active) await this.createEmbeddedDocuments("ActiveEffect", [{ statuses: [id], name: id }]);
  }
}

export class Item extends Document {
  static documentName = "Item";
  get actor() {
    return this.parent;
  }
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static defaults = { origin: null, system: {}, disabled: false };
}

export class AmbientLight extends Document {
  static documentName = "AmbientLight";
  static defaults = { hidden: false, elevation: 0 };
}

export class Wall extends Document {
  static documentName = "Wall";
  static defaults = { move: 20, sight: 20, door: 0, ds: 0, dir: 0 };
  get levels() {
    return game.release.generation > 13 ? new Set(this._source.levels) : undefined;
  }
  /** A one-way wall collides only with a ray that strikes the side that it names. */
  blocks(a, b, type = "move") {
    const [x0, y0, x1, y1] = this.c;
    const turn = (p, q, r) => Math.sign((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x));
    const [c, d] = [
      { x: x0, y: y0 },
      { x: x1, y: y1 },
    ];
    if (!this[type] || this.ds === 1 || (this.dir && this.dir !== (turn(c, d, a) < 0 ? 1 : 2))) return false;
    return turn(c, d, a) !== turn(c, d, b) && turn(a, b, c) !== turn(a, b, d);
  }
}

export class Region extends Document {
  static documentName = "Region";
  static defaults = { elevation: { bottom: null, top: null }, behaviors: [] };
  get levels() {
    return game.release.generation > 13 ? new Set(this._source.levels) : undefined;
  }
  get bounds() {
    return this._source.bounds ?? this._source.shapes[0];
  }
  get behaviors() {
    return this._source.behaviors.map((each) => ({ ...each, active: !each.disabled && !this._source.hidden }));
  }
  testPoint({ x, y, elevation }) {
    const { bounds } = this;
    const inside = x >= bounds.x && x <= bounds.x + bounds.width && y >= bounds.y && y <= bounds.y + bounds.height;
    return inside && elevation >= (this.elevation.bottom ?? -Infinity) && elevation <= (this.elevation.top ?? Infinity);
  }
}

export class Combatant extends Document {
  static documentName = "Combatant";
  static defaults = {
    initiative: null,
    hidden: false,
    defeated: false,
    group: null,
    actorId: null,
    tokenId: null,
    sceneId: null,
  };
  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }
  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has("dead"));
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static defaults = { round: 0, turn: null };
  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }
  get combatants() {
    return this.collection("Combatant");
  }
  get turns() {
    return this.combatants.contents.sort((a, b) => b.initiative - a.initiative);
  }
  get started() {
    return this.round > 0;
  }
  startCombat() {
    return this.update({ round: 1, turn: 0 });
  }
  nextTurn() {
    const last = this.turn + 1 === this.turns.length;
    return this.update(last ? { round: this.round + 1, turn: 0 } : { turn: this.turn + 1 });
  }
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static defaults = { content: "", flavor: "", whisper: [], blind: false, speaker: {}, formula: null, rolls: [] };
  static implementation = ChatMessage;
  static getSpeaker = ({ actor }) => ({ actor: actor.id, alias: actor.name });
  static getWhisperRecipients = () => game.users.filter((user) => user.isGM);
  static create(source) {
    return Document.create.call(ChatMessage, { ...source, author: game.user.id });
  }
  static applyRollMode(data, chosen) {
    const mode = chosen ?? game.settings.get("core", game.release.generation > 13 ? "messageMode" : "rollMode");
    if (mode.startsWith("public")) return data;
    const readers = mode.startsWith("self") ? [game.user] : ChatMessage.getWhisperRecipients();
    return { ...data, whisper: readers.map(({ id }) => id), blind: mode.startsWith("blind") };
  }
  get rolls() {
    return this._source.rolls.map(Roll.fromData);
  }
  get isAuthor() {
    return this.author === game.user.id;
  }
  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }
  async renderHTML() {
    const element = Object.assign(document.createElement("li"), { className: "chat-message" });
    element.innerHTML = `<b></b> <span></span><div class="message-content">${this.content}</div>`;
    element.querySelector("b").textContent = this.speaker.alias ?? "";
    element.querySelector("span").textContent = this.flavor;
    element.dataset.messageId = this.id;
    Hooks.callAll("renderChatMessageHTML", this, element, {});
    return element;
  }
}
