/** The page of a set of puzzles. */

import { html } from "../../vendor/lit-html.js";
import { gameOf, hasStones } from "../games/games.js";
import { embeddedJson, find } from "../lib/dom.js";
import { pushEntry, replaceEntry } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { button, sheet, when } from "../ui/controls.js";
import { mount } from "../ui/mount.js";
import { analysisLink, exerciseView } from "./exercise-view.js";
import { PuzzleSet } from "./puzzle-set.js";

const draw = mount(find("#app"), () => page(set));
const set = new PuzzleSet(embeddedJson("#problems"), embeddedJson("#setup"), draw);

/** @param {PuzzleSet} set */
function page(set) {
  const { puzzles, index, solved, setup, exercise, nextUnsolved } = set;
  const puzzle = puzzles[index];
  const attempt = exercise?.attempt;
  const isSet = puzzles.length > 1;
  // Spaced as the server spaces the set's title, with which it is compared.
  const title = puzzle.title.trim().replace(/\s+/g, " ");
  const about = [title !== setup.title && title, hasStones(puzzle) && gameOf(puzzle).name].filter(
    Boolean,
  );
  const progress = t("Solved: {n} of {all}", {
    n: puzzles.filter(({ key }) => solved.has(key)).length,
    all: puzzles.length,
  });
  const goOn = () =>
    nextUnsolved === undefined && setup.onward
      ? location.assign(setup.onward)
      : visit(nextUnsolved ?? (index + 1) % puzzles.length);
  const head = html`<header class="title-bar">
    <h1 dir="auto">${setup.title}</h1><small dir="auto">${about.join(" · ")}</small>
    ${when(isSet, () =>
      button(`${index + 1} / ${puzzles.length}`, () => set.list(true), {
        icon: "grid",
        id: "all-puzzles",
        kind: "small quiet",
      }),
    )}
  </header>`;
  const side = html`${when(
    attempt && (attempt.status !== "open" || attempt.goal.kind === "none"),
    () => html`<div id="comments" class="afterword">
      ${exercise?.comments.map((text) => html`<p dir="auto">${text}</p>`)}
      ${analysisLink(puzzle)}
    </div>`,
  )}${when(isSet, () => html`<section id="progress" class="progress"><h2>${progress}</h2>${numbers(set)}</section>`)}`;
  const list = set.isListing
    ? { title: progress, body: html`<div class="progress">${numbers(set)}</div>` }
    : undefined;
  const next =
    isSet || setup.onward ? /** @type {[string, () => void]} */ ([t("Next"), goOn]) : undefined;
  return [
    exercise && exerciseView(exercise, { head, side, next }),
    sheet(list, () => set.list(false)),
  ];
}

/** @param {PuzzleSet} set */
const numbers = ({ puzzles, solved, index }) =>
  html`<div>${puzzles.map(({ key }, at) => {
    const name = t("Puzzle {n}", { n: at + 1 }) + (solved.has(key) ? `, ${t("solved")}` : "");
    return html`<button type="button" class="button small ${solved.has(key) ? "solved" : ""}" aria-label=${name}
      aria-current=${at === index} @click=${() => visit(at)}>${at + 1}</button>`;
  })}</div>`;

/** @param {number} index */
function addressOf(index) {
  const address = new URL(location.href);
  address.searchParams.delete("key");
  if (set.puzzles.length > 1) address.searchParams.set("item", String(set.puzzles[index].number));
  return address;
}

/** @param {number} index */
function visit(index) {
  pushEntry({}, addressOf(index));
  show();
  scrollTo(0, 0);
}

function show() {
  const query = new URLSearchParams(location.search);
  const named = set.puzzles.find(({ key }) => key === query.get("key"));
  set.open(named?.number ?? Number(query.get("item")));
  replaceEntry({}, addressOf(set.index));
}

addEventListener("returned", show);
addEventListener("preferences", draw);
show();
