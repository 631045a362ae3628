/** Calls for attention: a sound, the tab's title, and the stamp at the end of a game. */

import { t } from "../lib/i18n.js";
import { actorOf, isMyTurn } from "./state.js";

const plainTitle = document.title;
/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only once the user has touched the page.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    if (document.documentElement.dataset.sound === "off") return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

/** @param {number[]} pitches Soft knocks, one after another. */
function knock(...pitches) {
  if (audio?.state !== "running" || document.documentElement.dataset.sound === "off") return;
  for (const [index, frequency] of pitches.entries()) {
    const at = audio.currentTime + index * 0.13;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.14, at).exponentialRampToValueAtTime(0.001, at + 0.16);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.17);
  }
}

/** @param {Server.GameState} state */
export function showTurnInTitle(state) {
  document.title =
    isMyTurn(state) && !state.local ? `● ${t("Your turn")} · ${plainTitle}` : plainTitle;
}

/** @type {(before: Server.GameState, state: Server.GameState) => void} */
export function soundChange(before, state) {
  const { status, winner, you, local, offer, reason } = state;
  if (status === "finished" && before.status !== status) {
    if (reason !== "aborted")
      knock(...(winner && (local || winner === you) ? [523, 659, 784] : [440, 392]));
  } else if (status !== before.status || actorOf(state) !== actorOf(before))
    knock(isMyTurn(state) ? 587 : 330);
  else if (you && offer && offer.by !== you && !before.offer) knock(660, 660);
}

/** @type {(state: Server.GameState, sides: Record<string, string>) => string} */
export function finaleOf({ winner, you, reason, local }, sides) {
  if (!winner) return reason === "aborted" ? "" : t("Drawn");
  return winner === you && !local ? t("You win!") : t("{side} wins", { side: sides[winner] });
}
