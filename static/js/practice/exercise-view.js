/** A puzzle, or a mistake to try again, on the page. */

import { html } from "../../vendor/lit-html.js";
import { board } from "../board/board.js";
import { marksOf } from "../board/scene.js";
import { gameOf } from "../games/games.js";
import { t } from "../lib/i18n.js";
import { boardPage } from "../ui/board-page.js";
import { button, icon, unbroken, when } from "../ui/controls.js";
import { moveBox } from "../ui/stepping.js";
import { promptOf, studentOf } from "./coach.js";

/**
 * @param {import("./exercise.js").Exercise} exercise
 * @param {{head: unknown, side?: unknown, next?: [label: string, act: () => void, isDisabled?: boolean]}} around
 */
export function exerciseView(exercise, { head, side, next }) {
  const { puzzle, attempt, onBoard, report, feedback, canMove, isBusy, playback } = exercise;
  const student = studentOf(puzzle, attempt?.goal);
  const isOpen = attempt?.status === "open";
  const isUntouched =
    isOpen && attempt?.moves.length === attempt?.goal.opening.length && feedback.tone !== "failed";
  /** @type {Partial<import("../board/scene.js").BoardConfig>} */
  const forPlay = {
    movable: canMove ? { side: student.side, moves: report?.legal_moves } : undefined,
    marks: { ...marksOf(onBoard === attempt?.moves ? report : undefined), ...feedback.marks },
    onMove: (move) => exercise.play(move),
    onHint: (text) => text && exercise.tell("", text),
  };
  const why = () =>
    button(playback.isOn ? t("Back to the puzzle") : t("Show why"), () => exercise.toggleReason(), {
      id: "show-why",
      icon: playback.isOn ? "again" : "eye",
    });
  return boardPage({
    mode: "exercise",
    head: html`${head}<p id="prompt" class="headline">${promptOf(puzzle, attempt?.goal)}</p>`,
    board: board({
      setup: puzzle.item,
      moves: [...puzzle.past, ...onBoard, ...playback.moves],
      isFlipped: student.isSecond,
      ...(playback.isOn
        ? { marks: playback.marks, onPress: () => exercise.toggleReason() }
        : forPlay),
    }),
    bar: html`<div id="exercise" class="exercise-actions" data-status=${isBusy ? "busy" : (attempt?.status ?? "")}>
      ${button(t("Hint"), () => exercise.hint(), { icon: "bulb", kind: "", isDisabled: !canMove })}
      ${button(t("Show me"), () => exercise.showAnswer(), { icon: "eye", kind: "", isDisabled: isBusy || !isOpen })}
      ${button(t("Start again"), () => exercise.begin(), { icon: "again", kind: "", isDisabled: isUntouched })}
      ${next && button(next[0], next[1], { icon: "next", isDisabled: next[2], kind: attempt && !isOpen ? "primary" : "" })}
    </div>`,
    side: html`<div class="feedback-row"><p id="feedback" class="feedback" role="status" data-testid="reason" data-tone=${feedback.tone}
        >${when(feedback.text, () => unbroken(feedback.text))}${when(
          !feedback.text && canMove,
          () => html`<span class="hint">${t("Play your move on the board.")}</span>`,
        )}</p>
      ${when(feedback.reason?.line[1], why)}</div>
      ${side}${moveBox(gameOf(puzzle.item), (text) => exercise.play(text))}`,
  });
}

/** @param {{text: string, k: number | null}} puzzle */
export function analysisLink({ text, k }) {
  const query = new URLSearchParams({ text, ...(k ? { k: String(k) } : {}) });
  return html`<a class="button small" href="/check?${query}">${icon("search")}${t("Analysis")}</a>`;
}
