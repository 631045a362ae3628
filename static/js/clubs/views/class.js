/** A live lesson as a pupil or a projector shows it. */

import { html } from "../../../vendor/lit-html.js";
import { board } from "../../board/board.js";
import { marksOf } from "../../board/scene.js";
import { gameOf } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { spell } from "../../lib/notation.js";
import { arrowFor } from "../../tree/shapes.js";
import { boardPage } from "../../ui/board-page.js";
import { when } from "../../ui/controls.js";
import { alertOf, arrowsOf, tally, titleBar } from "./parts.js";

/** @param {import("../lesson.js").FollowedLesson} followed */
export function forClass(followed) {
  const { setup, shown, failure, refusal } = followed;
  const alert = alertOf(failure || refusal);
  if (!shown?.lesson)
    return [
      titleBar(setup),
      alert,
      when(
        shown,
        () =>
          html`<p class="card" role="status">${t("No lesson is on. It will appear here when it begins.")}</p>`,
      ),
    ];
  const { lesson, legal_moves, to_move, own_vote, votes, answered } = shown;
  const { place, shapes, is_flipped, question } = lesson;
  const mayVote = question === "open" && setup.view === "pupil";
  const side = gameOf(place).sides[to_move];
  const headline = {
    "": t("Watch the board."),
    open: t("What would you play for {side}?", { side }),
    revealed: t("What the class would play"),
  }[question];
  const own =
    own_vote && t("Your answer: {move}. You can still change it.", { move: spell(own_vote) });
  const status = mayVote
    ? own || t("Play your move on the board.")
    : t("Answers: {n}", { n: answered });
  return boardPage({
    mode: "exercise",
    head: html`${titleBar(setup)}<p id="prompt" class="headline" role="status">${headline}</p>`,
    board: board({
      setup: place,
      moves: place.moves.map((move) => ({ move })),
      isFlipped: is_flipped,
      marks: marksOf(shown),
      shapes: [
        ...shapes,
        ...arrowsOf(place, votes),
        ...arrowFor(place, mayVote ? own_vote?.move : "", "B"),
      ],
      movable: mayVote ? { side: to_move, moves: legal_moves } : undefined,
      onMove: (move) => mayVote && followed.vote(move),
    }),
    side: [
      alert,
      when(question, () => html`<p id="feedback" class="feedback" role="status">${status}</p>`),
      tally(votes),
    ],
  });
}
