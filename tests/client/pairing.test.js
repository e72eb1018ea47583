import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { findSidecar, Pairer } from "../../module_js/client/pairing.js";
import { readPairing } from "../../module_js/client/sidecar-client.js";
import { browserAdvice } from "../../module_js/client/views/pairing.js";

const [A, B, C] = ["http://a.test", "http://b.test", "http://c.test"];
const SIDECAR = { status: "ok", version: "0.2.0", name: "melee-sidecar" };
const RELEASED = { status: "ok", version: "0.1.0" };
const STRANGER = { status: "ok", version: "6" };

let listening;
let sockets;
beforeEach(() => {
  listening = {};
  sockets = [];
});
globalThis.fetch = async (url) => {
  const health = listening[new URL(url).origin];
  if (health === undefined) throw new TypeError("Failed to fetch");
  return { json: async () => health };
};
globalThis.WebSocket = class {
  sent = [];
  constructor(url) {
    this.url = url;
    sockets.push(this);
  }
  send = (text) => this.sent.push(JSON.parse(text));
  hear = (message) => this.onmessage?.({ data: JSON.stringify(message) });
  close = () => Object.assign(this, { closed: true });
};

const settled = () => new Promise(setImmediate);

async function begin(t, name = "Foundry") {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const links = [];
  const pairer = new Pairer({ name, tabletop: "foundry", addresses: [A, B, C], paired: (link) => links.push(link) });
  await pairer.start();
  const later = () => {
    t.mock.timers.tick(2000);
    return settled();
  };
  return { pairer, links, later };
}

test("another program is passed over, and so is an old sidecar if there is a new one", async () => {
  listening = { [A]: STRANGER, [B]: null };
  assert.equal(await findSidecar([A, B, C]), null);
  listening[B] = RELEASED;
  assert.deepEqual(await findSidecar([A, B, C]), { address: B, version: "0.1.0", old: true });
  listening[C] = SIDECAR;
  assert.equal((await findSidecar([A, B, C])).address, C);
});

test("it looks until the sidecar starts, shows the code, and gives a link once approved", async (t) => {
  const { pairer, links, later } = await begin(t, "🐉".repeat(300));
  assert.equal(pairer.step, "absent");
  listening[A] = RELEASED;
  await later();
  assert.deepEqual([pairer.step, sockets], ["old", []]);
  listening[B] = SIDECAR;
  await later();
  const [socket] = sockets;
  socket.onopen();
  assert.deepEqual(socket.sent, [
    { type: "pair.ask", id: socket.sent[0].id, name: "🐉".repeat(200), tabletop: "foundry" },
  ]);
  await socket.hear({ type: "result", code: "0421" });
  assert.deepEqual([pairer.step, pairer.code, links], ["waiting", "0421", []]);
  socket.hear({ type: "paired", key: "a+b&c" });
  assert.deepEqual(links.map(readPairing), [{ url: "ws://b.test/ws", key: "a+b&c" }]);
});

for (const [code, step] of Object.entries({
  declined: "declined",
  expired: "expired",
  busy: "busy",
  unauthorized: "old",
  invalid: "old",
})) {
  test(`after ${code} it asks again only when told to`, async (t) => {
    listening[A] = SIDECAR;
    const { pairer, later } = await begin(t);
    sockets[0].hear({ type: "error", code, message: "No" });
    sockets[0].onclose?.();
    await later();
    assert.deepEqual([pairer.step, sockets.length], [step, 1]);
    await pairer.start();
    assert.equal(sockets.length, 2);
  });
}

test("a sidecar that stops is looked for again, and one that shuts this page out is not", async (t) => {
  listening[A] = SIDECAR;
  const { pairer, later } = await begin(t);
  await sockets[0].hear({ type: "result", code: "0421" });
  listening = {};
  await sockets[0].onclose();
  assert.deepEqual([pairer.step, pairer.code], ["absent", ""]);
  listening[A] = SIDECAR;
  await later();
  sockets[1].onclose();
  await later();
  assert.deepEqual([pairer.step, sockets.length], ["barred", 2]);
});

test("no code is shown while a second program answers, though it starts only after the first was asked", async (t) => {
  listening[A] = SIDECAR;
  const { pairer, links } = await begin(t);
  listening[B] = SIDECAR;
  await sockets[0].hear({ type: "result", code: "0421" });
  sockets[0].hear({ type: "paired", key: "passed on" });
  assert.deepEqual([pairer.step, pairer.code, sockets[0].closed, links], ["crowded", "", true, []]);
});

test("stopping withdraws the request, and ends a search at any point", async (t) => {
  const { pairer, links, later } = await begin(t);
  listening[A] = SIDECAR;
  const looking = pairer.start();
  pairer.stop();
  await looking;
  await later();
  assert.deepEqual(sockets, []);
  await pairer.start();
  pairer.stop();
  sockets[0].hear({ type: "paired", key: "late" });
  assert.deepEqual([sockets[0].closed, links], [true, []]);
});

test("only a page from elsewhere is told about the browser's permission", () => {
  const advice = (address, blocked) => JSON.stringify(browserAdvice(new URL(address), blocked));
  assert.equal(advice("http://localhost:30000", true), "null");
  assert.match(advice("https://game.test", false), /allow it. Safari/);
  assert.match(advice("https://game.test", true), /left of the address bar/);
  assert.match(advice("http://game.test:30000", false), /https:\/\/ address/);
});
