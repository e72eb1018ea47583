// The board and the turn stay alike on the tabletop and at the sidecar.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SidecarClient, SidecarError } from "../../module_js/client/sidecar-client.js";
import { gameOf, ring, sidecar, until } from "./game.js";
import { centreOf, piece, SQUARES } from "./pieces.js";

const turnOf = (token, round = 1) => ({ token, round, with: [] });
const FLAGS = { lenient: true, numbered: true };

async function opened(more) {
  const [orc, mer] = [piece("Orc", 1, 1), piece("Mer", 2, 1, { owners: ["ann"] })];
  const pieces = [orc, mer];
  const game = gameOf(pieces, { now: turnOf("orc"), ...more });
  const [gm] = await game.join("gm");
  /** What is reported of a change, before the next request. */
  const report = async (edit = () => {}) => {
    game.sent.length = 0;
    game.change(edit);
    await gm.bridge.ask(game.id, "log.get");
    return game.sent.filter(({ type }) => type.startsWith("scene.")).map(({ encounter: _, ...request }) => request);
  };
  return { orc, mer, pieces, game, gm, report, map: game.map };
}

test("a fight opens with one sync, and after that only what has changed is reported", async () => {
  const { orc, pieces, report, game, gm } = await opened();
  const changes = game.sent.filter(({ type }) => !["relay.watch", "rules.list"].includes(type));
  assert.deepEqual(
    [changes.map(({ type }) => type), gm.state.turn, await report()],
    [["scene.sync"], turnOf("orc"), []],
  );
  const edit = () => pieces.pop() && Object.assign(orc, { centre: centreOf(5, 1), notes: { Speed: "40" } });
  assert.deepEqual(await report(edit), [
    { type: "scene.update", tokens: [{ id: "orc", speed: 40, at: [5, 1] }], remove: ["mer"], ...FLAGS },
  ]);
  assert.deepEqual(await report(), []);
});

test("a tabletop that cannot say when it has changed is polled, and a drag is reported when it rests", async () => {
  const orc = piece("Orc", 1, 1);
  const game = gameOf([orc]);
  const gm = game.open("gm", { watch: undefined });
  await until(() => gm.running);
  for (const x of [2, 3, 4, 4]) {
    orc.centre = centreOf(x, 1);
    gm.poll();
  }
  await until(() => gm.token("orc").at, [4, 1]);
  assert.equal(game.sent.filter(({ type }) => type === "scene.update").length, 1);
  orc.centre = centreOf(6, 1);
  await gm.act("orc", "dodge");
  assert.deepEqual(gm.token("orc").at, [6, 1]);
});

test("a revision's effects are applied once, and are no news to the sidecar", async () => {
  const { orc, map, report, game, gm } = await opened({ stuck: true });
  const { attack } = await game.send("attack.declare", { attacker: "mer", target: "orc", kind: "shove" });
  await game.send("attack.result", { attack: attack.id, outcome: "hit", shove: "prone" });
  const update = await game.send("token.move", { token: "orc", path: [[3, 3, 10]], mode: "forced" });
  await until(() => orc.notes, { Conditions: "prone", Elevation: "10" });
  gm.bridge.relay.fights.get(game.id).receive({ ...update, effects: [{ kind: "move", token: "orc", to: [9, 9] }] });
  assert.deepEqual([await report(), map.moves], [[], [["orc", centreOf(3, 3)]]]);
  assert.deepEqual(await report(() => Object.assign(orc, { centre: centreOf(3, 3) })), []);
});

test("a move that never arrives is taken back", async () => {
  const { game, map, gm } = await opened({ stuck: true });
  await game.send("token.move", { token: "orc", path: [[3, 3]], mode: "forced" });
  await until(() => [map.moves.length, gm.token("orc").at], [1, [3, 3]]);
  ring(3000);
  await until(() => gm.token("orc").at, [1, 1]);
});

test("the tracker starts turns, and follows an undo", async () => {
  const { map, report, game } = await opened();
  assert.deepEqual(await report(() => map.setTurn(turnOf("mer"))), [{ type: "scene.update", turn: turnOf("mer") }]);
  await game.send("gm.undo");
  await until(() => map.now, turnOf("orc"));
  assert.deepEqual(await report(), []);
});

for (const [meanwhile, edit, kept] of [
  ["nothing has happened", () => {}, true],
  ["a creature has moved", ({ mer }) => Object.assign(mer, { centre: centreOf(2, 2) }), false],
  ["the turn has passed", ({ map }) => map.setTurn(turnOf("mer")), false],
]) {
  test(`an open question is ${kept ? "kept" : "dropped"} if ${meanwhile} while the GM was away`, async () => {
    const table = await opened();
    await table.gm.walk("orc", [centreOf(1, 1), centreOf(-3, 1)]);
    assert.equal(table.gm.prompt.kind, "opportunity");
    table.gm.close();
    edit(table);
    const [gm] = await table.game.join("gm");
    assert.deepEqual([Boolean(gm.prompt), table.orc.centre, gm.state.turn], [kept, centreOf(1, 1), table.map.now]);
  });
}

test("when the sidecar is back it is told where everyone stands, and so is one that has lost the fight", async () => {
  const { orc, gm, game } = await opened();
  await sidecar.kill();
  await until(() => [gm.walks("orc"), gm.pairing.status], [false, "Melee rules: no sidecar"]);
  await gm.walk("orc", [centreOf(1, 1), centreOf(7, 1)]);
  await sidecar.start();
  ring(2000);
  ring(3000);
  await until(() => gm.running && gm.token("orc").at, [7, 1]);
  orc.notes.Speed = "45";
  await game.send("encounter.delete");
  await until(() => gm.token("orc").speed, 45);
});

test("an odd creature is played as near as may be or left out, and the GM reads why until it is put right", async () => {
  const { orc, mer, report, gm, game } = await opened();
  const problems = () => gm.bridge.problems.get(game.id).map((text) => text.split(/[.:]/)[0]);
  await report(() => Object.assign(orc.notes, { Reach: "900" }));
  await report(() => Object.assign(mer, { centre: centreOf(1e5, 1) }));
  await until(problems, ["Mer is left out of the house rules", "Orc has an odd sheet or token"]);
  assert.deepEqual([gm.token("orc").reach, gm.token("mer")], [200, undefined]);
  await report(() => Object.assign(mer, { centre: centreOf(4, 1), name: "Mer \ud83d" }));
  await until(() => [problems(), gm.token("mer")?.name], [["Orc has an odd sheet or token"], "Mer \ufffd"]);
  await report(() => Object.assign(orc.notes, { Reach: "10" }));
  await until(problems, []);
});

test("a scale that is not for melee switches the rules off until it is mended", async () => {
  const { game, map, gm } = await opened();
  game.change(() => Object.assign(map, { layout: () => ({ ...SQUARES, units: "miles" }) }));
  await until(() => gm.pairing.status, "Melee rules off");
  assert.match(gm.bridge.problems.get(game.id)[0], /without house rules. A cell of 5 miles/);
  game.change(() => Object.assign(map, { layout: () => ({ ...SQUARES, distance: 10 }) }));
  await until(() => gm.running && gm.state.grid.distance, 10);
});

test("a fight whose names an earlier release numbered opens with those names", async () => {
  const named = { a: "Goblin 2", b: "Goblin 4", c: "Creature 3" };
  const tokens = Object.entries(named).map(([id, name], n) => ({ id, name, side: "foes", at: [n, 0] }));
  const game = gameOf(
    tokens.map(({ id }, n) => piece(id === "c" ? "Vampire" : "Goblin", n, 0, { id, nameless: id === "c" })),
  );
  await game.send("scene.sync", { tokens, rules: "engagement" });
  const [gm, ann] = await game.join("gm", "ann");
  assert.deepEqual(
    [Object.keys(named).map((id) => ann.name(id)), gm.name("c"), gm.state.preset],
    [Object.values(named), "Vampire", "engagement"],
  );
});

test("if the views grow too large to send, the rules go off and the GM reads why", async (t) => {
  const { game, gm } = await opened();
  const { request } = SidecarClient.prototype;
  const refusal = new SidecarError({ code: "too_large", message: "Too much." });
  const stub = t.mock.method(SidecarClient.prototype, "request", function (type, ...rest) {
    return type === "relay.watch" ? Promise.reject(refusal) : request.call(this, type, ...rest);
  });
  gm.bridge.relay.fights.get(game.id).receive({ revision: gm.revision + 1, effects: [], warnings: [] });
  await until(
    () => [gm.isShown, gm.bridge.problems.get(game.id)],
    [false, ["This fight runs without house rules. Too much."]],
  );
  stub.mock.restore();
});

test("a new fight falls back on the sidecar's rules if the last fight's are refused", async () => {
  const { gm } = await opened({ rules: { "a-pack-that-has-gone": {} } });
  assert.equal(gm.state.preset, "tactical");
});

test("a door, terrain and a rider are reported, and a thrown rider is unseated", async () => {
  const seated = [];
  const { mer, pieces, map, report, game } = await opened({ setMount: async (...given) => seated.push(given) });
  const square = [centreOf(4.5, 4.5), centreOf(5.5, 4.5), centreOf(5.5, 5.5), centreOf(4.5, 5.5)];
  const [{ add_walls, add_terrain }] = await report(() => {
    map.walls = [{ points: square.slice(0, 2), level: "ground", door: "shut" }];
    map.terrain = () => [{ kind: "hazard", points: square, level: "ground" }];
    pieces.push(piece("Nag", 2.5, 1.5, { span: [2, 2], notes: { Side: "party" } }));
    mer.mount = "nag";
  });
  assert.deepEqual(add_walls, [{ from: [5, 5], to: [6, 5], levels: ["ground"], door: "shut" }]);
  assert.deepEqual(add_terrain, [{ kind: "hazard", cells: [[5, 5]], levels: ["ground"] }]);
  assert.equal((await game.state()).tokens.mer.mount, "nag");
  await game.send("token.move", { token: "nag", path: [[2, 0]], mode: "place" });
  await until(() => [pieces[2].centre, mer.centre], [centreOf(2.5, 0.5), centreOf(2, 0)]);
  const { attack } = await game.send("attack.declare", { attacker: "orc", target: "mer", kind: "shove" });
  await game.send("attack.result", { attack: attack.id, outcome: "hit", shove: "prone" });
  await game.send("turn.start", turnOf("mer"));
  await until(() => seated, [["mer", null]]);
});

test("a fight ends when the tabletop is at peace, and not while its map is loading", async () => {
  for (const atPeace of [false, true]) {
    const { gm, game } = await opened();
    game.change(() => Object.assign(game.initiative, { fighting: false, atPeace }));
    await until(async () => [gm.isShown, (await game.state()).status], [false, atPeace ? "ended" : "running"]);
    game.change(() => Object.assign(game.initiative, { fighting: true, atPeace: false }));
    await until(() => gm.running);
  }
});
