/** Small views that every page uses. */

import { html, live, nothing } from "../../vendor/lit-html.js";
import { t } from "../lib/i18n.js";
import { openSheet } from "../lib/sheets.js";
import { effect } from "./mount.js";

/**
 * @typedef {object} ButtonOptions
 * @property {string} [icon]
 * @property {string} [kind] Its classes.
 * @property {unknown} [isDisabled] It keeps the focus, and `lib/taps.js` stops its clicks.
 * @property {boolean} [isPressed]
 * @property {boolean} [repeats] Whether quick taps all count.
 * @property {boolean} [takesFocus] When the control that had it goes.
 * @property {string} [name] For screen readers, where the label does not say enough.
 * @property {string} [id]
 * @property {string} [testid]
 */

const ICONS = new URL("../../img/icons.svg", import.meta.url).href;

/** @type {(condition: unknown, view: () => unknown) => unknown} */
export const when = (condition, view) => (condition ? view() : nothing);

/** @param {string} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="${ICONS}#${name}"/></svg>`;

/** @param {string} text Bound as a property, since `lib/sharing.js` writes "Copied" over it. */
const caption = (text) => html`<span .textContent=${text}></span>`;

/** @type {(label: string, act: (event: Event) => unknown, options?: ButtonOptions) => unknown} */
export function button(label, act, options = {}) {
  const {
    kind = "small",
    isDisabled,
    isPressed = nothing,
    name = nothing,
    repeats,
    takesFocus,
  } = options;
  return html`<button type="button" class="button ${kind}" id=${options.id ?? nothing} data-testid=${options.testid ?? nothing}
    aria-disabled=${Boolean(isDisabled)} aria-pressed=${isPressed} aria-label=${name} title=${name}
      ?data-repeat=${repeats} ?data-focus=${takesFocus} @click=${act}
    >${when(options.icon, () => icon(options.icon ?? ""))}${when(label, () => caption(label))}</button>`;
}

/** @type {(icon: string, name: string, act: (event: Event) => unknown, options?: ButtonOptions) => unknown} */
export const iconButton = (icon, name, act, options = {}) =>
  button("", act, { ...options, icon, name, kind: `icon-only ${options.kind ?? ""}` });

/** @type {(label: string, isOn: boolean, toggle: () => unknown) => unknown} */
export const checkbox = (label, isOn, toggle) =>
  html`<label class="switch"><input type="checkbox" .checked=${live(isOn)} @change=${toggle}>${label}</label>`;

/** @type {(label: string, choice: import("../lib/storage.js").Switch, redraw: () => void) => unknown} */
export const switchFor = (label, choice, redraw) =>
  checkbox(label, choice.isOn, () => {
    choice.toggle();
    redraw();
  });

/** @type {(label: string, options: Record<string, string>, chosen: string, choose: (value: string) => void) => unknown} */
export const select = (label, options, chosen, choose) =>
  html`<select aria-label=${label} @change=${withValue(choose)}>
    ${Object.entries(options).map(
      ([value, name]) =>
        html`<option value=${value} .selected=${live(value === chosen)}>${name}</option>`,
    )}
  </select>`;

/** @type {(take: (value: string) => void) => (event: any) => void} */
export const withValue = (take) => (event) => take(event.target.value);

/** @type {(failure: string | undefined, retry: () => void) => unknown} */
export const trouble = (failure, retry) =>
  when(
    failure,
    () =>
      html`<p class="row trouble"><span role="alert">${failure}</span> ${button(t("Try again"), retry)}</p>`,
  );

/** @param {string} line Moves, which must not be broken at their hyphens. */
export const unbroken = (line) =>
  line.split(" ").map((word) => html`<span class="unbroken">${word}</span> `);

/** @type {(id: string, label: string, value: string) => unknown} */
export const copyField = (id, label, value) => html`<div class="inline-form">
  <input id=${id} readonly aria-label=${label} .value=${value}>
  <button type="button" class="button" data-copy="#${id}">${icon("copy")}${caption(t("Copy"))}</button>
</div>`;

/**
 * For a form of one field, which is emptied if `take` says that it took the text.
 * @type {(take: (text: string) => boolean | Promise<boolean>) => (event: any) => void}
 */
export const withLine = (take) => async (event) => {
  event.preventDefault();
  const input = event.target.querySelector("input");
  const text = input.value;
  if (text.trim() && (await take(text.trim())) && input.value === text) input.value = "";
};

/** @typedef {{title: string, body: unknown, header?: unknown, kind?: string}} SheetContent */

/** @type {(content: SheetContent | undefined, onClose: () => void) => unknown} A page has one. */
export const sheet = (
  content,
  onClose,
) => html`<dialog id="sheet" class="card sheet ${content?.kind}" aria-label=${content?.title ?? nothing}
  tabindex="-1" data-keeps-focus
    @close=${(/** @type {any} */ { target }) => target.open || onClose()}
    ${effect([Boolean(content)], (dialog) => (content ? openSheet(dialog) : dialog.close()))}>
  <header>${content?.header ?? html`<h2>${content?.title}</h2>`}${iconButton("close", t("Close"), onClose, { kind: "quiet" })}</header>
  <div class="sheet-body">${content?.body}</div>
</dialog>`;
