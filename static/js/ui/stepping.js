/** Going through a game's moves, and typing one. */

import { html } from "../../vendor/lit-html.js";
import { t } from "../lib/i18n.js";
import { Switch } from "../lib/storage.js";
import { iconButton, withLine } from "./controls.js";

/** @typedef {"first" | "previous" | "next" | "last"} Step */

export const moveNumbers = new Switch("move-numbers");
export const typedMoves = new Switch("typed-moves");

/** @param {KeyboardEvent} event Whether it has no other use than as a shortcut of the page. */
export function isFreeKey({ target, defaultPrevented }) {
  const fields = 'input:not([type="checkbox"]), textarea, select';
  const isInField = target instanceof Element && target.closest(fields);
  return !(defaultPrevented || isInField || document.querySelector("dialog[open]"));
}

/** @param {(step: Step) => void} step */
export function stepByKeys(step) {
  document.addEventListener("keydown", (event) => {
    if (!isFreeKey(event) || event.altKey || event.metaKey || event.ctrlKey) return;
    if (event.key === "ArrowLeft") step(event.shiftKey ? "first" : "previous");
    if (event.key === "ArrowRight") step(event.shiftKey ? "last" : "next");
    if (event.key !== "Home" && event.key !== "End") return;
    event.preventDefault();
    step(event.key === "Home" ? "first" : "last");
  });
}

/** @type {(step: (step: Step) => void, isAtStart: boolean, isAtEnd: boolean) => unknown} */
export const steppers = (step, isAtStart, isAtEnd) => [
  iconButton("first", t("First position"), () => step("first"), { isDisabled: isAtStart }),
  iconButton("previous", t("Previous move"), () => step("previous"), {
    isDisabled: isAtStart,
    repeats: true,
  }),
  iconButton("next", t("Next move"), () => step("next"), { isDisabled: isAtEnd, repeats: true }),
  iconButton("last", t("Last position"), () => step("last"), { isDisabled: isAtEnd }),
];

/**
 * Unless it was asked for, it shows only while the keyboard is in it.
 * @type {(game: import("../games/games.js").Game, play: Parameters<typeof withLine>[0]) => unknown}
 */
export const moveBox = (
  game,
  play,
) => html`<form id="typed-move" class="inline-form ${typedMoves.isOn ? "" : "shown-on-focus"}" @submit=${withLine(play)}>
  <input name="move" autocomplete="off" autocapitalize="off" spellcheck="false" maxlength="40" required
    aria-label=${t("Type a move")} placeholder=${game.moveExample}>
  <button class="button">${t("Move")}</button>
</form>`;
