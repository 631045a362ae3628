import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { post } from "../../static/js/lib/http.js";
import { network, newVisitor } from "./browser.js";

beforeEach(newVisitor);

const busy = () =>
  Response.json(
    { error: { code: "busy", message: "Busy." } },
    { status: 503, headers: { "Retry-After": "0.001" } },
  );

test("a busy server is tried again, and the user is told of each wait", async () => {
  let waits = 0;
  network.send = async (send) => (waits < 2 ? busy() : send());
  const reply = await post("/api/check", { text: "X./.." }, { onBusy: () => waits++ });
  assert.deepEqual([waits, (await reply.json()).reports[0].verdict], [2, "valid"]);
});

test("a server that stays busy is given up, in its own words", async () => {
  network.send = async () => busy();
  await assert.rejects(post("/api/check", {}, { onBusy: () => {} }), { message: "Busy." });
});
