// Hooks, utilities and the connection to the stand-in's server.

import { awaited, rest } from "./rest.js";

const listeners = new Map();
let nextHook = 0;

function invoke(listener, args) {
  try {
    return listener(...args);
  } catch (error) {
    console.error(error.stack);
  }
}

export const listenersOf = (name) => [...(listeners.get(name)?.values() ?? [])];

// Both ways of calling are synchronous: a listener's promise is never awaited.
export const Hooks = {
  on(name, listener) {
    if (!listeners.has(name)) listeners.set(name, new Map());
    listeners.get(name).set(++nextHook, listener);
    return nextHook;
  },
  once(name, listener) {
    const id = Hooks.on(name, (...args) => {
      Hooks.off(name, id);
      return listener(...args);
    });
  },
  off: (name, id) => listeners.get(name)?.delete(id),
  call: (name, ...args) => listenersOf(name).every((each) => invoke(each, args) !== false),
  callAll(name, ...args) {
    for (const listener of listenersOf(name)) invoke(listener, args);
  },
};

const isPlain = (value) => value?.constructor === Object;

export function expandObject(flat) {
  const nested = {};
  for (const [path, value] of Object.entries(flat)) {
    const keys = path.split(".");
    const part = keys.reduceRight((inner, key) => ({ [key]: inner }), isPlain(value) ? expandObject(value) : value);
    merge(nested, part);
  }
  return nested;
}

function merge(target, source) {
  for (const [key, value] of Object.entries(source)) {
    target[key] = isPlain(value) && isPlain(target[key]) ? merge(target[key], value) : value;
  }
  return target;
}

export const mergeObject = (target, source) => merge(target, expandObject(source));
export const sleep = (ms) => awaited(new Promise((resolve) => setTimeout(resolve, ms)));
export const getProperty = (object, path) => path.split(".").reduce((part, key) => part?.[key], object);
export const randomID = () => Math.random().toString(36).slice(2, 12).padEnd(16, "0");

/** Like Foundry's, it iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  map(change) {
    return this.contents.map(change);
  }
  getName(name) {
    return this.find((each) => each.name === name);
  }
}

/**
 * Each trip to or from the server takes half the ping. For each wait that any client has begun, `waits` adds up the
 * trips that have followed from it: the time that would have passed on computers with nothing else to do.
 */
export const server = {
  handlers: {},
  pending: new Map(),
  /** As with socket.io, what is sent during a break goes out after it. */
  unsent: [],
  ping: 0,
  waits: {},
  alarms: new Set(),
  get connected() {
    return this.socket.readyState === WebSocket.OPEN;
  },
  connect(url) {
    this.socket = new WebSocket(url);
    this.socket.onopen = () => {
      for (const frame of this.unsent.splice(0)) this.socket.send(frame);
    };
    return new Promise((welcomed) => {
      this.handlers.welcome = welcomed;
      this.socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.op === "rest") this.reportRest(message);
        else this.travel(() => this.receive(message));
      };
    });
  },
  /** It goes without the trip's delay, behind all else that this page has sent. */
  async reportRest({ sidecarAnswers }) {
    const { socket } = this;
    await booted;
    const { fights } = await load("/modules/melee-sidecar/foundry/fights.js");
    const events = await rest(sidecarAnswers);
    const report = JSON.stringify({ op: "rest", events, revision: fights.get("fight")?.revision ?? null });
    if (socket.readyState === WebSocket.OPEN) socket.send(report);
  },
  travel(arrive) {
    setTimeout(arrive, this.ping / 2);
  },
  receive(message) {
    for (const [key, ms] of Object.entries(message.waits))
      this.waits[key] = Math.max(this.waits[key] ?? 0, ms + this.ping);
    for (const { key, ms, ring } of this.alarms) if (this.waits[key] >= ms) ring();
    this.handlers[message.op]?.(message);
    const waiting = this.pending.get(message.ack);
    this.pending.delete(message.ack);
    if (message.error) waiting?.reject(new Error(message.error));
    else waiting?.resolve(message.value);
  },
  send(message) {
    const frame = JSON.stringify({ waits: this.waits, ...message });
    this.travel(() => (this.connected ? this.socket.send(frame) : this.unsent.push(frame)));
  },
  request(message) {
    const ack = randomID();
    this.send({ ...message, ack });
    return new Promise((resolve, reject) => this.pending.set(ack, { resolve, reject }));
  },
};

/** Timers of that length count only the `waits`, so a busy test machine is not taken for a sidecar that hangs. */
export function countOnlyTravel(length) {
  const [set, clear] = [setTimeout, clearTimeout];
  const forget = (id) => {
    clear(id);
    for (const alarm of server.alarms) if (alarm.id === id) server.alarms.delete(alarm);
  };
  globalThis.clearTimeout = forget;
  globalThis.setTimeout = (callback, ms, ...more) => {
    if (ms !== length) return set(callback, ms, ...more);
    const ring = () => {
      forget(id);
      callback();
    };
    const id = set(ring, 30000);
    const key = randomID();
    server.waits[key] = 0;
    server.alarms.add({ id, key, ms, ring });
    return id;
  };
}

export function makeSettings(world) {
  const registered = new Map();
  const menus = new Map();
  const configOf = (id) => {
    if (!registered.has(id)) throw new Error(`"${id}" is not a registered game setting`);
    return registered.get(id);
  };
  server.handlers.setting = ({ key, value }) => {
    world[key] = value;
    registered.get(key)?.onChange?.(value);
  };
  return {
    settings: registered,
    menus,
    register: (namespace, key, config) => registered.set(`${namespace}.${key}`, { scope: "client", ...config }),
    registerMenu: (namespace, key, config) => menus.set(`${namespace}.${key}`, config),
    get(namespace, key) {
      const id = `${namespace}.${key}`;
      const stored = configOf(id).scope === "client" ? JSON.parse(localStorage.getItem(id)) : world[id];
      return structuredClone(stored ?? configOf(id).default);
    },
    async set(namespace, key, value) {
      const id = `${namespace}.${key}`;
      if (configOf(id).scope !== "client") return server.request({ op: "setting", key: id, value });
      localStorage.setItem(id, JSON.stringify(value));
      configOf(id).onChange?.(value);
    },
  };
}

/** Stricter than Foundry's, which shows the key: a string that is missing is an error. */
export function makeI18n(strings) {
  const has = (key) => typeof getProperty(strings, key) === "string";
  const localize = (key) => {
    if (key.startsWith("MELEE.") && !has(key)) console.error(`No string for ${key}`);
    return has(key) ? getProperty(strings, key) : key;
  };
  const format = (key, values) =>
    localize(key).replace(/\{(\w+)\}/g, (_, name) => values[name] ?? console.error(`${key} lacks ${name}`));
  return { has, localize, format, lang: "en", translations: strings };
}
