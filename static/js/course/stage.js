import { ask, explain, isWarmingUp, pause } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Latest } from "../lib/latest.js";
import { sentences } from "../lib/notation.js";
import { thisTab } from "../lib/storage.js";

/** @typedef {{stage: string, title: string, lessons: Server.ListedLesson[], done: string[]}} StageSetup */

const BEFORE_REPLY = 450;
const BETWEEN_SHOWN = 800;
const LONGEST_SHOWN = 4; // Plies of the answer to a wrong move.
const MISSES_BEFORE_HINT = 2;
const RETRY_AFTER = 2000;

/** One stage of the course, without its DOM. The server judges each move. */
export class Stage {
  index = 0;
  /** @type {Server.LessonStep | undefined} */
  step;
  /** @type {string[]} They run ahead of the step while a move is judged, or a wrong one answered. */
  onBoard = [];
  feedback = { tone: "", text: "" };
  isBusy = false;
  #misses = 0;
  #request = new Latest();

  /**
   * @param {StageSetup} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.setup = setup;
    this.onChange = onChange;
    this.done = new Set(setup.done);
  }

  get lesson() {
    return this.setup.lessons[this.index];
  }

  get isDone() {
    return this.step?.verdict === "done" && !this.isBusy;
  }

  get canMove() {
    return Boolean(this.step) && !this.isBusy && !/done|lost/.test(this.step?.verdict ?? "");
  }

  /** @returns {number | undefined} The next lesson; and after the last, any that was skipped. */
  get next() {
    const { lessons } = this.setup;
    if (this.index + 1 < lessons.length) return this.index + 1;
    const skipped = lessons.findIndex(({ key }, at) => !this.done.has(key) && at !== this.index);
    return skipped < 0 ? undefined : skipped;
  }

  /** @param {number} number From 1; or 0, for the first that is not done. */
  open(number) {
    const { lessons } = this.setup;
    const undone = lessons.findIndex(({ key }) => !this.done.has(key));
    this.index = lessons[number - 1] ? number - 1 : Math.max(undone, 0);
    return this.begin(thisTab.get(this.#kept) ?? []);
  }

  /** @param {string[]} [moves] Those of an unfinished try. */
  begin(moves = []) {
    this.step = undefined;
    this.onBoard = moves;
    this.#misses = 0;
    return this.#run((signal) => this.#ask({ moves }, signal).then((step) => this.#take(step)));
  }

  hint() {
    const { moves = [] } = this.step ?? {};
    return this.#run(async (signal) =>
      this.#take(await this.#ask({ moves, wants_hint: true }, signal)),
    );
  }

  /**
   * @param {string} move In any notation.
   * @returns {Promise<boolean>} Whether it was a legal one.
   */
  async play(move) {
    const before = this.step;
    if (!(before && this.canMove)) return false;
    const { moves } = before;
    await this.#run(async (signal) => {
      if (before.legal_moves.includes(move)) this.#show([...moves, move]);
      const wants_hint = this.#misses + 1 >= MISSES_BEFORE_HINT;
      const step = await this.#ask({ moves, move, wants_hint }, signal);
      const isMiss = /wrong|refused/.test(step.verdict);
      const wanders = step.moves_to_go > 0 && step.moves_to_go >= before.moves_to_go;
      this.#misses = isMiss || wanders ? this.#misses + 1 : 0;
      if (step.verdict === "wrong") await this.#answer(step, signal);
      else if (step.moves.length > moves.length + 1) await pause(BEFORE_REPLY);
      if (!signal.aborted)
        this.#take(this.#misses || this.lesson.is_guided ? step : { ...step, hint: null });
    });
    return this.step?.verdict !== "refused";
  }

  /** @type {(tone: string, text: string) => void} */
  tell(tone, text) {
    this.feedback = { tone, text };
    this.onChange();
  }

  get #kept() {
    return `lesson-${this.lesson.key}`;
  }

  /** @param {string[]} moves */
  #show(moves) {
    this.onBoard = moves;
    this.onChange();
  }

  /**
   * The wrong move stays on the board while the opponent answers it.
   * @type {(step: Server.LessonStep, signal: AbortSignal) => Promise<void>}
   */
  async #answer({ moves, message, reason }, signal) {
    const line = reason?.line.slice(0, LONGEST_SHOWN) ?? [];
    this.tell("wrong", message);
    await pause(BETWEEN_SHOWN);
    for (let shown = 2; shown <= line.length && !signal.aborted; shown++) {
      this.#show([...moves, ...line.slice(0, shown)]);
      await pause(shown < line.length ? BETWEEN_SHOWN : 1.5 * BETWEEN_SHOWN);
    }
  }

  /** @param {Server.LessonStep} step */
  #take(step) {
    const { verdict, message, moves } = step;
    const isOver = verdict === "done" || verdict === "lost";
    this.step = step;
    thisTab.set(this.#kept, isOver ? [] : moves);
    if (verdict === "done") this.done.add(this.lesson.key);
    const tone = {
      "": "",
      right: "",
      done: "right",
      wrong: "wrong",
      refused: "wrong",
      lost: "wrong",
    }[verdict];
    const isLast = this.done.size >= this.setup.lessons.length;
    const stars = step.stars.length && t("Stars to go: {n}", { n: step.stars.length });
    const lead = {
      done: isLast ? t("Well done! You have finished this stage.") : t("Well done!"),
      right: this.lesson.goal === "game" ? "" : stars || t("Good. Keep going."),
      lost: t("Try again."),
    }[String(verdict)];
    this.feedback = { tone, text: sentences([lead, message]) };
  }

  /** @type {(fields: object, signal: AbortSignal) => Promise<Server.LessonStep>} */
  async #ask(fields, signal) {
    const asked = { stage: this.setup.stage, key: this.lesson.key, ...fields };
    for (;;) {
      try {
        return await ask("/learn/step", asked, signal);
      } catch (error) {
        if (!isWarmingUp(error)) throw error;
        this.tell("", explain(error));
        await pause(RETRY_AFTER);
      }
    }
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work One at a time. */
  async #run(work) {
    const signal = this.#request.begin();
    this.isBusy = true;
    this.tell("", "");
    await work(signal).catch((error) => signal.aborted || this.tell("failed", explain(error)));
    if (signal.aborted) return;
    this.isBusy = false;
    this.#show(this.step?.moves ?? this.onBoard);
  }
}
