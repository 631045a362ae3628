/** What a game's state means for this visitor, in a sentence. */

import { t } from "../lib/i18n.js";
import { say, sentences } from "../lib/notation.js";
import { suggestedLevel } from "./levels.js";
import { actorOf, isInSwap2, isLocalRematch, isMyTurn, isSlow } from "./state.js";
import { openingStatus } from "./swap2.js";

/** @import { State } from "./state.js" */
/**
 * @typedef {Pick<import("./session.js").Session,
 *   "state" | "link" | "presence" | "pending" | "holdsOffer" | "isWarmingUp"> & {queuedMove?: string}} View
 */
/** @typedef {{sides: Record<string, string>, endings: Record<string, string>, title: string,
 *   levels: Record<number, string>}} Words */
/** @typedef {{text: string, tone?: "act" | "warn" | "offline", cells?: string[]}} Status */

const CLAIM_AFTER = 60_000;
const BRIEF_ABSENCE = 5000; // A reload, or a phone changing networks.

/** @type {Record<string, [string, string]>} Offered by me, and offered to me. */
const OFFERS = {
  draw: [t("You have offered a draw."), t("Your opponent offers a draw.")],
  takeback: [
    t("You have asked to take your move back."),
    t("Your opponent asks to take a move back."),
  ],
  rematch: [t("You have offered a rematch."), t("Your opponent offers a rematch.")],
};

/**
 * @param {View} view
 * @param {number} now
 * @returns {number} For how long the opponent has been away; 0 if only briefly.
 */
function absence({ state, presence, link }, now) {
  if (!presence || !state.you || state.status !== "playing" || link !== "live") return 0;
  if (isSlow(state) || state.local) return 0;
  const gone = Object.entries(presence.gone).find(([side]) => side !== state.you)?.[1];
  const since = gone === undefined ? 0 : gone + now - presence.at;
  return since < BRIEF_ABSENCE ? 0 : since;
}

/**
 * Only a stranger's absence is a forfeit. Between friends the clock decides.
 * @param {View} view
 * @param {number} now
 * @returns {number | null} Seconds until the win can be claimed, or null if it cannot.
 */
export function secondsToClaim(view, now) {
  const away = view.state.public && view.state.both_moved ? absence(view, now) : 0;
  return away ? Math.max(Math.ceil((CLAIM_AFTER - away) / 1000), 0) : null;
}

/** @type {(view: View, words: Words, now: number) => Status} */
export function statusOf(view, words, now) {
  const { state, link, pending } = view;
  const { you, offer } = state;
  const moving = pending.some(({ type }) => type === "move");
  if (link === "lost") {
    let text = t("Reconnecting…");
    if (moving) text = t("Reconnecting… Your move will be sent.");
    else if (pending.some(({ type }) => type !== "chat"))
      text = t("Reconnecting… What you chose will be sent.");
    else if (state.running && state.to_move === you)
      text = t("Reconnecting… Your clock may still be running.");
    return { text, tone: "offline" };
  }
  if (state.status === "waiting") {
    return { text: you ? t("Waiting for an opponent…") : t("A seat is free for you.") };
  }
  if (!state.joined) return { text: t("This invitation was withdrawn, or has expired.") };
  if (state.tournament && state.reason === "aborted")
    return { text: t("Both players forfeit this game.") };
  const [pattern] = state.patterns ?? [];
  const how = words.endings[`${state.winner ?? ""}:${state.reason}`] ?? "";
  const ending = pattern ? `${how} (${say(pattern.name)})` : how;
  if (offer && you) {
    const mine = offer.by === you;
    const turn = mine && isMyTurn(state) && !moving ? t("Your turn.") : "";
    const text = sentences([ending, OFFERS[offer.what][mine ? 0 : 1], turn]);
    return { text, tone: mine && !turn ? undefined : "act" };
  }
  if (state.status === "finished") {
    const level = suggestedLevel(state);
    const next = level && t("Try level {n}, {name}?", { n: level, name: words.levels[level] });
    return { text: sentences([ending, next || ""]) };
  }
  return moving ? { text: t("Sending your move…") } : statusInPlay(view, words, now);
}

/** @type {(view: View, words: Words, now: number) => Status} */
function statusInPlay(view, words, now) {
  const { state } = view;
  const { you, warning, to_move } = state;
  if (isInSwap2(state) && !view.isWarmingUp) return openingStatus(state, words.sides);
  const claim = secondsToClaim(view, now);
  if (claim === 0)
    return { text: t("Your opponent has left. You may claim the win."), tone: "act" };
  if (warning && warning.side === you) {
    const text =
      warning.reason === "perpetual_check"
        ? t("Perpetual check: vary your moves, or the next repetition loses.")
        : t("Perpetual chase: vary your moves, or the next repetition loses.");
    return { text, tone: "warn" };
  }
  const parts = state.check ? [t("Check!")] : [];
  if (!you) parts.unshift(t("You are watching."));
  else if (isLocalRematch(state) && !state.odds && !state.moves.length)
    parts.push(t("You have changed sides, and keep your points."));
  if (isMyTurn(state) && !state.local) parts.push(t("Your turn."));
  else if (actorOf(state) !== state.computer?.side)
    parts.push(t("{side} to move.", { side: words.sides[to_move] }));
  else if (view.isWarmingUp)
    parts.push(
      state.clocks
        ? t("The engine is warming up. No time is lost.")
        : t("The engine is warming up…"),
    );
  else parts.push(t("The computer is thinking…"));
  if (view.holdsOffer) parts.push(t("Your offer of a draw will follow your move."));
  else if (view.queuedMove) parts.push(t("Your move is queued."));
  else if (claim) parts.push(t("Your opponent has left."));
  else if (state.tournament && !state.both_moved && you)
    parts.push(
      isMyTurn(state)
        ? t("Move in time, even if your opponent is away, or you forfeit.")
        : t("If they do not move in time, you win."),
    );
  else if (!state.both_moved && to_move !== you && absence(view, now)) {
    parts.push(t("Your opponent is away. You can wait, or abort."));
  }
  return { text: sentences(parts), tone: to_move === you ? "act" : undefined };
}

/**
 * What has just happened that the new state does not show by itself.
 * @param {State} before
 * @param {State} after
 * @returns {Status | null}
 */
export function noticeOf(before, after) {
  const { you } = after;
  if (!you && before.status === "waiting" && after.joined) {
    return { text: t("Someone else took the seat. You are watching."), tone: "warn" };
  }
  const hasNewColour =
    !isInSwap2(after) &&
    after.status === "playing" &&
    before.moves.length <= (after.swap2?.stones ?? -1);
  // On one device the seats tell who took what.
  if (
    you &&
    !after.local &&
    hasNewColour &&
    (isInSwap2(before) || (isMyTurn(after) && !isMyTurn(before)))
  ) {
    const colour = you === "x" ? t("You play Black.") : t("You play White.");
    const next = isMyTurn(after) ? t("Your turn.") : t("White moves next.");
    return { text: sentences([colour, next]), tone: isMyTurn(after) ? "act" : undefined };
  }
  if (after.moves.length < before.moves.length) {
    return { text: t("The move was taken back."), tone: "act" };
  }
  if (!you || !before.offer || after.offer || after.rematch) return null;
  const mine = before.offer.by === you;
  if (after.status !== before.status) return null;
  if (after.moves.length === before.moves.length) {
    return mine ? { text: t("Your offer was declined."), tone: "warn" } : null;
  }
  if (before.to_move === you) {
    return {
      text: mine ? t("Your move withdrew your offer.") : t("Your move declined the offer."),
    };
  }
  const text = mine
    ? t("Your opponent declined your offer by moving.")
    : t("Your opponent withdrew the offer by moving.");
  return { text: sentences([text, t("Your turn.")]), tone: "act" };
}

/** @type {(action: string, state: State, words: Words) => string} Before an action ends the game. */
export function questionOf(action, { local, to_move }, { sides }) {
  if (action === "draw") return t("Do you both agree to a draw?");
  return local ? t("Does {side} resign?", { side: sides[to_move] }) : t("Really resign this game?");
}
