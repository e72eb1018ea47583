import assert from "node:assert/strict";
import { test } from "node:test";
import { seat, settle, viewOf } from "./slow-driver.js";

const SLIP = { id: "prompt-1", token: "mer", seconds_left: null, options: [] };

test("an action is sent once until it is answered, and may then be sent again", async () => {
  const gm = seat("gm");
  gm.send("gm.undo");
  assert.equal(await gm.send("gm.undo"), null);
  await settle();
  assert.deepEqual([gm.sent.length, gm.busy], [1, true]);
  gm.sent[0].resolve();
  await settle();
  assert.deepEqual([gm.sent.length, gm.busy], [1, false]);
  gm.send("gm.undo");
  await settle();
  assert.equal(gm.sent.length, 2);
});

test("each quick press of Undo is a step, for as long as there is one to take back", async () => {
  const gm = seat("gm");
  gm.state.undo = "a walk";
  for (let press = 0; press < 3; press++) gm.travel("undo");
  await settle();
  gm.sent[0].resolve();
  await settle();
  gm.state = { ...gm.state, undo: null };
  gm.sent[1].resolve();
  await settle();
  assert.deepEqual([gm.sent.map(({ type }) => type), gm.busy], [["gm.undo", "gm.undo"], false]);
});

test("a change builds on the board that the one before it left, and a key makes two of them one", async () => {
  const gm = seat("gm");
  const next = () => gm.send("turn.start", ({ title }) => ({ title }), "next turn");
  gm.act("orc", "dodge");
  next();
  next();
  await settle();
  gm.state = { ...gm.state, title: "later" };
  gm.sent[0].resolve();
  await settle();
  gm.sent[1].resolve();
  await settle();
  assert.deepEqual(
    gm.sent.map(({ fields }) => fields),
    [{ token: "orc", action: "dodge" }, { title: "later" }],
  );
});

test("a question's dice are rolled once, whichever buttons are pressed meanwhile", async () => {
  const ann = seat("ann", SLIP);
  let rolls = 0;
  const roll = async () => ++rolls;
  for (const option of ["str", "dex"]) ann.answer(SLIP, option, { roll });
  ann.answer(SLIP, "decline");
  await settle();
  ann.sent[0].resolve();
  await settle();
  assert.deepEqual(
    ann.sent.map(({ fields }) => fields),
    [{ prompt: "prompt-1", option: "str", total: 1 }],
  );
  assert.equal(rolls, 1);
});

test("a roll that is called off answers nothing", async () => {
  const ann = seat("ann", SLIP);
  await ann.answer(SLIP, "str", { roll: async () => null });
  assert.deepEqual([ann.sent, ann.busy], [[], false]);
});

test("a refusal is told, but not that of an answer which lost a race", async () => {
  const gm = seat("gm");
  for (const code of ["stale", "not_allowed"]) {
    const sent = gm.override("pause");
    await settle();
    gm.sent.pop().reject({ code });
    assert.equal(await sent, null);
  }
  assert.deepEqual(gm.refusals, [{ code: "not_allowed" }]);
});

test("a player's question is put to the GM only once it is opened, and the next is quiet again", () => {
  const gm = seat("gm", SLIP);
  assert.deepEqual([seat("ann", SLIP).asked, gm.asked], [SLIP, null]);
  gm.draft.opened = "yes";
  gm.show(viewOf(SLIP, { revision: 2 }));
  assert.equal(gm.asked, SLIP);
  gm.show(viewOf({ ...SLIP, id: "prompt-2" }));
  assert.equal(gm.asked, null);
  assert.equal(seat("gm", { ...SLIP, token: "orc" }).asked.token, "orc");
});

test("a roll that waits for damage is put to nobody", () => {
  assert.equal(seat("ann", SLIP, { held: { attack: "a", attacker: "orc" } }).asked, null);
});

test("only the GM hears of a pack's problems, each once", () => {
  const [gm, ann] = [seat("gm"), seat("ann")];
  for (const each of [gm, ann]) {
    each.catalogue = { problems: ["will not load"] };
    each.state.problems = ["will not load", "met an error"];
  }
  assert.deepEqual([gm.problems, ann.problems], [["will not load", "met an error"], []]);
});

test("the dead are not among those that a creature can pick", () => {
  const tokens = Object.fromEntries(
    Object.entries({ mer: [], orc: ["prone"], wolf: ["dead"] }).map(([id, conditions]) => [
      id,
      { id, name: id, conditions },
    ]),
  );
  assert.deepEqual(seat("gm", null, { state: { tokens } }).others(tokens.mer), [tokens.orc]);
});
