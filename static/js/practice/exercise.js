import { gameOf, hasStones, numbered, piecesAfter, sizeOf } from "../games/games.js";
import { ask, explain, pause } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Latest } from "../lib/latest.js";
import { say, sentences } from "../lib/notation.js";
import { wordsIn } from "../tree/shapes.js";
import { Playback } from "../ui/playback.js";
import { goalOf, hintAfter, judge, placeAfter, solutionAfter } from "./coach.js";

/** @import { Move } from "../games/games.js" */
/** @import { Goal, Puzzle } from "./coach.js" */
/** @typedef {{goal: Goal, moves: Move[], status: "open" | "solved" | "shown", comments?: string[], counts?: boolean}} Attempt */

const BEFORE_REPLY = 400;
const BETWEEN_SHOWN = 700;

/** One puzzle, without its DOM: takes the student's moves, answers them, and helps when asked. */
export class Exercise {
  /** @type {Attempt | undefined} */
  attempt;
  /** @type {Move[]} They run ahead of the attempt while a move is judged, and behind it while the answer plays. */
  onBoard = [];
  /** @type {Server.BoardReport | undefined} That of the attempt's last position. */
  report;
  /** @type {{tone: string, text: string, marks?: Record<string, string[]>, reason?: Server.ShownReason}} */
  feedback = { tone: "", text: "" };
  /** @type {Server.RatingStatus | undefined} In a rated puzzle, once the server has told it. */
  standing;
  isBusy = false;
  #request = new Latest();

  /**
   * @param {Puzzle} puzzle
   * @param {() => void} onChange
   * @param {(attempt: Attempt) => void} onAttempt So that a reload can resume it.
   */
  constructor(puzzle, onChange, onAttempt) {
    this.puzzle = puzzle;
    this.onChange = onChange;
    this.onAttempt = onAttempt;
    this.playback = new Playback(onChange);
  }

  get canMove() {
    return !this.isBusy && this.attempt?.status === "open" && this.attempt.goal.kind !== "none";
  }

  /** @param {Attempt} [earlier] */
  begin(earlier) {
    this.attempt = undefined;
    this.report = undefined;
    this.onBoard = earlier?.moves ?? [];
    return this.#run(async (signal) => {
      const goal = await goalOf(this.puzzle, signal, () =>
        this.tell("", t("The engine is getting ready. That happens once.")),
      );
      // Its author may have changed it since.
      const isSame = earlier && JSON.stringify(earlier.goal) === JSON.stringify(goal);
      /** @type {Attempt} */
      const attempt = isSame ? earlier : { goal, moves: goal.opening, status: "open" };
      await this.#commit(attempt, signal);
      this.tell(attempt.status === "solved" ? "right" : "", this.#conclusion());
    });
  }

  stop() {
    this.#request.abort();
    this.playback.stop();
  }

  /** Play out the answer to the wrong move, or come back from it. */
  toggleReason() {
    const { feedback, playback } = this;
    if (feedback.reason && !playback.isOn)
      return playback.start(feedback.reason, placeAfter(this.puzzle, this.onBoard));
    playback.stop();
    this.onChange();
  }

  /**
   * @param {string} text A move in any notation.
   * @returns {Promise<boolean>} Whether it was a legal one.
   */
  async play(text) {
    const { puzzle, attempt: before } = this;
    if (!(before && this.canMove)) return false;
    let isLegal = false;
    await this.#run(async (signal) => {
      const played = await ask(
        "/check/move",
        { place: placeAfter(puzzle, before.moves), text },
        signal,
      );
      if ("refusal" in played)
        return this.tell("wrong", played.refusal, { blocker: played.blockers });
      const moves = [...before.moves, { move: played.move, spelling: played.spelling }];
      isLegal = true;
      this.onBoard = moves;
      this.tell("", t("Checking…"));
      const [reply] = await Promise.all([judge(puzzle, moves, signal), pause(BEFORE_REPLY)]);
      const { verdict = "", message = "", line = [], reason, is_done, comments, counts } = reply;
      this.#hear(reply.standing);
      if (signal.aborted) return;
      if (verdict === "undecided") return this.tell("", message);
      // A move that is only not proved to win is not marked as a fault.
      const fault = verdict === "wrong" ? gameOf(puzzle.item).cellsOf(played.move) : [];
      if (verdict !== "right") {
        const words = [t("Try again."), message, reason && say(reason.message)];
        return this.tell(verdict, sentences(words), { fault }, reason);
      }
      await this.#commit(
        {
          ...before,
          moves: [...moves, ...line],
          comments,
          counts,
          status: is_done ? "solved" : "open",
        },
        signal,
      );
      this.tell("right", sentences([t("Right."), this.#conclusion(), message]));
    });
    return isLegal;
  }

  hint() {
    const { puzzle, onBoard } = this;
    const { item, past } = puzzle;
    return this.#run(async (signal) => {
      const { cell, row = 0, standing } = await hintAfter(puzzle, onBoard, signal);
      this.#hear(standing);
      if (!cell)
        return this.tell(
          "",
          t("Hint: look along row {n}.", { n: hasStones(item) ? sizeOf(item) - row : row }),
        );
      const piece = gameOf(item).pieceName(
        piecesAfter(item, [...past, ...onBoard]).get(cell) ?? "",
      );
      this.tell("", t("Hint: move the {piece} that is marked.", { piece }), { hint: [cell] });
    });
  }

  showAnswer() {
    const before = this.attempt;
    return this.#run(async (signal) => {
      if (!before) return;
      const {
        line = [],
        comments,
        message,
        standing,
      } = await solutionAfter(this.puzzle, before.moves, signal);
      this.#hear(standing);
      await this.#commit(
        { ...before, moves: [...before.moves, ...line], comments, status: "shown" },
        signal,
      );
      for (const move of line) {
        this.onBoard = [...this.onBoard, move];
        this.tell("", sentences([message, this.#conclusion()]));
        if (move !== line.at(-1)) await pause(BETWEEN_SHOWN);
        if (signal.aborted) return;
      }
    });
  }

  /** @type {(tone: string, text: string, marks?: Record<string, string[]>, reason?: Server.ShownReason) => void} */
  tell(tone, text, marks, reason) {
    this.feedback = { tone, text, marks, reason };
    this.onChange();
  }

  /** The author's words along the line that was played, without the arrows. */
  get comments() {
    return (this.attempt?.comments ?? []).map(wordsIn).filter((words) => words.trim());
  }

  /** @param {Server.RatingStatus} [standing] A rating changes once, and the change stays in view. */
  #hear(standing) {
    if (standing)
      this.standing = { ...standing, change: standing.change ?? this.standing?.change ?? null };
  }

  #conclusion() {
    const { item, past, prompt } = this.puzzle;
    const { status, counts, moves = [] } = this.attempt ?? {};
    if (status === "shown" && moves.length)
      return t("The answer: {moves}", { moves: numbered(item, past.length + 1, moves) });
    if (status !== "solved" || prompt) return "";
    if (counts === false)
      return t("You saw its answer, so it counts once you solve it again tomorrow.");
    return this.comments.length ? t("Solved! The author's comments are below.") : t("Solved!");
  }

  /**
   * One thing at a time. Whatever happens, the board then shows the attempt as it stands.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #run(work) {
    this.stop();
    const signal = this.#request.begin();
    this.isBusy = true;
    this.tell("", "");
    await work(signal).catch((error) => signal.aborted || this.tell("failed", explain(error)));
    if (signal.aborted) return;
    this.isBusy = false;
    this.onBoard = this.attempt?.moves ?? [];
    this.onChange();
  }

  /** @type {(attempt: Attempt, signal: AbortSignal) => Promise<void>} */
  async #commit(attempt, signal) {
    const report = await ask("/check/position", placeAfter(this.puzzle, attempt.moves), signal);
    signal.throwIfAborted();
    this.attempt = attempt;
    this.report = report;
    this.onAttempt(attempt);
  }
}
