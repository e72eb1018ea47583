import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CLIENT, generated } from "./generate/files.js";

for (const [path, text] of Object.entries(generated())) {
  test(`${path} is current`, () => {
    assert.ok(readFileSync(new URL(path, CLIENT), "utf8") === text, "run `npm run generate`");
  });
}
