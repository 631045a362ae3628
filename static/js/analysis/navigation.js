/** Ties the workspace to the browser's history, so that reload, Back and Forward lose nothing. */

import { pushEntry, replaceEntry } from "../lib/history.js";
import { newId, thisTab } from "../lib/storage.js";
import { receiveBook } from "../tree/book.js";
import { addressOf, cursorFrom } from "./addresses.js";
import { forgetOldDrafts, forkOf, keepDraft, listDrafts, loadDraft, ownId } from "./drafts.js";
import { newDraft } from "./model.js";

/** @import { Source } from "./drafts.js" */

export class Navigation {
  /** @type {{entry: string, draft?: string, earlierFork?: string, at?: import("./model.js").Cursor}} */
  #state = { entry: newId() };
  /** While a draft is being fetched, the page still shows another entry's. */
  #isLoading = true;

  /** @param {import("./analysis.js").Analysis} analysis */
  constructor(analysis) {
    this.analysis = analysis;
    this.workspace = analysis.workspace;
    this.workspace.addEventListener("visit", () => this.#record(pushEntry, newId()));
    this.workspace.addEventListener("change", () => this.keep());
    this.workspace.addEventListener("redraw", () => this.#follow());
    addEventListener("returned", () => this.#return());
  }

  /**
   * Show what this entry showed before, or else what the server has sent.
   * @type {(sent: Server.OpenedBook | null, study: Server.StudyAccess | null, source: Source, hash: string) => Promise<void>}
   */
  async start(sent, study, source, hash) {
    const known = history.state?.entry ? history.state : null;
    const kept = known?.draft
      ? await loadDraft(ownId(known.draft, known.earlierFork))
      : await unsavedDraftOf(study);
    const isStale =
      study && kept?.study && !kept.isEdited && kept.study.revision !== study.revision;
    let draft = kept ?? null;
    if (sent && (!kept || isStale)) {
      const from = { address: sent.address ?? null, study, reviews: kept?.reviews ?? [] };
      draft = newDraft(
        receiveBook(sent),
        kept ? { ...from, id: kept.id, stamp: kept.stamp } : from,
      );
    }
    this.#state = known ?? this.#state;
    const linked = draft && cursorFrom(draft.book, { search: location.search, hash });
    this.#isLoading = false;
    this.workspace.open(draft, this.#lastCursor() ?? linked ?? { item: null, node: 0 });
    if (draft !== kept) await this.keep(study ? undefined : source);
    await forgetOldDrafts();
  }

  /** @param {Source} [source] */
  async keep(source) {
    const { draft } = this.workspace;
    if (!draft) return;
    const writing = keepDraft(draft, source);
    this.#follow(); // It may have a new id.
    const isNotKept = !(await writing);
    if (isNotKept !== this.analysis.isNotKept) this.analysis.set({ isNotKept });
  }

  /** The place is kept beside the history, as Safari limits how often that may change. */
  #lastCursor() {
    return thisTab.get(`cursor-${this.#state.entry}`) ?? this.#state.at;
  }

  /** @type {(write: typeof pushEntry, entry: string) => void} */
  #record(write, entry) {
    const { draft, at } = this.workspace;
    this.#state = {
      entry,
      draft: draft?.id,
      earlierFork: draft ? forkOf(draft.id) : undefined,
      at,
    };
    write({ ...this.#state, address: addressOf(draft, at) }, addressOf(draft, at));
  }

  #follow() {
    const { draft, at } = this.workspace;
    if (this.#isLoading || !draft) return;
    const isSame =
      draft.id === history.state?.draft && addressOf(draft, at) === history.state?.address;
    if (!isSame) this.#record(replaceEntry, this.#state.entry);
    thisTab.set(`cursor-${this.#state.entry}`, at);
  }

  async #return() {
    const { workspace } = this;
    const { state } = history;
    if (!state?.entry && location.hash) {
      // A link within the page, or a fragment that was typed.
      const { draft, at } = workspace;
      const isPlace = draft && !document.getElementById(location.hash.slice(1));
      workspace.at = isPlace ? cursorFrom(draft.book, location) : at;
      this.#state = { entry: newId() };
      return workspace.redraw();
    }
    this.#state = state?.entry ? state : { entry: newId() };
    this.#isLoading = true;
    const mine = this.#state;
    const id = mine.draft && ownId(mine.draft, mine.earlierFork);
    const draft = id === workspace.draft?.id ? workspace.draft : id ? await loadDraft(id) : null;
    if (mine !== this.#state) return;
    if (draft === undefined) return location.reload();
    this.#isLoading = false;
    workspace.open(draft, this.#lastCursor() ?? { item: null, node: 0 });
  }
}

/** @param {Server.StudyAccess | null} study Its owner may have left before the last changes were saved. */
async function unsavedDraftOf(study) {
  const drafts = study?.isMine ? await listDrafts() : [];
  const unsaved = drafts.find((each) => each.study === study?.id && each.isEdited);
  return unsaved && loadDraft(ownId(unsaved.id));
}
