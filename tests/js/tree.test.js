import assert from "node:assert/strict";
import { test } from "node:test";
import {
  faultOf,
  firstNode,
  moveItem,
  sharedPrefix,
  upgradeItem,
  withNodes,
} from "../../static/js/tree/book.js";
import { layOut } from "../../static/js/tree/layout.js";
import {
  addLine,
  annotate,
  childrenIn,
  endOfLine,
  follow,
  mainLine,
  pathTo,
  promote,
  remove,
  subtree,
  withSign,
} from "../../static/js/tree/nodes.js";

const ROOT = [{ parent: -1, move: "" }];
const line = (moves) => [...moves].map((move) => ({ move }));
/** Each letter is a move, and each word a line from the start. */
const tree = (words) =>
  words.split(" ").reduce((nodes, word) => addLine(nodes, 0, line(word)).nodes, ROOT);
const nameOf = (nodes, at) =>
  pathTo(nodes, at)
    .map((node) => nodes[node].move)
    .join("");
const linesOf = (nodes) =>
  [...nodes.keys()]
    .filter((at) => !childrenIn(nodes)[at].length)
    .map((at) => nameOf(nodes, at))
    .join(" ");
const node = (nodes, moves) => follow(nodes, line(moves));
const shown = ({ nodes, at }) => [linesOf(nodes), nameOf(nodes, at)];

test("a new move becomes a variation, and a known one changes nothing", () => {
  const nodes = tree("abc");
  assert.deepEqual(shown(addLine(nodes, 1, line("xy"))), ["abc axy", "ax"]);
  assert.deepEqual(shown(addLine(nodes, 1, line("bz"))), ["abc abz", "ab"]);
  assert.equal(addLine(nodes, 1, line("bc")).nodes, nodes);
  assert.equal(linesOf(nodes), "abc");
});

test("playing on after a finished game leaves its main line alone, until that is promoted", () => {
  const nodes = annotate(tree("ab"), 2, { comment: "resigns" });
  const once = addLine(nodes, 2, line("c"), true);
  const twice = addLine(once.nodes, 2, line("d"), true);
  assert.deepEqual(shown(twice), ["ab abc abd", "abd"]);
  const promoted = promote(once.nodes, once.at);
  assert.deepEqual([...shown(promoted), promoted.nodes[2].comment], ["abc", "abc", "resigns"]);
});

test("promoting lifts a variation one level, and keeps the place", () => {
  const nodes = tree("abc axy axz aw");
  const once = promote(nodes, node(nodes, "axz"));
  assert.deepEqual(shown(once), ["abc axz axy aw", "axz"]);
  assert.deepEqual(shown(promote(once.nodes, once.at)), ["axz axy abc aw", "axz"]);
  assert.equal(promote(nodes, 2).nodes, nodes);
});

test("deleting takes all that follows, and a variation takes the main line's place", () => {
  const nodes = tree("abc abd axy");
  assert.deepEqual(shown(remove(nodes, node(nodes, "ab"))), ["axy", "a"]);
  assert.deepEqual(shown(remove(nodes, node(nodes, "axy"))), ["abc abd ax", "ax"]);
});

test("what follows a move can be taken as a tree of its own", () => {
  const nodes = tree("abcd abx ay");
  assert.deepEqual(subtree(nodes, node(nodes, "ab")), tree("cd x"));
});

test("random edits keep the list depth first, and each comment on its own move", () => {
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  let nodes = ROOT;
  for (let step = 0; step < 2000; step++) {
    const at = random(nodes.length);
    const add = () => addLine(nodes, at, line("abc"[random(3)]));
    const edited = [
      add,
      add,
      add,
      add,
      add,
      () => promote(nodes, at),
      () => (childrenIn(nodes)[at].length < 2 && at > 40 ? remove(nodes, at) : add()),
    ][random(7)]();
    nodes = annotate(edited.nodes, edited.at, { comment: nameOf(edited.nodes, edited.at) });
  }
  assert.ok(nodes.length > 50);
  for (let at = 1; at < nodes.length; at++) {
    assert.equal(nodes[at].comment, nameOf(nodes, at));
    assert.ok([0, ...pathTo(nodes, at - 1)].includes(nodes[at].parent));
  }
});

test("no depth of nesting overflows the stack", () => {
  const nodes = [...ROOT];
  for (let parent = 0; parent < 20_000; parent += 2)
    nodes.push({ parent, move: "a" }, { parent, move: "b" });
  const last = nodes.length - 1;
  assert.equal(layOut(nodes, last).at(-1).depth, 10_000);
  assert.equal(remove(promote(nodes, last).nodes, last).nodes.length, last);
});

test("a list shows variations after the move that they replace", () => {
  const nodes = tree("abc axy axz");
  const entries = layOut(nodes, 0).map(
    (each) => `${each.startsRow ? "|" : ""}${nodes[each.node].move}${each.depth}`,
  );
  assert.equal(entries.join(" "), "|a0 b0 |x1 y1 |z2 |c0");
});

test("a large tree unfolds only the variation that is being read", () => {
  const nodes = tree(`${"a".repeat(200)} bcdef bcx`);
  const variations = (at) =>
    layOut(nodes, at)
      .filter(({ depth }) => depth)
      .map((each) => nodes[each.node].move + (each.isCut ? "…" : ""));
  assert.equal(variations(0).join(""), "bcd…");
  assert.equal(variations(node(nodes, "bc")).join(""), "bcdxef");
});

test("a fault follows its move off the main line and back, and the result stays", () => {
  const item = { nodes: annotate(tree("ab ax"), 2, { fault: "here" }), tags: { Result: "1-0" } };
  const aside = withNodes(item, promote(item.nodes, 3).nodes);
  const back = withNodes(aside, promote(aside.nodes, 3).nodes);
  assert.deepEqual([faultOf(aside), faultOf(back), aside.tags], [undefined, "here", item.tags]);
});

test("a sign is changed apart from the numbered marks", () => {
  assert.deepEqual([withSign("?", "! $14"), withSign("", "$14 !")], ["? $14", "$14"]);
});

test("a fault that stored format 6 kept on the item moves to its last move", () => {
  const old = { nodes: tree("ab"), fault: { code: "illegal_move", unplayed: ["c", "d e"] } };
  const { fault, unplayed } = upgradeItem(old).nodes[2];
  assert.deepEqual(
    [fault, unplayed[1]],
    [{ code: "illegal_move" }, { parent: 0, move: "c", comment: "d e" }],
  );
});

test("problems and annotated games open at the start, and others at the end", () => {
  const nodes = tree("abc");
  const opened = [
    firstNode({ nodes }, false),
    firstNode({ nodes }, true),
    firstNode({ nodes: tree("abc x") }, false),
    firstNode({ nodes: annotate(nodes, 1, { comment: "!" }) }, false),
    firstNode({ nodes: annotate(nodes, 3, { fault: {} }) }, true),
  ];
  assert.deepEqual(opened, [endOfLine(nodes, 0), 0, 0, 0, mainLine(nodes).length]);
});

test("a book's items move, and a long name that their titles share is found", () => {
  assert.deepEqual(moveItem({ items: [..."abc"] }, 0, 2).items, [..."bca"]);
  const prefix = (...titles) => sharedPrefix(titles.map((title) => ({ title })));
  assert.equal(
    prefix("The Secret in the Orange 1", "The Secret in the Orange 12"),
    "The Secret in the Orange ",
  );
  assert.equal(prefix("Mate in 2", "Mate in 3") + prefix("The only title here"), "");
});
