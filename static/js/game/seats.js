import { find, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const LOW_ON_TIME = 20_000;

/** @param {number} left In milliseconds. */
function clockFace(left) {
  if (left < 10_000) return `0:0${(Math.floor(left / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(left / 1000);
  const pad = (/** @type {number} */ n) => String(Math.floor(n)).padStart(2, "0");
  const minutes =
    seconds < 3600
      ? Math.floor(seconds / 60)
      : `${Math.floor(seconds / 3600)}:${pad((seconds / 60) % 60)}`;
  return `${minutes}:${pad(seconds % 60)}`;
}

/** The two players' bars: who they are, whether they are there, their score and their clock. */
export class Seats {
  /**
   * @param {import("./session.js").Session} session
   * @param {import("../board/games.js").Game} game
   * @param {Record<string, string>} sideNames
   */
  constructor(session, game, sideNames) {
    this.session = session;
    this.game = game;
    this.sideNames = sideNames;
    this.near = session.state.you ?? Object.keys(sideNames)[0];
    if (session.state.clocks) setInterval(() => this.#drawClocks(), 100);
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
    for (const [side, bar] of this.#bars) {
      if (bar.dataset.side !== side) {
        bar.dataset.side = side;
        find(".token", bar).replaceChildren(this.game.drawPiece(this.game.emblem(side)));
      }
      bar.classList.toggle("to-move", state.status === "playing" && state.to_move === side);
      setText(find(".name", bar), this.#name(side));
      setText(
        find(".about", bar),
        [this.sideNames[side], this.#whereabouts(side)].filter(Boolean).join(" · "),
      );
      setText(find(".score", bar), this.#score(side));
    }
    setText(
      find("#watchers"),
      presence?.watchers ? t("{n} watching", { n: presence.watchers }) : "",
    );
    this.#drawClocks();
  }

  /** @param {string} side */
  #name(side) {
    const { computer, names, you, status, host } = this.session.state;
    if (computer?.side === side) return t("Computer, level {n}", { n: computer.level });
    if (status === "waiting" && side !== host) return t("Free seat");
    const stranger = side === host ? t("Host") : t("Guest");
    return names[side] ?? (side === you ? t("You") : you ? t("Opponent") : stranger);
  }

  /** @param {string} side */
  #whereabouts(side) {
    const { state, presence, link } = this.session;
    if (side === state.you) return state.names[side] ? t("You") : "";
    const nobody =
      state.computer?.side === side || (state.status === "waiting" && side !== state.host);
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
    const { state, clocksAt } = this.session;
    if (!state.clocks) return;
    for (const [side, bar] of this.#bars) {
      const running = state.running && state.to_move === side;
      const left = Math.max(state.clocks[side] - (running ? performance.now() - clocksAt : 0), 0);
      const clock = find(".clock", bar);
      clock.hidden = false;
      clock.classList.toggle("running", running);
      clock.classList.toggle("low", left < LOW_ON_TIME);
      setText(clock, clockFace(left));
    }
  }
}
