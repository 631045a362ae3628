/** The page of one stage of the course. */

import { html } from "../../vendor/lit-html.js";
import { board } from "../board/board.js";
import { star } from "../board/picture.js";
import { marksOf } from "../board/scene.js";
import { gameOf, turnAt } from "../games/games.js";
import { embeddedJson, find } from "../lib/dom.js";
import { pushEntry, replaceEntry } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { sentences } from "../lib/notation.js";
import { arrowFor } from "../tree/shapes.js";
import { boardPage } from "../ui/board-page.js";
import { button, icon, when } from "../ui/controls.js";
import { mount } from "../ui/mount.js";
import { moveBox } from "../ui/stepping.js";
import { Stage } from "./stage.js";

const pieceChoice = document.querySelector("#piece-choice");
const draw = mount(find("#app"), () => page(stage));
const stage = new Stage(embeddedJson("#setup"), draw);

/** @param {Stage} stage */
function page(stage) {
  const { lesson, setup, index, step, feedback, isDone, canMove, isBusy } = stage;
  const head = html`<div class="lesson-head">
    <header class="title-bar">
      <h1>${setup.title}</h1><a class="button small quiet" href="/learn">${icon("grid")}${t("All stages")}</a>
    </header>
    <p id="prompt" class="headline">${lesson.sentence}</p>
  </div>`;
  const goOn = () => (stage.next === undefined ? location.assign("/learn") : visit(stage.next));
  const isStuck = step ? step.verdict === "lost" : !isBusy;
  const onward = stage.done.has(lesson.key) ? t("Next") : t("Skip");
  const bar = html`<div id="lesson" class="exercise-actions" data-status=${isBusy ? "busy" : isDone ? "done" : "open"}>
    ${button(t("Hint"), () => stage.hint(), { icon: "bulb", kind: "", isDisabled: !canMove })}
    ${button(t("Start again"), () => stage.begin(), {
      icon: "again",
      kind: isStuck ? "onward" : "",
      isDisabled: step && !step.moves.length,
    })}
    ${button(onward, goOn, { icon: "next", id: "next", kind: isDone ? "onward" : "" })}
  </div>`;
  const said = html`<p id="feedback" class="feedback" role="status" data-testid="reason" data-tone=${feedback.tone}
    >${sentences([feedback.text]) || when(canMove, () => html`<span class="hint">${t("Play your move on the board.")}</span>`)}</p>`;
  const prize = when(
    isDone,
    () => html`<svg class="prize" viewBox="0 0 100 100" aria-hidden="true">${star("")}</svg>`,
  );
  return boardPage({
    mode: "lesson",
    head,
    board: [board(boardOf(stage)), prize],
    bar,
    side: [
      when(!index && pieceChoice, () => pieceChoice),
      said,
      dots(stage),
      when(lesson.goal !== "stars", () => moveBox(gameOf(lesson), (text) => stage.play(text))),
    ],
  });
}

/** @type {(stage: Stage) => import("../board/scene.js").BoardConfig} */
function boardOf(stage) {
  const { lesson, step, onBoard, canMove } = stage;
  const pupil = turnAt(lesson, lesson.past.length + 1);
  const isSettled = onBoard === step?.moves;
  // A ring would pass for an O.
  const hint = canMove ? step?.hint : null;
  const isSquares = gameOf(lesson).look === "squares";
  const reached = onBoard.map((move) => move.slice(2));
  return {
    setup: lesson,
    moves: [...lesson.past, ...onBoard].map((move) => ({ move })),
    isFlipped: pupil.isSecond && gameOf(lesson).piecesMove,
    movable: canMove ? { side: pupil.side, moves: step?.legal_moves } : undefined,
    marks: {
      ...(isSettled ? { ...marksOf(step), blocker: step?.marks.blocker } : {}),
      star: isSquares && hint ? [hint] : step?.stars.filter((cell) => !reached.includes(cell)),
    },
    shapes: hint && !isSquares ? arrowFor(lesson, hint, "G") : [],
    onMove: (move) => stage.play(move),
    onHint: async (text) => {
      if (text && canMove && lesson.goal === "stars") await stage.hint(); // For one who cannot read.
      if (text) stage.tell("", text);
    },
  };
}

/** @param {Stage} stage */
const dots = ({ setup, done, index }) =>
  html`<nav class="lesson-dots" aria-label=${setup.title}>${setup.lessons.map(({ key }, at) => {
    const name = t("Lesson {n}", { n: at + 1 }) + (done.has(key) ? `, ${t("solved")}` : "");
    return html`<button type="button" class=${done.has(key) ? "done" : ""} aria-label=${name}
      aria-current=${at === index} @click=${() => visit(at)}></button>`;
  })}</nav>`;

/** @param {number} index */
function visit(index) {
  pushEntry({}, `?item=${index + 1}`);
  show();
  scrollTo(0, 0);
}

function show() {
  stage.open(Number(new URLSearchParams(location.search).get("item")));
  replaceEntry({}, `?item=${stage.index + 1}`);
}

addEventListener("returned", show);
addEventListener("online", () => stage.step || show());
addEventListener("preferences", draw);
show();
