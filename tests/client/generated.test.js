import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CLIENT, generated } from "../../tools/generated.js";

for (const [path, text] of Object.entries(await generated())) {
  test(`${path} is current`, () => {
    assert.ok(readFileSync(new URL(path, CLIENT), "utf8") === text, "run `npm run generate`");
  });
}
