import { html } from "../../../vendor/lit-html.js";
import { t } from "../../lib/i18n.js";
import { iconButton, when } from "../../ui/controls.js";
import { forgetDrafts, loadDraft } from "../drafts.js";
import { openingOf } from "../model.js";
import { titleOf } from "../words.js";

/** @import { Summary } from "../drafts.js" */

const UNEDITED_SHOWN = 3;
const times = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
});

/**
 * What this browser has kept: all unsaved work, and the last few things looked at.
 * @type {(workspace: import("../workspace.js").Workspace, all: Summary[], relist: () => void) => unknown}
 */
export function recent(workspace, all, relist) {
  const looked = all.filter((each) => !each.isEdited && !each.study).slice(0, UNEDITED_SHOWN);
  const shown = all.filter((each) => each.isEdited || looked.includes(each));
  /** @param {Summary} summary */
  const row = (summary) => {
    const [{ id, touched, isEdited }, title] = [summary, titleOf(summary)];
    const open = () =>
      loadDraft(id).then(
        (draft) => draft && workspace.open(draft, openingOf(draft.book, null), true),
      );
    const forget = () =>
      (!isEdited || confirm(t("Remove “{title}” and your changes to it?", { title }))) &&
      forgetDrafts([id]).then(relist);
    return html`<li>
      <button type="button" class="opens" @click=${open}><span class="what"><strong><bdi>${title}</bdi></strong><small>${times.format(touched)}${isEdited ? ` · ${t("with your changes")}` : ""}</small></span></button>
      ${iconButton("close", t("Remove {title}", { title }), forget, { kind: "quiet" })}
    </li>`;
  };
  return when(
    shown.length,
    () =>
      html`<section class="card" tabindex="-1" data-keeps-focus><h2>${t("Pick up where you left off")}</h2><ul class="games">${shown.map(row)}</ul></section>`,
  );
}
