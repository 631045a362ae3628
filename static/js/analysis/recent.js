import { button, find, icon, make, refill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { forgetDrafts, listDrafts, loadDraft } from "./drafts.js";
import { openingOf } from "./model.js";
import { titleOf } from "./words.js";

const UNEDITED_SHOWN = 3;

/**
 * List what this browser has kept: all unsaved work, and the last few things looked at.
 * @param {import("./workspace.js").Workspace} workspace
 */
export async function drawRecent(workspace) {
  const all = await listDrafts();
  const looked = all.filter((each) => !each.isEdited && !each.study).slice(0, UNEDITED_SHOWN);
  const shown = all.filter((each) => each.isEdited || looked.includes(each));
  const times = new Intl.DateTimeFormat(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });

  /** @param {import("./drafts.js").Summary} summary */
  function row(summary) {
    const { id, touched, isEdited } = summary;
    const title = titleOf(summary);
    const about = [times.format(touched), isEdited ? t("with your changes") : ""].filter(Boolean);
    const open = async () => {
      const draft = await loadDraft(id);
      if (draft) workspace.open(draft, openingOf(draft.book, null), true);
    };
    const forget = async () => {
      if (isEdited && !confirm(t("Remove “{title}” and your changes to it?", { title }))) return;
      await forgetDrafts([id]);
      await drawRecent(workspace);
    };
    const words = [
      make("strong", {}, make("bdi", {}, title)),
      make("small", {}, about.join(" · ")),
    ];
    return make(
      "li",
      {},
      button(make("span", { class: "what" }, ...words), open, { class: "opens" }),
      button(icon("close"), forget, {
        class: "button quiet icon-only",
        "aria-label": t("Remove {title}", { title }),
      }),
    );
  }

  find("#recent").hidden = !shown.length;
  refill(find("#recent ul"), [JSON.stringify(shown)], () => shown.map(row));
}
