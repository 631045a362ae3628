import { enable, find, onClick, setText } from "../lib/dom.js";
import { clearFailures, showFailure } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { openSheet } from "../lib/sheets.js";
import { spliceItems } from "../tree/book.js";
import { bookTitle, entryTitle, suggestedTitle } from "./words.js";

/** The document's title, the way through a book, and the sheet that names or saves either. */
export class TitleBar {
  /** @type {HTMLDialogElement} */
  #sheet = find("#title-sheet");
  /** @type {HTMLInputElement} */
  #input = find("input", this.#sheet);
  /** @type {(title: string) => void | Promise<void>} */
  #take = () => {};
  #plainTitle = t("Check a position");

  /**
   * @param {import("./workspace.js").Workspace} workspace
   * @param {import("./saving.js").Saving} saving
   */
  constructor(workspace, saving) {
    this.workspace = workspace;
    this.saving = saving;
    onClick("#save", () => this.#nameStudy());
    onClick("#all-items", () => workspace.openItem(null));
    onClick("#previous-item", () => workspace.openItem((workspace.at.item ?? 0) - 1));
    onClick("#next-item", () => workspace.openItem((workspace.at.item ?? 0) + 1));
    onClick("#rename-item", () => this.renameItem(workspace.at.item ?? 0));
    find("form", this.#sheet).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  draw() {
    const { draft, items, item, at } = this.workspace;
    const isReadable = items.some(({ nodes }) => nodes.length);
    const title = draft ? bookTitle(draft.book) : this.#plainTitle;
    document.title = `${title} · Qipan`;
    find("#title-bar").hidden = !isReadable && items.length < 2;
    setText(find("#title"), title);
    find("#item-nav").hidden = !item || items.length === 1;
    if (!item || at.item === null) return;
    setText(find("#all-items"), t("All {n}", { n: items.length }));
    setText(find("#item-title"), entryTitle(items, at.item));
    enable(find("#previous-item"), at.item);
    enable(find("#next-item"), at.item + 1 < items.length);
  }

  /** @param {number} index */
  renameItem(index) {
    const { workspace } = this;
    const item = workspace.items[index];
    this.#ask("item", t("Rename"), item.title ?? "", (title) => {
      const { draft } = workspace;
      if (draft)
        workspace.edit(
          spliceItems(draft.book, index, 1, [{ ...item, title, is_as_read: undefined }]),
        );
    });
  }

  #nameStudy() {
    const { workspace } = this;
    const { draft } = workspace;
    if (!draft) return;
    const rename = (/** @type {string} */ title) =>
      workspace.amend({ book: { ...draft.book, title }, isEdited: true });
    const create = (/** @type {string} */ title) => this.saving.create(title);
    if (draft.study?.isMine) this.#ask("mine", t("Your study"), bookTitle(draft.book), rename);
    else this.#ask("new", t("Save as a study"), suggestedTitle(draft.book), create);
    find("#delete-study").dataset.deleteStudy = draft.study?.id;
    find("#delete-study").dataset.title = bookTitle(draft.book);
  }

  /**
   * @param {string} kind
   * @param {string} heading
   * @param {string} title
   * @param {(title: string) => void | Promise<void>} take
   */
  #ask(kind, heading, title, take) {
    [this.#sheet.dataset.kind, this.#input.value, this.#take] = [kind, title, take];
    setText(find("h2", this.#sheet), heading);
    clearFailures();
    openSheet(this.#sheet);
    this.#input.focus();
    this.#input.select();
  }

  async #submit() {
    const confirm = find("#confirm-title");
    enable(confirm, false);
    try {
      await this.#take(this.#input.value.trim());
      this.#sheet.close();
    } catch (error) {
      showFailure(find("form", this.#sheet), error);
    }
    enable(confirm, true);
  }
}
