import assert from "node:assert/strict";
import { test } from "node:test";
import "./routes.js";

const { reachable } = await import("../../sidecar/table/address.js");
const { deleteFight, linksAt, moveLinks, upgradeNotes } = await import("../../sidecar/table/start/successions.js");

const LAN = "http://192.168.1.5:8765";

test("a link uses the page's own address, unless only this computer knows that", () => {
  assert.equal(reachable(new URL("https://games.example/melee/#x"), [LAN]), "https://games.example/melee/");
  for (const host of ["localhost", "127.0.0.1", "127.1.2.3", "[::1]", "0.0.0.0", "table.localhost"]) {
    assert.equal(reachable(new URL(`http://${host}:8765/`), [LAN]), `${LAN}/`);
  }
});

test("there is no address for a phone if the sidecar has only this computer's", () => {
  for (const addresses of [[], ["http://localhost:9000"]]) {
    assert.equal(reachable(new URL("http://127.0.0.1:8765/"), addresses), undefined);
  }
});

/** A sidecar with three fights, whose one link opens the first. */
function evening() {
  const kept = Object.create({
    getItem: (name) => kept[name] ?? null,
    setItem: (name, value) => Reflect.set(kept, name, value),
    removeItem: (name) => delete kept[name],
  });
  globalThis.window = { localStorage: kept };
  const client = {
    fights: new Set("abc"),
    linked: "a",
    async request(type, { encounter, to = encounter }) {
      if (![encounter, to].every((id) => this.fights.has(id))) throw { code: "unknown_encounter" };
      if (type === "encounter.delete") this.fights.delete(encounter);
      if (type === "key.move" && this.linked === encounter) this.linked = to;
      return { players: this.linked === encounter ? ["ann"] : [] };
    },
  };
  const next = (from, to) => moveLinks(client, from, to);
  return { client, next };
}

test("a second Next fight finds the links where the first left them, and deleting it sends them back", async () => {
  const { client, next } = evening();
  await next("a", "b");
  await next("a", "c");
  assert.equal(client.linked, "c");
  await deleteFight(client, "c");
  assert.deepEqual([client.linked, await moveLinks(client, "a", "a")], ["a", false]);
});

test("any fight of a run can bring the links back, wherever they have gone", async () => {
  const { client, next } = evening();
  client.fights.add("d");
  for (const [from, to] of ["ab", "bc", "ad"]) await next(from, to);
  assert.deepEqual([await moveLinks(client, "c", "c"), client.linked], [true, "c"]);
});

test("a fight is deleted though the one before it has gone", async () => {
  const { client, next } = evening();
  await next("a", "b");
  for (const id of "ab") await deleteFight(client, id);
  assert.deepEqual([...client.fights], ["c"]);
});

test("a run of fights that release 0.2 noted still finds its links", async () => {
  const { client } = evening();
  Object.assign(window.localStorage, { "melee-sidecar next b": "c", "melee-sidecar next a": "b" });
  client.linked = "c";
  upgradeNotes();
  assert.deepEqual([..."abc"].map(linksAt), ["c", "c", null]);
  await deleteFight(client, "c");
  assert.deepEqual([client.linked, await moveLinks(client, "a", "a"), client.linked], ["b", true, "a"]);
  upgradeNotes();
  assert.deepEqual([..."ab"].map(linksAt), [null, "a"]);
});
