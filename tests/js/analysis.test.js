/** The analysis page's state, against a real server. */

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { cursorFrom } from "../../static/js/analysis/addresses.js";
import { ALL, Analysis } from "../../static/js/analysis/analysis.js";
import { firstCursor, newDraft } from "../../static/js/analysis/model.js";
import { exported, judgeAsFive, read } from "../../static/js/analysis/reading.js";
import { faultOf } from "../../static/js/tree/book.js";
import { follow, mainLine } from "../../static/js/tree/nodes.js";
import { network, newVisitor, watcher } from "./browser.js";

beforeEach(() => {
  newVisitor();
  localStorage.setItem("engine-off", "true");
});

async function open(text) {
  const { onChange, until } = watcher();
  const [analysis, { book }] = [new Analysis(onChange), await read({ text, fields: {} })];
  analysis.workspace.open(newDraft(book, {}), firstCursor(book, null));
  await until(() => analysis.list || (analysis.report && analysis.reports.isSpelt));
  return { analysis, workspace: analysis.workspace, until };
}

const stored = async ({ draft }) =>
  (await (await fetch(`/api/studies/${draft.study.id}`)).json()).reports[0];
const movesOf = ({ item }) => mainLine(item.nodes).map(({ move }) => move);

test("a refusal belongs to its position, and a late reply to none other", async () => {
  const { analysis, workspace, until } = await open("1. C2=5 H8+7");
  assert.equal(await analysis.play("h0f1"), false);
  assert.deepEqual(analysis.remark.cells, ["g0"]);
  const late = analysis.play("H2+3");
  workspace.step("first");
  assert.deepEqual([await late, workspace.item.nodes.length], [false, 3]);
  await until(() => !analysis.remark.text);
});

test("with the engine off, nothing names the move that wins", async () => {
  const { analysis } = await open("XX./OO./...");
  assert.doesNotMatch(JSON.stringify({ ...analysis.report, legal_moves: [] }), /0,2/);
});

for (const [text, before, move, length] of [
  ["1. C2=5 H8+7 (1... C8=5 2. H8+6 H8+7 3. R1+1) 2. H2+3", "h2e2 h7e7", "b0c2", 3],
  ["1. C2=5 H8+7 2. H2+3 R9+1 3. R1=2 C8+4 4. P7+1 R8+2", "h2e2 h9g7 h0g2", "i9h9", 8],
  ["1. C2=5 H8+7 2. H2+3 (2. H8+6 R9+1) R9=8", "h2e2 h9g7", "b0c2", 4],
  ["1. C2=5 H8+7 2. H8+6 R9=8 3. R1+1", "h2e2 h9g7", "b0c2", 5],
]) {
  test(`a slip is replaced, and the record goes on: ${text}`, async () => {
    const { analysis, workspace, until } = await open(text);
    workspace.go({
      node: follow(
        workspace.item.nodes,
        before.split(" ").map((move) => ({ move })),
      ),
    });
    await until(() => true);
    await analysis.play(move);
    await until(() => analysis.mending.canReplace);
    analysis.mending.replace();
    await new Promise((resolve) => Object.assign(workspace, { announce: resolve }));
    assert.deepEqual([faultOf(workspace.item), movesOf(workspace).length], [undefined, length]);
  });
}

test("a change of rule reads the moves again, and can be undone", async () => {
  const { workspace } = await open("f8 a1 g8 a3 h9 a5 h10 a7");
  await judgeAsFive(workspace, "renju");
  assert.deepEqual([workspace.item.rule, movesOf(workspace).length], ["renju", 8]);
  workspace.revert("undo");
  assert.equal(workspace.item.rule, undefined);
});

test("setting a position up keeps a record's moves beside it", async () => {
  const { analysis, workspace } = await open("1. C2=5");
  analysis.editor.press("a0");
  analysis.editor.press("a4");
  assert.deepEqual(
    workspace.items.map(({ nodes }) => nodes.length),
    [2, 1],
  );
  assert.match(workspace.item.start, /\/R8\/.*\/1NBAKABNR b/);
});

test("each change to a study is saved, and a save whose answer was lost is no conflict", async () => {
  const { analysis, workspace, until } = await open("1. C2=5");
  await analysis.saving.create("Opening");
  network.send = (send) => send().then(() => Promise.reject(new Error("lost")));
  workspace.annotate({ comment: "One" });
  await until(() => analysis.saving.failure);
  network.send = (send) => send();
  workspace.annotate({ comment: "One more" });
  await until(() => !workspace.draft.isEdited);
  assert.equal((await stored(workspace)).comments[0].text, "One more");
});

test("a lost answer is still no conflict after the server has been too busy", async () => {
  const { analysis, workspace, until } = await open("1. C2=5");
  await analysis.saving.create("Opening");
  const error = { code: "rate_limited", message: "" };
  for (const [comment, fault] of [
    ["Lost", (send) => send().then(() => Promise.reject(new Error("lost")))],
    ["Refused", async () => Response.json({ error }, { status: 429 })],
    ["Saved", (send) => send()],
  ]) {
    network.send = (send, path) => (path.startsWith("/s/") ? fault(send) : send());
    workspace.annotate({ comment });
    await until(() => analysis.saving.failure || !workspace.draft.isEdited);
  }
  assert.equal((await stored(workspace)).comments[0].text, "Saved");
});

test("replaying a board's order of play keeps the moves that were made on it", async () => {
  const { analysis, workspace } = await open("X../.O./...");
  await analysis.play("2,2");
  analysis.replay({ start: ".../.../...", moves: ["0,0", "1,1"] });
  assert.deepEqual(
    workspace.items.map((item) => movesOf({ item }).filter(Boolean)),
    [["2,2"], ["0,0", "1,1"]],
  );
});

test("a version that another tab has overtaken is kept as a copy", async () => {
  const [first, second] = [await open("1. C2=5"), await open("1. C2=5")];
  await first.analysis.saving.create("Opening");
  second.workspace.draft.study = first.workspace.draft.study;
  for (const [{ workspace, analysis, until }, comment] of [
    [first, "First"],
    [second, "Second"],
  ]) {
    workspace.annotate({ comment });
    await until(() => true);
    await analysis.saving.saveNow();
  }
  assert.equal(second.analysis.saving.failure.code, "conflict");
  let copies = 0;
  network.send = (send, path) => {
    copies += path === "/studies";
    return send();
  };
  await Promise.all([second.analysis.saving.saveCopy(), second.analysis.saving.saveCopy()]);
  assert.equal(copies, 1);
  const kept = await Promise.all([first, second].map(({ workspace }) => stored(workspace)));
  assert.deepEqual(
    kept.map(({ comments }) => comments[0].text),
    ["First", "Second"],
  );
});

test("a sheet tells of its own failure, and stays open", async () => {
  const { analysis, workspace } = await open("X../.../...");
  analysis.set({ sheet: { kind: "menu" } });
  await analysis.run(() => exported(workspace.items, { kind: "xqf" }), true);
  assert.equal(analysis.sheet.failure, "XQF holds only xiangqi.");
});

test("a book is searched and sorted, and what has no value comes last", async () => {
  const games = [
    ["Wu", "Cup 10", "1-0"],
    ["ＬＩ", "Cup 9", "0-1"],
    ["Li", "?", "1-0"],
  ];
  const text = games.map(
    ([red, event, result]) => `[Red "${red}"]\n[Event "${event}"]\n1. h2e2 ${result}`,
  );
  const { analysis, workspace, until } = await open(text.join("\n\n"));
  const found = async (list) => {
    workspace.go({ list });
    await until(() => true);
    return analysis.list.found;
  };
  workspace.draft.book.title = "Elite players";
  assert.deepEqual(await found({ query: " li" }), [1, 2]);
  assert.deepEqual(await found({ query: "elite" }), []);
  assert.equal(
    cursorFrom(workspace.draft.book, { search: "?q=elite+wu", hash: "" }).list.query,
    "wu",
  );
  assert.deepEqual(await found({ query: "li", result: "1-0" }), [2]);
  assert.deepEqual(await found({ query: "1–0", order: "-number" }), [2, 0]);
  assert.deepEqual(
    analysis.printed.map(({ index }) => index),
    [2, 0],
  );
  assert.deepEqual(await found({ order: "event" }), [1, 0, 2]);
  assert.deepEqual(await found({ order: "-event" }), [0, 1, 2]);
});

test("a range to print is forgotten with its document", async () => {
  const { analysis, workspace, until } = await open("1. C2=5");
  analysis.set({ range: [1, 1] });
  const { book } = await read({ text: "1. H2+3", fields: {} });
  workspace.open(newDraft(book, {}), firstCursor(book, null));
  await until(() => true);
  assert.equal(analysis.range, ALL);
});
