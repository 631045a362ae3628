/** The teacher's board in a live lesson, against a real server. */

import assert from "node:assert/strict";
import { test } from "node:test";
import "./browser.js";
import { Teaching } from "../../static/js/clubs/teaching.js";
import { get, post, Unreachable } from "../../static/js/lib/http.js";

const made = async (path, body) => (await (await post(path, body)).json()).id;

test("the class is not shown the arrow that answers its question", async () => {
  const club = await made("/api/clubs", { name: "Lakeside" });
  const study = await made("/api/studies", { text: "{[%cal Gh2e2]} 1. h2e2" });
  const teaching = new Teaching(
    `/api/clubs/${club}/lesson`,
    () => {},
    () => {},
  );
  const targets = () => teaching.shapes.map(({ to }) => to);
  await teaching.open(study, 0);
  assert.deepEqual(targets(), []);
  teaching.goTo(0);
  teaching.draw({ colour: "G", from: "e9", to: "e9" });
  assert.deepEqual(targets(), ["e2", "e9"]);
  teaching.setQuestion("open");
  assert.deepEqual(targets(), ["e9"]);
});

test("a request that is never answered is given up", async (context) => {
  context.mock.method(
    globalThis,
    "fetch",
    (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject)),
  );
  await assert.rejects(get("/healthz", 1), Unreachable);
});
