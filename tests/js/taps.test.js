import assert from "node:assert/strict";
import { test } from "node:test";
import { classifyTap } from "../../static/js/lib/tap-filter.js";

const FIRST = { at: 1000, x: 100, y: 100 };

test("a tap is ignored only if it is both soon after the last and near it", () => {
  assert.equal(classifyTap({ at: 1200, x: 110, y: 95 }, FIRST), "ignored");
  assert.equal(classifyTap({ at: 1600, x: 100, y: 100 }, FIRST), "single");
  assert.equal(classifyTap({ at: 1200, x: 140, y: 100 }, FIRST), "single");
  assert.equal(classifyTap({ ...FIRST, at: 0 }, FIRST), "single");
});

test("a repeatable control takes a second tap, but only from itself", () => {
  const forward = { ...FIRST, group: "forward" };
  assert.equal(classifyTap(forward, forward), "repeat");
  assert.equal(classifyTap({ ...FIRST, group: "board" }, forward), "ignored");
});
