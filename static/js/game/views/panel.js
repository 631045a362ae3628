/** The moves, the chat and the menu: beside the board, or in a sheet where there is no room. */

import { html, live as liveValue } from "../../../vendor/lit-html.js";
import { hasStones } from "../../games/games.js";
import { explain } from "../../lib/http.js";
import { t } from "../../lib/i18n.js";
import { say } from "../../lib/notation.js";
import { allowNotifications, canNotify, mayNotify } from "../../lib/turns.js";
import { lineOf } from "../../tree/nodes.js";
import {
  button,
  checkbox,
  icon,
  iconButton,
  switchFor,
  when,
  withValue,
} from "../../ui/controls.js";
import { effect } from "../../ui/mount.js";
import { moveList, openingName } from "../../ui/move-list.js";
import { moveBox, moveNumbers, steppers, typedMoves } from "../../ui/stepping.js";
import { showSeatLink } from "../seat-link.js";
import { canTry, isSlow } from "../state.js";

/** @import { LiveGame } from "../live-game.js" */

const LARGEST_IN_SGF = 26;

/** @param {LiveGame} live */
export function panel(live) {
  const { state } = live;
  const { trial } = live.unsent;
  const nodes = trial ? lineOf([...live.nodes.slice(1), ...trial.line]) : live.nodes;
  const ply = trial ? nodes.length - 1 : live.ply;
  const { you, local, computer, joined, status, opening } = state;
  const n = live.session.presence?.watchers;
  return html`<section id="panel" class="card panel" aria-label=${t("Moves and chat")}>
    <header><h2>${live.words.title}</h2><small id="watchers">${n ? t("{n} watching", { n }) : ""}</small></header>
    ${moveList({ setup: state, nodes, at: ply, empty: t("No moves yet."), onGo: (node) => (trial && node >= live.ply ? null : live.goTo(node)) })}
    ${openingName(opening && { ...opening, name: say(opening.name) })}
    <div class="steppers">
      ${steppers((step) => live.step(step), trial ? !trial.line.length : !ply, live.isAtEnd)}
      ${when(live.sheet !== "panel", () => iconButton("menu", t("Menu"), () => live.show("menu")))}
    </div>
    ${when(you && status === "playing", () => moveBox(live.game, (text) => live.play(text, true)))}
    ${when(you && live.hasChat && !local && !computer && (joined || status !== "finished"), () => chat(live))}
  </section>`;
}

/** @param {LiveGame} live */
function chat(live) {
  const { chat } = live;
  const { lines, unsent } = chat;
  /** @type {(line: import("../chat.js").Line, isUnsent?: boolean) => unknown} */
  const bubble = ({ mine, text }, isUnsent) =>
    html`<p class=${mine ? "mine" : ""}><span class="unseen">${mine ? t("You") : t("Opponent")}: </span><bdi>${text}</bdi>${when(isUnsent, () => html`<small> ${t("Sending…")}</small>`)}</p>`;
  /** @param {Event} event */
  const send = (event) => {
    event.preventDefault();
    chat.send().then(() => live.update());
  };
  return html`<div id="chat" class="chat">
    <div class="chat-head"><h3>${t("Chat")}</h3>${switchFor(t("Mute"), chat.mute, live.update)}</div>
    <div id="chat-lines" class="chat-lines" role="group" tabindex="0"
      aria-label=${t("Chat")} ${effect([lines.length, unsent.length], (list) => list.scrollTo(0, list.scrollHeight))}
      >${lines.map((line) => bubble(line))}${unsent.map((text) => bubble({ mine: true, text }, true))}</div>
    <form id="chat-form" class="inline-form" @submit=${send}>
      <input name="text" maxlength="300" autocomplete="off" aria-label=${t("Message to your opponent")}
        placeholder=${t("Message to your opponent")}
        .value=${liveValue(chat.kept.draft)} @input=${withValue((draft) => chat.keep({ draft }))}>
      <button class="button">${t("Send")}</button>
    </form>
  </div>`;
}

/** @param {LiveGame} live */
export function menu(live) {
  const { state, game, ply } = live;
  const { id, you, status, joined, computer, local, size = 0 } = state;
  const isMine = you && status !== "finished";
  const waits = Boolean(you) && status === "playing" && !computer && !local;
  /** @type {(kind: string, label: string) => unknown} */
  const download = (kind, label) =>
    html`<a class="button small" href="/g/${id}/download?kind=${kind}" download>${icon("download")}${label}</a>`;
  const playElsewhere = () => {
    live.show("");
    showSeatLink(id).catch((error) => live.notify({ text: explain(error), tone: "warn" }));
  };
  const toggleNotifying = async () => {
    const isWanted = !mayNotify();
    await allowNotifications(isWanted);
    const text = t("This browser blocks notifications. Allow them in its settings for this site.");
    if (isWanted && !mayNotify()) live.show("");
    live.notify(isWanted && !mayNotify() ? { text, tone: "warn" } : null);
  };
  return html`<div class="menu">
    ${when(game.piecesMove, () => button(t("Flip the board"), () => live.act("flip"), { icon: "flip" }))}
    ${when(canTry(state), () => button(t("Try moves"), () => live.act("try"), { icon: "flask" }))}
    ${when(isMine && !state.tournament, () => button(t("Play elsewhere"), playElsewhere, { icon: "phone" }))}
    ${when(joined, () => [
      html`<a class="button small" href="/g/${id}/check?ply=${ply}&side=${state.you ?? ""}"
        aria-disabled=${waits}>${icon("search")}${waits ? t("Analysis, at the end") : t("Analysis")}</a>`,
      download("pgn", t("Download")),
      when(game.otherFormats.includes("xqf"), () => download("xqf", "XQF")),
      when(game.otherFormats.includes("sgf") && size <= LARGEST_IN_SGF, () =>
        download("sgf", "SGF"),
      ),
    ])}
    ${when(hasStones(state), () => switchFor(t("Move numbers"), moveNumbers, live.update))}
    ${when(isMine, () => switchFor(t("Type moves"), typedMoves, live.update))}
    ${when(isMine && isSlow(state) && !local, () => switchFor(t("Confirm each move"), live.confirmsMoves, live.update))}
    ${when(isMine && isSlow(state) && canNotify, () =>
      checkbox(t("Notify me of my turn while Qipan is open"), mayNotify(), toggleNotifying),
    )}
  </div>`;
}
