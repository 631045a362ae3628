/** The one board. It knows no rules: it draws what it is told, and reports gestures. */

import { html, keyed, nothing, render } from "../../vendor/lit-html.js";
import { piecesAfter, turnAt } from "../games/games.js";
import { pointName } from "../games/xiangqi.js";
import { announce, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { isRepeatTap } from "../lib/taps.js";
import { button, iconButton } from "../ui/controls.js";
import { cellAfterKey, cellOf, cells, rulers } from "./cells.js";
import { beginDrag, moveDrag } from "./dragging.js";
import { LARGEST_SMALL, LOOKS } from "./looks.js";
import { picture } from "./picture.js";
import { press, sceneOf } from "./scene.js";
import { Viewport } from "./viewport.js";

/** @import { BoardConfig, Scene } from "./scene.js" */

const FINGER_WIDTH = 34;
const LARGEST_WITHOUT_ZOOM = 15;
const GLIDE = { duration: 180, easing: "ease-out" };

/** @param {BoardConfig} config */
export const board = (config) =>
  config.viewOnly
    ? picture(sceneOf(config))
    : html`<game-board id="board" class="board-host" data-game=${config.setup.game} .config=${config}></game-board>`;

/** @type {(start: string, moves: {move: string}[]) => string} */
const keyOf = (start, moves) => [start, ...moves.map(({ move }) => move)].join();

class Board extends HTMLElement {
  /** @type {BoardConfig} */
  #config = { setup: { game: "", start: "" } };
  #scene = sceneOf(this.#config);
  #position = "";
  #picked = "";
  #tabStop = "";
  /** So that a double tap on a cell does one thing. */
  #lastPressed = "";
  /** A move that was dragged into place, and so needs no gliding. */
  #dropped = "";
  #isByFinger = false;
  /** @type {import("./dragging.js").Drag | null} */
  #drag = null;
  /** @type {Viewport | null} */
  #viewport = null;
  /** The styles fit the board into this element. Container units would, but need Safari 16. */
  #measure = new ResizeObserver(() => this.#publishSize());

  connectedCallback() {
    this.#publishSize();
    this.#measure.observe(this);
  }

  disconnectedCallback() {
    this.#measure.disconnect();
  }

  #publishSize() {
    this.style.cssText = `--host-width: ${this.clientWidth}px; --host-height: ${this.clientHeight}px`;
  }

  /** @param {BoardConfig} config */
  set config(config) {
    const { setup, moves = [] } = config;
    const before = this.#position;
    const last = moves.at(-1);
    this.#config = config;
    this.#position = keyOf(setup.start, moves);
    // A piece stays picked up while the opponent moves.
    if (before !== this.#position && !this.#scene.game.piecesMove) this.#picked = "";
    this.#draw();
    if (before === this.#position) return;
    const { game, size } = this.#scene;
    const earlier = moves.slice(0, -1);
    const { side } = turnAt(setup, moves.length || 1);
    if (last) announce(game.narrate(piecesAfter(setup, earlier), last, side, size));
    const glides = before === keyOf(setup.start, earlier) && this.#dropped !== last?.move;
    this.#dropped = "";
    queueMicrotask(() => this.#showLastMove(glides));
  }

  #draw() {
    const scene = sceneOf(this.#config, this.#picked);
    const { game, size, rows, selected, pen, movable, shapes = [] } = scene;
    const { from = "", to = "", colour, point } = this.#drag ?? {};
    this.#scene = scene;
    this.#picked = selected;
    if (!rows.some((row) => row.includes(this.#tabStop)))
      this.#tabStop = rows[rows.length >> 1][rows[0].length >> 1];
    const isLarge = !game.piecesMove && size > LARGEST_SMALL;
    const canZoom = isLarge && size > LARGEST_WITHOUT_ZOOM;
    const drawing = colour && to ? { ...scene, shapes: [...shapes, { colour, from, to }] } : scene;
    const lifted = point && !colour && scene.pieces.has(from) ? { cell: from, point } : undefined;
    const kinds = [
      game.look,
      game.piecesMove || (isLarge ? "grid large" : "grid small"),
      canZoom && "zoomable",
      movable && "active",
      pen && "drawing",
    ];
    const whole = html`<div class="board ${kinds.filter((kind) => typeof kind === "string").join(" ")}"
      .style=${`--size: ${size}`}>
      ${isLarge ? rulers(scene) : nothing}${picture(drawing, lifted)}
      <div class="cells" role="grid" data-repeat aria-label=${t("Board")}
        aria-description=${t("Arrow keys move, and Enter plays. After Escape they step through the moves.")}
        @click=${this.#onClick} @keydown=${this.#onKey} @focusin=${this.#onFocus} @contextmenu=${this.#onContextMenu}
        @pointerdown=${this.#onDown} @pointermove=${this.#onPointerMove} @pointerup=${this.#onUp} @pointercancel=${this.#onUp}
      >${cells(scene, this.#tabStop)}</div>
    </div>`;
    const zoom = html`<div class="zoom">
      ${iconButton("minus", t("Zoom out"), () => this.#viewport?.zoom(1 / 1.4), { repeats: true })}
      ${iconButton("plus", t("Zoom in"), () => this.#viewport?.zoom(1.4), { repeats: true })}
      ${iconButton("target", t("Go to the last move"), () => this.#viewport?.centre(this.#cell(scene.last[0])))}
    </div>`;
    const place = () =>
      button(
        t("Place {point}", { point: game.coordinate(selected, size) }),
        () => this.#take({ move: selected }),
        { kind: "primary place-stone" },
      );
    const parts = [keyed(`${game.look} ${size}`, whole), canZoom ? zoom : nothing];
    render([...parts, selected && game.look === "stones" ? place() : nothing], this, {
      host: this,
    });
  }

  /** @type {(name?: string) => HTMLElement | null} */
  #cell = (name) => this.querySelector(`[data-cell="${name}"]`);

  /** @param {boolean} glides */
  #showLastMove(glides) {
    const { game, size, last, isFlipped } = this.#scene;
    const scroller = find(".board", this);
    if (this.#viewport?.scroller !== scroller)
      this.#viewport = scroller.matches(".large") ? new Viewport(scroller, size) : null;
    if (last[0]) this.#viewport?.reveal(this.#cell(last[0]));
    if (!(glides && last[1]) || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const ends = last.map((cell) => LOOKS[game.look].centre(cell, isFlipped));
    const transform = ends.map(([x, y]) => `translate(${x - 50}px, ${y - 50}px)`);
    this.querySelector(`[data-at="${last[1]}"]`)?.animate({ transform }, GLIDE);
  }

  /** @param {ReturnType<typeof press>} outcome */
  #take({ picked = "", move, hint }) {
    this.#picked = picked;
    this.#draw();
    if (move) this.#config.onMove?.(move);
    if (hint !== undefined) this.#config.onHint?.(hint);
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const cell = cellOf(event);
    const { game, selected, pen } = this.#scene;
    if (!event.detail) return this.#press(cell, false);
    this.#cell(cell)?.blur(); // After a tap the arrow keys go on stepping through the moves.
    const confirms = cell === selected && !game.piecesMove;
    if (!cell || pen || (isRepeatTap() && cell === this.#lastPressed && !confirms)) return;
    this.#lastPressed = cell;
    const isSmall = game.look === "stones" || (this.#cell(cell)?.offsetWidth ?? 0) < FINGER_WIDTH;
    this.#press(cell, this.#isByFinger && isSmall);
  }

  /** @type {(cell: string, isImprecise: boolean) => void} */
  #press = (cell, isImprecise) => {
    const { pen: colour, onEdit, onPress = onEdit, onDraw } = this.#config;
    if (onPress) return onPress(cell);
    if (!colour) return this.#take(press(this.#scene, cell, isImprecise));
    // By keyboard a shape takes two presses: on its start, and on its end.
    const from = this.#drag?.from;
    this.#drag = from ? null : { from: cell, to: cell, x: 0, y: 0, colour };
    this.#draw();
    if (from) onDraw?.({ colour, from, to: cell });
  };

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const cell = cellOf(event);
    const { key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = cellAfterKey(this.#scene.rows, cell, key);
    if (next) this.#cell(next)?.focus();
    else if (key === "Escape" && this.#picked) this.#take({});
    else if (key === "Escape") this.#cell(cell)?.blur();
    else if (key === "Enter" || key === " ") {
      this.#press(cell, false);
      const { game, selected, targets, movable } = this.#scene;
      if (selected && game.piecesMove && !movable?.replies)
        announce(
          t("It can go to: {cells}", { cells: targets.map(pointName).join("; ") || t("nowhere") }),
        );
    } else return;
    event.preventDefault();
  }

  /** @param {Event} event */
  #onFocus(event) {
    this.#tabStop = cellOf(event);
    this.#draw();
  }

  /** @param {Event} event */
  #onContextMenu(event) {
    if (this.#config.onDraw) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    this.#isByFinger = event.pointerType === "touch";
    this.#drag = beginDrag(this.#scene, event);
  }

  /** @param {PointerEvent} event */
  #onPointerMove(event) {
    if (!(this.#drag && event.isPrimary && event.buttons)) return;
    const grid = find(".cells", this);
    this.#drag = moveDrag(this.#scene, this.#drag, event, grid);
    if (!this.#drag.point) return;
    grid.setPointerCapture(event.pointerId); // The click that follows then goes to no cell.
    if (!this.#drag.colour) this.#picked = this.#drag.from;
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #onUp(event) {
    if (!(this.#drag && event.isPrimary)) return;
    const { from, to, colour } = this.#drag;
    const { onEdit, onDraw } = this.#config;
    this.#drag = null;
    this.#draw();
    if (event.type !== "pointerup" || !to) return;
    this.#cell(this.#tabStop)?.blur();
    if (colour) onDraw?.({ colour, from, to });
    else if (to !== from && onEdit) onEdit(to, from);
    else if (to !== from) {
      this.#dropped = from + to;
      this.#take({ move: from + to });
    }
  }
}

customElements.define("game-board", Board);
