import assert from "node:assert/strict";
import { test } from "node:test";
import "./routes.js";

const { axisFor } = await import("../../sidecar/table/playtest/plot.js");

test("a plot's axis has round ends, holds every interval and is never empty", () => {
  const axis = (...pairs) => axisFor(pairs.map(([low, high]) => ({ low, high })));
  assert.deepEqual(axis([64.2, 71.9], [86, 94.5]), [60, 100]);
  assert.deepEqual(axis([0.981, 1], [0.87, 0.95]), [0.85, 1]);
  assert.deepEqual(axis([2.71, 2.79]), [2.71, 2.79]);
  assert.deepEqual(
    [axis([0, 0], [0, 0]), axis([3, 3])],
    [
      [0, 1],
      [0, 3],
    ],
  );
});
