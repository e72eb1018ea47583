import assert from "node:assert/strict";
import { test } from "node:test";
import { boardOf } from "../../module_js/bridge/tabletop/board.js";
import { Reporter } from "../../module_js/bridge/tabletop/reporter.js";
import { centreOf, piece, tabletopWith } from "./pieces.js";

const turnOf = (token, round = 1) => ({ token, round, with: [] });
const moveTo = (to) => ({ kind: "move", token: "orc", to, elevation: 0 });

async function opened(known = null) {
  const [orc, sent] = [piece("Orc", 1, 1), []];
  const pieces = [orc, piece("Mer", 2, 1)];
  const tabletop = tabletopWith(pieces, { now: turnOf("orc") });
  const reporter = new Reporter(tabletop, async (type, fields) => sent.push({ type, ...fields }) && { revision: 1 });
  await reporter.open(boardOf(tabletop), known, {});
  const opening = sent.map(({ type, op }) => op ?? type);
  const report = async (turn = turnOf("orc")) => {
    sent.length = 0;
    await reporter.report(boardOf(tabletop), { revision: 1, state: { turn } });
    return JSON.parse(JSON.stringify(sent));
  };
  return { orc, pieces, tabletop, reporter, report, opening };
}

test("only what has changed is reported", async () => {
  const { orc, pieces, report, opening } = await opened();
  assert.deepEqual([opening, await report()], [["scene.sync", "turn.start"], []]);
  Object.assign(orc, { centre: centreOf(5, 1), notes: { Speed: "40" } });
  pieces.pop();
  assert.deepEqual(await report(), [
    { type: "scene.update", tokens: [{ id: "orc", speed: 40, at: [5, 1] }], remove: ["mer"] },
  ]);
  assert.deepEqual(await report(), []);
});

test("a revision's effects are applied once, and are no news to the sidecar", async () => {
  const { orc, tabletop, reporter, report } = await opened();
  const fall = (condition) => ({ kind: "condition", token: "orc", condition, on: true });
  const update = { revision: 2, effects: [moveTo([2, 2]), moveTo([3, 3]), fall("prone"), fall("dead")] };
  reporter.apply(update);
  reporter.apply(update);
  assert.deepEqual(
    [tabletop.moves, orc.notes, orc.conditions],
    [[["orc", centreOf(3, 3)]], { Conditions: "prone" }, { dead: true }],
  );
  assert.deepEqual([await report(), reporter.underway], [[], true]);
  orc.centre = centreOf(3, 3);
  assert.deepEqual([await report(), reporter.underway], [[], false]);
});

test("a move that never arrives is taken back", async (t) => {
  const { reporter, report } = await opened();
  reporter.apply({ revision: 2, effects: [moveTo([3, 3])] });
  t.mock.method(performance, "now", () => Infinity);
  assert.deepEqual((await report())[0].tokens, [{ id: "orc", at: [1, 1] }]);
});

test("the tracker starts turns, and follows an undo", async () => {
  const { tabletop, reporter, report } = await opened();
  tabletop.now = turnOf("mer");
  reporter.follow({ turn: turnOf("orc") });
  assert.deepEqual(
    (await report()).map(({ type, token }) => `${type} ${token}`),
    ["turn.start mer"],
  );
  reporter.follow({ turn: turnOf("orc") });
  assert.deepEqual([tabletop.now, await report()], [turnOf("orc"), []]);
});

test("an open question is kept unless play has gone on without the sidecar", async () => {
  const known = (at, more) => ({ waiting: {}, state: { tokens: { orc: { at } }, turn: turnOf("orc"), ...more } });
  const opening = async (...fight) => (await opened(known(...fight))).opening;
  assert.deepEqual(await opening([1, 1]), ["scene.sync"]);
  assert.deepEqual(await opening([0, 1]), ["cancel", "scene.sync"]);
  assert.deepEqual(await opening([1, 1], { turn: turnOf("mer") }), ["cancel", "scene.sync", "turn.start"]);
});

test("fog is the cells whose centres it covers, and a sense has its range", async () => {
  const { orc, tabletop, report } = await opened();
  const notch = [0, 0, 150, 0, 150, 100, 100, 100, 100, 50, 50, 50, 50, 100, 0, 100];
  const points = notch.flatMap((x, n) => (n % 2 ? [] : [[x, notch[n + 1]]]));
  tabletop.fog = () => [{ points, level: "ground" }];
  tabletop.walls = [{ points: points.slice(0, 2), level: "ground", low: false, curtain: true, terrain: false }];
  orc.notes = { Senses: "Blindsight 10, truesight 60.5, keen", Conditions: "Prone, coverHalf" };
  const [{ terrain, walls, tokens }] = await report();
  assert.deepEqual(terrain[0].cells.map(String), ["0,0", "1,0", "2,0", "0,1", "2,1"]);
  assert.deepEqual(walls, [{ from: [0, 0], to: [3, 0], levels: ["ground"], curtain: true }]);
  assert.deepEqual(tokens, [
    { id: "orc", senses: { blindsight: 10, truesight: 60.5 }, conditions: ["coverHalf", "prone"] },
  ]);
  assert.deepEqual(await report(), []);

  tabletop.fog = () => [{ points: points.map(([x, y]) => [x * 1000, y * 1000]), level: "ground" }];
  assert.deepEqual((await report())[0].terrain, []);
  assert.match(boardOf(tabletop).remarks[0], /100000 cells/);
});
