import assert from "node:assert/strict";
import { test } from "node:test";
import "./routes.js";

const { cellsAcrossIn, contentsOf, sizeInWords } = await import("../../sidecar/table/start/files.js");
const { edgesRound } = await import("../../sidecar/table/setup/grids.js");
const { withGaps } = await import("../../sidecar/table/setup/gaps.js");
const { heroesOf, kindOf, matching, newcomers, withAttacks } = await import("../../sidecar/table/setup/roster.js");
const { paintedOver, topmost } = await import("../../sidecar/table/setup/terrain.js");
const { drawnOver } = await import("../../sidecar/table/setup/walls.js");

const MB = 2 ** 20;
const JPEG = Buffer.from([0xff, 0xd8, 0xff, 1]);
const file = (name, contents, size) => {
  const made = new File([contents.constructor === Object ? JSON.stringify(contents) : contents], name);
  return size ? Object.defineProperty(made, "size", { value: size }) : made;
};

test("a map goes without its picture, its lights and its long fractions", async () => {
  const map = { resolution: {}, line_of_sight: [[{ x: 1 / 3 }]], lights: [1], image: JPEG.toString("base64") };
  for (const text of [JSON.stringify(map), `\ufeff${JSON.stringify({ ...map, image: `data:;base64,${map.image}` })}`]) {
    const found = await contentsOf(file("CAVE.UVTT", text));
    assert.deepEqual(JSON.parse(found.map), { resolution: {}, line_of_sight: [[{ x: 0.3333 }]] });
    assert.deepEqual(Buffer.from(await found.picture.arrayBuffer()), JPEG);
  }
});

test("a map that only names its picture still opens", async () => {
  const found = await contentsOf(file("cave.uvtt", { resolution: {}, image: "maps/cave_1.jpg" }));
  assert.deepEqual(found, { map: '{"resolution":{}}', lack: "The file holds no picture" });
});

test("a picture is known by its bytes, and JSON that is no map is a scenario", async () => {
  assert.deepEqual(Object.keys(await contentsOf(file("cave", JPEG))), ["picture"]);
  assert.deepEqual(Object.keys(await contentsOf(file("cave.json", { tokens: [], walls: [] }))), ["scenario"]);
});

for (const [given, refusal] of [
  [file("a.yaml", ""), /a.yaml is empty/],
  [file("a.pdf", "%PDF"), /a.pdf is not a Universal VTT map/],
  [file("a.jpg", JPEG, 60 * MB), /too large: 60 MB, where a picture may have 48 MB/],
  [file("a.dd2vtt", "{", 200 * MB), /too large: 200 MB, where a map may have 100 MB/],
  [file("a.yaml", "title: A", 4 * MB), /where a scenario may have/],
  [file("a.df2vtt", '{"resolution": {'), /damaged or cut short/],
  [file("a.json", { width: 1, walls: ["x".repeat(3 * MB)] }), /The walls of a.json are too large/],
]) {
  test(`a file is refused: ${refusal.source}`, () => assert.rejects(contentsOf(given), refusal));
}

test("sizes, and a grid in a file's name", () => {
  assert.deepEqual([0, 900, 20 * 1024, 1.5 * MB, 3000 * MB].map(sizeInWords), [
    "0 KB",
    "0.9 KB",
    "20 KB",
    "1.5 MB",
    "2.9 GB",
  ]);
  const names = ["Crypt [30x20].png", "crypt 3000x2000 (15 x 10).jpg", "crypt 3000x2000.png", "crypt 20x20.png"];
  assert.deepEqual(
    names.map((name) => cellsAcrossIn(name, 2 / 3)),
    [30, 15, undefined, undefined],
  );
  const { width, height } = edgesRound({ x: -0.4, y: 0.1, width: 20, height: 10 });
  assert.deepEqual([width, height], [20, 10]);
});

test("a wall that is drawn replaces only the stretch that it lies along", () => {
  const wall = (from, to, more) => ({ from, to, ...more });
  const door = wall([2, 0], [3, 0], { door: "shut" });
  const spared = [
    wall([2, -1], [2, 1]),
    wall([3, 0], [5, 0]),
    wall([0, 1], [5, 1]),
    wall([0, 0], [5, 0], { levels: ["Up"] }),
  ];
  const cut = [wall([5, 0.1], [0, 0.1], { one_way: "left" }), wall([3, 0], [2, 0])];
  assert.deepEqual(drawnOver([...spared, ...cut], door), {
    remove_walls: cut,
    add_walls: [{ ...cut[0], to: [3, 0.1] }, { ...cut[0], from: [2, 0.1] }, door],
  });
});

const byId = (...tokens) => Object.fromEntries(tokens.map((one) => [one.id, { name: one.id, conditions: [], ...one }]));

test("the heroes come with their mounts, and without pins, places or passing conditions", () => {
  const tokens = byId(
    { id: "ada", side: "party", mount: "nag", at: [1, 1], speed: 5, unpinned: { speed: 30 }, initiative: 9 },
    { id: "bo", side: "rebels", owners: ["ann"], conditions: ["dead", "prone"] },
    { id: "nag", side: null, hidden: true, senses: { blindsight: 10 } },
    { id: "thrall", side: "party", unpinned: { side: "foes" } },
  );
  assert.deepEqual(JSON.parse(JSON.stringify(heroesOf({ tokens, party: "party" }))), [
    { id: "ada", name: "ada", side: "party", mount: "nag", speed: 30, conditions: [] },
    { id: "bo", name: "bo", side: "rebels", owners: ["ann"], conditions: ["dead"] },
    { id: "nag", name: "nag", side: null, hidden: true, senses: { blindsight: 10 }, conditions: [] },
  ]);
  assert.deepEqual(kindOf({ name: "Cultist 2", unnumbered: "Cultist", reach: 10 }), { name: "Cultist", reach: 10 });
  assert.equal(kindOf({ name: "Unit 7" }).name, "Unit 7");
});

test("the party is the side that the sidecar names, and a charmed hero brings no foes", () => {
  const played = (id, side) => ({ id, side, owners: [id] });
  const others = [
    { id: "mule", side: "rebels" },
    { id: "orc", side: "orcs" },
  ];
  const tokens = byId(played("cy", "orcs"), played("ada", "rebels"), played("bo", "rebels"), ...others);
  assert.deepEqual(
    heroesOf({ tokens, party: "rebels" }).map(({ id }) => id),
    ["cy", "ada", "bo", "mule"],
  );
  assert.deepEqual([kindOf(tokens.mule, "rebels").side, kindOf(tokens.orc, "rebels").side], ["rebels", undefined]);
});

test("an actor from Foundry is refused for what it is", async () => {
  await assert.rejects(contentsOf(file("orc.json", { type: "npc", system: {}, items: [] })), /is an actor/);
});

test("a search finds every word in any order, and puts first the shortest name that begins with it", () => {
  const kinds = ["Hobgoblin", "Goblin boss", "Goblin", "Young red dragon"].map((name) => ({ name }));
  const found = (search) => matching(kinds, search).map(({ name }) => name);
  assert.deepEqual(found(" GOB"), ["Goblin", "Goblin boss", "Hobgoblin"]);
  assert.deepEqual([found("dragon  red"), found("red goblin")], [["Young red dragon"], []]);
});

test("no id is ever used again, though its creature has gone, and ids sort as they arrived", () => {
  const rats = (number) => newcomers({ grid: { kind: "square" }, tokens: {} }, Array(number).fill({ name: "Rat" }));
  const ids = [...rats(50), ...rats(2), ...rats(1)].map(({ id }) => id);
  assert.deepEqual([new Set(ids).size, ids.toSorted()], [53, ids]);
});

test("one that can only fly arrives flying, and a flier is still aloft in the next fight", () => {
  const kinds = [0, 5].map((speed) => ({ name: "Wisp", speed, fly: 40 }));
  const [wisp, owl] = newcomers({ grid: { kind: "square" }, tokens: {} }, kinds);
  assert.deepEqual([wisp.conditions, owl.conditions], [["flying"], undefined]);
  const tokens = byId(...[40, 0].map((fly) => ({ id: `fly ${fly}`, side: "party", fly, conditions: ["flying"] })));
  assert.deepEqual(
    heroesOf({ tokens, party: "party" }).map(({ conditions }) => conditions),
    [["flying"], []],
  );
});

test("reinforcements roll their own initiative, once others have theirs", ({ mock }) => {
  mock.method(Math, "random", () => 0.5);
  const added = (initiative) =>
    newcomers({ grid: { kind: "square" }, tokens: byId({ id: "ada", initiative }) }, [{ name: "Rat", dex_mod: 2 }]);
  assert.deepEqual([added(0)[0].initiative, added(7).map(({ initiative }) => initiative)], [undefined, [13]]);
});

test("an attack's longer reach becomes the creature's", () => {
  const attacks = [{ name: "Whip", reach: 10 }];
  assert.deepEqual(withAttacks({ reach: 5 }, attacks), { sheet: { attacks }, reach: 10, reaches: [5] });
  assert.deepEqual(withAttacks({ reach: 15 }, attacks), { sheet: { attacks } });
});

test("fog and secrets lie over the ground, and are erased before it", () => {
  const cells = [[1, 1]];
  const [river, pit, fog] = [{ kind: "difficult" }, { kind: "drop", secret: true }, { kind: "obscured" }].map(
    (one) => ({ ...one, cells }),
  );
  const replaced = (patch) => paintedOver([river, pit, fog], { ...patch, cells }).remove_terrain;
  assert.deepEqual(replaced({ kind: "obscured" }), [fog]);
  assert.deepEqual(replaced({ kind: "hazard", secret: true }), [pit]);
  assert.deepEqual(replaced({ kind: "drop" }), [river, pit]);
  assert.deepEqual(topmost([river, pit, fog], cells), [fog]);
  assert.deepEqual(topmost([river, pit, { ...fog, cells: [[2, 2]] }], cells), [pit]);
});

test("a gap in the numbers is pointed out only where it gives a hidden creature away", () => {
  const gapped = (...names) =>
    withGaps(names.map((name) => ({ name: name.replace("?", ""), hidden: name.includes("?") })));
  assert.equal(gapped("Rat 1", "Rat 2?", "Rat 3", "Orc 1", "Orc 2").length, 3);
  assert.equal(gapped("Rat 1", "Rat 2?").length, 2);
  assert.deepEqual(gapped("Rat 1", "Rat 2", "Rat 3?", "Orc 1", "Orc 3", "Orc A?", "Imp 1?", "Imp 2?"), []);
});
