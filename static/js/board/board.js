import { make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { isRepeatTap } from "../lib/taps.js";

/** @typedef {Map<string, string>} Pieces Letters by cell. */

/** @type {Record<string, [number, number]>} */
const KEY_STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -1000],
  End: [0, 1000],
};

/** @type {Record<string, string>} */
const MARK_NAMES = {
  last: t("last move"),
  win: t("winning line"),
  fault: t("fault"),
  check: t("check"),
  attacker: t("gives check"),
  blocker: t("prevents the move"),
  cause: t("prevents the move"),
  forbidden: t("forbidden to Black"),
  chased: t("chased"),
  unsure: t("in doubt"),
  selected: t("selected"),
  target: t("can move here"),
  pending: t("being sent"),
  queued: t("queued move"),
  hint: t("suggested move"),
};

/**
 * Let the styles fit a board into its host. Container units would, but need Safari 16.
 * @param {HTMLElement} host
 */
function publishSize(host) {
  const measure = () => {
    host.style.setProperty("--host-width", `${host.clientWidth}px`);
    host.style.setProperty("--host-height", `${host.clientHeight}px`);
  };
  measure();
  new ResizeObserver(measure).observe(host);
}

/**
 * A grid of named cells that works by pointer, keyboard and screen reader. It knows no rules:
 * it draws what it is told, and reports gestures. Each game's board extends it.
 */
export class Board {
  /** @type {Pieces} */
  pieces = new Map();
  /** @type {Map<string, HTMLElement>} */
  cells = new Map();
  /** @type {(move: string) => void} */
  onMove = () => {};
  /** @type {(text: string) => void} A press that made no move, and why, if the board can tell. */
  onHint = () => {};
  /** A move that was dragged into place, and so needs no gliding. */
  dropped = "";
  /** @type {((cell: string, draggedFrom?: string) => void) | null} While set, it gets the gestures. */
  onEdit = null;
  /** @type {string | null} The side that the user may move. */
  side = null;
  /** @type {Map<string, string[]>} */
  #marks = new Map();
  /** So that a double tap on a cell does one thing. */
  #lastPressed = "";

  /**
   * @param {HTMLElement} host
   * @param {string} kind
   * @param {string[][]} names
   */
  constructor(host, kind, names) {
    this.names = names;
    this.grid = make("div", {
      class: "cells",
      role: "grid",
      "data-repeat": "",
      "aria-label": t("Board"),
      "aria-description": t(
        "Arrow keys move, and Enter plays. After Escape they step through the moves.",
      ),
    });
    for (const name of names.flat()) {
      this.cells.set(
        name,
        make("div", { class: "cell", role: "gridcell", "data-cell": name, tabindex: "-1" }),
      );
      this.label(name);
    }
    this.arrange(names);
    this.tabStop = this.cell(names[names.length >> 1][names[0].length >> 1]);
    this.tabStop.tabIndex = 0;
    this.element = make("div", { class: `board ${kind}` }, this.grid);
    host.replaceChildren(this.element);
    publishSize(host);
    this.grid.addEventListener("click", (event) => {
      // After a tap or a drag the arrow keys go on stepping through the moves.
      if (event.detail) this.tabStop.blur();
      this.#press(this.cellOf(event.target), event);
    });
    this.grid.addEventListener("keydown", (event) => this.#key(event));
    this.grid.addEventListener("focusin", ({ target }) => this.moveTabStop(this.cellOf(target)));
  }

  /** @param {string[][]} names */
  arrange(names) {
    this.names = names;
    const row = (/** @type {string[]} */ cells) =>
      make("div", { role: "row" }, ...cells.map((name) => this.cell(name)));
    this.grid.replaceChildren(...names.map(row));
  }

  /** @param {string} name */
  cell(name) {
    return /** @type {HTMLElement} */ (this.cells.get(name));
  }

  /** @param {EventTarget | null} target */
  cellOf(target) {
    return (target instanceof Element && target.closest(".cell")?.getAttribute("data-cell")) || "";
  }

  /** @param {string} name */
  moveTabStop(name) {
    if (!name) return;
    this.tabStop.tabIndex = -1;
    this.tabStop = this.cell(name);
    this.tabStop.tabIndex = 0;
  }

  /** @param {Pieces} pieces */
  show(pieces) {
    for (const name of new Set([...this.pieces.keys(), ...pieces.keys()])) {
      if (this.pieces.get(name) !== pieces.get(name)) this.put(name, pieces.get(name));
    }
  }

  /**
   * @param {string} name
   * @param {string | undefined} piece
   */
  put(name, piece) {
    if (piece) this.pieces.set(name, piece);
    else this.pieces.delete(name);
    this.setData(name, "piece", piece);
  }

  /**
   * @param {string} name
   * @param {string} key
   * @param {string | undefined} value
   */
  setData(name, key, value) {
    if (value) this.cell(name).dataset[key] = value;
    else delete this.cell(name).dataset[key];
    this.label(name);
  }

  /**
   * Give one kind of mark to these cells, and to no others.
   * @param {string} kind
   * @param {string[]} names
   */
  mark(kind, names) {
    const wanted = new Set(names.filter((name) => this.cells.has(name)));
    for (const name of new Set([...(this.#marks.get(kind) ?? []), ...wanted])) {
      const others = (this.cell(name).dataset.marks?.split(" ") ?? []).filter(
        (each) => each !== kind,
      );
      this.setData(name, "marks", [...others, ...(wanted.has(name) ? [kind] : [])].join(" "));
    }
    this.#marks.set(kind, [...wanted]);
  }

  /** @param {string} name */
  label(name) {
    const { marks, value } = this.cell(name).dataset;
    const extras = (marks?.split(" ") ?? []).map((kind) => MARK_NAMES[kind]);
    const words = [this.describe(name, this.pieces.get(name)), ...extras, value];
    this.cell(name).setAttribute("aria-label", words.filter(Boolean).join(", "));
  }

  /**
   * @param {string} name
   * @param {Event} event
   */
  #press(name, event) {
    const repeated = event.type === "click" && isRepeatTap() && name === this.#lastPressed;
    if (!name || (repeated && !this.awaitsSecondTap(name))) return;
    this.#lastPressed = name;
    if (this.onEdit) this.onEdit(name);
    else this.press(name, event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const name = this.cellOf(event.target);
    const step = KEY_STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const row = this.names.findIndex((names) => names.includes(name));
      const within = (/** @type {number} */ at, /** @type {number} */ length) =>
        Math.max(0, Math.min(at, length - 1));
      const names = this.names[within(row + step[0], this.names.length)];
      this.cell(names[within(this.names[row].indexOf(name) + step[1], names.length)]).focus();
    } else if (event.key === "Enter" || event.key === " ") this.#press(name, event);
    else if (event.key === "Escape" && this.#marks.get("selected")?.length) this.select("");
    else if (event.key === "Escape") this.tabStop.blur();
    else return;
    event.preventDefault();
  }

  // What follows is for each game's board to refine.

  /**
   * @param {string} name
   * @param {string | undefined} _piece
   */
  describe(name, _piece) {
    return name;
  }

  /**
   * @param {string} name
   * @param {Event} _event
   */
  press(name, _event) {
    this.onMove(name);
  }

  /** @param {string} _name */
  awaitsSecondTap(_name) {
    return false;
  }

  /** @param {string[]} cells Those of the last move, in order; or none. */
  showLastMove(cells) {
    this.mark("last", cells);
  }

  /** @param {string[]} moves The engine's choice, or each first move of a win. */
  showBestMoves(moves) {
    this.mark("hint", moves);
  }

  /**
   * @param {string[]} _moves Moves on the board, in order.
   * @param {number} [_first] The number of the first of them.
   */
  numberMoves(_moves, _first) {}

  /**
   * @param {string[]} _moves A proof's line, to be shown before it is played.
   * @param {string} _side Who makes the first of them.
   */
  showProof(_moves, _side) {}

  /** Redraw whatever depends on the chosen notation. */
  showNotation() {}

  /** @param {string} name The cell picked, or "" for none. */
  select(name) {
    this.mark("selected", [name]);
  }

  /**
   * @param {string | null} side
   * @param {string[]} [_legalMoves]
   */
  allow(side, _legalMoves) {
    this.side = side;
  }

  /** @param {string[]} _replies What the other side can play, while a move can be queued. */
  expect(_replies) {}

  /** @param {string | null} _move A move that the server has not confirmed yet. */
  showPending(_move) {}

  /** @param {string} _move A move that has just been put on the board. */
  animate(_move) {}

  /** @param {string} _name A cell to bring into view. */
  reveal(_name) {}

  /** @param {string} _side The side to show at the bottom. */
  face(_side) {}
}
