/** A game's whole page. */

import { html, nothing } from "../../../vendor/lit-html.js";
import { board } from "../../board/board.js";
import { marksOf } from "../../board/scene.js";
import { piecesAfter, turnAt } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { icon, sheet, when } from "../../ui/controls.js";
import { moveNumbers } from "../../ui/stepping.js";
import { actorOf, canQueue, holdsBothSeats, isInSwap2, isMyTurn } from "../state.js";
import { actionRow } from "./action-row.js";
import { menu, panel } from "./panel.js";
import { clock, seat } from "./seat.js";

/** @import { BoardConfig } from "../../board/scene.js" */
/** @import { LiveGame } from "../live-game.js" */

/**
 * @param {LiveGame} live
 * @param {{invitation: Element | null, finale: string}} parts The server draws the invitation.
 */
export function table(live, { invitation, finale }) {
  const { state, session, chat, chatPreview: preview, status } = live;
  const config = boardOf(live);
  const pieces = piecesAfter(state, config.moves ?? []);
  const { unread } = chat;
  const isFarToMove = state.status === "playing" && actorOf(state) === live.seating.far;
  const kinds = [
    live.seating.facing.isOn && holdsBothSeats(state) && "facing",
    isFarToMove && "far-to-move",
    live.asking && "asking",
    config.isFlipped && "flipped",
    live.unsent.trial && "trying",
  ];
  const more = html`<button type="button" id="open-panel"
    class="button narrow-only ${unread.length ? "unread" : ""}" aria-haspopup="dialog"
    data-unread=${unread.length > 9 ? "9+" : unread.length}
      @click=${() => live.show("panel")}>${icon("more")}<span>${t("More")}</span></button>`;
  return html`<div class="table ${kinds.filter(Boolean).join(" ")}" data-game=${state.game} data-link=${session.link}>
      ${seat(live, "far", pieces)}
      <div class="stage">
        <div class="contents" ?inert=${state.status === "waiting"}>${board(config)}</div>
        ${when(finale, () => html`<div id="finale" class="finale" aria-hidden="true">${finale}</div>`)}
        ${state.status === "waiting" ? invitation : nothing}
      </div>
      ${seat(live, "near", pieces)}
      <p id="status" class="status" role="status" data-testid="status" data-status=${state.status} data-result=${state.result}
        data-you=${state.you ?? ""} data-link=${session.link} data-tone=${status.tone ?? ""}>${status.text}</p>
      ${actionRow(live, more)}
      ${when(live.sheet !== "panel", () => panel(live))}
    </div>
    ${when(
      preview,
      () =>
        html`<button type="button" id="chat-preview" class="button chat-preview narrow-only"
          @click=${() => live.show("panel")}><strong>${t("New message:")}</strong><bdi>${preview}</bdi></button>`,
    )}
    ${sheet(sheetOf(live), () => live.show(""))}`;
}

/** @param {LiveGame} live A sheet hides no news: it has the clock, the status and any offer. */
function sheetOf(live) {
  const { state, status, actions } = live;
  if (!live.sheet) return undefined;
  const header = html`${clock(live, state.you ?? live.seating.near)}<p class="status" role="status"
    data-tone=${status.tone ?? ""}>${status.text}</p>`;
  const answers = when("accept" in actions, () => actionRow(live));
  if (live.sheet === "menu")
    return { title: t("Menu"), header, kind: "game-sheet", body: [answers, menu(live)] };
  const body = [answers, panel(live), menu(live)];
  return { title: t("Moves and chat"), header, kind: "game-sheet panel-sheet", body };
}

/** @type {(live: LiveGame) => BoardConfig} */
function boardOf(live) {
  const { state, game, session, computer } = live;
  const { trial, queued: queuedMove } = live.unsent;
  const moves = [...live.nodes.slice(1, live.ply + 1), ...(trial?.line ?? [])];
  /** @type {BoardConfig} */
  const config = {
    setup: state,
    moves,
    isFlipped: live.seating.near !== Object.keys(game.sides)[0],
    isNumbered: moveNumbers.isOn,
    onMove: (move) => live.play(move),
    onHint: (text) => live.explainPress(text),
  };
  if (!live.isAtEnd) return config;
  const tried = trial?.line.at(-1);
  const sent = session.pendingMove;
  const general = state.check
    ? [...piecesAfter(state, moves)].find(([, piece]) => piece === game.emblem(state.to_move))
    : null;
  const marks = tried
    ? marksOf(tried)
    : {
        win: state.line,
        forbidden: state.status === "playing" ? state.forbidden : [],
        check: general ? [general[0]] : [],
        attacker: state.checkers,
      };
  config.marks = {
    ...marks,
    queued: queuedMove ? game.cellsOf(queuedMove) : [],
    hint: computer.hint && !tried ? game.cellsOf(computer.hint.move) : [],
    blocker: live.notice?.cells,
  };
  const legal = tried?.legal ?? state.legal_moves;
  if (trial)
    return {
      ...config,
      movable: { side: turnAt(state, moves.length + 1).side, moves: legal, isConfirmed: true },
    };
  config.pending =
    (sent && !sent.typed && (legal?.includes(sent.move ?? "") ?? true) && sent.move) ||
    live.unsent.chosen;
  // Any tap on the board drops a queued move, and does nothing else.
  if (queuedMove) config.onPress = () => live.act("cancel-move");
  if (sent || state.choices.length || !state.you) return config;
  if (canQueue(state)) return { ...config, movable: { side: state.you, replies: legal } };
  if (!isMyTurn(state)) return config;
  const side = isInSwap2(state) ? state.to_move : state.you;
  return {
    ...config,
    movable: { side, moves: legal, isConfirmed: live.asksBeforeSending },
  };
}
