/** Joins a live game to its page: the socket, the keys, the passing of time, and calls for attention. */

import { listenTo } from "../clubs/listening.js";
import { announce, embeddedJson, find } from "../lib/dom.js";
import { addSheetEntry } from "../lib/history.js";
import { get, isGone } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { LiveSocket } from "../lib/socket.js";
import { checkTurns } from "../lib/turns.js";
import { mount } from "../ui/mount.js";
import { stepByKeys } from "../ui/stepping.js";
import { finaleOf, showTurnInTitle, soundChange } from "./alerts.js";
import { readClock } from "./clock.js";
import { LiveGame } from "./live-game.js";
import { isSlow } from "./state.js";
import { table } from "./views/table.js";

const FINALE_LASTS = 2400;
const wide = matchMedia("(orientation: landscape) and (min-height: 560px) and (min-width: 900px)"); // As in game.css.
const parts = { invitation: document.querySelector("#invitation"), finale: "" };
const live = new LiveGame(embeddedJson("#setup"), connect, onChange);
const draw = mount(find("#app"), () => table(live, parts));
let seen = live.state;
let heard = live.chat.kept.lastReceived;
let timer = 0;

/** @type {import("./session.js").Connect} A socket is not told why it was refused, so HTTP is asked. */
function connect(path, onMessage, onLost) {
  let failures = 0;
  /** @param {object} message */
  const hear = (message) => {
    failures = 0;
    onMessage(message);
  };
  return new LiveSocket(path, hear, (isStopping) => {
    onLost(isStopping);
    if (++failures % 8 === 2 && navigator.onLine) leaveIfDeleted();
  });
}

async function leaveIfDeleted() {
  const { id } = live.state;
  if (await get(`/api/games/${id}`).then(() => false, isGone))
    location.replace(live.club ? `/clubs/${live.club}?gone` : `/g/${id}`);
}

function onChange() {
  const before = seen;
  const { state, chat, chatPreview, computer } = live;
  seen = state;
  if (state !== before) callAttention(before, state);
  if (chat.kept.lastReceived > heard && chatPreview) announce(`${t("Opponent")}: ${chatPreview}`);
  heard = chat.kept.lastReceived;
  if (wide.matches || live.sheet === "panel") chat.markRead();
  if (computer.nextGame) location.assign(`/g/${computer.nextGame}`);
  computer.nextGame = "";
  if (live.unsent.trial) addSheetEntry();
  draw();
  showTurnInTitle(state);
  // A clock shows tenths in its last ten seconds. The wait for a claim passes with no message.
  const { left, running } = readClock(live.session, state.to_move, live.now);
  const wait =
    live.isCooling || (running && left < 11_000) ? 100 : running ? (left % 1000) + 10 : 1000;
  clearTimeout(timer);
  timer = setTimeout(() => live.update(), wait);
}

/** @type {(before: Server.GameState, state: Server.GameState) => void} */
function callAttention(before, state) {
  soundChange(before, state);
  if (isSlow(state) && state.version !== before.version) checkTurns();
  if (before.status === "waiting" && state.status !== "waiting")
    /** @type {HTMLDialogElement} */ (find("#address-code")).close();
  if (state.status === "finished" && before.status !== "finished") {
    parts.finale = finaleOf(state, live.game.sides);
    setTimeout(() => Object.assign(parts, { finale: "" }), FINALE_LASTS);
  }
  if (state.rematch && !before.rematch && state.you) location.assign(`/g/${state.rematch}`);
}

if (live.club && live.state.you) listenTo(live.club, "", () => {});
stepByKeys((step) => live.step(step));
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  if (live.asking) live.act("cancel");
  else if (live.unsent.queued || live.unsent.chosen) live.act("cancel-move");
});
addEventListener("back", (event) => {
  if (!live.unsent.trial) return;
  event.preventDefault();
  live.act("last");
});
addEventListener("preferences", () => live.update());
addEventListener("pagehide", () => live.state.rematch && live.chat.handOver(live.state.rematch));
addEventListener("pageshow", () => Object.assign(live.computer, { isBusy: false }));
wide.addEventListener("change", () => live.show(""));
live.update();
