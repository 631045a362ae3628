/** A live lesson as its teacher runs it. */

import { html } from "../../../vendor/lit-html.js";
import { board } from "../../board/board.js";
import { marksOf } from "../../board/scene.js";
import { gameOf, turnAt } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { placeIn } from "../../tree/book.js";
import { endOfLine } from "../../tree/nodes.js";
import { boardPage } from "../../ui/board-page.js";
import { button, icon, iconButton, select, trouble, when } from "../../ui/controls.js";
import { moveList } from "../../ui/move-list.js";
import { moveBox, steppers } from "../../ui/stepping.js";
import { alertOf, arrowsOf, tally, titleBar } from "./parts.js";

/** @import { FollowedLesson, LessonSetup } from "../lesson.js" */
/** @import { Teaching } from "../teaching.js" */

/** @type {(teaching: Teaching, setup: LessonSetup) => unknown} */
function studies(teaching, setup) {
  const options = Object.fromEntries(
    setup.studies.map(([id, title]) => [id, title || t("Untitled")]),
  );
  /** @type {Record<string, string>} */
  const lead = teaching.item && options[teaching.study] ? {} : { "": t("Choose a study") };
  return select(
    t("Study"),
    { ...lead, ...options },
    teaching.item ? teaching.study : "",
    (id) => id && teaching.open(id, 0),
  );
}

/** @type {(teaching: Teaching, followed: FollowedLesson) => unknown} */
export function forTeacher(teaching, { setup, shown, failure }) {
  const { item, at, titles, index, question, isDrawing, isFlipped } = teaching;
  const failed = trouble(teaching.isUnsent ? teaching.failure : "", () => teaching.change());
  const alert = alertOf(!teaching.isUnsent && (teaching.failure || failure));
  if (!item)
    return html`${titleBar(setup)}<div class="card fields narrow">${failed}${alert}
      <p>${t("Open one of your studies. Every pupil's board then follows yours.")}</p>
      ${setup.studies.length ? studies(teaching, setup) : html`<p class="hint">${t("None yet. Open a position, a game or a book in Analysis, and press Save.")}</p><a class="button" href="/check">${t("Analysis")}</a>`}
    </div>`;
  const place = /** @type {Server.Place} */ (placeIn(item, at));
  const isHeard =
    String(shown?.lesson?.place.moves) === String(place.moves) &&
    shown?.lesson?.place.start === place.start;
  const votes = (isHeard && question && shown?.votes) || [];
  const mover = turnAt(item, place.moves.length + 1).side;
  /** @type {[string, Server.LiveLesson["question"]]} */
  const [label, next] =
    question === "open"
      ? [t("Reveal the answers"), "revealed"]
      : question
        ? [t("Hide the answers"), ""]
        : [t("Ask: what would you play?"), "open"];
  const items = Object.fromEntries(titles.map((title, n) => [n, `${n + 1}. ${title}`]));
  return boardPage({
    mode: "teaching",
    head: titleBar(setup),
    board: board({
      setup: item,
      moves: place.moves.map((move) => ({ move })),
      isFlipped,
      marks: isHeard ? marksOf(shown) : {},
      shapes: [...teaching.shapes, ...arrowsOf(place, votes)],
      movable: { side: mover, moves: isHeard ? shown?.legal_moves : [] },
      pen: isDrawing ? "G" : "",
      onMove: (move) => teaching.play(move),
      onDraw: (shape) => teaching.draw(shape),
    }),
    bar: html`<div class="steppers">${steppers((step) => teaching.step(step), !at, at === endOfLine(item.nodes, at))}
      ${iconButton("arrow", t("Draw arrows"), () => teaching.change({ isDrawing: !isDrawing }), { isPressed: isDrawing })}
      ${iconButton("flip", t("Flip the board"), () => teaching.change({ isFlipped: !isFlipped }))}</div>`,
    side: html`${failed}${alert}
      ${button(label, () => teaching.setQuestion(next), { kind: "primary", id: "ask" })}
      ${when(question, () => html`<p id="feedback" class="feedback" role="status">${t("Answers: {n} of {all}", { n: isHeard ? (shown?.answered ?? 0) : 0, all: shown?.pupils ?? 0 })}</p>`)}
      ${tally(votes)}
      ${moveList({ setup: item, nodes: item.nodes, at, empty: t("No moves yet."), onGo: (node) => teaching.goTo(node) })}
      ${when(titles.length > 1, () => select(t("Position"), items, String(index), (n) => teaching.open(teaching.study, Number(n))))}
      ${studies(teaching, setup)}
      <div class="row"><a class="button small" href="?projector" target="_blank">${icon("eye")}${t("For a projector")}</a>
        ${button(t("End the lesson"), () => teaching.end())}</div>
      ${moveBox(gameOf(item), (text) => teaching.play(text).then(() => !teaching.failure))}`,
  });
}
