/**
 * Every use of what PlanarAlly does not promise to mods: its shapes, tools, stores, page and socket.
 * @import { Point, Turn } from "../bridge/tabletop/tabletop.js"
 * @import { Api } from "./planarally.js"
 * @typedef {any} Shape
 */

import { watchEffect } from "vue";
import { once, sleep, within } from "../client/tools.js";

const PATIENCE_MS = 3000;
const NAMESPACE = "/planarally,";
const ANSWER = /^43\/planarally,(\d+)(.*)/s;

/** What must be there, by what holds it. Declared names are listed too, since mods are experimental. */
const NEEDED = {
  window: `getLocalId initiativeStore.state.locationData initiativeStore.state.isActive
    initiativeStore.state.roundCounter initiativeStore.getActor initiativeStore.setTurnCounter
    initiativeStore.setRoundCounter toolMap.Dice.roll toolMap.Select.active.value toolMap.Select.currentSelection`,
  api: `getShape getGlobalId getOrLoadDataBlock ui.shape.registerTab ui.shape.registerContextMenuEntry`,
  systems: `floors.getLayers dice.loadSystems door.isDoor groups.getGroupId groups.getGroupMembers trackers.getAll
    trackers.add trackers.remove trackers.state.trackers access.getAccess access.getDefault access.hasAccessTo
    properties.setIsDefeated properties.setIsInvisible players.getCurrentPlayer
    notes.downloadNote notes.newNote notes.addAccess`,
  state: `floors.reactive.floors floors.currentFloor position.readonly.zoom properties.readonly.data
    players.reactive.players selected.reactive.selected locationSettings.reactive.activeLocation
    locationSettings.reactive.gridType.value game.reactive.roomName notes.reactive.notes`,
  layer: `getShapes canvas`,
  shape: `center refPoint points shadowPoints isClosed preventSync layerName floor.name getSize
    getPositionRepresentation setPositionRepresentation layer.invalidate`,
};

/** @type {(holder: keyof typeof NEEDED, object: any) => void} */
function need(holder, object) {
  const lacks = (/** @type {string} */ path) =>
    path.split(".").reduce((part, key) => part?.[key], object) === undefined;
  const missing = NEEDED[holder].split(/\s+/).find(lacks);
  if (missing) throw new Error(`${holder}.${missing} is missing.`);
}

const needShape = once((/** @type {Shape} */ shape) => need("shape", shape));

export class Internals {
  /** Shapes that move on this page only, with where everyone else has them. @type {Map<Shape, any>} */
  #held = new Map();
  /** @type {Promise<WebSocket> | null} */
  #socket = null;
  /** Who waits for each of the socket's answers. @type {Map<number, (answers: any[]) => void>} */
  #waiting = new Map();
  #serial = 0;
  #page = /** @type {any} */ (window);

  /** @param {Api} api @param {AbortController} stopper */
  constructor(api, stopper) {
    this.api = api;
    this.stopper = stopper;
  }

  /** Waits for the board, and throws if this PlanarAlly is not as the mod expects. */
  async check() {
    const { api } = this;
    need("window", window);
    need("api", api);
    need("systems", api.systems);
    need("state", api.systemsState);
    if (!("boardInitialized" in api.systemsState.game.reactive)) throw new Error("it does not say when it has loaded.");
    while (!api.systemsState.game.reactive.boardInitialized || !document.getElementById("main")) await sleep(100);
    for (const layer of this.#layers()) need("layer", layer);
    for (const { local } of this.everything().slice(0, 1)) needShape(api.getShape(local));
    if (api.systemsState.game.reactive.isDm) await this.#place([], 5 * PATIENCE_MS);
  }

  /** Whether a whole board is on show: a floor's last layer is "draw". Once the game is left, the mod stops. */
  loaded() {
    if (!document.getElementById("main")) this.stopper.abort();
    const { game, floors } = this.api.systemsState;
    const whole = this.#layers().filter(({ name }) => name === "draw").length === floors.reactive.floors.length;
    return whole && Boolean(game.reactive.boardInitialized) && !this.stopper.signal.aborted;
  }

  /** @returns {any[]} */
  #layers(floors = this.api.systemsState.floors.reactive.floors) {
    return floors.flatMap((/** @type {unknown} */ floor) => this.api.systems.floors.getLayers(floor));
  }

  /** Ids in the mod API are those of one page. @type {(id: string) => number} */
  localOf(id) {
    return this.#page.getLocalId(id, false);
  }

  /** The list is emptied while a lost connection loads it again, and that ends no fight. */
  fight() {
    const { isActive, locationData } = this.#page.initiativeStore.state;
    return { fighting: isActive && locationData.length > 0, atPeace: !isActive };
  }

  /**
   * The shapes that an entry of the initiative list stands for. It has no `localId` if it came before its shape.
   * @type {(entry: any) => number[]}
   */
  #members({ globalId, localId = globalId && this.localOf(globalId), isGroup }) {
    const { groups } = this.api.systems;
    if (localId === undefined || !this.api.getShape(localId)) return [];
    const group = isGroup && groups.getGroupId(localId);
    return [localId, ...(group ? groups.getGroupMembers(group) : [])];
  }

  /** Everyone in the initiative list. */
  fighters() {
    const { gridType } = this.api.systemsState.locationSettings.reactive;
    /** @type {[local: number, initiative: number][]} */
    const listed = this.#page.initiativeStore.state.locationData.flatMap((/** @type {any} */ entry) =>
      this.#members(entry).map((local) => [local, entry.initiative ?? 0]),
    );
    return Array.from(new Map(listed), ([local, initiative]) => {
      const shape = this.api.getShape(local);
      needShape(shape);
      const { x, y } = shape.getSize(gridType.value);
      const [span, centre] = [/** @type {Point} */ ([x, y]), this.#centre(shape)];
      return { local, initiative, span, centre, level: shape.floor.name, hidden: shape.layerName === "dm" };
    });
  }

  /** Where everyone sees it. @type {(shape: Shape) => Point} */
  #centre(shape) {
    const { center, refPoint } = shape;
    const [x, y] = this.#held.get(shape)?.points[0] ?? [refPoint.x, refPoint.y];
    return [x + center.x - refPoint.x, y + center.y - refPoint.y];
  }

  /** Where this page shows it. @type {(local: number) => Point} */
  shownAt(local) {
    const { x, y } = this.api.getShape(local).center;
    return [x, y];
  }

  /** @param {number} local @returns {Point[]} */
  outline(local) {
    const shape = this.api.getShape(local);
    // Reading `points` brings `shadowPoints` up to date. A map's picture keeps its walls in a drawing, not at its edge.
    const points = shape.points.length && !shape.options?.svgAsset ? shape.shadowPoints : [];
    return shape.isClosed ? [...points, ...points.slice(0, 1)] : points;
  }

  /** Every shape on the map. @returns {{local: number, level: string, hidden: boolean}[]} */
  everything() {
    return this.#layers().flatMap((layer) => {
      const shapes = layer.getShapes({ includeComposites: false, onlyInView: false });
      const level = shapes[0]?.floor.name;
      return shapes.map((/** @type {Shape} */ { id }) => ({ local: id, level, hidden: layer.name === "dm" }));
    });
  }

  /** @returns {Turn | null} */
  turn() {
    const store = this.#page.initiativeStore;
    const [token, ...others] = new Set(this.#members(store.getActor() ?? {}).map(this.api.getGlobalId));
    return token ? { token, round: Math.max(store.state.roundCounter, 0), with: others } : null;
  }

  /** @param {Turn} turn */
  setTurn({ token, round }) {
    const store = this.#page.initiativeStore;
    const index = store.state.locationData.findIndex((/** @type {any} */ entry) => entry.globalId === token);
    if (index < 0) return;
    store.setRoundCounter(round, 0, { sync: true, updateEffects: false });
    store.setTurnCounter(index, 0, { sync: true, updateEffects: false });
  }

  /** The first time takes a second or two. */
  loadDice() {
    return this.api.systems.dice.loadSystems();
  }

  /** @type {(dice: string, open: boolean) => Promise<number>} */
  async roll(dice, open) {
    await this.loadDice();
    return Number((await this.#page.toolMap.Dice.roll(dice, false, open ? "all" : "dm")).result);
  }

  /** Beside the menu's button, which moves as the menus open. @returns {Point} */
  corner() {
    const { x = 0, y = 0 } = document.getElementById("radialmenu")?.getBoundingClientRect() ?? {};
    return [x + 110, y + 8];
  }

  /** The fog's canvases come after the tokens'. @param {SVGElement} element */
  underFog(element) {
    const layers = this.#layers([this.api.systemsState.floors.currentFloor.value]);
    const { canvas } = layers.findLast(({ name }) => name === "tokens" || name === "dm");
    if (canvas.nextSibling !== element) canvas.after(element);
    element.style.zIndex = canvas.style.zIndex;
  }

  /**
   * Leaves trackers out of the box beside the selected shape, which has two cells for each.
   * @param {(tracker: any) => boolean} isLeftOut
   */
  unlist(isLeftOut) {
    const style = document.head.appendChild(document.createElement("style"));
    const stop = watchEffect(() => {
      const { parentTrackers = [], trackers } = this.api.systems.trackers.state;
      const cells = [...parentTrackers, ...trackers].flatMap((one, n) =>
        isLeftOut(one) ? [2 * n + 1, 2 * n + 2] : [],
      );
      style.textContent = cells.map((n) => `#selection-values > :nth-child(${n}) { display: none }`).join("");
    });
    this.stopper.signal.addEventListener("abort", () => {
      stop();
      style.remove();
    });
  }

  /** Whether players' lists leave it out, and this page has it under fog or out of view. @param {number} local */
  conceals(local) {
    const entries = this.#page.initiativeStore.state.locationData;
    if (entries.some((/** @type {any} */ entry) => entry.isVisible && this.#members(entry).includes(local)))
      return false;
    const { floors, position } = this.api.systemsState;
    const [shape, { zoom, panX, panY }] = [this.api.getShape(local), position.readonly];
    if (shape?.floor.name !== floors.currentFloor.value.name) return true;
    const [x, y] = [(shape.center.x + panX) * zoom, (shape.center.y + panY) * zoom];
    const pixel = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
    for (const { name, canvas } of this.#layers([floors.currentFloor.value])) {
      const scale = canvas.width / canvas.clientWidth;
      if (name.startsWith("fow") && scale) pixel.drawImage(canvas, -x * scale, -y * scale);
    }
    return x < 0 || y < 0 || x > innerWidth || y > innerHeight || pixel.getImageData(0, 0, 1, 1).data[3] > 240;
  }

  /** @returns {number | undefined} the shape that the select tool is dragging, if it is just one */
  dragged() {
    const { active, currentSelection, operationList } = this.#page.toolMap.Select;
    const dragging = active.value && operationList?.type === "movement";
    return dragging && currentSelection.length === 1 ? currentSelection[0].id : undefined;
  }

  /**
   * Keeps a shape's moves on this page. A move that arrives meanwhile is shown when it is let go.
   * @param {number} local
   * @returns {() => void} lets it go, back to where everyone else has it
   */
  hold(local) {
    const shape = this.api.getShape(local);
    this.#held.set(shape, shape.getPositionRepresentation());
    shape.setPositionRepresentation = (/** @type {unknown} */ position) => this.#held.set(shape, position);
    shape.preventSync = true;
    return () => {
      delete shape.setPositionRepresentation;
      shape.preventSync = false;
      if (this.api.getShape(local) === shape) shape.setPositionRepresentation(this.#held.get(shape));
      this.#held.delete(shape);
      shape.layer?.invalidate(false);
    };
  }

  /** @type {(local: number, centre: Point) => Promise<void>} */
  move(local, [x, y]) {
    const shape = this.api.getShape(local);
    const { angle, points } = shape.getPositionRepresentation();
    // Its first point is a round token's centre, but a picture's corner. Any others are a polygon's.
    const moved = points.map((/** @type {Point} */ [px, py]) => [px + x - shape.center.x, py + y - shape.center.y]);
    return this.#place([{ uuid: this.api.getGlobalId(local), position: { angle, points: moved } }]);
  }

  /** The server tells every page of the move, this one too, before it answers. @param {object[]} shapes */
  #place(shapes, patience = PATIENCE_MS) {
    return this.#emit("Shapes.Position.Update", { temporary: false, shapes }, patience);
  }

  /** The headings of this game's notes that have this in their title. @param {string} search */
  async findNotes(search) {
    const filters = { campaign_filter: "ACTIVE_FILTER", location_filter: [], shape_filter: [], tag_filter: [] };
    const fields = { search_title: true, search_text: false, search_author: false };
    // SQLite takes a limit of -1 for none, so no heap of other notes can crowd one out.
    const query = { search, ...filters, ...fields, page_number: 1, page_size: -1 };
    return (await this.#emit("Note.Search", query, 5 * PATIENCE_MS))[0];
  }

  /** @type {(event: string, data: object, patience: number) => Promise<any>} */
  async #emit(event, data, patience) {
    const serial = ++this.#serial;
    const answered = new Promise((resolve) => this.#waiting.set(serial, resolve));
    this.#socket ??= this.#connect();
    const opened = this.#socket;
    opened.then((socket) => socket.send(`42${NAMESPACE}${serial}${JSON.stringify([event, data])}`));
    const answers = await within(patience, answered);
    this.#waiting.delete(serial);
    // It is sent all that the page is, and a player seldom needs it.
    if (!this.api.systemsState.game.reactive.isDm && !this.#waiting.size) {
      opened.then((socket) => Object.assign(socket, { onclose: null }).close());
      this.#socket = null;
    }
    if (!answers) throw new Error(`its server did not answer ${event}.`);
    return answers[0];
  }

  /** Mods are not given the page's Socket.IO connection, so this is a second. The page's cookie signs it in. */
  #connect() {
    const { roomCreator, roomName } = this.api.systemsState.game.reactive;
    const query = `user=${encodeURIComponent(roomCreator)}&room=${encodeURIComponent(roomName)}`;
    const root = import.meta.url.replace(/^http/, "ws").replace(/static\/mods\/.*/, "");
    const socket = new WebSocket(`${root}socket.io/?${query}&EIO=4&transport=websocket`);
    this.stopper.signal.addEventListener("abort", () => socket.close());
    socket.onclose = () => {
      this.#socket = null;
    };
    return new Promise((resolve) => {
      socket.onmessage = ({ data }) => {
        const [, serial, answers] = data.match(ANSWER) ?? [];
        if (data.startsWith("0")) socket.send(`40${NAMESPACE}`);
        else if (data === "2") socket.send("3");
        else if (data.startsWith(`40${NAMESPACE}`)) resolve(socket);
        else if (serial) this.#waiting.get(Number(serial))?.(JSON.parse(answers));
      };
    });
  }

  /** A room's data block, of which each new value is a message to the other pages. @param {AbortSignal} signal */
  async mailbox(signal) {
    // PlanarAlly keeps a block, with its first callback, from one game to the next.
    const { roomCreator, roomName } = this.api.systemsState.game.reactive;
    const name = `mail ${roomCreator}/${roomName}`;
    const updateCallback = (/** @type {unknown} */ detail) => dispatchEvent(new CustomEvent(name, { detail }));
    const block = await this.api.getOrLoadDataBlock(
      { category: "room", name },
      { defaultData: () => ({}), updateCallback },
    );
    return {
      post(/** @type {object} */ message) {
        block.data = message;
        block.sync();
      },
      listen(/** @type {(message: unknown) => void} */ hear) {
        addEventListener(name, (event) => hear(/** @type {CustomEvent} */ (event).detail), { signal });
      },
    };
  }
}
