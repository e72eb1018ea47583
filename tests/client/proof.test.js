import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { beforeEach, test } from "node:test";
import { join } from "../../module_js/bridge/tabletop/join.js";
import { locate } from "../../module_js/client/pairing.js";
import { SidecarClient } from "../../module_js/client/sidecar-client.js";

const KEY = "the-paired-key-é";
const ADDRESSES = [1, 2, 3].map((port) => `http://127.0.0.1:${port}`);
const PAIRED = { url: "ws://127.0.0.1:1/ws", key: KEY };
const digest = createHash("sha256").update(KEY).digest();

/** Each program answers one request. By the host that it listens as. */
let listening;
let keysSentTo;
beforeEach((t) => {
  t.mock.method(console, "warn", () => {});
  listening = {};
  keysSentTo = [];
});

const sidecar =
  (port, public_url = null, secret = digest) =>
  ({ type, hint, challenge }) => {
    if (type !== "proof.ask") return { type: "result", role: "gm" };
    assert.equal(hint, digest.toString("hex").slice(0, 16));
    const proof = createHmac("sha256", secret).update(`${challenge} ${port} ${public_url ?? ""}`);
    return { type: "result", proof: proof.digest("hex"), port, public_url };
  };
const refusing = () => ({ type: "error", code: "unauthorized", message: "No" });

globalThis.fetch = async (url) => {
  if (!listening[new URL(url).host]) throw new TypeError("Failed to fetch");
  return { json: async () => ({ status: "ok", version: "9", name: "melee-sidecar" }) };
};
globalThis.WebSocket = class {
  constructor(url) {
    this.url = url;
    setImmediate(() => this.onopen?.());
  }
  send(text) {
    const [request, { host }] = [JSON.parse(text), new URL(this.url)];
    if (text.includes(KEY)) keysSentTo.push(host);
    const data = JSON.stringify({ ...listening[host](request), id: request.id });
    setImmediate(() => this.onmessage?.({ data }));
  }
  close() {}
};

function statusAt(url) {
  const client = new SidecarClient({ url, key: KEY });
  return new Promise((resolve) => {
    client.on("status", (status) => status !== "connecting" && resolve(status));
    client.connect();
  }).finally(() => client.close());
}

for (const [what, program] of Object.entries({
  "says yes to everything": () => ({ type: "result" }),
  "has another key": sidecar(1, null, "another"),
  "passes on for the real one": sidecar(2),
  "passes on, and gives its own port": (request) => ({ ...sidecar(2)(request), port: 1 }),
  "passes on, and gives its own address": (request) => ({ ...sidecar(2)(request), public_url: ADDRESSES[0] }),
  "repeats an old proof": (request) => sidecar(1)({ ...request, challenge: "old" }),
  refuses: refusing,
})) {
  test(`a program that ${what} is not sent the key, and the sidecar is found beyond it`, async () => {
    listening = { "127.0.0.1:1": program, "127.0.0.1:3": sidecar(3) };
    assert.deepEqual(await locate(PAIRED, ADDRESSES), { url: "ws://127.0.0.1:3/ws", key: KEY, proven: true });
    assert.deepEqual(keysSentTo, ["127.0.0.1:3"]);
  });
}

test("a sidecar that does not know the key is reported, and one on another computer is not sought on this", async () => {
  assert.equal(await locate(PAIRED, ADDRESSES), null);
  listening["127.0.0.1:2"] = refusing;
  assert.deepEqual(await locate(PAIRED, ADDRESSES), { url: "ws://127.0.0.1:2/ws", key: KEY, proven: false });
  assert.equal(await locate(PAIRED, ADDRESSES.slice(1)), null);
});

test("a tabletop that is refused keeps its pairing, and connects when its own sidecar is back", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const localStorage = { getItem: () => JSON.stringify(PAIRED), setItem() {}, removeItem: t.mock.fn() };
  globalThis.window = { localStorage };
  globalThis.addEventListener = () => {};
  const settle = async () => {
    for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
  };
  listening["127.0.0.1:1"] = refusing;
  const tabletop = { gm: true, user: "gm", scene: () => null, listen() {} };
  const { pairing } = join(tabletop, t.signal);
  t.mock.timers.tick(0);
  await settle();
  assert.deepEqual([pairing.status, keysSentTo], ["Melee rules: not paired", []]);
  listening["127.0.0.1:1"] = sidecar(1);
  t.mock.timers.tick(2000);
  await settle();
  assert.deepEqual([pairing.status, localStorage.removeItem.mock.callCount()], ["Melee rules ready", 0]);
});

test("a proxy will do if the sidecar names it, or if it has a certificate", async () => {
  listening = { "game.test": sidecar(8765) };
  assert.equal(await statusAt("ws://game.test/melee/ws"), "offline");
  assert.equal(await statusAt("wss://game.test/melee/ws"), "online");
  listening = { "game.test": sidecar(8765, "http://game.test/melee") };
  assert.equal(await statusAt("ws://game.test/melee/ws"), "online");
});

test("the sidecar's own page works through a tunnel, and afterwards takes only the port that it first found", async () => {
  globalThis.location = { host: "localhost:9000" };
  listening = { "localhost:9000": sidecar(8765) };
  assert.equal(await statusAt("ws://localhost:9000/ws"), "online");
  listening = { "localhost:9000": sidecar(8766) };
  assert.equal(await statusAt("ws://localhost:9000/ws"), "offline");
  assert.equal(keysSentTo.length, 1);
});
