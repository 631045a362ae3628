import { GAMES } from "../board/games.js";
import { enableStepping, Timeline } from "../board/timeline.js";
import {
  announce,
  button,
  embeddedJson,
  find,
  onLineEntered,
  parsePage,
  setText,
} from "../lib/dom.js";
import { explain, post } from "../lib/http.js";
import { notation, spell } from "../lib/notation.js";
import { followLine } from "../tree/lines.js";
import { Editor } from "./editor.js";
import { SolutionPanel } from "./solution.js";

/**
 * A report, as docs/api.md describes it; a text that it reads back from; and each line spelt.
 * @typedef {{report: any, text: string, spellings: import("../board/timeline.js").Spelling[][]}} Study
 */
/** @typedef {{study: Study, verdict: Node[], exports: Node[]}} View */

const SETTLE = 120;
const MARKS = ["win", "cycle", "chased"];

/**
 * @param {ParentNode} root
 * @returns {View}
 */
function viewIn(root) {
  const parts = (/** @type {string} */ selector) => [...find(selector, root).childNodes];
  return {
    study: embeddedJson("#study", root),
    verdict: parts("#verdict"),
    exports: parts("#export"),
  };
}

/** The checker's board. Whatever position it comes to show, the server is asked about. */
export class Explorer {
  #request = new AbortController();
  #timer = 0;
  #near = "red";
  /** @type {HTMLTextAreaElement} It follows the editor, so that Check does not undo the edits. */
  #box = find("#paste-form textarea");
  #pasted = this.#box.value;
  #edited = "";
  #notation = notation();
  /** Whether the board is on one of the record's own lines. */
  #onRecord = true;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal Ends it, when another result takes its place.
   */
  constructor(root, signal) {
    this.root = root;
    this.original = viewIn(root);
    const { report } = this.original.study;
    this.game = GAMES[report.game];
    this.board = this.game.createBoard(find("#board"), report.position);
    this.timeline = new Timeline(this.game, this.board, find("#moves"));
    this.solution = new SolutionPanel(this, signal);
    this.editor = new Editor(this);
    this.board.onMove = (move) => this.attempt(move);
    this.timeline.onStep = () => this.followBoard();
    enableStepping(this.timeline, find(".study", root), signal);
    onLineEntered("#typed-move", (text) => this.attempt(text));
    find("#restore").addEventListener("click", () => this.restore());
    root.querySelector('[data-action="flip"]')?.addEventListener("click", () => {
      this.#near = this.#near === "red" ? "black" : "red";
      this.board.face(this.#near);
    });
    addEventListener("preferencessaved", () => this.#followNotation(signal), { signal });
    signal.addEventListener("abort", () => this.#cancel());
    this.restore();
    if (location.hash === "#edit") this.editor.toggle(true);
    if (/^#\d+$/.test(location.hash)) this.timeline.stepTo(Number(location.hash.slice(1)));
  }

  restore() {
    this.#cancel();
    if (this.#box.value === this.#edited) this.#box.value = this.#pasted;
    this.#loadLine(0);
    this.#show(this.original);
  }

  /**
   * @param {number} index Of the record's line: 0 is the main line.
   * @param {number} [ply] The position to show, if not the last.
   */
  #loadLine(index, ply) {
    const { report, spellings } = this.original.study;
    const { list } = this.timeline;
    const lines = [{ ...report, parent: 0, ply: 1 }, ...report.variations].map((line, number) => ({
      ...line,
      spellings: spellings[number],
    }));
    const followed = followLine(lines, index);
    list.comments = followed.comments;
    list.marks = followed.marks;
    list.cycleFrom = index ? null : report.cycle_from;
    list.alternatives = (at) =>
      (followed.forks.get(at) ?? []).map((other) => {
        const { moves, spellings, ply: first } = lines[other];
        const open = () => {
          this.#loadLine(other, at);
          this.followBoard();
          this.bringBoardIntoView();
        };
        return button(spell(moves[at - first], spellings[at - first]), open, { class: "" });
      });
    this.timeline.load(report.start ?? report.position, followed.moves, followed.spellings, ply);
    find("#restore").hidden = index === 0;
    this.#onRecord = true;
  }

  /** @param {number} ply The last that is still the record's. */
  #forgetRecordAfter(ply) {
    const { list } = this.timeline;
    const { alternatives } = list;
    list.comments = new Map([...list.comments].filter(([at]) => at <= ply));
    list.marks = new Map([...list.marks].filter(([at]) => at <= ply));
    list.alternatives = (at) => (at <= ply ? alternatives(at) : []);
    list.cycleFrom = null;
    this.#onRecord = false;
  }

  /**
   * Leave the original line at the position shown, for these moves.
   * @param {string[]} moves
   * @param {Study["spellings"][0]} spellings
   */
  branch(moves, spellings) {
    const { timeline } = this;
    const { ply } = timeline;
    if (moves.every((move, index) => move === timeline.moves[ply + index])) return;
    this.#forgetRecordAfter(ply);
    const join = (/** @type {any[]} */ past, /** @type {any[]} */ next) => [
      ...past.slice(0, ply),
      ...next,
    ];
    timeline.load(
      timeline.start,
      join(timeline.moves, moves),
      join(timeline.spellings, spellings),
      ply,
    );
    find("#restore").hidden = false;
  }

  /** @param {string} position One that the editor has made. */
  startFrom(position) {
    this.#box.value = this.#edited = position;
    this.#forgetRecordAfter(-1);
    this.timeline.load(position, [], []);
    find("#restore").hidden = false;
    this.followBoard();
  }

  followBoard() {
    this.#cancel();
    this.#holdBoardStill();
    this.#mark({ marks: {}, faults: [] });
    this.board.allow(null);
    this.solution.leave();
    if (this.timeline.atEnd && find("#restore").hidden) {
      this.#show(this.original);
      return;
    }
    this.#timer = setTimeout(async () => {
      const view = await this.#ask();
      if (view) this.#show(view);
    }, SETTLE);
  }

  /** @param {string} move In any notation. */
  async attempt(move) {
    const view = await this.#ask(move);
    if (!view) return false;
    const { report, spellings } = view.study;
    this.solution.noteAttempt(report.moves.at(-1));
    this.branch(report.moves.slice(-1), spellings[0].slice(-1));
    this.timeline.step("next");
    this.#cancel();
    this.#show(view);
    return true;
  }

  /**
   * The server writes the verdict's points and moves, so ask for it again in the new notation.
   * @param {AbortSignal} signal
   */
  async #followNotation(signal) {
    if (notation() === this.#notation) return;
    this.#notation = notation();
    const fields = new FormData(this.#box.form ?? undefined);
    fields.set("text", this.#pasted);
    fields.set("item", find(".study", this.root).dataset.item ?? "");
    try {
      const page = await post("/check", fields, { signal, large: true });
      this.original = viewIn(parsePage(await page.text()));
      this.followBoard();
    } catch (error) {
      if (!signal.aborted) setText(find("#refusal"), explain(error));
    }
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#request.abort();
    this.#request = new AbortController();
  }

  /** @param {string} [attempt] */
  async #ask(attempt) {
    if (attempt === undefined) this.#cancel();
    const { signal } = this.#request;
    const { game, k } = this.original.study.report;
    const { start, moves, ply } = this.timeline;
    try {
      const line = { game, k, start, moves: moves.slice(0, ply), attempt };
      const reply = await post("/check/line", line, { signal, onBusy: () => {} });
      const { html, refusal, blockers = [] } = await reply.json();
      if (signal.aborted) return null;
      this.board.mark("blocker", blockers);
      setText(find("#refusal"), refusal ?? "");
      return html ? viewIn(parsePage(html)) : null;
    } catch (error) {
      if (!signal.aborted) setText(find("#refusal"), explain(error));
      return null;
    }
  }

  bringBoardIntoView() {
    this.#holdBoardStill();
    find(".study-board", this.root).scrollIntoView({ block: "nearest" });
  }

  /** On a phone the verdict moves below the board, where its length can change harmlessly. */
  #holdBoardStill() {
    const top = () => this.board.element.getBoundingClientRect().top;
    const before = top();
    find(".study", this.root).classList.add("touched");
    scrollBy(0, top() - before);
  }

  /** @param {{marks: Record<string, string[]>, faults: {cells: string[]}[]}} report */
  #mark({ marks, faults }) {
    for (const kind of MARKS) this.board.mark(kind, marks[kind] ?? []);
    const [general = "", ...attackers] = marks.check ?? [];
    this.board.mark("check", [general]);
    this.board.mark("attacker", attackers);
    this.board.mark("blocker", []);
    this.board.mark(
      "fault",
      faults.flatMap((fault) => fault.cells),
    );
  }

  /**
   * Stepping through a record must not cut its download short. A picture shows the board as it is.
   * @param {Study} study
   */
  #offerWholeRecord(study) {
    if (!this.#onRecord || study === this.original.study) return;
    /** @type {HTMLInputElement} */
    const text = find('#downloads [name="text"]');
    for (const each of find("#downloads").querySelectorAll("button")) {
      each.addEventListener("click", () => {
        text.value = each.value === "picture" ? study.text : this.original.study.text;
      });
    }
  }

  /** @param {View} view */
  #show({ study, verdict, exports }) {
    const { report } = study;
    find("#verdict").replaceChildren(...verdict);
    find("#export").replaceChildren(...exports);
    this.#offerWholeRecord(study);
    this.#mark(report);
    this.board.allow(report.legal_moves.length ? report.to_move : null, report.legal_moves);
    this.editor.showSide(report.to_move);
    this.solution.follow(study);
    const gist = report.faults[0]?.message ?? report.summary[0];
    if (study !== this.original.study && gist) announce(gist);
  }
}
