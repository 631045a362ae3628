import { BoardView } from "../board/board-view.js";
import { GAMES, gameOf, turnAt } from "../board/games.js";
import { enableMoveNumbers } from "../board/move-numbers.js";
import { enableStepping } from "../board/stepping.js";
import { enable, find, onLineEntered, parsePage, setText } from "../lib/dom.js";
import { explain } from "../lib/http.js";
import { faultOf, placeIn } from "../tree/book.js";
import { endOfLine } from "../tree/nodes.js";
import { Answer } from "./answer.js";
import { Details } from "./details.js";
import { drawDownloads } from "./downloads.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import { Mending } from "./mending.js";
import { MoveTree } from "./move-tree.js";
import { Reports } from "./reports.js";
import { Retry } from "./retry.js";
import { Review } from "./review.js";
import { ScreenshotCheck } from "./screenshot-check.js";
import { holdBoardStill } from "./scrolling.js";
import { TreeTools } from "./tree-tools.js";
import { describeFlaw } from "./words.js";

/** @typedef {import("../tree/book.js").Item} Item */

/** The open item: its board, and everything around it. */
export class ItemView {
  #root = find("#item");
  #view = new BoardView(find("#board"));
  /** The position that a refusal, or a move on its way to the server, belongs to. */
  #shown = "";
  #picture = "";
  /** Until the board is used, the answer may push it down. */
  isTouched = false;

  /**
   * @param {import("./workspace.js").Workspace} workspace
   * @param {import("./outlines.js").Outlines} outlines
   */
  constructor(workspace, outlines) {
    this.outlines = outlines;
    this.workspace = workspace;
    this.reports = new Reports(workspace);
    this.engine = new Engine(workspace);
    this.mending = new Mending(workspace);
    this.answer = new Answer(this.engine);
    this.tree = new MoveTree(workspace);
    this.tools = new TreeTools(workspace);
    this.editor = new Editor(workspace, this.#view);
    this.screenshotCheck = new ScreenshotCheck(workspace, this.#view);
    this.review = new Review(workspace);
    this.retry = new Retry(workspace, this.review, this.#view);
    this.details = new Details(workspace);
    const attempt = (/** @type {string} */ text) => {
      setText(find("#refusal"), "");
      return workspace.at.retry ? this.retry.exercise.attempt(text) : this.#attempt(text);
    };
    this.#view.onMove = attempt;
    this.#view.onHint = (text) => setText(find("#refusal"), text);
    onLineEntered("#typed-move", attempt);
    enableStepping(this.#root, (action) => this.#step(action));
    enableMoveNumbers(find('[data-action="numbers"]'));
    find("#tabs").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) workspace.go({ panel: target.value });
    });
  }

  draw() {
    const { item, at } = this.workspace;
    const isRetrying = this.retry.draw();
    const known = isRetrying ? { isSpelt: true } : this.reports.current;
    this.#root.hidden = !item;
    this.tools.drawUndo();
    this.engine.follow(item?.format === "picture" && faultOf(item) ? undefined : known.report);
    if (!item) return this.review.lookup.stop();
    const hasBoard = item.game in GAMES && item.nodes.length > 0;
    const withBoard = item.screenshot ? "screenshot" : at.isEditing ? "edit" : "board";
    const plain = hasBoard ? withBoard : item.nodes.length ? "picture" : "unreadable";
    this.#root.dataset.mode = isRetrying ? "retry" : plain;
    this.#leaveIfMoved(
      JSON.stringify([item.nodes.length && placeIn(item, at.node), at.retry?.index]),
    );
    if (isRetrying) return;
    const unmended = this.mending.follow(known.report);
    const retry = () => (known.failure ? this.reports.retry() : this.mending.lookup.repeat());
    const flaw = describeFlaw(item, this.outlines.answerTo(item));
    const drawAnswer = () =>
      this.answer.draw(item, { report: known.report, failure: known.failure ?? unmended, retry });
    setText(find("#flaw"), this.workspace.draft?.study?.isMine ? flaw : "");
    if (this.isTouched || at.isEditing || item.screenshot) holdBoardStill(drawAnswer);
    else drawAnswer();
    this.details.draw(item, known.report);
    drawDownloads(item);
    if (!hasBoard) return this.#drawPicture(known.picture ?? "");
    this.#drawBoard(item, known.report);
    this.editor.draw(item);
    this.screenshotCheck.draw(item);
    this.engine.draw(known.report, this.answer.isFromEngine);
    this.#drawControls(item);
    this.#root.classList.toggle("unspelt", !known.isSpelt && !known.failure);
    if (!known.isSpelt && !known.failure) return;
    const isOnMainLine = at.node <= endOfLine(item.nodes, 0);
    this.review.draw(item);
    this.tree.draw(
      item,
      this.review.judgements,
      isOnMainLine ? (known.report?.cycle_from ?? null) : null,
    );
    this.tools.draw(item);
  }

  /** @param {string} shown */
  #leaveIfMoved(shown) {
    if (shown !== this.#shown) this.#refuse("");
    this.#shown = shown;
  }

  /** @param {string} svg */
  #drawPicture(svg) {
    if (svg === this.#picture && !this.#view.board) return;
    this.#picture = svg;
    this.#view.showPicture(parsePage(svg));
  }

  /**
   * @param {Item} item
   * @param {any} [report]
   */
  #drawBoard(item, report) {
    const { at, played } = this.workspace;
    const board = this.#view.show(item, played, Boolean((item.screenshot ?? at).isFlipped));
    const isAtFault = at.node === endOfLine(item.nodes, 0) && !item.screenshot;
    this.#view.markFrom(report, (isAtFault && faultOf(item)?.cells) || []);
    const isOver = report && !report.legal_moves.length;
    board.allow(isOver ? null : turnAt(item, played.length + 1).side, report?.legal_moves);
    const isSetUp = !(at.isEditing || item.screenshot);
    const { keys = [], lines = [] } = (isSetUp && this.engine.assessment) || {};
    const values = isSetUp ? this.engine.cellValues : [];
    const best =
      keys.length && (item.k || keys.length <= 3) ? keys : (lines[0]?.moves.slice(0, 1) ?? []);
    const isProved = isSetUp && this.engine.assessment?.method;
    board.showBestMoves(best);
    board.showProof(isProved ? lines[0].moves : [], turnAt(item, played.length + 1).side);
    this.#view.showValues(values);
  }

  /** @param {Item} item */
  #drawControls(item) {
    const [game, { nodes }] = [gameOf(item), item];
    const { node, panel } = this.workspace.at;
    const hasNext = nodes[node + 1]?.parent === node;
    for (const [action, isEnabled] of Object.entries({
      first: node,
      previous: node,
      next: hasNext,
      last: hasNext,
    })) {
      enable(find(`[data-action="${action}"]`), isEnabled);
    }
    find('[data-action="flip"]').hidden = !game.hasHomeSides;
    find('[data-action="numbers"]').hidden = !gameOf(item).hasStones;
    const hasMoves = nodes.length > 1;
    find("#course").hidden = find('#tabs [value="review"]').hidden = !hasMoves;
    const shown = !panel || (panel === "review" && !hasMoves) ? "engine" : panel;
    this.#root.dataset.panel = shown;
    for (const tab of find("#tabs").querySelectorAll("button")) {
      tab.setAttribute("aria-pressed", String(tab.value === shown));
    }
    find("#typed-move input").setAttribute("placeholder", game.moveExample);
  }

  /** @param {string} action */
  #step(action) {
    const { item, at } = this.workspace;
    if (!item?.nodes.length || at.retry || at.isEditing) return;
    if (action === "flip") return this.workspace.go({ isFlipped: !at.isFlipped });
    const last = endOfLine(item.nodes, at.node);
    /** @type {Record<string, number>} */
    const nodes = {
      first: 0,
      previous: Math.max(item.nodes[at.node].parent, 0),
      next: Math.min(at.node + 1, last),
      last,
    };
    this.isTouched = true;
    if (action in nodes) this.workspace.go({ node: nodes[action] });
  }

  /**
   * @param {string} why
   * @param {string[]} [blockers]
   */
  #refuse(why, blockers = []) {
    setText(find("#refusal"), why);
    this.#view.board?.mark("blocker", blockers);
    this.#view.board?.showPending(null);
  }

  /** @param {string} text */
  async #attempt(text) {
    const [{ item, at }, shown] = [this.workspace, this.#shown];
    if (!item) return false;
    this.isTouched = true;
    this.#view.board?.showPending(text);
    const reply = await this.reports
      .tryMove(placeIn(item, at.node), text)
      .catch((error) => ({ refusal: explain(error) }));
    if (shown !== this.#shown) return false;
    this.#refuse(reply.refusal ?? "", reply.blockers);
    if (reply.move) this.workspace.play([reply.move], [reply.spelling]);
    return Boolean(reply.move);
  }
}
