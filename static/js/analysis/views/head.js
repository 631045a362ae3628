/** The document's title, the way through a book, and whatever puts the work at risk. */

import { html } from "../../../vendor/lit-html.js";
import { t } from "../../lib/i18n.js";
import { sentences } from "../../lib/notation.js";
import { button, iconButton, when } from "../../ui/controls.js";
import { bookTitle, entryTitle } from "../words.js";

/** @import { Analysis } from "../analysis.js" */

/** @param {Analysis} analysis */
export function head(analysis) {
  const { workspace, saving, isPasting } = analysis;
  const { draft, items, at } = workspace;
  if (!draft || (items.length === 1 && !items[0].nodes.length)) return undefined;
  const progress = saving.failure ? t("Not saved") : draft.isEdited ? t("Saving…") : t("Saved");
  const save = draft.study?.isMine ? progress : draft.study ? t("Take a copy") : t("Save");
  /** @param {number} index */
  const through = (index) => {
    const { listed } = analysis;
    /** @type {(icon: string, name: string, way: number) => unknown} */
    const turn = (icon, name, way) => {
      const to = listed[listed.indexOf(index) + way];
      const options = { kind: "small quiet", repeats: true, isDisabled: to === undefined };
      return iconButton(icon, name, () => workspace.openItem(to), options);
    };
    return html`<nav class="title-bar item-nav" aria-label=${t("This book")}>
    ${button(t("All {n}", { n: listed.length }), () => workspace.openItem(null), { icon: "grid", kind: "small quiet" })}
    <h2 id="item-title" dir="auto">${entryTitle(items, index)}</h2>
    ${turn("previous", t("Previous"), -1)}${turn("next", t("Next"), 1)}
  </nav>`;
  };
  return html`<header id="title-bar" class="title-bar">
    <h1 id="title" dir="auto">${bookTitle(draft.book)}</h1>
    ${button(t("Paste"), () => analysis.set({ isPasting: !isPasting }), {
      icon: "plus",
      id: "unfold",
      kind: "small quiet",
      isPressed: isPasting,
    })}
    ${button(t("Share"), () => analysis.set({ sheet: { kind: "share" } }), { icon: "share", id: "share", kind: "small quiet" })}
    ${button(save, () => analysis.set({ sheet: { kind: "save" } }), { icon: "save", id: "save", kind: "small quiet" })}
  </header>${when(at.item !== null && items.length > 1, () => through(at.item ?? 0))}`;
}

/** @param {Analysis} analysis */
export function alerts({ workspace, saving, isNotKept }) {
  const { failure } = saving;
  const dropMine = () =>
    confirm(t("Drop the changes that were made in this tab?")) &&
    saving.dropMine().then(() => location.reload());
  return [
    failure &&
      html`<p id="save-trouble" class="alert row">
      <span role="alert">${sentences([failure.message, isNotKept ? "" : t("Your changes are kept in this browser.")])}</span>
      ${
        failure.isHopeless
          ? button(t("Save mine as a copy"), () => saving.saveCopy(), {
              isDisabled: saving.isCopying,
            })
          : button(t("Try again"), () => saving.retry())
      }
      ${when(failure.code === "conflict", () => button(t("Drop mine"), dropMine))}
    </p>`,
    when(
      isNotKept && workspace.draft && (failure || !workspace.draft.study?.isMine),
      () =>
        html`<p class="alert">${t("This browser cannot keep your work through a reload. Save it as a study.")}</p>`,
    ),
  ];
}
