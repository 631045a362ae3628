/** Random edits, undos and exports against a real server. */

import assert from "node:assert/strict";
import { test } from "node:test";
import "./browser.js";
import { exported, read as readSource } from "../../static/js/analysis/reading.js";
import { Workspace } from "../../static/js/analysis/workspace.js";
import { ask } from "../../static/js/lib/http.js";
import { forServer, needsMending, placeIn } from "../../static/js/tree/book.js";
import { annotate, pathTo, promote, remove, withSign } from "../../static/js/tree/nodes.js";

const TAGS = '[Red "<r>"]\n[Result "1-0"]\n';
const TEXTS = [
  `${TAGS}{<a>} 1. 炮二平五 $14 {<b>} 马８进７ (1... 炮８平５ $15 {<c>} 2. 马二进四 {<d>} 卒７进１) 2. 马八进六 $16 {<e>} ({<f>} 2. 兵七进一 $17) 车９平８ {<g>} 3. 车一进一 $18 (3. 兵三进一 {<h>}) 1-0`,
  `${TAGS}1. h2e2! $19 {<a>} h9g7 ({<b>} 1... b9c7 {<c>}) 2. h0g2 {<d>} 1-0`,
  `${TAGS}1. P2-5 {<a>} M8.7 2. X1.5 {<b>} X9-8 $20 3. M2.3 {<c>} 1-0`,
  `[Game "Tic-tac-toe"]\n${TAGS.replace("Red", "X")}1. 0,0 {<a>} 0,0 $21 {<b>} 2. 1,1 {<c>} ({<d>} 2. 2,2) 0,1 1-0`,
];

let seed = 1;
const random = (below) => {
  seed = (seed * 48271) % 2147483647;
  return seed % below;
};
const pick = (choices) => choices[random(choices.length)];

const read = async (text) => (await readSource({ text, fields: {} })).book;

/** Every comment, numbered mark and tag is a word that stands only once. */
const wordsIn = (value) =>
  JSON.stringify(value, (key, each) => (["fault", "notes", "title"].includes(key) ? 0 : each))
    .match(/<\w+>|\$\d+|"1-0"/g)
    ?.sort() ?? [];
const movesIn = ({ nodes }) => nodes.flatMap((node) => [node, ...(node.unplayed?.slice(1) ?? [])]);
const linesIn = ({ nodes }) =>
  new Set(nodes.map((_, at) => String(pathTo(nodes, at).map((node) => nodes[node].move))));

/** Each returns the words that it may take away, and those that it adds. */
const EDITS = {
  async play(workspace, at) {
    const report = await ask("/check/position", placeIn(workspace.item, at));
    if (report.legal_moves.length) workspace.play([{ move: pick(report.legal_moves) }], at);
    return [[], []];
  },
  promote(workspace, at) {
    workspace.editTree(promote(workspace.item.nodes, at));
    return [[], []];
  },
  remove(workspace, at) {
    const { nodes } = workspace.item;
    const below = nodes.filter((_, each) => pathTo(nodes, each).includes(at));
    if (at) workspace.editTree(remove(nodes, at));
    return [wordsIn(below), []];
  },
  comment(workspace, at) {
    const [{ nodes }, word] = [workspace.item, `<w${seed}>`];
    workspace.editTree({ nodes: annotate(nodes, at, { comment: `${word} } \0` }), at });
    return [wordsIn(nodes[at].comment ?? ""), [word]];
  },
  mark(workspace, at) {
    const { nodes } = workspace.item;
    const mark = withSign(pick(["", "!", "?!"]), nodes[at].mark);
    if (at) workspace.editTree({ nodes: annotate(nodes, at, { mark }), at });
    return [[], []];
  },
};

async function edit(workspace) {
  const [before, name] = [workspace.item, pick([...Object.keys(EDITS), "play", "promote"])];
  const last = before.nodes.findIndex(({ fault }) => fault);
  const at = name === "play" && last >= 0 && random(2) ? last : random(before.nodes.length);
  const [named, added] = await EDITS[name](workspace, at);
  while (needsMending(workspace.item)) {
    const { nodes } = await ask("/check/mended", forServer(workspace.item));
    workspace.completeEdit({ ...workspace.item, nodes }, 0);
  }
  const kept = wordsIn(before).filter((word) => !named.includes(word));
  assert.deepEqual(wordsIn(workspace.item), [...kept, ...added].sort(), name);
  if (name !== "remove") {
    const lines = linesIn(workspace.item);
    assert.ok(
      [...linesIn(before)].every((line) => lines.has(line)),
      name,
    );
  }
  if (workspace.item === before || random(4)) return;
  const after = workspace.item;
  workspace.revert("undo");
  assert.deepEqual(workspace.item, before);
  workspace.revert("redo");
  assert.deepEqual(workspace.item, after);
}

async function checkExport(item) {
  const text = await (await exported([item])).text();
  const [again, ...more] = (await read(text)).items;
  const gist = (each) => [wordsIn(each), linesIn(each), movesIn(each).length];
  assert.deepEqual([...gist(again), more.length], [...gist(item), 0], text);
}

test("any run of edits, undos and exports keeps what no edit named", async () => {
  for (let run = 0; run < 24; run++) {
    const workspace = new Workspace();
    const text = TEXTS[run % TEXTS.length];
    workspace.open({ id: "", book: await read(text), undo: [] }, { item: 0, node: 0 });
    assert.deepEqual(wordsIn(workspace.item), [...text.match(/<\w+>|\$\d+|"1-0"/g)].sort());
    for (let step = 0; step < 14; step++) {
      await edit(workspace);
      if (!random(3)) await checkExport(workspace.item);
    }
  }
});
