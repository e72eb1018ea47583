import assert from "node:assert/strict";
import { test } from "node:test";
import { Frame } from "../../module_js/bridge/frame.js";
import { mapChanges } from "../../module_js/bridge/map-changes.js";
import { sceneryOf, tokensOf } from "../../module_js/bridge/tabletop/board.js";
import { centreOf, piece, SQUARES, tabletopWith } from "./pieces.js";

const scenery = (map) => sceneryOf(tabletopWith([], map), new Frame(SQUARES));
const RADIUS = 50 / Math.sqrt(3);
const body = (across, flipped = false) => ({ span: [across, across], flipped });
const hexes = (columns) => new Frame({ ...SQUARES, kind: "hex", columns, origin: columns ? [RADIUS, 0] : [0, RADIUS] });

test("a position and a centre give each other back, on every grid and at every size", () => {
  for (const frame of [new Frame(SQUARES), new Frame({ ...SQUARES, kind: "gridless" }), hexes(false), hexes(true)]) {
    for (const each of [body(1), body(2), body(2, true), body(3)]) {
      assert.deepEqual(frame.at(each, frame.centre(each, [-3, 7])), [-3, 7]);
    }
  }
  assert.deepEqual(new Frame(SQUARES).centre(body(2), [1, 1]), [100, 100]);
  assert.deepEqual(hexes(false).at(body(1), [75 + 24, 2.5 * RADIUS]), [1, 1]);
  assert.deepEqual(hexes(true).at(body(1), [2.5 * RADIUS, 75 + 26]), [1, 2]);
});

test("a big creature on hexes fills those round its centre", () => {
  const filled = (across) => hexes(false).space(body(across)).cells.length;
  assert.deepEqual([1, 2, 3, 4, 5].map(filled), [1, 3, 7, 12, 19]);
  assert.deepEqual(hexes(false).space(body(2)).cells.map(String), ["-1,1", "0,0", "0,1"]);
  assert.deepEqual(hexes(true).space(body(2, true)).cells.map(String), ["-1,0", "-1,1", "0,0"]);
});

test("with no grid a cell is 5 ft, and a scale that is not for melee is named", () => {
  const frame = new Frame({ ...SQUARES, kind: "gridless", distance: 10 });
  assert.deepEqual([frame.at(body(1), [30, 25]), frame.space(body(1))], [[0.2, 0], { width: 2, length: 2 }]);
  assert.deepEqual(new Frame({ ...SQUARES, distance: 1.5, units: "Meters" }).grid.units, "m");
  assert.throws(() => new Frame({ ...SQUARES, units: "miles" }), /A cell of 5 miles/);
});

test("a drag keeps its bends and loses its wobble", () => {
  const path = (...cells) =>
    new Frame(SQUARES)
      .path(
        body(1),
        cells.map((cell) => centreOf(...cell)),
      )
      .map(String);
  assert.deepEqual(path([0, 0], [1, 0.55], [2, -0.3], [4, 0]), ["4,0"]);
  assert.deepEqual(path([0, 0], [0, 2], [0, 3], [2, 3], [4, 3]), ["0,3", "4,3"]);
  assert.deepEqual(path([0, 0], [3, 0], [0, 0]), ["3,0", "0,0"]);
  assert.deepEqual(path([0, 0], [0.3, 0]), []);
});

test("notes fill in what the tabletop lacks", () => {
  const notes = { Side: "Guards", Reach: "10", AC: "17", Features: "shield, parry", Conditions: "prone" };
  const orc = piece("Orc", 0.5, 0.5, { notes, span: [2, 2], conditions: { dead: true } });
  const tokens = tokensOf(tabletopWith([orc, piece("Mer", 3, 3, { owners: ["ann"] })]), new Frame(SQUARES));
  const { at, side, size, reach, sheet, features, conditions } = tokens[0];
  assert.deepEqual([at, side, size, reach, sheet], [[0, 0], "guards", "large", 10, { ac: 17 }]);
  assert.deepEqual([...features, ...conditions], ["shield", "parry", "dead", "prone"]);
  assert.deepEqual([tokens[1].side, tokens[1].size], ["party", "medium"]);
});

test("an outline becomes walls on its level", () => {
  const points = [centreOf(0.5, 0.5), centreOf(0.5, 0.5), centreOf(2.5, 0.5)];
  const { walls } = scenery({ walls: [{ points, level: "attic", low: false, door: "open" }] });
  assert.deepEqual(walls, [{ from: [1, 1], to: [3, 1], levels: ["attic"], door: "open" }]);
});

test("fog is the cells whose centres it covers, and a sense has its range", () => {
  const notch = [0, 0, 150, 0, 150, 100, 100, 100, 100, 50, 50, 50, 50, 100, 0, 100];
  const points = notch.flatMap((x, n) => (n % 2 ? [] : [[x, notch[n + 1]]]));
  const fog = (scale) => () => [
    { kind: "obscured", points: points.map(([x, y]) => [x * scale, y * scale]), level: "ground" },
  ];
  const drape = { points: points.slice(0, 2), level: "ground", low: false, curtain: true, terrain: false };
  const { terrain, walls } = scenery({ terrain: fog(1), walls: [drape] });
  assert.deepEqual(terrain[0].cells.map(String), ["0,0", "1,0", "2,0", "0,1", "2,1"]);
  assert.deepEqual(walls, [{ from: [0, 0], to: [3, 0], levels: ["ground"], curtain: true }]);
  const vast = scenery({ terrain: fog(1000) });
  assert.deepEqual(vast.terrain, []);
  assert.match(vast.remarks[0], /100000 cells/);

  const notes = { Senses: "Blindsight 10, truesight 60.5, keen", Conditions: "Prone, coverHalf" };
  const [{ senses, conditions }] = tokensOf(tabletopWith([piece("Orc", 1, 1, { notes })]), new Frame(SQUARES));
  assert.deepEqual([senses, conditions], [{ blindsight: 10, truesight: 60.5 }, ["coverHalf", "prone"]]);
});

test("only the walls and cells that differ are sent", () => {
  const [a, b] = [1, 2].map((x) => ({ from: [0, 0], to: [x, 0] }));
  assert.deepEqual(mapChanges({ walls: [a, b] }, { walls: [b, a] }), {});
  assert.deepEqual(mapChanges({ walls: [a, a] }, { walls: [a, b] }), { remove_walls: [a], add_walls: [b] });
  const mud = (...xs) => ({ kind: "difficult", cells: xs.map((x) => [x, 0]) });
  const overlapping = mapChanges({ terrain: [mud(1, 2), mud(2, 3)] }, { terrain: [mud(2, 3, 4)] });
  assert.deepEqual(overlapping, { remove_terrain: [mud(1)], add_terrain: [mud(4)] });
  const raised = { ...mud(1), bottom: 10 };
  assert.deepEqual(mapChanges({ terrain: [mud(1)] }, { terrain: [raised] }), {
    remove_terrain: [mud(1)],
    add_terrain: [raised],
  });
});
