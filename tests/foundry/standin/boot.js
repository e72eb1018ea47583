// A stand-in for Foundry, as strict as its published interfaces. It loads the module by its manifest.

import {
  Collection,
  countOnlyTravel,
  expandObject,
  getProperty,
  Hooks,
  makeI18n,
  makeSettings,
  mergeObject,
  server,
  sleep,
} from "./core.js";
import { faces, Roll } from "./dice.js";
import * as documents from "./documents.js";
import { Scene } from "./grid.js";
import * as screen from "./interface.js";
import { coreActions, TokenDocument } from "./token.js";
import { perception, sources } from "./vision.js";

const MODULE = "/modules/melee-sidecar";
const MODELLED = [
  "lib-wrapper",
  "midi-qol",
  "dice-so-nice",
  "ready-set-roll-5e",
  "rsreforged",
  "cover",
  "Rideable",
  "automated-conditions-5e",
];
/** A real sidecar may be on the app's ports. Each leads where a test says, or nowhere. */
const ports = {};
function rerouted(address) {
  const url = new URL(address, parent.location);
  if (url.port < 8765 || url.port > 8769) return address;
  if (!ports[url.port]) throw new TypeError("Failed to fetch");
  return Object.assign(url, { port: ports[url.port] }).href;
}
const realFetch = fetch;
globalThis.fetch = async (address, options) => realFetch(rerouted(address), options);
globalThis.WebSocket = class extends WebSocket {
  constructor(address) {
    super(rerouted(address));
  }
};

const json = async (path) => JSON.parse(await read(path));
const manifest = await json(`${MODULE}/module.json`);
const strings = await json(`${MODULE}/${manifest.languages[0].path}`);
for (const path of ["/standin.css", ...manifest.styles.map((style) => `${MODULE}/${style}`)]) {
  const textContent = (await read(path)).replaceAll('url("', `url("${path}/../`);
  document.head.append(Object.assign(document.createElement("style"), { textContent }));
}

const { world, byUuid, load, User, Actor, Item, ActiveEffect, Wall, Region, Combat, Combatant, ChatMessage } =
  documents;
const CONFIG = { queries: {}, statusEffects: ["dead", "unconscious", "prone", "blind", "stun"].map((id) => ({ id })) };
for (const type of [
  User,
  Actor,
  Item,
  ActiveEffect,
  Scene,
  TokenDocument,
  Wall,
  Region,
  documents.AmbientLight,
  Combat,
  Combatant,
  ChatMessage,
]) {
  CONFIG[type.documentName] = { documentClass: type };
  world[type.documentName] = new Collection();
}
CONFIG.Token.movement = { actions: coreActions() };
const testCollision = (a, b) => Boolean(canvas.scene.walls.find((wall) => wall.blocks(a, b)));
CONFIG.Canvas = { polygonBackends: { move: { testCollision } }, ...perception };
Object.assign(globalThis, {
  CONFIG,
  Hooks,
  Roll,
  ChatMessage,
  CONST: {
    TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
    TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  },
  ui: { notifications: screen.notifications },
  foundry: {
    applications: { api: { ApplicationV2: screen.ApplicationV2 } },
    utils: {
      expandObject,
      getProperty,
      mergeObject,
      getRoute: (path) => `/${path}`,
      fromUuidSync: (uuid) => byUuid.get(uuid) ?? null,
    },
  },
});

const system = options.get("system");
for (const script of manifest.esmodules) await import(`${MODULE}/${script}`);
const adapt = ["dnd5e", "ose", "D35E"].includes(system) && (await import(`./systems/${system}/system.js`)).init;

const socketListeners = [];
function tellListeners(event, ...args) {
  for (const [name, listener] of socketListeners) if (name === event) listener(...args);
}
Object.assign(server.handlers, {
  emit: ({ name, payload, user }) => tellListeners(name, payload, user),
  // As in v13, a query's handler is not told who is asking.
  query: async ({ name, data, ticket }) =>
    server.send({ op: "answer", ticket, value: await CONFIG.queries[name]?.(data, {}) }),
  presence({ user, active }) {
    game.users.get(user).active = active;
    Hooks.callAll("userConnected", game.users.get(user), active);
  },
});
const address = `ws://${parent.location.hostname}:${options.get("port")}/${options.get("user")}`;
server.ping = Number(options.get("ping"));
const welcome = await server.connect(address);
TokenDocument.pace = welcome.pace;

const bindings = [];
for (const [type, handler] of Object.entries({ keydown: "onDown", keyup: "onUp" })) {
  window.addEventListener(type, (event) => {
    const held = ["Shift", "Control", "Alt"].filter((key) => event.getModifierState(key));
    const binding = bindings.find(({ editable }) => editable[0].key === event.code);
    if (held.every((key) => binding?.reservedModifiers?.includes(key))) binding?.[handler]();
  });
}
const modules = [
  { ...manifest, version: welcome.version ?? manifest.version },
  ...welcome.modules.map((id) => ({ id })),
];
globalThis.game = {
  world: { id: "crypt", title: "The Crypt" },
  release: { generation: welcome.generation },
  version: `${welcome.generation}.0 (stand-in)`,
  // dnd5e 6 needs v14.
  system: { id: system, version: welcome.generation > 13 ? "6.0.0" : "5.3.3" },
  modules: new Map(modules.map((module) => [module.id, { ...module, active: true }])),
  settings: makeSettings(welcome.settings),
  i18n: makeI18n(strings),
  keybindings: {
    register: (_, name, binding) => bindings.push({ ...binding, name }),
    get: (_, key) => bindings.find(({ name }) => name === key).editable,
  },
  clipboard: { copyPlainText: async (text) => Object.assign(standIn, { clipboard: text }) },
  socket: {
    get connected() {
      return server.connected;
    },
    on: (name, listener) => socketListeners.push([name, listener]),
    emit: (name, payload, { recipients } = {}) =>
      manifest.socket && server.send({ op: "emit", name, payload, recipients }),
  },
  users: world.User,
  actors: world.Actor,
  scenes: world.Scene,
  combats: world.Combat,
  messages: world.ChatMessage,
};
for (const key of Object.keys(welcome.settings).filter((each) => !each.startsWith("melee-sidecar."))) {
  game.settings.register(...key.split("."), { scope: "world" });
}
const [modeSetting, publicMode] = welcome.generation > 13 ? ["messageMode", "public"] : ["rollMode", "publicroll"];
game.settings.register("core", modeSetting, { default: publicMode });
if (adapt) adapt();
for (const id of welcome.modules.filter((each) => MODELLED.includes(each))) (await import(`./modules/${id}.js`)).init();
Hooks.callAll("init");
Hooks.callAll("i18nInit");
if (!welcome.realWait) countOnlyTravel(game.settings.settings.get("melee-sidecar.patience").default);
for (const [uuid, data] of Object.entries(welcome.documents)) load(uuid, data);
for (const id of welcome.active) game.users.get(id).active = true;
game.user = game.users.get(options.get("user"));
globalThis.canvas = screen.makeCanvas(options.has("noCanvas") ? null : (game.scenes.contents[0] ?? null));
Hooks.callAll("setup");
await screen.drawInterface();
Hooks.callAll("ready");

const token = (id) => game.scenes.contents[0]?.tokens.get(id);
/** What a test does in place of a hand on the mouse. */
globalThis.standIn = {
  ...screen,
  faces,
  sources,
  ports,
  token,
  async until(test) {
    while (!test()) await sleep(50);
  },
  hangUp: () => server.socket.close(),
  reconnect: () => server.connect(address).then(() => tellListeners("connect")),
  actor: (id) => token(id)?.actor ?? game.actors.get(id),
  uuid: (id) => byUuid.get(id),
};
boot();
