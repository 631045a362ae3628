/** A set of problems, taken one at a time. */

import { readable } from "../analysis/words.js";
import { BoardView } from "../board/board-view.js";
import {
  button,
  embeddedJson,
  find,
  make,
  onClick,
  onLineEntered,
  refill,
  setText,
} from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { thisBrowser, thisTab } from "../lib/storage.js";
import { Exercise } from "./exercise.js";

/** @type {({key: string, number: number, title: string, text: string} & import("../board/games.js").Setup)[]} */
const problems = embeddedJson("#problems");
/** @type {{set: string | null, solved: string[], onward?: string, link?: object, revision?: number}} */
const setup = embeddedJson("#setup");
// Stored format 6 kept here what the server had not yet heard of.
const solved = new Set([
  ...setup.solved,
  ...(thisBrowser.get(`unsent-progress-${setup.set}`) ?? []),
]);
const view = new BoardView(find("#board"));
const exercise = new Exercise(view, onAttempt);
let current = 0;

const attemptKey = () =>
  `attempt-${setup.set}-${problems[current].key}-${current}${setup.revision ? `-${setup.revision}` : ""}`;

/** @param {import("./exercise.js").Attempt} attempt */
function onAttempt(attempt) {
  const { key } = problems[current];
  thisTab.set(attemptKey(), attempt);
  if (attempt.status === "solved" && attempt.counts !== false) solved.add(key);
  drawAfterword(attempt);
  drawProgress();
}

/** @param {import("./exercise.js").Attempt} [attempt] */
function drawAfterword(attempt) {
  const { text, k } = problems[current];
  const isOver = attempt && (attempt.status !== "open" || attempt.goal.kind === "none");
  find("#afterword").hidden = !isOver;
  const said = attempt?.comments ?? [];
  find("#comments").replaceChildren(
    ...said.map((text) => make("p", { dir: "auto" }, readable(text))),
  );
  find("#analyse").setAttribute(
    "href",
    `/check?${new URLSearchParams({ text, ...(k ? { k: String(k) } : {}) })}`,
  );
}

function drawProgress() {
  const count = problems.filter(({ key }) => solved.has(key)).length;
  const isSet = problems.length > 1;
  // Spaced as the server spaces the set's title, with which it is compared.
  const title = problems[current].title?.trim().replace(/\s+/g, " ");
  find("#progress").hidden = !isSet;
  find("#next-problem").hidden = !isSet && !setup.onward;
  setText(find("#progress h2"), t("Solved: {n} of {all}", { n: count, all: problems.length }));
  const name = [
    isSet && `${current + 1} / ${problems.length}`,
    title !== find("h1").textContent && title,
  ];
  setText(find("#problem-title"), name.filter(Boolean).join(" · "));
  refill(find("#progress div"), [count, current], () =>
    problems.map(({ key }, index) => {
      const name = t("Problem {n}", { n: index + 1 }) + (solved.has(key) ? `, ${t("solved")}` : "");
      const kind = `button small${solved.has(key) ? " solved" : ""}`;
      const state = { class: kind, "aria-label": name, "aria-current": String(index === current) };
      return button(String(index + 1), () => visit(index), state);
    }),
  );
}

/** @param {number} index */
function addressOf(index) {
  const address = new URL(location.href);
  if (problems.length > 1) address.searchParams.set("item", String(problems[index].number));
  return address;
}

/** @param {number} index */
function visit(index) {
  history.pushState(null, "", addressOf(index));
  show();
  scrollTo(0, 0);
  find("#exercise-actions").scrollIntoView({ block: "nearest" });
}

function show() {
  const asked = Number(new URLSearchParams(location.search).get("item"));
  const first = problems.findIndex(({ key, number }) =>
    asked ? number >= asked : !solved.has(key),
  );
  current = Math.max(first, 0);
  history.replaceState(null, "", addressOf(current));
  drawAfterword();
  drawProgress();
  const item = problems[current];
  const address = { set: setup.set, link: setup.link, key: item.key };
  exercise.begin({ item, past: [], address }, thisTab.get(attemptKey()) ?? undefined);
}

function goOn() {
  const order = [...problems.keys()]
    .map((step) => (current + 1 + step) % problems.length)
    .slice(0, -1);
  const next = order.find((index) => !solved.has(problems[index].key));
  if (next === undefined && setup.onward) location.assign(setup.onward);
  else visit(next ?? order[0]);
}

view.onMove = (move) => exercise.attempt(move);
view.onHint = (text) => exercise.remark(text);
onLineEntered("#typed-move", (text) => exercise.attempt(text));
onClick("#next-problem", goOn);
addEventListener("popstate", show);
show();
find("#exercise-actions").scrollIntoView({ block: "nearest" });
