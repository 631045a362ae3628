/** The page of rated puzzles. */

import { html } from "../../vendor/lit-html.js";
import { gameOf, hasStones } from "../games/games.js";
import { embeddedJson, find } from "../lib/dom.js";
import { pushEntry, replaceEntry } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { trouble, when } from "../ui/controls.js";
import { mount } from "../ui/mount.js";
import { analysisLink, exerciseView } from "./exercise-view.js";
import { Trainer } from "./trainer.js";

const draw = mount(find("#app"), () => page(trainer));
const trainer = new Trainer(embeddedJson("#setup"), draw);

/** @param {Trainer} trainer */
function page({ problem, exercise, standing, setup, failure }) {
  const failed = trouble(failure, problem ? goOn : show);
  if (problem === null)
    return html`<header class="intro"><h1>${setup.title}</h1>
      <p>${t("You have tried all of these. Those that you missed will come back.")}</p>
      <p><a class="button" href="/practice">${t("Puzzles")}</a></p></header>`;
  if (!(problem && exercise && standing)) return failed;
  const { rating, is_provisional, change, is_settled } = standing;
  const about = [
    hasStones(problem) &&
      gameOf(problem).name !== setup.title &&
      t("{game} rules", { game: gameOf(problem).name }),
    problem.mistake ? t("From your game") : problem.is_repeat && t("Once more"),
  ];
  const moved = () =>
    html` <span class=${Number(change) > 0 ? "rose" : "fell"}>${Number(change) > 0 ? "+" : "−"}${Math.abs(Number(change))}</span>`;
  const head = html`<header class="title-bar">
    <h1>${setup.title}</h1><small>${about.filter(Boolean).join(" · ")}&nbsp;</small>
    <b id="rating" class="rating" role="status"><span class="unseen">${t("Your rating")} </span>${rating}${is_provisional ? "?" : ""}${when(change && (change > 0 || !is_provisional), moved)}</b>
  </header>`;
  const side = [failed, is_settled ? afterword(problem, standing) : warning(problem)];
  return exerciseView(exercise, { head, side, next: [t("Next"), goOn, !is_settled] });
}

/** @param {Server.AssignedProblem} problem */
const warning = ({ is_repeat }) =>
  when(
    !is_repeat,
    () => html`<p class="hint">${t("A wrong move, a hint or the answer counts as a miss.")}</p>`,
  );

/** @type {(problem: Server.AssignedProblem, standing: Server.RatingStatus) => unknown} */
function afterword(problem, { problem_rating: n, themes, comes_back, is_provisional }) {
  const isOver = trainer.exercise?.attempt?.status !== "open";
  const facts = [n && t("Puzzle's rating: {n}", { n }), ...(isOver ? themes : [])];
  return html`<div id="afterword" class="afterword">
    <p class="hint">${facts.filter(Boolean).join(" · ")}</p>
    ${when(comes_back, () => html`<p class="hint">${t("It will come back another day.")}</p>`)}
    ${when(is_provisional, () => html`<p class="hint">${t("While your rating has a question mark, it moves in large steps.")}</p>`)}
    ${when(isOver, () => analysisLink(problem))}
  </div>`;
}

function address() {
  const url = new URL(location.href);
  url.searchParams.set("problem", trainer.problem?.key ?? "");
  return url;
}

async function goOn() {
  if (await trainer.open("")) pushEntry({}, address());
  scrollTo(0, 0);
}

async function show() {
  const key = new URLSearchParams(location.search).get("problem") ?? "";
  if (await trainer.open(/^[-0-9a-z]{0,24}$/.test(key) ? key : "")) replaceEntry({}, address());
}

addEventListener("returned", show);
addEventListener("preferences", draw);
show();
