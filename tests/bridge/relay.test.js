// What passes between the GM's page and the players', on a channel that is signed and on one that is not.

import assert from "node:assert/strict";
import { test } from "node:test";
import { attackMenu } from "../../module_js/bridge/tabletop/attacks.js";
import { gameOf, ring, sidecar, until } from "./game.js";
import { centreOf, piece } from "./pieces.js";

const AWAY = [centreOf(1, 1), centreOf(-3, 1)];
const newsOf = (seat) => Array.from(seat.bridge.news, ({ text }) => text);

async function table(options, users = ["gm", "ann"]) {
  const pieces = [
    piece("Mer", 1, 1, { owners: ["ann"], notes: { Attack: "5", Damage: "d8-1", AC: "18", Speed: "25" } }),
    piece("Orc", 2, 1, { notes: { AC: "13" } }),
    piece("Imp", 9, 9),
    piece("Bo", 3, 1, { owners: ["bob"], notes: { Features: "shield" } }),
    piece("Lurker", 1, 2, { hidden: true }),
  ];
  const game = gameOf(pieces, { walls: [{ points: [centreOf(20, 0), centreOf(20, 5)], level: "secret" }], ...options });
  const seats = await game.join(...users);
  return {
    game,
    seats,
    pieces,
    mer: pieces[0],
    map: game.map,
    ...Object.fromEntries(users.map((user, n) => [user, seats[n]])),
  };
}

for (const signed of [false, true]) {
  const on = signed ? "on a signed channel" : "on an open channel";

  test(`a player sees her own creature and question, and nothing secret reaches her, ${on}`, async () => {
    const { gm, ann, game } = await table({ signed });
    await gm.walk("orc", [centreOf(2, 1), centreOf(2, -3)]);
    await until(() => [ann.controls("mer"), ann.controls("orc"), ann.waiting?.kind], [true, false, "opportunity"]);
    const { attack } = await game.send("attack.declare", { attacker: "lurker", target: "mer" });
    await game.send("attack.result", { attack: attack.id, outcome: "hit" });
    await until(() => newsOf(ann).some((text) => text.startsWith("Something")));
    assert.deepEqual(ann.state.side_orders.party.advance, "ask");
    assert.ok(gm.token("lurker"));
    assert.doesNotMatch(JSON.stringify(game.posts), signed ? /lurk|secret"/i : /lurk|"sheet"|"speed"|secret"/i);
    assert.ok(!JSON.stringify(game.posts).includes(sidecar.pairing.key));
  });

  test(`a player acts only as herself, ${on}`, async () => {
    const { ann, game } = await table({ signed });
    const ask = (type, fields) =>
      ann.bridge.ask(game.id, type, fields).then(
        () => "done",
        ({ code }) => code,
      );
    for (const type of [
      "gm.undo",
      "scene.sync",
      "key.issue",
      "state.get",
      "relay.watch",
      "constructor",
      ["token.act"],
    ]) {
      assert.equal(await ask(type, {}), "forbidden");
    }
    assert.equal(await ask("token.act", null), "forbidden");
    assert.equal(await ask("token.act", { token: "bo", action: "dodge", as: "bob" }), "forbidden");
    const posing = { type: "gm.undo", as: null, encounter: "other", id: "x" };
    assert.equal(await ask("token.act", { token: "mer", action: "dodge", ...posing }), "done");
    const { type, as, encounter, id } = game.sent.at(-1);
    assert.deepEqual([type, as, encounter, id === "x"], ["token.act", "ann", game.id, false]);
  });

  test(`a player's walk waits for another's answer, and can be called off, ${on}`, async () => {
    const { gm, ann, bob, mer } = await table({ signed }, ["gm", "ann", "bob"]);
    await bob.walk("bo", [centreOf(3, 1), centreOf(7, 1)]);
    await until(() => ann.blocking);
    const north = [centreOf(1, 1), centreOf(1, 0)];
    for (const answer of [(held) => held.choose("cancel"), () => gm.answer(gm.prompt, "decline")]) {
      assert.deepEqual(mer.centre, north[0]);
      const walked = ann.walk("mer", north);
      await until(() => Array.from(ann.bridge.holds, ({ text }) => text(ann)), ["Mer's move waits for Orc."]);
      await answer([...ann.bridge.holds][0]);
      await walked;
    }
    assert.deepEqual(mer.centre, north[1]);
  });

  test(`a free roll is made at once for a player who is away, and not for one who is there, ${on}`, async (t) => {
    const rolls = [];
    const { gm, game } = await table({ signed, roll: async (dice) => rolls.push(dice) && 20 });
    const later = performance.now() + 20000;
    t.mock.method(performance, "now", () => later);
    for (const target of ["bo", "mer"]) {
      await game.send("gm.edit", { tokens: [{ id: target, features: ["shield"] }] });
      const { attack } = await game.send("attack.declare", { attacker: "orc", target });
      const { prompts } = await game.send("attack.result", { attack: attack.id, outcome: "hit", damage: 3 });
      const { revision } = await game.send("prompt.answer", { prompt: prompts[0].id, option: prompts[0].suggested });
      await until(
        () => gm.revision >= revision && [gm.prompt?.kind, rolls.length],
        [target === "mer" ? "halt" : undefined, 1],
      );
    }
    assert.deepEqual([gm.isPlayed("mer"), gm.isPlayed("bo")], [true, false]);
  });

  test(`with two pages of the GM's a walk is made once, and the second carries on alone, ${on}`, async () => {
    const { seats, ann, mer, game } = await table({ signed, foes: { opportunity: "never" } }, ["gm", "gm2", "ann"]);
    assert.deepEqual(
      seats.map(({ bridge }) => bridge.election.isLeading),
      [true, !signed, false],
    );
    await ann.walk("mer", AWAY);
    await game.send("gm.undo");
    await until(() => mer.centre, AWAY[0]);
    seats[0].close();
    await until(() => seats[1].bridge.election.isLeading && seats[1].running && ann.running);
    await until(() => ann.act("mer", "dodge").then(() => ann.token("mer").stances), ["dodge"]);
  });
}

test("on an open channel nothing that is posted acts as the GM, or is taken by the GM's page", async () => {
  const { gm, game } = await table({}, ["gm"]);
  const post = (user, kind, body) => game.deliver({ user, tab: "forged", kind, body, gm: true }, null);
  const claim = async (user, changes) => {
    const [id, asked] = [String(game.posts.length), { fight: game.id, type: "token.act", fields: {} }];
    post(user, "ask", { id, body: { ...asked, extras: { ticket: "1" }, ...changes } });
    const answer = () => game.posts.find(({ message }) => message.kind === "answer" && message.body.id === id);
    await until(() => Boolean(answer()));
    return answer().message.body;
  };
  game.sent.length = 0;
  for (const user of ["gm", "stranger", "", null, undefined, ["ann"]]) {
    assert.equal((await claim(user)).error.code, "forbidden");
  }
  for (const type of ["gm.override", "log.get", "attack.preview", "scene.update"]) {
    assert.equal((await claim("ann", { type })).error.code, "forbidden");
  }
  for (const odd of [{ extras: { ticket: "x".repeat(300) } }, { fields: { a: "x".repeat(3000) } }]) {
    assert.equal((await claim("ann", odd)).error.code, "invalid");
  }
  assert.deepEqual(game.sent, []);

  post("gm", "view", { fight: game.id, serial: 1e9, view: null, problems: [] });
  post("gm", "relay", { term: 99, status: "online" });
  for (const junk of [null, 7, { tab: "forged", kind: "ask" }]) game.deliver(junk, null);
  game.posts.length = 0;
  const { value } = await claim("ann", {
    type: "token.move",
    fields: { token: "mer", path: [[1, 0]], mode: "teleport" },
  });
  const sent = { type: "token.move", token: "mer", path: [[1, 0]], as: "ann", encounter: game.id, id: "relayed 1" };
  assert.deepEqual([game.sent, Object.keys(value)], [[sent], ["revision", "warnings"]]);
  assert.ok(gm.token("lurker") && gm.running && gm.bridge.election.isLeading);
});

test("on a signed channel a player's page takes no view, and no claim to relay, from another player", async () => {
  const { ann, bob, game } = await table({ signed: true }, ["gm", "ann", "bob"]);
  bob.bridge.messenger.send(null, "relay", { term: 99, status: "offline" });
  bob.bridge.messenger.send(null, "view", { fight: game.id, serial: 1e9, view: null, problems: [] });
  await ann.act("mer", "dodge");
  assert.deepEqual([ann.running, ann.token("mer").stances], [true, ["dodge"]]);
});

test("a walk is the sidecar's to carry out, and is dropped if the creature has been moved meanwhile", async () => {
  const { ann, map } = await table();
  await ann.walk("mer", [centreOf(1, 1), centreOf(1, 0)]);
  await ann.walk("mer", [centreOf(2, 2), centreOf(4, 2)]);
  assert.deepEqual(map.moves, [["mer", centreOf(1, 0)]]);
  assert.ok(![...ann.bridge.news].some(({ warning }) => warning));
});

test("the GM may play on past a question", async () => {
  const { gm, ann, pieces } = await table();
  await ann.walk("mer", AWAY);
  assert.ok(gm.blocking);
  await gm.walk("imp", [centreOf(9, 9), centreOf(9, 7)]);
  assert.deepEqual([gm.blocking, pieces[2].centre], [false, centreOf(9, 7)]);
});

test("while the GM's page does not answer a creature goes where it was dropped, and the rules come back", async () => {
  const { gm, ann, mer, game } = await table();
  gm.tabletop.deaf = true;
  const walked = ann.walk("mer", AWAY);
  await until(() => game.posts.at(-1).message.body.body?.type, "token.move");
  ring(5000);
  await walked;
  assert.deepEqual([mer.centre, ann.walks("mer")], [AWAY[1], false]);
  gm.tabletop.deaf = false;
  ring(5000);
  await until(() => ann.walks("mer"));
  // The call that went unanswered runs out only now.
  ring(10000);
  await ann.act("mer", "dodge");
  assert.equal(ann.walks("mer"), true);
});

test("an answer that comes after its sender has given up raises no question", async () => {
  const { gm, ann, mer, game } = await table();
  sidecar.process.kill("SIGSTOP");
  const walked = ann.walk("mer", AWAY);
  await until(() => game.sent.at(-1).type, "token.move").finally(() => ring(5000));
  await walked.finally(() => sidecar.process.kill("SIGCONT"));
  game.change(() => {});
  await until(() => [gm.token("mer").at, gm.waiting, mer.centre], [[-3, 1], null, AWAY[1]]);
  assert.ok(game.sent.some(({ op }) => op === "cancel"));
});

test("the sidecar never learns a secret name, and the GM reads it all the same", async () => {
  const { gm, ann, game, pieces } = await table();
  const names = (seat) => ["orc", "imp", "lurker"].map((id) => seat.token(id)?.name);
  game.change(() => {
    for (const n of [1, 2, 4]) Object.assign(pieces[n], { nameless: true, name: n === 2 ? "$& Imp" : "Vampire" });
  });
  await until(() => names(ann).sort(), ["Creature 1", "Creature 2", undefined]);
  const [orc, imp] = names(ann).map((name) => name?.at(-1));
  assert.deepEqual(names(gm), [`Vampire ${orc}`, `$& Imp ${imp}`, "Vampire"]);
  game.change(() => Object.assign(pieces[1], { name: "Zarvok" }));
  await until(() => gm.name("orc"), `Zarvok ${orc}`);
  await gm.act("orc", "dodge");
  assert.match(gm.log.at(-1).text, /^Zarvok/);
  assert.doesNotMatch(JSON.stringify([game.sent, game.posts]), /Vampire|Zarvok/);
});

test("a target's menu offers whoever has the turn, and then the creature in hand", async () => {
  const { gm } = await table({}, ["gm"]);
  const menu = (turn, selected) => {
    gm.state = { ...gm.state, turn };
    return attackMenu(gm, "mer", selected).map(({ title }) => title.split(" ")[0]);
  };
  assert.deepEqual(menu({ token: "orc", with: [] }, "imp"), ["Orc", "Imp", "Other"]);
  assert.deepEqual(menu({ token: "orc", with: ["imp"] }, "imp"), ["Imp", "Other"]);
  assert.deepEqual(menu(null, "mer"), ["Attack"]);
});

/** Ann's attack on the orc, with these changes to it and these totals for its dice. */
async function strike(changes, totals) {
  const rolls = [];
  const roll = async (dice, how) => totals[rolls.push([dice, how.keep, how.open]) - 1];
  const seats = await table({ roll, rules: { engagement: {} } });
  await seats.ann.declare({ attacker: "mer", target: "orc", kind: "melee" });
  await until(() => seats.ann.attack?.attacker, "mer");
  await seats.ann.strike({ ...seats.ann.attack, ...changes });
  return { ...seats, rolls, result: seats.game.sent.findLast(({ type }) => type === "attack.result") };
}

test("an attack is rolled with the rules' edge, and a natural 20 doubles the dice", async () => {
  const { rolls, result } = await strike({ bonus: -2, roll: "disadvantage" }, [23, 9]);
  assert.deepEqual(rolls, [
    ["2d20+5-2", "low", true],
    ["2d8-1", undefined, true],
  ]);
  const { outcome, natural, total, damage, critical } = result;
  assert.deepEqual([outcome, natural, total, damage, critical], ["rolled", 20, 23, 9, true]);
});

test("a hit that is sure to be critical doubles the dice, and an ability stands in for a skill", async () => {
  const { ann, map, rolls, result } = await strike({ bonus: 0, roll: "normal", critical_on_hit: true }, [14, 12]);
  map.setNote("mer", "Str modifier", "3");
  await ann.dice({ token: "mer", dc: null }, { check: { skill: "athletics" }, ability: "str" }).roll();
  assert.deepEqual([rolls.map(([dice]) => dice), result.critical], [["1d20+5", "2d8-1", "1d20+3"], true]);
});

test("a player is told what the creature that she attacked does, and nothing of others", async () => {
  const { ann } = await strike({}, [14, 3]);
  const revision = ann.revision + 1;
  const log = ["Orc stands firm", "Imp dodges", "Mermaid dodges", "Orc chief dodges"].map((text) => ({
    revision,
    text,
  }));
  const tokens = { ...ann.state.tokens, chief: { ...ann.token("imp"), id: "chief", name: "Orc chief" } };
  ann.show({ state: { ...ann.state, tokens }, prompts: [], revision, log });
  assert.deepEqual([...ann.bridge.news], [{ text: "Orc stands firm", warning: false }]);
});

test("a turn and a walk are in the log, but are no news", async () => {
  const { gm, game } = await table({}, ["gm"]);
  game.change(() => game.map.setTurn({ token: "imp", round: 1, with: [] }));
  await gm.walk("imp", [centreOf(9, 9), centreOf(9, 8)]);
  await until(() => gm.log.slice(-2).map(({ text }) => text), ["Round 1: Imp's turn", "Imp walks to (9, 8)"]);
  assert.deepEqual(newsOf(gm), []);
});

test("a player who must wait for a creature that the tabletop conceals does not read its name", async () => {
  const { ann, game, pieces } = await table({ conceals: (id) => id === "imp" });
  game.change(() => pieces.push(piece("Guard", 9, 8, { notes: { Side: "guards" } })));
  await until(() => ann.token("guard")?.at, [9, 8]);
  const { waiting } = await game.send("token.move", { token: "guard", path: [[9, 4]] });
  await until(() => [waiting.token, ann.waiting], ["imp", { token: null, kind: null }]);
  ann.walk("mer", AWAY);
  await until(() => Array.from(ann.bridge.holds, ({ text }) => text(ann)), ["Mer's move waits for someone."]);
});

test("a player may reopen a question, and her lists leave out what the tabletop conceals", async () => {
  const { ann, game } = await table({ conceals: (id) => id === "imp" });
  assert.deepEqual(
    ann.others(ann.token("mer")).map(({ id }) => id),
    ["bo", "orc"],
  );
  await ann.act("mer", "orders", { orders: { advance: "never" } });
  const { attack } = await game.send("attack.declare", { attacker: "mer", target: "orc" });
  await game.send("attack.result", { attack: attack.id, outcome: "hit" });
  await until(() => ann.reopen?.token, "mer");
  await ann.send("prompt.reopen");
  assert.equal(ann.prompt.kind, "advance");
});
