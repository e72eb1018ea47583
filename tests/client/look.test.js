import assert from "node:assert/strict";
import { test } from "node:test";
import { SidecarClient } from "../../module_js/client/sidecar-client.js";

test("a look asks since the last one, and puts the changes into a new state", async () => {
  const wall = (x) => ({ from: [x, 0], to: [x, 1] });
  const bog = (...xs) => ({ kind: "difficult", cells: xs.map((x) => [x, 0]) });
  const state = { title: "Hall", walls: [wall(1), wall(2)], terrain: [bog(1, 2)], tokens: { b: {}, c: {} } };
  const splices = [
    { at: 1, cut: 1, walls: [wall(3), wall(4)] },
    { at: 0, cut: 0, terrain: [bog(9)] },
    { patch: 1, at: 0, cut: 1, cells: [] },
  ];
  const replies = [
    { revision: 4, state },
    { revision: 5, changes: { fields: { title: "Crypt" }, tokens: { a: { id: "a" } }, removed: ["c"], splices: [] } },
    { revision: 6, changes: { fields: {}, tokens: {}, removed: [], splices } },
    { revision: 6, state },
  ];
  const [client, asked] = [new SidecarClient({}), []];
  client.request = async (_, { since }) => asked.push(since) && replies.shift();
  const look = async (as) => (await client.look({ encounter: "hall", as })).state;
  await look();
  const second = await look();
  assert.deepEqual([second.title, Object.keys(second.tokens)], ["Crypt", ["a", "b"]]);
  assert.equal(second.walls, state.walls);
  const third = await look();
  assert.deepEqual(third.walls, [wall(1), wall(3), wall(4)]);
  assert.deepEqual(third.terrain, [bog(9), bog(2)]);
  assert.deepEqual(state.terrain, [bog(1, 2)]);
  await look("ann");
  assert.deepEqual(asked, [0, 4, 5, 0]);
});
