import { t } from "../lib/i18n.js";
import { forgetDrafts, listDrafts, loadDraft } from "./drafts.js";
import { firstCursor } from "./model.js";
import { titleOf } from "./words.js";

/** @import { Summary } from "./drafts.js" */

const UNEDITED_SHOWN = 3;

/** What this browser has kept: all unsaved work, and the last few things looked at. */
export class Recent {
  /** @type {Summary[]} */
  shown = [];

  /**
   * @param {import("./workspace.js").Workspace} workspace
   * @param {() => void} onChange
   */
  constructor(workspace, onChange) {
    this.workspace = workspace;
    this.onChange = onChange;
  }

  async list() {
    const all = await listDrafts();
    const looked = all.filter((each) => !each.isEdited && !each.study).slice(0, UNEDITED_SHOWN);
    this.shown = all.filter((each) => each.isEdited || looked.includes(each));
    this.onChange();
  }

  /** @param {Summary} summary */
  async open({ id }) {
    const draft = await loadDraft(id);
    if (draft) this.workspace.open(draft, firstCursor(draft.book, null), true);
  }

  /** @param {Summary} summary */
  async forget(summary) {
    const question = t("Remove “{title}” and your changes to it?", { title: titleOf(summary) });
    if (summary.isEdited && !confirm(question)) return;
    await forgetDrafts([summary.id]);
    await this.list();
  }
}
