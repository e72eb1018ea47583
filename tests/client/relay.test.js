import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { attackMenu } from "../../module_js/bridge/tabletop/attacks.js";
import { Seat } from "../../module_js/bridge/tabletop/seat.js";
import { centreOf, piece, tabletopWith } from "./pieces.js";
import { settle } from "./tabletop.js";

mock.timers.enable({ apis: ["setTimeout"] });

const MER = { id: "mer", name: "Mer", side: "party", at: [1, 1], conditions: [] };
const OWN = { ...MER, owners: ["ann"], actions: [], sheet: { ac: 18 }, speed: 25 };

/** A GM's page and Ann's, on a sidecar that has one view for each and notes what else it is sent. */
async function table() {
  const pieces = [piece("Mer", 1, 1, { owners: ["ann"], notes: { Attack: "5", Damage: "d8-1" } })];
  const sent = [];
  const tokensFor = (as) => (as ? { mer: as === "ann" ? OWN : MER } : { mer: OWN, lurker: { ...MER, name: "Lurker" } });
  const client = {
    status: "online",
    on() {},
    connect() {},
    look: async ({ as }) => ({
      revision: 1,
      prompts: as === "ann" ? [{ id: "hers" }] : [],
      state: { status: "running", rules: { system: "5e" }, tokens: tokensFor(as), walls: ["secret door"], turn: null },
    }),
    async request(type, fields) {
      if (type === "rules.list") return { problems: ["/home/gm/pack.py"] };
      if (type === "log.get") {
        const own = fields.as === "ann" ? ["Something hits Mer", "Mer finds the Lurker"] : [];
        return { log: [fields.as ? "Mer waits" : "Lurker lurks", ...own].map((text) => ({ revision: 1, text })) };
      }
      sent.push({ type, ...fields });
      return { revision: 1, warnings: [], effects: ["for the asker alone"] };
    },
  };
  const [gms, anns] = [tabletopWith(pieces), tabletopWith(pieces, { gm: false, user: "ann" })];
  const [gm, ann] = [new Seat(gms, {}), new Seat(anns, {})];
  for (const [from, to] of [
    [gms, anns],
    [anns, gms],
  ]) {
    const note = from.post;
    from.post = (message) => note(message) && to.hear(from.posts.at(-1));
  }
  gm.line.use(client);
  ann.line.tick();
  await settle();
  sent.length = 0;
  const claim = async (message) => {
    await gms.hear({ ask: "1", scene: "crypt", player: "ann", type: "token.act", fields: {}, ...message });
    return gms.posts.at(-1).error?.code;
  };
  return { gm, ann, gms, anns, client, sent, claim };
}

test("a player sees her own creature and question, and nothing secret is posted", async () => {
  const { ann, gms } = await table();
  await ann.act("mer", "wave");
  assert.deepEqual(
    [ann.controls("mer"), ann.prompt.id, ...ann.sight.log.map(({ text }) => text)],
    [true, "hers", "Mer waits", "Something hits Mer"],
  );
  assert.doesNotMatch(JSON.stringify(gms.posts), /lurk|sheet|speed|secret|pack\.py|asker/i);
});

test("nothing that is posted acts as the GM", async () => {
  const { sent, claim } = await table();
  for (const player of ["gm", "stranger", "", null, undefined, ["ann"]])
    assert.equal(await claim({ player }), "forbidden");
  for (const type of ["gm.undo", "gm.override", "scene.sync", "key.issue", "state.get", "constructor", ["token.act"]]) {
    assert.equal(await claim({ type }), "forbidden");
  }
  assert.equal(await claim({ fields: null }), "forbidden");
  for (const odd of [{ ask: "x".repeat(300) }, { fields: { token: "\ud800" } }, { fields: { a: "x".repeat(3000) } }]) {
    assert.equal(await claim(odd), "invalid");
  }
  assert.deepEqual(sent, []);
  await claim({ fields: { type: "gm.undo", as: null, encounter: "other", id: "x", action: "wave" } });
  await claim({ type: "token.move", fields: { token: "mer", mode: "teleport" } });
  const stamp = { as: "ann", encounter: "crypt", id: "relayed 1" };
  assert.deepEqual(sent, [
    { type: "token.act", action: "wave", ...stamp },
    { type: "token.move", token: "mer", ...stamp },
  ]);
});

test("a GM's page takes no view from the channel", async () => {
  const { gm, gms } = await table();
  await gms.hear({ bulletin: null });
  await gms.hear(null);
  assert.ok(gm.token("lurker"));
});

test("a walk is the sidecar's to carry out, and is dropped if the creature has been moved meanwhile", async () => {
  const { ann, anns, sent } = await table();
  await ann.walk("mer", [centreOf(1, 1), centreOf(4, 1)]);
  await ann.walk("mer", [centreOf(2, 2), centreOf(4, 2)]);
  assert.deepEqual([sent.map(({ path }) => path), anns.moves, ann.news], [[[[4, 1]]], [], []]);
});

test("with the sidecar down, or the GM's page gone, a creature goes where it was dropped", async () => {
  for (const cut of [
    ({ client }) => Object.assign(client, { status: "offline", look: () => Promise.reject({ code: "offline" }) }),
    ({ gms }) => Object.assign(gms, { hear() {} }),
  ]) {
    const seats = await table();
    cut(seats);
    const walked = seats.ann.walk("mer", [centreOf(1, 1), centreOf(4, 1)]);
    await settle();
    mock.timers.tick(5000);
    await walked;
    assert.deepEqual([seats.anns.moves, seats.ann.walks("mer")], [[["mer", centreOf(4, 1)]], false]);
  }
});

test("a call that went unanswered while the sidecar was down does not switch off the rules once it is back", async () => {
  const { gm, ann, client } = await table();
  client.close = () => {};
  gm.line.use(null);
  ann.line.tick();
  gm.line.use(client);
  await ann.line.request("here", {});
  mock.timers.tick(5000);
  await settle();
  assert.equal(ann.walks("mer"), true);
});

test("a fight ends when the tabletop is at peace, and not while its map is loading", async () => {
  for (const atPeace of [false, true]) {
    const { gm, gms, sent } = await table();
    gms.scene = () => ({ id: "crypt", fighting: false, atPeace });
    gm.line.tick();
    gm.line.tick();
    await settle();
    assert.deepEqual([gm.sight, sent.map(({ op }) => op)], [null, atPeace ? ["end"] : []]);
  }
});

test("a player who has not called is away, but not just after the GM's page has loaded", async (t) => {
  const { line } = (await table()).gm;
  assert.equal(line.isHere("bob"), true);
  const later = performance.now() + 20000;
  t.mock.method(performance, "now", () => later);
  assert.deepEqual([line.isHere("ann"), line.isHere("bob")], [true, false]);
});

test("a target's menu offers whoever has the turn, and then the creature in hand", async () => {
  const { gm } = await table();
  const tokens = { mer: MER };
  for (const id of ["Orc", "Imp", "Rat"]) tokens[id] = { ...MER, id, name: id, side: "foes" };
  const menu = (turn, selected) => {
    gm.state = { tokens, turn };
    return attackMenu(gm, "mer", selected).map(({ title }) => title.split(" ")[0]);
  };
  assert.deepEqual(menu({ token: "Orc", with: [] }, "Imp"), ["Orc", "Imp", "Other"]);
  assert.deepEqual(menu({ token: "Orc", with: ["Imp"] }, "Imp"), ["Imp", "Other"]);
  assert.deepEqual(menu(null, "mer"), ["Attack"]);
});

test("an attack is rolled with the rules' edge, and a natural 20 doubles the dice", async () => {
  const { ann, anns, sent } = await table();
  const rolls = [];
  anns.roll = async (dice, how) => (rolls.push([dice, how.keep, how.open]) === 1 ? 23 : 9);
  await ann.strike({ id: "a1", attacker: "mer", bonus: -2, roll: "disadvantage" });
  assert.deepEqual(rolls, [
    ["2d20+5-2", "low", true],
    ["2d8-1", undefined, true],
  ]);
  const { outcome, natural, total, damage, critical } = sent[0];
  assert.deepEqual([outcome, natural, total, damage, critical], ["rolled", 20, 23, 9, true]);
});

test("a hit that is sure to be critical doubles the dice, and an ability stands in for a skill", async () => {
  const { ann, anns, sent } = await table();
  const rolls = [];
  anns.roll = async (dice) => rolls.push(dice) && 12;
  await ann.strike({ id: "a1", attacker: "mer", bonus: 0, roll: "normal", critical_on_hit: true });
  anns.setNote("mer", "Str modifier", "3");
  await ann.dice({ token: "mer", dc: null }, { check: { skill: "athletics" }, ability: "str" }).roll();
  assert.deepEqual([rolls, sent[0].critical], [["1d20+5", "2d8-1", "1d20+3"], true]);
});

test("a player has her side's orders and may reopen, and her lists leave out what the tabletop conceals", async () => {
  const { gm, ann, anns, client, sent } = await table();
  const { look } = client;
  client.look = async (body) => {
    const view = await look(body);
    const tokens = { ...view.state.tokens, orc: { ...MER, id: "orc" }, imp: { ...MER, id: "imp" } };
    const hers = body.as === "ann";
    const side_orders = hers ? { party: { advance: "notable" } } : {};
    return {
      ...view,
      revision: 2,
      reopen: hers ? { token: "mer" } : null,
      state: { ...view.state, tokens, side_orders },
    };
  };
  anns.conceals = (id) => id === "imp";
  await gm.request("scene.update", {});
  assert.deepEqual([ann.reopen, ann.state.side_orders], [{ token: "mer" }, { party: { advance: "notable" } }]);
  assert.deepEqual(
    ann.others(ann.token("mer")).map(({ id }) => id),
    ["orc"],
  );
  await ann.send("prompt.reopen");
  assert.deepEqual([sent.at(-1).type, sent.at(-1).as], ["prompt.reopen", "ann"]);
});

test("a player is told what the creature that she attacked does, and nothing of others", async () => {
  const { ann } = await table();
  const foe = (name) => ({ ...MER, id: name, name, side: "foes" });
  const tokens = { mer: OWN, Orc: foe("Orc"), Imp: foe("Imp") };
  const state = { ...ann.state, tokens, amendable: [{ attacker: "mer", target: "Orc" }] };
  const log = ["Orc stands firm", "Imp dodges"].map((text) => ({ revision: 2, text }));
  ann.see({ ...ann.sight, revision: 2, state, log });
  assert.deepEqual(ann.news, [{ text: "Orc stands firm", warning: false }]);
});

test("the GM may play on past a question", async () => {
  const { gm, client, sent } = await table();
  const { look } = client;
  client.look = async (body) => ({ ...(await look(body)), revision: 2, blocking: true });
  await gm.walk("mer", [centreOf(1, 1), centreOf(4, 1)]);
  assert.deepEqual([gm.blocking, sent.map(({ type }) => type)], [true, ["token.move"]]);
});
