import { html } from "../../../vendor/lit-html.js";
import { pieceIcon } from "../../board/looks.js";
import { sideOf } from "../../games/xiangqi.js";
import { t } from "../../lib/i18n.js";
import { when } from "../../ui/controls.js";
import { clockFace, moveLeft, readClock } from "../clock.js";
import { aboutPlayer, capturedPieces, nameOf, scoreOf } from "../players.js";
import { actorOf, isInSwap2 } from "../state.js";

/** @import { LiveGame } from "../live-game.js" */

const LOW_ON_TIME = 20_000;

/** @type {(live: LiveGame, side: string) => unknown} */
export function clock({ session, now }, side) {
  const { left, running } = readClock(session, side, now);
  const kinds = [
    "clock",
    running && "running",
    left < LOW_ON_TIME && "low",
    session.link === "lost" && "stale",
  ];
  return when(
    session.state.clocks,
    () =>
      html`<span class=${kinds.filter(Boolean).join(" ")} role="timer">${clockFace(left)}</span>`,
  );
}

/** @param {LiveGame} live */
function limit({ session, now }) {
  const left = moveLeft(session, now) ?? 0;
  return html`<span class="tag move-limit ${left < LOW_ON_TIME ? "urgent" : ""}" role="timer" aria-label=${t("Time for this move")}
    title=${t("Time for this move")}>${clockFace(1000 * Math.ceil(left / 1000)).replace(/\.0$/, "")}</span>`;
}

/** @type {(live: LiveGame, where: "near" | "far", pieces: import("../../games/games.js").Pieces) => unknown} */
export function seat(live, where, pieces) {
  const { state, game, session } = live;
  const side = live.seating[where];
  const lost = game.piecesMove
    ? capturedPieces(game.parse(state.start).values(), pieces.values())
    : [];
  const taken = [...lost].filter(([letter]) => sideOf(letter) !== side);
  const names = taken.map(([letter, count]) => `${game.pieceName(letter)} ×${count}`).join(", ");
  const isToMove = state.status === "playing" && actorOf(state) === side;
  return html`<div id="seat-${where}" class="seat ${isToMove ? "to-move" : ""}" data-side=${side}>
    <span class="token">${when(!isInSwap2(state), () => pieceIcon(game, game.emblem(side)))}</span>
    <span class="who"><bdi class="name">${nameOf(state, side, game.sides[side])}</bdi><span class="details"><small
      class="about">${aboutPlayer(session, side, game.sides[side])}</small>${when(
        names,
        () =>
          html`<span class="captures" role="img" aria-label=${t("Captured: {pieces}", { pieces: names })}>${taken.map(
            ([letter, count]) =>
              html`<span>${pieceIcon(game, letter)}${count > 1 ? count : ""}</span>`,
          )}</span>`,
      )}</span></span>
    <span class="score">${scoreOf(state, side)}</span>${when(isToMove && state.move_left, () => limit(live))}${clock(live, side)}
  </div>`;
}
