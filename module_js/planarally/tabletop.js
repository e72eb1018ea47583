/**
 * PlanarAlly, as the shared client wants a tabletop.
 * @import { Barrier, Piece, Tabletop } from "../bridge/tabletop/tabletop.js"
 * @import { Internals } from "./internals.js"
 * @import { Api } from "./planarally.js"
 */

import { terrainIn } from "../bridge/tabletop/figures.js";
import { randomId } from "../client/sidecar-client.js";
import { secrets } from "./secrets.js";

const CELL = 50;
const RADIUS = CELL / Math.sqrt(3);
/** The centre of cell (0, 0), by grid. @type {Record<string, [number, number]>} */
const ORIGINS = { SQUARE: [CELL / 2, CELL / 2], POINTY_HEX: [0, RADIUS], FLAT_HEX: [RADIUS, 0] };
const DM = 1;
/** The way of blocking vision that shows the shape itself, as for a tree. */
const BEHIND = 2;
const LETTERS = new Intl.Segmenter();
/** PlanarAlly writes the same green in capitals, so this tells the mod's trackers from the user's, even on a copy. */
const OURS = "#00ff00";
const SYNC = { server: true, ui: true };

/** An id has at most 200 characters. Stored fights go by it, so it must always be cut alike. @param {string} text */
const shortened = (text) => text.slice(0, LETTERS.segment(text).containing(190)?.index);

/** A stat block's figures would cover a third of the map. @param {{name: string, primaryColor: string}} tracker */
export const isClutter = ({ name, primaryColor }) => primaryColor === OURS && name !== "AC";

/**
 * @param {Api} api
 * @param {Internals} internals
 * @param {Pick<Tabletop, "post" | "listen">} mailbox
 * @returns {Tabletop}
 */
export function tabletopOf(api, internals, mailbox) {
  const { systems, systemsState: state, getGlobalId } = api;
  const propertiesOf = (/** @type {number} */ local) => state.properties.readonly.data.get(local);
  const localOf = (/** @type {string} */ id) => internals.localOf(id);

  /** @type {(areDms: boolean) => string[]} */
  const users = (areDms) =>
    [...state.players.reactive.players.values()].filter(({ role }) => (role === DM) === areDms).map(({ name }) => name);
  const players = () => users(false);

  /** Whoever may move it. @param {number} local @param {string[]} everyone */
  function ownersOf(local, everyone) {
    const moves = (/** @type {string} */ name) => systems.access.getAccess(local, name)?.movement;
    return everyone.filter((name) => systems.access.getDefault(local).movement || moves(name));
  }

  /** @returns {Piece[]} */
  function pieces() {
    const everyone = players();
    return internals.fighters().map(({ local, ...body }) => {
      const { name, nameVisible, isDefeated, isInvisible, oddHexOrientation } = propertiesOf(local);
      const conditions = { dead: isDefeated, invisible: isInvisible };
      const look = { name, nameless: !nameVisible, flipped: oddHexOrientation };
      return { id: getGlobalId(local), ...body, ...look, conditions, owners: ownersOf(local, everyone) };
    });
  }

  /** @returns {Barrier[]} */
  function barriers() {
    const fighters = new Set(internals.fighters().map(({ local }) => local));
    return internals.everything().flatMap(({ local, level }) => {
      const { blocksMovement, blocksVision } = propertiesOf(local) ?? {};
      const isDoor = systems.door.isDoor(local);
      if (fighters.has(local) || !(blocksMovement || blocksVision || isDoor)) return [];
      const [points, curtain] = [internals.outline(local), !blocksMovement && Boolean(blocksVision)];
      if (curtain) return { points, level, low: false, curtain, terrain: blocksVision === BEHIND };
      const door = isDoor ? (blocksMovement ? "shut" : "open") : undefined;
      return { points, level, low: blocksMovement && !blocksVision, door };
    });
  }

  /**
   * Notes are trackers, which the server shows only to those who may edit the shape, as it does no data block.
   * A tracker holds a whole number, so anything else goes in its name: "Side: guards".
   * @param {number} local
   * @returns {{uuid: string, label: string, text: string}[]}
   */
  function trackers(local) {
    return systems.trackers.getAll(local, false).map((/** @type {any} */ { uuid, name, value }) => {
      const [, label, text] = name.match(/^(.*?): (.*)$/) ?? [name, name.trim(), `${value}`];
      return { uuid, label, text };
    });
  }

  const notesOf = (/** @type {number} */ local) => new Map(trackers(local).map(({ label, text }) => [label, text]));

  /** Ground on the DM layer is a trap. A creature is no ground, since its player may write on it. */
  function terrain() {
    const fighters = new Set(internals.fighters().map(({ local }) => local));
    return internals.everything().flatMap(({ local, level, hidden }) =>
      (fighters.has(local) ? [] : terrainIn(notesOf(local))).map((kind) => {
        return { kind, points: internals.outline(local), level, secret: hidden && kind !== "obscured" };
      }),
    );
  }

  return {
    name: "planarally",
    title: "PlanarAlly",
    gm: state.game.reactive.isDm || state.game.reactive.isFakePlayer,
    user: systems.players.getCurrentPlayer().name,
    ...mailbox,
    secret: secrets(
      api,
      (title) => internals.findNotes(title),
      () => users(true),
    ),
    players,
    pieces,
    barriers,
    terrain,
    conceals: (id) => internals.conceals(localOf(id)),
    scene() {
      const { roomCreator, roomName } = state.game.reactive;
      const id = shortened(`planarally.${state.locationSettings.reactive.activeLocation}.${roomCreator}.${roomName}`);
      return internals.loaded() ? { id, title: roomName, ...internals.fight() } : null;
    },
    layout() {
      const { useGrid, gridType, unitSize, unitSizeUnit } = state.locationSettings.reactive;
      const type = useGrid.value ? gridType.value : "SQUARE";
      const kind = !useGrid.value ? "gridless" : type === "SQUARE" ? "square" : "hex";
      const scale = { distance: unitSize.value, units: unitSizeUnit.value };
      return { kind, columns: type === "FLAT_HEX", cell: CELL, origin: ORIGINS[type], ...scale };
    },
    camera() {
      const { zoom, panX, panY } = state.position.readonly;
      return { zoom, pan: [panX, panY], level: state.floors.currentFloor.value?.name };
    },
    selected() {
      const { focus } = state.selected.reactive;
      return focus === undefined ? null : getGlobalId(focus);
    },
    notes: (id) => notesOf(localOf(id)),
    mayEdit: (id) => systems.access.hasAccessTo(localOf(id), "edit"),
    setNote(id, label, text) {
      // It is made anew, since the server tells every player of a change to even a hidden tracker.
      const local = localOf(id);
      for (const old of trackers(local)) if (old.label === label) systems.trackers.remove(local, old.uuid, SYNC);
      const figure = /^-?\d+$/.test(text)
        ? { name: label, value: Number(text) }
        : { name: `${label}: ${text}`, value: 0 };
      const unseen = { visible: false, draw: false, maxvalue: 0, primaryColor: OURS, secondaryColor: "#888888" };
      if (text) systems.trackers.add(local, { uuid: randomId(), ...figure, ...unseen }, SYNC);
    },
    setCondition(id, condition, on) {
      if (condition === "dead") systems.properties.setIsDefeated(localOf(id), on, SYNC);
      else systems.properties.setIsInvisible(localOf(id), on, SYNC);
    },
    turn: () => internals.turn(),
    setTurn: (turn) => internals.setTurn(turn),
    move: (id, centre) => internals.move(localOf(id), centre),
    roll: (dice, { open, keep }) => internals.roll(keep ? dice.replace(/^\d+d\d+/, `$&k${keep[0]}1`) : dice, open),
    corner: () => internals.corner(),
    underFog: (element) => internals.underFog(element),
  };
}
