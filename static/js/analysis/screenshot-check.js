import { gameOf, turnAt } from "../board/games.js";
import { button, find, icon, refill, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { withStart } from "../tree/book.js";

/** @typedef {import("../tree/book.js").Item} Item */
/** @typedef {import("../board/games.js").Game} Game */

const RIM = 0.7; // In cells, around the cropped board, as in `vision/boards.py`.
const LENS = 1.3; // In cells.

/** Shows a picture beside the position read from it, to be corrected and confirmed. */
export class ScreenshotCheck {
  /** The cell that the user has picked, with the picture it belongs to. */
  #picked = { cell: "", url: "" };
  #confirmations = [...find("#screenshot-check .question").querySelectorAll("button")];

  /**
   * @param {import("./workspace.js").Workspace} workspace
   * @param {import("../board/board-view.js").BoardView} view
   */
  constructor(workspace, view) {
    this.workspace = workspace;
    this.view = view;
    for (const each of this.#confirmations) {
      each.addEventListener("click", () => this.#confirm(each.value));
    }
  }

  /** The cell being corrected: the one picked, or else the first in doubt. */
  get #cell() {
    const { url, unsure = [] } = this.workspace.item?.screenshot ?? {};
    return (this.#picked.url === url && this.#picked.cell) || unsure[0] || "";
  }

  /** @param {Item} item */
  draw(item) {
    const { screenshot } = item;
    const [{ board }, cell] = [this.view, this.#cell];
    board?.mark("unsure", screenshot?.unsure ?? []);
    if (!(board && screenshot)) return;
    const { url, unsure } = screenshot;
    board.onEdit = (pressed) => {
      this.#picked = { cell: pressed, url };
      this.workspace.redraw();
    };
    board.select(cell);
    for (const image of find("#item").querySelectorAll("img")) {
      if (image.getAttribute("src") !== url) image.src = url;
    }
    const advice = unsure.length
      ? t("Pick the ringed piece ({n} left).", { n: unsure.length })
      : t("If a piece is wrong, tap it on the board.");
    setText(find("#screenshot-advice"), advice);
    for (const [index, [value, side]] of Object.entries(gameOf(item).sides).entries()) {
      const each = Object.assign(this.#confirmations[index], { value });
      setText(each, t("Yes, {side} to move", { side }));
      // Stones tell whose turn it is, unless they are a composed problem's.
      each.classList.toggle("primary", !gameOf(item).hasStones || value === turnAt(item, 1).side);
    }
    find("#correction").hidden = !cell;
    if (cell) this.#drawCorrection(gameOf(item), board, cell);
  }

  /**
   * @param {Game} game
   * @param {import("../board/board.js").Board} board
   * @param {string} cell
   */
  #drawCorrection(game, board, cell) {
    const letters = [...game.letters, ""];
    refill(find("#corrections"), [game], () => letters.map((letter) => this.#button(game, letter)));
    find("#corrections").classList.toggle("few", letters.length < 4);
    for (const choice of find("#corrections").querySelectorAll("button")) {
      choice.setAttribute("aria-pressed", String(choice.value === (board.pieces.get(cell) ?? "")));
    }
    find("#corrections").setAttribute("aria-label", board.describe(cell, board.pieces.get(cell)));
    const row = board.names.findIndex((names) => names.includes(cell));
    const [column, { style }] = [board.names[row].indexOf(cell), find("#lens img")];
    const share = (/** @type {number} */ cells) => `${(100 * cells) / LENS}%`;
    [style.width, style.height] = [board.names[0], board.names].map(({ length }) =>
      share(length - 1 + 2 * RIM),
    );
    [style.left, style.top] = [column, row].map((at) => share(LENS / 2 - RIM - at));
  }

  /**
   * @param {Game} game
   * @param {string} letter Empty for no piece.
   */
  #button(game, letter) {
    const name = letter ? game.pieceName(letter) : t("No piece");
    const face = letter ? game.drawPiece(letter) : icon("bin");
    const attributes = { "aria-label": name, title: name, value: letter };
    return button(face, () => this.#correct(letter), attributes);
  }

  /** @param {string} letter */
  #correct(letter) {
    const [{ item }, cell] = [this.workspace, this.#cell];
    const pieces = new Map(this.view.board?.pieces);
    if (!item?.screenshot) return;
    if (letter) pieces.set(cell, letter);
    else pieces.delete(cell);
    const unsure = item.screenshot.unsure.filter((each) => each !== cell);
    // After the last doubt the cell stays picked, so that the buttons do not move.
    this.#picked = { cell: unsure.length ? "" : cell, url: item.screenshot.url };
    const start = gameOf(item).format(pieces, turnAt(item, 1).side, item.start);
    this.workspace.editItem({ ...item, start, screenshot: { ...item.screenshot, unsure } });
  }

  /** @param {string} side */
  #confirm(side) {
    const [{ item }, { board }] = [this.workspace, this.view];
    if (!(item?.screenshot && board)) return;
    const { screenshot, format } = item;
    const confirmed = withStart(item, gameOf(item).format(board.pieces, side, item.start, true));
    board.select("");
    this.workspace.editItem(
      { ...confirmed, format, screenshot: undefined },
      { isFlipped: screenshot.isFlipped },
    );
    find("#item").focus({ preventScroll: true });
  }
}
