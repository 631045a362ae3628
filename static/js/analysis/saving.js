import { codeOf, explain, isTemporary, post, within } from "../lib/http.js";
import { forServer } from "../tree/book.js";
import { forgetDrafts, keepDraft } from "./drafts.js";
import { suggestedTitle } from "./words.js";

/** @import { Draft } from "./model.js" */

const AFTER_TYPING = 800;
const LONGEST_SAVE = 120_000;
const SLOWEST_LINE = 10; // Characters in a millisecond.
const HOPELESS = ["conflict", "not_found", "forbidden"];

/** @type {(url: string, book: Draft["book"]) => Promise<Server.StudyAccess>} */
async function send(url, book) {
  const body = { title: book.title, items: book.items.map(forServer) };
  const timeout = LONGEST_SAVE + JSON.stringify(body).length / SLOWEST_LINE;
  return within(timeout, async (signal) =>
    (await post(url, body, { onBusy: () => {}, signal })).json(),
  );
}

/** Saves a document as a study, and from then on each change that its owner makes. */
export class Saving {
  #timer = 0;
  #isSending = false;
  isCopying = false;
  /** @type {WeakMap<Draft, {message: string, code: string, isHopeless: boolean}>} */
  #failures = new WeakMap();
  /** @type {Set<Draft>} The user may go on to another document before one is saved. */
  #waiting = new Set();

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    workspace.addEventListener("change", () => {
      if (workspace.draft && !this.failure?.isHopeless) this.#failures.delete(workspace.draft);
      clearTimeout(this.#timer);
      this.#timer = 0;
    });
  }

  /** That of the open document. */
  get failure() {
    return this.workspace.draft ? this.#failures.get(this.workspace.draft) : undefined;
  }

  /** @param {string} title Of a new study, made of the open document. It throws if that fails. */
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

  /** Where the study cannot take this version. */
  async saveCopy() {
    const { failure } = this;
    if (this.isCopying) return;
    this.isCopying = true;
    this.workspace.redraw();
    await this.create("").catch((error) =>
      Object.assign(failure ?? {}, { message: explain(error) }),
    );
    this.isCopying = false;
    this.workspace.redraw();
  }

  /** Give up this browser's changes, in favour of the study as it is stored. */
  dropMine() {
    return forgetDrafts([this.workspace.draft?.id ?? ""]);
  }

  follow() {
    const { draft } = this.workspace;
    if (draft?.study?.isMine && draft.isEdited && !this.failure) this.#waiting.add(draft);
    if (this.#waiting.size) this.#timer ||= setTimeout(() => this.saveNow(), AFTER_TYPING);
  }

  retry() {
    if (this.workspace.draft) this.#failures.delete(this.workspace.draft);
    this.workspace.redraw();
  }

  async saveNow() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (const draft of this.#waiting) {
      await this.#save(draft);
      if (!draft.isEdited || this.#failures.has(draft)) this.#waiting.delete(draft);
    }
    clearTimeout(this.#timer);
    this.#isSending = false;
    this.#timer = 0;
    this.workspace.redraw();
  }

  /**
   * A save whose answer was lost is sent again first. A newer one would look like another tab's.
   * @param {Draft} draft
   */
  async #save(draft) {
    const { study } = draft;
    const book = draft.unanswered ?? draft.book;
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
      const code = codeOf(error);
      if (!isTemporary(error)) draft.unanswered = undefined;
      this.#failures.set(draft, {
        message: explain(error),
        code,
        isHopeless: HOPELESS.includes(code),
      });
    }
    await keepDraft(draft);
  }
}
