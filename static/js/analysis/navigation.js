/** Ties the workspace to the browser's history, so that reload, Back and Forward lose nothing. */

import { find } from "../lib/dom.js";
import { newId, thisTab } from "../lib/storage.js";
import { receiveBook } from "../tree/book.js";
import { addressOf, cursorFrom } from "./addresses.js";
import { forgetOldDrafts, keepDraft, listDrafts, loadDraft, ownId } from "./drafts.js";
import { newDraft } from "./model.js";

/** @typedef {import("./model.js").Draft} Draft */
/** @typedef {import("./model.js").Study} Study */

export class Navigation {
  /** @type {{entry: string, draft?: string, at?: import("./model.js").Cursor}} */
  #state = { entry: newId() };
  #address = "";
  /** While a draft is being fetched, the page still shows another entry's. */
  #isLoading = true;

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    workspace.addEventListener("visit", () => this.#record("pushState"));
    workspace.addEventListener("change", () => this.keep());
    workspace.addEventListener("redraw", () => this.#follow());
    addEventListener("popstate", () => this.#return());
  }

  /**
   * Show what this entry showed before, or else what the server has sent.
   * @param {any} sent
   * @param {Study | null} study
   * @param {import("./drafts.js").Source} source
   * @param {string} hash
   */
  async start(sent, study, source, hash) {
    const known = history.state?.entry ? history.state : null;
    const kept = known?.draft ? await loadDraft(ownId(known.draft)) : await unsavedDraftOf(study);
    const isStale =
      study && kept?.study && !kept.isEdited && kept.study.revision !== study.revision;
    let draft = kept ?? null;
    if (sent && (!kept || isStale)) {
      const from = { address: sent.address ?? null, study, reviews: kept?.reviews ?? [] };
      draft = newDraft(
        receiveBook(sent.book, sent.screenshots),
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

  /** @param {import("./drafts.js").Source} [source] */
  async keep(source) {
    const { draft } = this.workspace;
    if (!draft) return;
    const writing = keepDraft(draft, source);
    this.#follow(); // It may have a new id.
    find("#not-kept").hidden = (await writing) || Boolean(draft.study?.isMine);
  }

  /** The place is kept beside the history, as Safari limits how often that may change. */
  #lastCursor() {
    return thisTab.get(`cursor-${this.#state.entry}`) ?? this.#state.at;
  }

  /** @param {"pushState" | "replaceState"} how */
  #record(how) {
    const { draft, at } = this.workspace;
    const entry = how === "pushState" ? newId() : this.#state.entry;
    [this.#state, this.#address] = [{ entry, draft: draft?.id, at }, addressOf(draft, at)];
    history[how](this.#state, "", this.#address);
  }

  #follow() {
    const { draft, at } = this.workspace;
    if (this.#isLoading) return;
    const isSame = draft?.id === this.#state.draft && addressOf(draft, at) === this.#address;
    if (draft && !isSame) this.#record("replaceState");
    if (draft) thisTab.set(`cursor-${this.#state.entry}`, at);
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
    [this.#state, this.#address, this.#isLoading] = [state ?? { entry: newId() }, "", true];
    const mine = this.#state;
    const id = mine.draft && ownId(mine.draft);
    const draft = id === workspace.draft?.id ? workspace.draft : id ? await loadDraft(id) : null;
    if (mine !== this.#state) return;
    if (draft === undefined) return location.reload();
    this.#isLoading = false;
    workspace.open(draft, this.#lastCursor() ?? { item: null, node: 0 });
  }
}

/** @param {Study | null} study Its owner may have left before the last changes were saved. */
async function unsavedDraftOf(study) {
  const drafts = study?.isMine ? await listDrafts() : [];
  const unsaved = drafts.find((each) => each.study === study?.id && each.isEdited);
  return unsaved && loadDraft(ownId(unsaved.id));
}
