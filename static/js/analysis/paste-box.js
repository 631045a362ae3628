import { find } from "../lib/dom.js";
import { clearFailures, showFailure } from "../lib/forms.js";
import { Unreachable } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Latest } from "../lib/latest.js";
import { say } from "../lib/notation.js";
import { thisTab } from "../lib/storage.js";
import { sharedPrefix, spliceItems } from "../tree/book.js";
import { loadSource } from "./drafts.js";
import { firstCursor, newDraft } from "./model.js";
import { read } from "./reading.js";

/** @import { Source } from "./drafts.js" */

const OPTIONS = ["game", "k", "rule", "encoding"];

/** The server's form for a paste or a file, which works without a script too. A result folds it away. */
export class PasteBox {
  /** @type {HTMLFormElement} */
  #form = find("#paste-form");
  /** @type {HTMLTextAreaElement} */
  #box = find("textarea", this.#form);
  /** @type {HTMLInputElement} */
  #upload = find('[name="file"]', this.#form);
  #request = new Latest();
  /** @type {Source} That of the open document. */
  #source = this.typed;
  /** @type {Source | null} A file that did not reach the server, for the button to send again. */
  #undelivered = null;
  /** @type {string | null | undefined} Which document the box was filled for. */
  #filledFor;
  #wasPasting = false;

  /**
   * @param {import("./analysis.js").Analysis} analysis
   * @param {(source?: Source) => void} onOpened
   */
  constructor(analysis, onOpened) {
    this.analysis = analysis;
    this.workspace = analysis.workspace;
    this.onOpened = onOpened;
    this.#form.addEventListener("submit", (event) => {
      // A result too large to embed is left as the server drew it, with its own buttons.
      if (event.submitter?.closest("#plain-result")) return;
      event.preventDefault();
      const { file, text } = this.#undelivered ?? this.#source;
      const source = { ...this.typed, file: this.#box.value === text ? file : undefined };
      this.#send(source, event.submitter?.id === "add-paste");
    });
    this.#upload.addEventListener("change", () => this.#openFile(this.#upload.files?.[0]));
    const submit = () => find("button", this.#form).click(); // Safari has no `requestSubmit` before 16.
    this.#field("encoding").addEventListener("change", () => this.#source.file && submit());
    this.#box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit();
    });
    this.#box.addEventListener("input", () => this.#keepUnsent(this.#box.value));
    document.addEventListener("paste", (event) => this.#paste(event));
    for (const type of ["dragover", "dragleave", "drop"]) {
      document.addEventListener(type, (event) => this.#drag(/** @type {DragEvent} */ (event)));
    }
  }

  /** @returns {Source} */
  get typed() {
    const fields = Object.fromEntries(OPTIONS.map((name) => [name, this.#field(name).value]));
    return { text: this.#box.value, fields };
  }

  draw() {
    const { draft, items } = this.workspace;
    if (this.#filledFor !== (draft?.source ?? null)) this.#fill(draft?.source ?? null);
    const needsMending = items.length === 1 && !items[0].nodes.length;
    const { isPasting } = this.analysis;
    find("#paste").hidden = Boolean(draft) && !needsMending && !isPasting;
    find("#welcome").hidden = find("#suggestions").hidden = Boolean(draft) && !needsMending;
    find("#add-paste").hidden = !draft || needsMending;
    if (isPasting && !this.#wasPasting && document.activeElement?.id === "unfold") {
      this.#box.focus();
      this.#box.select();
    }
    this.#wasPasting = isPasting;
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (find(`[name="${name}"]`, this.#form));
  }

  /** @param {string | null} text What is typed outlasts a reload, until it has been read. */
  #keepUnsent(text) {
    thisTab.set("unsent", text && { text, draft: this.#filledFor });
  }

  /** @param {string | null} id */
  async #fill(id) {
    const isFirst = this.#filledFor === undefined;
    this.#filledFor = id;
    const kept = id ? await loadSource(id) : undefined;
    if (id !== this.#filledFor) return;
    if (kept || !isFirst) this.#show(kept ?? { text: "", fields: {} });
    const unsent = thisTab.get("unsent");
    if (unsent?.draft !== id) return;
    this.#box.value = unsent.text;
    this.analysis.set({ isPasting: true });
  }

  /** @param {Source} source */
  #show(source) {
    this.#source = source;
    this.#undelivered = null;
    this.#box.value = source.text;
    source.text = this.#box.value; // The box has its own line ends.
    for (const name of OPTIONS) this.#field(name).value = source.fields[name] ?? "";
    if (OPTIONS.some((name) => source.fields[name])) find(".options").setAttribute("open", "");
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text");
    // Word processors copy a picture of the text beside it; file managers, the file's name.
    if (!file || (text && !text.endsWith(file.name))) return;
    event.preventDefault();
    this.#openFile(file);
  }

  /** @param {DragEvent} event */
  #drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") this.#openFile(event.dataTransfer.files[0]);
  }

  /** @param {File} [chosen] */
  async #openFile(chosen) {
    if (!chosen) return;
    if (this.#source.file) this.#field("encoding").value = ""; // It was chosen for the last file.
    this.analysis.set({ isPasting: true }); // The box says that the file is being read.
    try {
      this.#requireSmall(chosen.size);
      const file = { name: chosen.name, bytes: await chosen.arrayBuffer() };
      await this.#send({ ...this.typed, file }, false);
    } catch (error) {
      this.#fail(error);
    }
    this.#upload.value = "";
  }

  /** @param {number} size */
  #requireSmall(size) {
    const most = Number(this.#form.dataset.most);
    if (size > most)
      throw new Error(
        t("The input is larger than {most} MB. Only “qipan check” reads more, and only as PGN.", {
          most: most >> 20,
        }),
      );
  }

  /** @param {unknown} error */
  #fail(error) {
    this.analysis.set({ isPasting: true });
    showFailure(this.#form, error);
  }

  /**
   * @param {Source} source
   * @param {boolean} isAdded To the open document, and not in place of it.
   */
  async #send(source, isAdded) {
    const signal = this.#request.begin();
    const working = find("#working");
    const onBusy = () => working.replaceChildren(t("The server is busy. Trying again…"));
    this.#undelivered = null;
    clearFailures();
    working.replaceChildren(t("Checking…"));
    try {
      if (!source.file) this.#requireSmall(new Blob([source.text]).size);
      const sent = await read(source, { signal, onBusy });
      if (isAdded) this.#add(sent.book.items);
      else this.#open(sent, source);
      this.#keepUnsent(null);
    } catch (error) {
      if (signal.aborted) return;
      if (source.file && error instanceof Unreachable) this.#undelivered = source;
      this.#fail(error);
    }
    working.replaceChildren();
  }

  /** @type {(sent: Awaited<ReturnType<typeof read>>, source: Source) => void} */
  #open({ book, text, address }, source) {
    const draft = newDraft(book, { address: address ?? null });
    if (book.items[0].format === "picture") book.title = t("Picture");
    else if (source.file)
      book.title ||= sharedPrefix(book.items).trim() || source.file.name.replace(/\.\w{1,5}$/, "");
    this.#filledFor = draft.source;
    this.#show({ ...source, text: source.file ? (text ?? "") : source.text });
    this.workspace.open(draft, firstCursor(book, null), true);
    this.onOpened(this.#source);
  }

  /** @param {import("../tree/book.js").Item[]} added */
  #add(added) {
    const { draft, items } = this.workspace;
    if (!draft) return;
    if (!added.some(({ nodes }) => nodes.length))
      throw new Error(say(added[0].fault?.message ?? {}));
    const book = spliceItems(draft.book, items.length, 0, added);
    this.analysis.isPasting = false;
    this.workspace.edit(book, firstCursor(book, added.length > 1 ? null : items.length));
    this.onOpened();
  }
}
