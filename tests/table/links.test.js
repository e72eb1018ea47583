import assert from "node:assert/strict";
import { test } from "node:test";
import "./routes.js";

const { reachable } = await import("../../sidecar/table/address.js");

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
