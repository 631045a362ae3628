import { find, make, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { thisBrowser } from "../lib/storage.js";
import { capturedPieces } from "./captures.js";
import { clockFace, readClock } from "./clock.js";
import { actorOf, holdsBothSeats, isInOpening, isLocalRematch } from "./state.js";

const LOW_ON_TIME = 20_000;

/** The two players' bars: who they are, whether they are there, their score and their clock. */
export class Seats {
  /**
   * @param {import("./session.js").Session} session
   * @param {import("../board/timeline.js").Timeline} timeline
   * @param {Record<string, string>} sideNames
   */
  constructor(session, timeline, sideNames) {
    this.session = session;
    this.game = timeline.game;
    this.board = timeline.board;
    this.atStart = [...this.game.parse(session.state.start).values()];
    this.sideNames = sideNames;
    this.near = Object.keys(sideNames)[0];
    /** On one device: whether the players sit opposite, rather than turning the board. */
    this.isFacing = thisBrowser.get(this.#viewKey) ?? this.game.hasHomeSides;
    // In a rematch on one device the players keep their places, and the board turns.
    if (isLocalRematch(session.state)) this.near = session.state.host;
    this.followSeat();
    if (session.state.clocks) setInterval(() => this.#drawClocks(), 100);
  }

  /** On one device, colours name the players unless they can change hands. */
  get #hasNumberedPlayers() {
    return isLocalRematch(this.session.state) || Boolean(this.session.state.swap2);
  }

  get #viewKey() {
    return `facing-${this.session.state.game}`;
  }

  /** Put the viewer's side at the bottom. */
  followSeat() {
    const { state } = this.session;
    const turns = !this.isFacing && this.game.hasHomeSides && state.status === "playing";
    if (state.you && (turns || !holdsBothSeats(state))) this.near = state.you;
  }

  changeView() {
    this.isFacing = !this.isFacing;
    thisBrowser.set(this.#viewKey, this.isFacing);
    this.followSeat();
  }

  get otherView() {
    if (!this.isFacing) return t("Face to face");
    return this.game.hasHomeSides ? t("Auto-flip") : t("Same side");
  }

  get far() {
    return Object.keys(this.sideNames).find((side) => side !== this.near) ?? "";
  }

  /** @returns {[string, HTMLElement][]} */
  get #bars() {
    return [
      [this.near, find("#seat-near")],
      [this.far, find("#seat-far")],
    ];
  }

  draw() {
    const { state, presence } = this.session;
    const { classList } = find(".table");
    classList.toggle("facing", this.isFacing && holdsBothSeats(state));
    classList.toggle("far-to-move", actorOf(state) === this.far);
    classList.toggle("flipped", this.near !== Object.keys(this.sideNames)[0]);
    for (const [side, bar] of this.#bars) {
      if (bar.dataset.side !== side) {
        bar.dataset.side = side;
        find(".token", bar).replaceChildren(this.game.drawPiece(this.game.emblem(side)));
      }
      bar.classList.toggle("to-move", state.status === "playing" && actorOf(state) === side);
      bar.classList.toggle("no-colour", isInOpening(state));
      setText(find(".name", bar), this.#name(side));
      setText(find(".about", bar), this.#about(side));
      setText(find(".score", bar), this.#score(side));
      this.#drawCaptures(side, find(".captures", bar));
    }
    setText(
      find("#watchers"),
      presence?.watchers ? t("{n} watching", { n: presence.watchers }) : "",
    );
    this.#drawClocks();
  }

  /**
   * @param {string} side The one that took them.
   * @param {HTMLElement} tray
   */
  #drawCaptures(side, tray) {
    const { game } = this;
    const own = game.emblem(side);
    const isUpper = (/** @type {string} */ letter) => letter === letter.toUpperCase();
    const taken = [...capturedPieces(this.atStart, this.board.pieces.values())].filter(
      ([letter]) => isUpper(letter) !== isUpper(own),
    );
    const names = taken.map(([letter, count]) => `${game.pieceName(letter)} ×${count}`);
    const label = t("Captured: {pieces}", { pieces: names.join(", ") });
    if (tray.getAttribute("aria-label") === label) return;
    tray.setAttribute("aria-label", label);
    tray.hidden = !taken.length;
    const counted = (/** @type {[string, number]} */ [letter, count]) =>
      make("span", {}, game.drawPiece(letter), count > 1 ? String(count) : "");
    tray.replaceChildren(...taken.map(counted));
  }

  /** @param {string} side */
  #name(side) {
    const { computer, names, you, status, host, joined, local } = this.session.state;
    const player = t("Player {n}", { n: side === host ? 1 : 2 });
    if (local) return this.#hasNumberedPlayers ? player : this.sideNames[side];
    if (computer?.side === side) return t("Computer, level {n}", { n: computer.level });
    if (!joined && side !== host) return status === "waiting" ? t("Free seat") : t("Nobody joined");
    const stranger = side === host ? t("Host") : t("Guest");
    return names[side] ?? (side === you ? t("You") : you ? t("Opponent") : stranger);
  }

  /** @param {string} side */
  #about(side) {
    const { state } = this.session;
    const { local, status } = state;
    const isNamed = (!local || this.#hasNumberedPlayers) && !isInOpening(state);
    const turn = status === "playing" && actorOf(state) === side ? t("to move") : "";
    const about = [isNamed && this.sideNames[side], local ? turn : this.#whereabouts(side)];
    return about.filter(Boolean).join(" · ");
  }

  /** @param {string} side */
  #whereabouts(side) {
    const { state, presence, link } = this.session;
    if (side === state.you) return state.names[side] ? t("You") : "";
    const nobody =
      state.computer?.side === side ||
      (!state.joined && (side !== state.host || state.status === "finished"));
    if (nobody || !presence || link !== "live") return "";
    return presence.present.includes(side) ? t("here") : t("away");
  }

  /** @param {string} side */
  #score(side) {
    const { earlier_score: earlier, result, winner, reason } = this.session.state;
    if (!(side in earlier)) return "";
    const points =
      earlier[side] + (winner === side ? 1 : result === "draw" && reason !== "aborted" ? 0.5 : 0);
    return t("Score: {points}", { points: String(points).replace(/^0\.5|\.5/, "½") });
  }

  #drawClocks() {
    const { session } = this;
    if (!session.state.clocks) return;
    const now = performance.now();
    for (const clock of document.querySelectorAll("[data-clock]")) {
      const side = { near: this.near, far: this.far }[clock.getAttribute("data-clock") ?? ""];
      const { left, running } = readClock(session, side ?? session.state.you ?? this.near, now);
      clock.removeAttribute("hidden");
      clock.classList.toggle("running", running);
      clock.classList.toggle("low", left < LOW_ON_TIME);
      clock.classList.toggle("stale", session.link === "lost");
      setText(clock, clockFace(left));
    }
  }
}
