import assert from "node:assert/strict";
import { test } from "node:test";
import { tame } from "../../module_js/client/tame.js";

test("a sense's range is brought within what the sidecar takes", () => {
  const { token, oddities } = tame({ id: "bat", side: null, senses: { far: Infinity, near: "10", odd: -5 } });
  assert.deepEqual(token.senses, { far: 100000, near: 10, odd: 0 });
  assert.deepEqual(
    oddities.map(({ figure }) => figure),
    ["far", "odd"],
  );
});
