import { button, find, make, refill, setText } from "../lib/dom.js";
import { codeOf, explain, post } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { forServer } from "../tree/book.js";
import { forgetDrafts, keepDraft } from "./drafts.js";
import { suggestedTitle } from "./words.js";

/** @typedef {import("./model.js").Draft} Draft */

const AFTER_TYPING = 800;

/**
 * @param {string} url
 * @param {import("../tree/book.js").Book} book
 */
async function send(url, book) {
  const body = { title: book.title, items: book.items.map(forServer) };
  return (await post(url, body, { onBusy: () => {}, large: true })).json();
}

/** Saves a document as a study, and from then on each change that its owner makes. */
export class Saving {
  #timer = 0;
  #isSending = false;
  /** @type {WeakMap<Draft, {message: string, code: string}>} */
  #failures = new WeakMap();
  /** @type {Set<Draft>} The user may go on to another document before one is saved. */
  #waiting = new Set();

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    workspace.addEventListener("change", () => {
      const { draft } = workspace;
      if (draft && !this.#isLost(draft)) this.#failures.delete(draft);
      clearTimeout(this.#timer);
      this.#timer = 0;
    });
    addEventListener("online", () => this.#retry());
    document.addEventListener("visibilitychange", () => this.#saveWaiting());
  }

  /**
   * Make a new study of the open document. Throws an Error whose message is for the user.
   * @param {string} title
   */
  async create(title) {
    const { draft } = this.workspace;
    if (!draft) return;
    const book = { ...draft.book, title: title || suggestedTitle(draft.book) };
    draft.book = book;
    const study = await send("/studies", book);
    this.#failures.delete(draft);
    Object.assign(draft, { study, unanswered: undefined, isEdited: draft.book !== book });
    await keepDraft(draft);
    this.workspace.redraw();
  }

  draw() {
    const { draft } = this.workspace;
    const [isMine, failure] = [draft?.study?.isMine, draft && this.#failures.get(draft)];
    if (draft && isMine && draft.isEdited && !failure) this.#waiting.add(draft);
    if (this.#waiting.size) this.#timer ||= setTimeout(() => this.#saveWaiting(), AFTER_TYPING);
    const state = failure ? t("Not saved") : draft?.isEdited ? t("Saving…") : t("Saved");
    setText(find("#save span"), isMine ? state : draft?.study ? t("Take a copy") : t("Save"));
    refill(find("#save-trouble"), [failure], () =>
      draft && failure ? this.#choices(draft, failure) : [],
    );
  }

  /** @param {Draft} draft Whether trying again cannot help. */
  #isLost(draft) {
    return ["conflict", "not_found", "forbidden"].includes(this.#failures.get(draft)?.code ?? "");
  }

  /**
   * @param {Draft} draft
   * @param {{message: string, code: string}} failure
   */
  #choices(draft, { message, code }) {
    const copy = () =>
      this.create(draft.book.title).catch((error) => {
        this.#failures.set(draft, { message: explain(error), code });
        this.workspace.redraw();
      });
    const reload = async () => {
      await forgetDrafts([draft.id]);
      location.reload();
    };
    return [
      make("span", { role: "alert" }, `${message} ${t("Your changes are kept in this browser.")}`),
      this.#isLost(draft)
        ? button(t("Save mine as a copy"), copy)
        : button(t("Try again"), () => this.#retry()),
      code === "conflict" && button(t("Drop mine"), reload),
    ];
  }

  #retry() {
    if (this.workspace.draft) this.#failures.delete(this.workspace.draft);
    this.workspace.redraw();
  }

  async #saveWaiting() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (const draft of this.#waiting) {
      await this.#save(draft);
      if (!draft.isEdited || this.#failures.has(draft)) this.#waiting.delete(draft);
    }
    [this.#isSending, this.#timer] = [false, 0];
    this.workspace.redraw();
  }

  /**
   * A save whose answer was lost is sent again first. A newer one would look like another tab's.
   * @param {Draft} draft
   */
  async #save(draft) {
    const [{ study }, book] = [draft, draft.unanswered ?? draft.book];
    draft.unanswered = book;
    await keepDraft(draft);
    try {
      const { revision } = await send(`/s/${study?.id}?revision=${study?.revision}`, book);
      Object.assign(draft, {
        study: { ...study, revision },
        unanswered: undefined,
        isEdited: draft.book !== book,
      });
    } catch (error) {
      if (codeOf(error)) draft.unanswered = undefined;
      this.#failures.set(draft, { message: explain(error), code: codeOf(error) });
    }
    await keepDraft(draft);
  }
}
