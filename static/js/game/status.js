/** What a game's state means for this visitor: the line of status, and the buttons to offer. */

import { t } from "../lib/i18n.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {{sides: Record<string, string>, endings: Record<string, string>}} Words */
/** @typedef {{text: string, tone?: "act" | "warn" | "offline"}} Status */

const CLAIM_AFTER = 60_000;

/** @type {Record<string, [string, string]>} Offered by me, and offered to me. */
const OFFERS = {
  draw: [t("You have offered a draw."), t("Your opponent offers a draw.")],
  takeback: [
    t("You have asked to take your move back."),
    t("Your opponent asks to take a move back."),
  ],
  rematch: [t("You have offered a rematch."), t("Your opponent offers a rematch.")],
};

/** @param {Session} session */
export function canClaim({ state, presence, link }) {
  if (!presence || !state.you || state.status !== "playing" || link !== "live") return false;
  const gone = Object.entries(presence.gone).find(([side]) => side !== state.you)?.[1];
  const longEnough = gone !== undefined && gone + performance.now() - presence.at >= CLAIM_AFTER;
  return longEnough && (state.public || state.clocks !== null);
}

/**
 * @param {Session} session
 * @param {Words} words
 * @returns {Status}
 */
export function statusOf(session, words) {
  const { state, link } = session;
  const { you, offer, warning } = state;
  if (link === "lost") {
    const text = session.pendingMove
      ? t("Reconnecting… Your move will be sent.")
      : t("Reconnecting…");
    return { text, tone: "offline" };
  }
  if (state.status === "waiting") {
    return { text: you ? t("Waiting for an opponent…") : t("A seat is free for you.") };
  }
  const ending = words.endings[`${state.winner ?? ""}:${state.reason}`] ?? "";
  if (offer && you) {
    const mine = offer.by === you;
    const text = `${ending} ${OFFERS[offer.what][mine ? 0 : 1]}`.trim();
    return { text, tone: mine ? undefined : "act" };
  }
  if (state.status === "finished") return { text: ending };
  if (session.pendingMove) return { text: t("Sending your move…") };
  if (canClaim(session))
    return { text: t("Your opponent has left. You may claim the win."), tone: "act" };
  if (warning && warning.side === you) {
    const text =
      warning.reason === "perpetual_check"
        ? t("Perpetual check: vary your moves, or the next repetition loses.")
        : t("Perpetual chase: vary your moves, or the next repetition loses.");
    return { text, tone: "warn" };
  }
  const check = state.check ? `${t("Check!")} ` : "";
  if (state.to_move === you) return { text: check + t("Your turn."), tone: "act" };
  if (state.to_move === state.computer?.side)
    return { text: check + t("The computer is thinking…") };
  return { text: check + t("{side} to move.", { side: words.sides[state.to_move] }) };
}

/**
 * @param {Session} session
 * @returns {Record<string, boolean>} The actions to show, each with whether it can be used now.
 */
export function actionsOf(session) {
  const { state, pending } = session;
  const { you, offer } = state;
  const free = !pending.some((command) => command.type !== "move");
  const stepping = { previous: true, next: true };
  if (state.rematch) return { onward: true, ...stepping };
  if (!you) return state.status === "waiting" ? {} : stepping;
  if (state.status === "waiting") return { withdraw: free };
  if (offer && offer.by !== you) return { accept: free, decline: free };
  if (state.status === "finished") {
    return state.joined ? { rematch: free && !offer, ...stepping } : {};
  }
  const hasMoved = state.moves.length >= (state.to_move === you ? 2 : 1);
  return {
    ...(canClaim(session) ? { claim: free } : { takeback: free && hasMoved && !offer }),
    draw: free && !offer,
    [state.both_moved ? "resign" : "abort"]: free,
  };
}
