/**
 * Asks Foundry's own vision whether a token could see a place. It has no answer rather than a guess.
 * @import { Place } from "../types.js"
 * @typedef {TokenDocument.Implementation} Doc
 * @typedef {{id?: string, enabled?: boolean, range?: number | null}} Mode
 * @typedef {{initialize(data: object): unknown, destroy(): void}} Source
 * @typedef {{hasSight: boolean, _getVisionSourceData(): object, _getVisionBlindedStates(): object}} Placeable
 * @typedef {object} Perception  the part of `CONFIG.Canvas` that is used
 * @property {new (options: object) => Source} visionSourceClass
 * @property {Record<string, {type: number, testVisibility(source: Source, mode: Mode, test: object): boolean}>} detectionModes
 * @typedef {{level?: {id: string}, visibility: {_createVisibilityTestConfig(at: object, options: object): object}}} View
 */

import { MODULE } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { placeOf } from "./frame.js";

/** `DetectionMode.DETECTION_TYPES.SIGHT`: hearing and tremorsense find a creature, and do not see it. */
const SIGHT = 0;

const view = () => /** @type {View} */ (/** @type {unknown} */ (canvas));

/** @param {Doc} token */
export const carriesLight = ({ light, hidden }) => !hidden && Boolean(light?.dim || light?.bright);

/**
 * Foundry works out light only for the scene on view, and a torch lights the place where its bearer is drawn.
 * @param {Scene.Implementation | null} scene
 */
export function canAsk(scene) {
  const isOnItsWay = (/** @type {Doc} */ token) => token.x !== placeOf(token).x || token.y !== placeOf(token).y;
  if (!canvas.ready || !scene || canvas.scene !== scene || !scene.tokenVision) return false;
  return !scene.tokens.find((token) => carriesLight(token) && isOnItsWay(token));
}

/** @param {Doc} token */
export const isOnView = ({ _source }) => {
  const { level } = /** @type {{level?: string}} */ (_source);
  return !level || level === view().level?.id;
};

/**
 * Being blinded is the sidecar's to count, since it may end in the middle of an action.
 * @param {Doc} token
 */
export function hasEyes(token) {
  const placeable = /** @type {Placeable | null} */ (/** @type {unknown} */ (token.object));
  return Boolean(placeable?.hasSight && !Object.values(placeable._getVisionBlindedStates()).some(Boolean));
}

/**
 * v14 keeps them by id, and v13 in a list. dnd5e 5 does not give a token the darkvision on its sheet.
 * @param {Doc} token
 * @param {number} feet  in one of the scene's units
 * @returns {Mode[]}
 */
function modesOf(token, feet) {
  const own = Object.entries(token.detectionModes).map(([id, mode]) => Object.assign({ id }, mode));
  const range = ((token.actor && adapter().darkvision?.(token.actor)) || 0) / feet;
  return range ? [...own, { id: "basicSight", enabled: true, range }] : own;
}

/**
 * Foundry has a vision source only for a token that this user controls, so one is made, and never put on the canvas.
 * @param {Doc} seer  one that `hasEyes`
 * @param {Place} from
 * @param {{token: Doc, place: Place}[]} others
 * @param {number} feet  in one of the scene's units
 * @returns {boolean[]} for each, whether light and walls let it be seen there
 */
export function look(seer, from, others, feet) {
  const { visionSourceClass, detectionModes } = /** @type {Perception} */ (/** @type {unknown} */ (CONFIG.Canvas));
  const object = /** @type {Placeable} */ (/** @type {unknown} */ (seer.object));
  const modes = modesOf(seer, feet).filter(({ id = "", enabled }) => enabled && detectionModes[id]?.type === SIGHT);
  /** @type {(token: Doc, place: Place) => Place} */
  const centreOf = (token, place) => ({
    ...token.getCenterPoint({ ...placeOf(token), ...place }),
    elevation: place.elevation,
  });
  const source = new visionSourceClass({ sourceId: `${MODULE}.${seer.id}`, object });
  try {
    const data = /** @type {Place} */ (object._getVisionSourceData());
    const { x, y } = centreOf(seer, from);
    // Its eyes may be above its feet.
    source.initialize({ ...data, x, y, elevation: data.elevation - seer.elevation + from.elevation });
    return others.map(({ token, place }) => {
      const { width, height } = token.getSize(placeOf(token));
      const point = centreOf(token, place);
      // The token itself is not named, since invisibility is the sidecar's to count.
      const test = view().visibility._createVisibilityTestConfig(game.release.generation > 13 ? [point] : point, {
        tolerance: Math.min(width, height) / 4,
      });
      return modes.some((mode) => detectionModes[mode.id ?? ""].testVisibility(source, mode, test));
    });
  } finally {
    source.destroy();
  }
}
