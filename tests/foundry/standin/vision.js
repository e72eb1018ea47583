// Light and vision, with no drawing: rays past the walls, circles of light, and a source that must be cleaned up.

const SIGHT = 0;
const MOVE = 2;
const pixels = (range) => (range * canvas.scene.grid.size) / canvas.scene.grid.distance;
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const isClear = (a, b) => !canvas.scene.walls.find((wall) => wall.blocks(a, b, "sight"));

/** Light or darkness, which stops at walls. A token's is where the token is drawn. */
function isWithin(point, negative) {
  const { lights, tokens } = canvas.scene;
  const sources = [
    ...lights.map((light) => [light, light.config]),
    ...tokens.map((each) => [each.getCenterPoint(), each.light]),
  ];
  return sources.some(
    ([at, config]) =>
      Boolean(config.negative) === negative &&
      apart(at, point) < pixels(Math.max(config.dim, config.bright)) &&
      isClear(at, point),
  );
}

/** The sources that have been made and not destroyed, and how many there have been. */
export const sources = { live: new Set(), made: 0 };

class VisionSource {
  constructor({ object }) {
    if (!object.document) throw new Error("A vision source needs a token");
    sources.live.add(this);
    sources.made++;
  }
  initialize({ x, y }) {
    Object.assign(this, { x, y });
  }
  destroy() {
    sources.live.delete(this);
  }
}

const mode = (type, reaches) => ({
  type,
  testVisibility: (source, { enabled, range }, { tests }) =>
    enabled && tests.some((point) => apart(source, point) <= pixels(range ?? Infinity) && reaches(source, point)),
});
const isOpen = (source, point) => isClear(source, point) && !isWithin(source, true) && !isWithin(point, true);
const isLit = (point) => canvas.scene.environment.globalLight.enabled || isWithin(point, false);

export const perception = {
  visionSourceClass: VisionSource,
  detectionModes: {
    basicSight: mode(SIGHT, isOpen),
    lightPerception: mode(SIGHT, (source, point) => isOpen(source, point) && isLit(point)),
    seeInvisibility: mode(SIGHT, () => false),
    feelTremor: mode(MOVE, () => true),
  },
};

export const visibility = {
  /** v13 takes one point, and v14 a list. */
  _createVisibilityTestConfig(given, { tolerance }) {
    if (Array.isArray(given) !== game.release.generation > 13) throw new TypeError("That is not a point");
    const offsets = [-tolerance, 0, tolerance];
    const around = ({ x, y }) => offsets.flatMap((across) => offsets.map((down) => ({ x: x + across, y: y + down })));
    return { tests: [given].flat().flatMap(around) };
  },
};

/** With those that Foundry adds for a token that has vision: a list in v13, and by id in v14. */
export function detectionModesOf({ sight, detectionModes }) {
  const own = Object.entries(detectionModes).map(([id, each]) => [each.id ?? id, each]);
  const basic = { basicSight: { enabled: true, range: sight.range }, lightPerception: { enabled: true, range: null } };
  const all = { ...(sight.enabled && basic), ...Object.fromEntries(own) };
  return game.release.generation > 13 ? all : Object.entries(all).map(([id, each]) => ({ ...each, id }));
}
