import { html } from "../../../vendor/lit-html.js";
import { t } from "../../lib/i18n.js";
import { icon, when } from "../../ui/controls.js";
import { effect } from "../../ui/mount.js";
import { bookTitle, suggestedTitle } from "../words.js";

/**
 * Names an item, a new study, or one's own.
 * @type {(analysis: import("../analysis.js").Analysis) => import("../../ui/controls.js").SheetContent}
 */
export function titleSheet(analysis) {
  const { workspace, sheet } = analysis;
  const { book = { title: "", items: [] }, study } = workspace.draft ?? {};
  const index = sheet?.index;
  const item = book.items[index ?? -1];
  const isMine = index === undefined && study?.isMine;
  /** @param {any} event */
  const onSubmit = (event) => {
    event.preventDefault();
    analysis.run(() => analysis.name(event.target.elements.title.value.trim(), index), true);
  };
  const title = item ? (item.title ?? "") : isMine ? bookTitle(book) : suggestedTitle(book);
  const body = html`<form class="settings" @submit=${onSubmit}>
      <label class="field"><span>${t("Title")}</span><input name="title" maxlength="100" autocomplete="off"
        dir="auto" autofocus data-focus .value=${title} ${effect([], (input) => input.select())}></label>
      ${when(
        !item && !isMine,
        () =>
          html`<p class="hint">${t(
            "It gets a short link that cannot be guessed. Only you can change it, and each change is saved as you make it.",
          )}</p>`,
      )}
      <button class="button primary" aria-disabled=${Boolean(sheet?.isBusy)}>${t("Save")}</button>
    </form>
    ${when(
      isMine,
      () =>
        html`<p><button type="button" class="button small" data-delete-study=${study?.id}
          data-title=${title}>${icon("bin")}${t("Delete this study")}</button></p>`,
    )}`;
  return { title: item ? t("Rename") : isMine ? t("Your study") : t("Save as a study"), body };
}
