import { button, find, icon } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** Places and removes pieces. The verdict follows each change. */
export class Editor {
  #panel = find("#editor");
  #brush = "";

  /** @param {import("./explorer.js").Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    const { game, board } = explorer;
    const half = game.letters.length / 2;
    const brushes = [...game.letters.slice(0, half), "", ...game.letters.slice(half)];
    const palette = find("#palette");
    for (const letter of half > 1 ? brushes : [...game.letters, ""]) {
      const name = letter ? game.pieceName(letter) : t("Remove a piece");
      const choice = button(
        letter ? game.drawPiece(letter) : icon("close"),
        () => this.#choose(letter),
        {
          "aria-label": name,
          title: name,
          value: letter,
        },
      );
      palette.append(choice);
    }
    this.#choose(game.letters[0]);
    find("#edit").addEventListener("click", () => this.toggle(Boolean(this.#panel.hidden)));
    this.#panel.addEventListener("change", () => this.#publish());
    find("#clear").addEventListener("click", () => {
      board.show(new Map());
      this.#publish();
    });
  }

  /** @param {boolean} editing */
  toggle(editing) {
    const { board } = this.explorer;
    this.#panel.hidden = !editing;
    find("#edit").setAttribute("aria-pressed", String(editing));
    board.select("");
    board.onEdit = editing ? (cell) => this.#paint(cell) : null;
  }

  /** @param {string | null} side */
  showSide(side) {
    for (const radio of this.#panel.querySelectorAll("input")) radio.checked = radio.value === side;
  }

  /** @param {string} letter */
  #choose(letter) {
    this.#brush = letter;
    for (const choice of find("#palette").querySelectorAll("button")) {
      choice.setAttribute("aria-pressed", String(choice.value === letter));
    }
  }

  /** @param {string} cell */
  #paint(cell) {
    const { board } = this.explorer;
    board.put(cell, board.pieces.get(cell) === this.#brush ? undefined : this.#brush);
    this.#publish();
  }

  #publish() {
    const { game, board } = this.explorer;
    const side = this.#panel.querySelector("input:checked")?.getAttribute("value") ?? "";
    this.explorer.startFrom(game.format(board, side));
  }
}
