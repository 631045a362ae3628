import { numbered, unbroken } from "../analysis/words.js";
import { gameOf, turnAt } from "../board/games.js";
import { enable, find, make, onClick, refill, setText } from "../lib/dom.js";
import { ask, explain, pause } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import {
  goalOf,
  hintAfter,
  judge,
  placeAfter,
  promptOf,
  solutionAfter,
  studentOf,
} from "./coach.js";

/** @typedef {import("../tree/nodes.js").Move} Move */
/** @typedef {{goal: import("./coach.js").Goal, moves: Move[], status: "open" | "solved" | "shown", comments?: string[], counts?: boolean}} Attempt */

const BEFORE_REPLY = 400;
const BETWEEN_SHOWN = 700;

/** One problem on a board: takes the student's moves, answers them, and helps when asked. */
export class Exercise {
  /** @type {import("./coach.js").Problem | null} */
  #problem = null;
  /** @type {Attempt | null} */
  #attempt = null;
  /** @type {Move[]} They run ahead of the attempt while a move is judged, and behind it while the answer plays. */
  #onBoard = [];
  /** @type {any} That of the attempt's last position. */
  #report = null;
  #feedback = { tone: "", text: "" };
  /** @type {Record<string, string[]>} */
  #marks = {};
  #request = new AbortController();
  #isBusy = false;

  /**
   * @param {import("../board/board-view.js").BoardView} view
   * @param {(attempt: Attempt) => void} onChange So that a reload can resume it.
   */
  constructor(view, onChange) {
    this.view = view;
    this.onChange = onChange;
    onClick("#hint", () => this.#run((signal) => this.#hint(signal)));
    onClick("#show-me", () => this.#run((signal) => this.#show(signal)));
    onClick("#start-again", () => this.#problem && this.begin(this.#problem));
    addEventListener("preferences", () => this.#draw());
  }

  /**
   * @param {import("./coach.js").Problem} problem
   * @param {Attempt} [earlier]
   */
  begin(problem, earlier) {
    this.stop();
    [this.#problem, this.#attempt, this.#onBoard, this.#report] = [
      problem,
      null,
      earlier?.moves ?? [],
      null,
    ];
    this.#run(async (signal) => {
      const onWait = () => this.#tell("", t("The engine is getting ready. That happens once."));
      const goal = await goalOf(problem, signal, onWait);
      // Its author may have changed it since.
      const isSame = earlier && JSON.stringify(earlier.goal) === JSON.stringify(goal);
      /** @type {Attempt} */
      const attempt = isSame ? earlier : { goal, moves: goal.opening, status: "open" };
      const { report } = await ask("/check/position", placeAfter(problem, attempt.moves), signal);
      this.#commit(attempt, report, signal);
      this.#tell(attempt.status === "solved" ? "right" : "", this.#conclusion());
    });
  }

  stop() {
    this.#request.abort();
    [this.#problem, this.#isBusy, this.#marks] = [null, false, {}];
    this.#drawMarks();
  }

  /**
   * @param {string} text A move in any notation.
   * @returns {Promise<boolean>} Whether it was a legal one.
   */
  async attempt(text) {
    const [problem, before] = [this.#problem, this.#attempt];
    if (!(problem && before && this.#canMove)) return false;
    let isLegal = false;
    await this.#run(async (signal) => {
      const play = (/** @type {Move[]} */ moves, /** @type {string} */ move) =>
        ask("/check/move", { place: placeAfter(problem, moves), text: move }, signal);
      let played = await play(before.moves, text);
      isLegal = !played.refusal;
      if (!isLegal) return this.#tell("wrong", played.refusal, { blocker: played.blockers });
      const moves = [...before.moves, { move: played.move, spelling: played.spelling }];
      this.#onBoard = [...moves];
      this.#tell("", t("Checking…"));
      const [ruling] = await Promise.all([judge(problem, moves, signal), pause(BEFORE_REPLY)]);
      if (signal.aborted) return;
      if (ruling.verdict === "undecided") return this.#tell("", ruling.message ?? "");
      if (ruling.verdict !== "right") {
        // A move that is only not proved to win is not marked as a fault.
        const fault = ruling.verdict === "wrong" ? gameOf(problem.item).cellsOf(played.move) : [];
        return this.#tell(ruling.verdict ?? "", `${t("Try again.")} ${ruling.message}`, { fault });
      }
      const { line = [], is_done, comments, counts } = ruling;
      if (line.length) played = await play(moves, line[0].move);
      const status = is_done ? "solved" : "open";
      const attempt = { ...before, moves: [...moves, ...line], comments, counts };
      this.#commit({ ...attempt, status }, played.report, signal);
      this.#tell(
        "right",
        [t("Right."), ruling.message, this.#conclusion()].filter(Boolean).join(" "),
      );
    });
    return isLegal;
  }

  /** @param {string} text A word from the board about a tap. */
  remark(text) {
    if (text) this.#tell("", text);
  }

  get #canMove() {
    return !this.#isBusy && this.#attempt?.status === "open" && this.#attempt.goal.kind !== "none";
  }

  #conclusion() {
    const [problem, attempt] = [this.#problem, this.#attempt];
    if (problem && attempt?.status === "solved") {
      if (problem.mistake) return "";
      if (attempt.counts === false)
        return t("You saw its answer, so it counts once you solve it again tomorrow.");
      return attempt.comments ? t("Solved! The author's comments are below.") : t("Solved!");
    }
    if (!problem || attempt?.status !== "shown" || !attempt.moves.length) return "";
    const [moves, spellings] = [
      attempt.moves.map(({ move }) => move),
      attempt.moves.map(({ spelling }) => spelling),
    ];
    return t("The answer: {moves}", {
      moves: numbered(problem.item, problem.past.length + 1, moves, spellings),
    });
  }

  /**
   * One thing at a time. Whatever happens, the board then shows the attempt as it stands.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #run(work) {
    this.#request = new AbortController();
    const { signal } = this.#request;
    this.#isBusy = true;
    this.#tell("", "");
    await work(signal).catch((error) => signal.aborted || this.#tell("failed", explain(error)));
    if (signal.aborted) return;
    [this.#isBusy, this.#onBoard] = [false, this.#attempt?.moves ?? []];
    this.#draw();
  }

  /**
   * @param {Attempt} attempt
   * @param {any} report
   * @param {AbortSignal} signal
   */
  #commit(attempt, report, signal) {
    if (signal.aborted) throw new Error("Another problem has begun.");
    [this.#attempt, this.#report] = [attempt, report];
    this.onChange(attempt);
  }

  /** @param {AbortSignal} signal */
  async #hint(signal) {
    const [problem, attempt] = [this.#problem, this.#attempt];
    if (!(problem && attempt)) return;
    const { cell: from, row = 0 } = await hintAfter(problem, attempt.moves, signal);
    const game = gameOf(problem.item);
    if (!from) {
      const n = gameOf(problem.item).hasStones ? problem.item.start.split("/").length - row : row;
      return this.#tell("", t("Hint: look along row {n}.", { n }));
    }
    const piece = game.pieceName(this.view.board?.pieces.get(from) ?? "");
    this.#tell("", t("Hint: move the {piece} that is marked.", { piece }), { hint: [from] });
  }

  /** @param {AbortSignal} signal */
  async #show(signal) {
    const [problem, before] = [this.#problem, this.#attempt];
    if (!(problem && before)) return;
    const { line = [], comments } = await solutionAfter(problem, before.moves, signal);
    const moves = [...before.moves, ...line];
    const { report } = await ask("/check/position", placeAfter(problem, moves), signal);
    this.#commit({ ...before, moves, comments, status: "shown" }, report, signal);
    for (const move of line) {
      this.#onBoard = [...this.#onBoard, move];
      this.#tell("", this.#conclusion());
      if (move !== line.at(-1)) await pause(BETWEEN_SHOWN);
      if (signal.aborted) return;
    }
  }

  /**
   * @param {string} tone
   * @param {string} text
   * @param {Record<string, string[]>} [marks]
   */
  #tell(tone, text, marks = {}) {
    [this.#feedback, this.#marks] = [{ tone, text }, marks];
    this.#draw();
  }

  #draw() {
    const [problem, attempt] = [this.#problem, this.#attempt];
    if (!problem) return;
    const { item, past } = problem;
    const student = attempt ? studentOf(problem, attempt.goal) : turnAt(item, past.length + 1);
    const board = this.view.show(item, [...past, ...this.#onBoard], student.isSecond);
    board.onEdit = null;
    board.showBestMoves([]);
    board.showProof([], "");
    this.view.showValues([]);
    this.view.markFrom(this.#onBoard === attempt?.moves ? { marks: this.#report?.marks } : null);
    board.allow(this.#canMove ? student.side : null, this.#report?.legal_moves);
    this.#drawMarks();
    setText(
      find("#prompt"),
      attempt
        ? promptOf(problem, attempt.goal)
        : (problem.mistake?.prompt ?? t("Setting up the problem…")),
    );
    const { text } = this.#feedback;
    refill(find("#feedback"), [text], () => [text && make("span", {}, ...unbroken(text))]);
    Object.assign(find("#exercise").dataset, {
      tone: this.#feedback.tone,
      status: this.#isBusy ? "busy" : (attempt?.status ?? ""),
    });
    enable(find("#hint"), this.#canMove);
    enable(find("#show-me"), !this.#isBusy && attempt?.status === "open");
    enable(
      find("#start-again"),
      attempt?.status !== "open" ||
        attempt.moves.length > attempt.goal.opening.length ||
        this.#feedback.tone === "failed",
    );
    find("#next-problem").classList.toggle(
      "primary",
      Boolean(attempt && attempt.status !== "open"),
    );
  }

  #drawMarks() {
    for (const kind of ["hint", "fault", "blocker"])
      this.view.board?.mark(kind, this.#marks[kind] ?? []);
  }
}
