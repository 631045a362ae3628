import assert from "node:assert/strict";
import { test } from "node:test";
import { TapFilter } from "../../static/js/lib/tap-filter.js";

const FIRST = { at: 1000, x: 100, y: 100 };

test("a tap is stray only if it is both soon after the last and near it", () => {
  const filter = new TapFilter(FIRST);
  assert.equal(filter.classify({ at: 1200, x: 110, y: 95 }), "stray");
  assert.equal(filter.classify({ at: 1600, x: 100, y: 100 }), "first");
  assert.equal(filter.classify({ at: 1200, x: 140, y: 100 }), "first");
  assert.equal(filter.classify({ ...FIRST, at: 0 }), "first");
});

test("a repeatable control takes a second tap, but only from itself", () => {
  const filter = new TapFilter({ ...FIRST, group: "forward" });
  assert.equal(filter.classify({ ...FIRST, group: "forward" }), "second");
  assert.equal(filter.classify({ ...FIRST, group: "board" }), "stray");
});

test("after the layout shifts, taps below the change wait a moment", () => {
  const filter = new TapFilter();
  filter.layoutShifted(900, 50);
  assert.equal(filter.classify(FIRST), "stray");
  assert.equal(filter.classify({ ...FIRST, y: 20 }), "first");
  assert.equal(filter.classify({ ...FIRST, at: 1500 }), "first");
});
