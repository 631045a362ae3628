/** Calls for attention: a sound, the tab's title, and the stamp at the end of a game. */

import { find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { isMyTurn } from "./state.js";

const plainTitle = document.title;
const FINALE_LASTS = 2400;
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
export function knock(...pitches) {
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

/** @param {import("./state.js").State} state */
export function showTurnInTitle(state) {
  document.title =
    isMyTurn(state) && !state.local ? `● ${t("Your turn")} · ${plainTitle}` : plainTitle;
}

/**
 * @param {import("./state.js").State} state
 * @param {Record<string, string>} sideNames
 */
export function celebrate({ winner, you, reason, local }, sideNames) {
  if (reason === "aborted") return;
  const finale = find("#finale");
  const isMine = winner === you && !local;
  if (!winner) finale.textContent = t("Drawn");
  else finale.textContent = isMine ? t("You win!") : t("{side} wins", { side: sideNames[winner] });
  finale.hidden = false;
  setTimeout(() => finale.setAttribute("hidden", ""), FINALE_LASTS);
  knock(...(isMine || (winner && local) ? [523, 659, 784] : [440, 392]));
}
