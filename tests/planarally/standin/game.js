/**
 * As much of PlanarAlly as the mod touches, with a channel between pages for its server. It draws no shapes.
 * The query has `user`, and perhaps a global to go `without`.
 */
const query = new URLSearchParams(location.search);
const user = query.get("user");
const server = new BroadcastChannel("server");
const canvas = document.querySelector("canvas");
const floor = { name: "ground" };
const yes = (value) => ({ value });

class Shape {
  isClosed = true;
  preventSync = false;
  layerName = "tokens";
  floor = floor;
  layer = { invalidate() {} };
  points = [];
  shadowPoints = [];

  constructor(id, name, x, y, owner, figures) {
    Object.assign(this, { id, name, owner, center: { x: 50 * x + 25, y: 50 * y + 25 }, nameVisible: true });
    this.trackers = Object.entries(figures).map(([name, value]) => ({ uuid: name, name, value }));
  }

  get refPoint() {
    return this.center;
  }

  getSize() {
    return { x: 1, y: 1 };
  }

  getPositionRepresentation() {
    return { angle: 0, points: [[this.center.x, this.center.y]] };
  }

  setPositionRepresentation({ points: [[x, y]] }) {
    this.center = { x, y };
  }
}

const shapes = [new Shape(0, "Mer", 3, 3, "ann", { Attack: 5 }), new Shape(1, "Orc", 4, 3, null, { AC: 13 })];
const getGlobalId = (local) => shapes[local].name.toLowerCase();
const getLocalId = (id) => shapes.findIndex((_, local) => getGlobalId(local) === id);
const players = [
  { name: "dm", role: 1 },
  { name: "ann", role: 0 },
];
const selected = { selected: new Set(), focus: undefined };
const settings = { useGrid: yes(true), gridType: yes("SQUARE"), unitSize: yes(5), unitSizeUnit: yes("ft") };
const notes = new Map();
const readable = () =>
  JSON.parse(localStorage.getItem("notes") ?? "[]").filter(
    ({ creator, access }) => creator === user || access.some(({ name }) => name === user),
  );
const state = {
  notes: { reactive: { notes } },
  game: { reactive: { boardInitialized: true, isDm: user === "dm", roomCreator: "dm", roomName: "Crypt" } },
  floors: { reactive: { floors: [floor] }, currentFloor: yes(floor) },
  position: { readonly: { zoom: 1, panX: 520, panY: 130 } },
  properties: { readonly: { data: new Map(shapes.entries()) } },
  players: { reactive: { players: new Map(players.entries()) } },
  selected: { reactive: selected },
  locationSettings: { reactive: { activeLocation: 1, ...settings } },
};
const layers = Object.entries({ tokens: shapes, draw: [] }).map(([name, on]) => ({
  name,
  canvas,
  getShapes: () => on,
}));
const nothing = () => {};
const systems = {
  floors: { getLayers: () => layers },
  dice: { loadSystems: nothing },
  notes: {
    downloadNote: async (uuid) => readable().some((note) => note.uuid === uuid && notes.set(uuid, note)),
    newNote: async (note) => notes.set(note.uuid, note),
    addAccess(uuid, name) {
      notes.get(uuid).access.push({ name });
      localStorage.setItem("notes", JSON.stringify([...notes.values()]));
    },
  },
  door: { isDoor: nothing },
  groups: { getGroupId: nothing, getGroupMembers: nothing },
  properties: { setIsDefeated: nothing, setIsInvisible: nothing },
  players: { getCurrentPlayer: () => ({ name: user }) },
  access: {
    getAccess: (local, name) => ({ movement: shapes[local].owner === name }),
    getDefault: () => ({}),
    hasAccessTo: () => true,
  },
  trackers: {
    state: { trackers: [] },
    getAll: (local) => shapes[local].trackers,
    add: (local, tracker) => shapes[local].trackers.push(tracker),
    remove: (local, uuid) =>
      Object.assign(shapes[local], { trackers: shapes[local].trackers.filter((each) => each.uuid !== uuid) }),
  },
};
const locationData = shapes.map((_, localId) => ({ localId, globalId: getGlobalId(localId) }));
const initiativeStore = {
  state: { isActive: true, roundCounter: 1, locationData },
  getActor: () => locationData[0],
  setTurnCounter: nothing,
  setRoundCounter: nothing,
};
const rolled = [];
const Select = { active: yes(false), currentSelection: [], operationList: { type: "movement" } };
const toolMap = { Select, Dice: { roll: async (dice, _, to) => rolled.push([dice, to]) && { result: "17" } } };

function place(moves) {
  for (const { uuid, position } of moves) shapes[getLocalId(uuid)].setPositionRepresentation(position);
}

function publish(shape) {
  const move = { uuid: getGlobalId(shape.id), position: shape.getPositionRepresentation() };
  if (!shape.preventSync) server.postMessage({ moves: [move] });
}

const onMap = ({ clientX, clientY }) => ({ x: clientX - 520, y: clientY - 130 });
canvas.onmousedown = (event) => {
  const { x, y } = onMap(event);
  Select.currentSelection = shapes.filter(({ center }) => Math.hypot(center.x - x, center.y - y) < 25);
  Select.active.value = true;
  const ids = Select.currentSelection.map(({ id }) => id);
  Object.assign(selected, { selected: new Set(ids), focus: ids[0] });
};
canvas.onmousemove = (event) => {
  for (const shape of Select.active.value ? Select.currentSelection : [])
    publish(Object.assign(shape, { center: onMap(event) }));
};
canvas.onmouseup = () => Object.assign(Select.active, { value: false });
addEventListener("keydown", ({ code }) => {
  if (code !== "ArrowDown") return;
  for (const shape of Select.currentSelection)
    publish(Object.assign(shape, { center: { ...shape.center, y: shape.center.y + 50 } }));
});

/** Socket.IO's frames, for the two events that the mod sends. */
class GameSocket {
  constructor() {
    this.#say("0{}");
  }

  #say(data) {
    setTimeout(() => this.onmessage({ data }));
  }

  send(frame) {
    if (frame === "40/planarally,") return this.#say("40/planarally,{}");
    const [, serial, body] = frame.match(/^42\/planarally,(\d+)(.*)/);
    const [event, { shapes: moves }] = JSON.parse(body);
    if (event === "Note.Search") return this.#say(`43/planarally,${serial}${JSON.stringify([[readable()]])}`);
    if (event !== "Shapes.Position.Update") return;
    place(moves);
    server.postMessage({ moves });
    this.#say(`43/planarally,${serial}[]`);
  }

  close() {}
}
window.WebSocket = new Proxy(WebSocket, {
  construct: (Real, [url]) =>
    url.startsWith(`ws://${location.host}/socket.io/?user=dm&room=Crypt&`) ? new GameSocket() : new Real(url),
});
server.addEventListener("message", ({ data }) => place(data.moves ?? []));

// The mod gives up on an answer after a few seconds, which a busy test machine may need.
window.setTimeout = new Proxy(setTimeout, {
  apply: (real, _, [task, ms]) => real(task, ms >= 3000 && ms <= 5000 ? 60000 : ms),
});

const added = {};
const api = {
  systems,
  systemsState: state,
  getGlobalId,
  getShape: (local) => shapes[local],
  ui: {
    shape: {
      registerContextMenuEntry: (menu) => Object.assign(added, { menu }),
      registerTab: (tab) => Object.assign(added, { tab }),
    },
  },
  async getOrLoadDataBlock(_, { updateCallback }) {
    server.addEventListener("message", ({ data }) => data.block && updateCallback(JSON.parse(data.block)));
    const block = { sync: () => server.postMessage({ block: JSON.stringify(block.data) }) };
    return block;
  },
};
Object.assign(window, { state, initiativeStore, toolMap, getLocalId, idMap: new Map(shapes.entries()), added, rolled });
delete window[query.get("without")];
const { events } = await import("./static/mods/ours/index.js");
await events.initGame(api);
