import { GAMES, gameOf, setupOf, withMover } from "../board/games.js";
import { button, find, make, onClick, refill, setText } from "../lib/dom.js";
import { clearFailures, showFailure } from "../lib/forms.js";
import { ask, stream } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Lookup } from "../lib/lookup.js";
import { openSheet } from "../lib/sheets.js";
import { forServer, placeIn } from "../tree/book.js";
import { addressOf, fragmentOf } from "./addresses.js";
import { isProblem } from "./model.js";

/** @typedef {import("./workspace.js").Workspace} Workspace */
/** @typedef {{link?: string | null, practice?: string | null}} Links Null if only a study can give one. */

/**
 * A link that carries the open item, or the book, in itself.
 * @param {Workspace} workspace
 * @param {AbortSignal} signal
 */
async function carriedLink({ draft, item, items }, signal) {
  const isAsPasted =
    draft?.address && !draft.study && !draft.isEdited && !(item && items.length > 1);
  if (isAsPasted) return draft.address;
  return (await ask("/check/link", { items: (item ? [item] : items).map(forServer) }, signal)).link;
}

/**
 * It holds a position and nothing more, so it gives no answer away.
 * @param {Workspace} workspace
 * @param {AbortSignal} signal
 */
async function carriedPractice({ item, at }, signal) {
  if (!(item?.nodes.length && item.game in GAMES)) return null;
  const { report, text } = await ask(
    "/check/position",
    placeIn(item, isProblem(item) ? 0 : at.node),
    signal,
  );
  const { position, to_move, k } = report;
  const start = gameOf(item).hasStones ? withMover(item, position, to_move) : position;
  let [value, isPending] = ["", false];
  await stream("/check/answers", { problems: [{ ...setupOf(item), start }] }, signal, (answer) => {
    [value, isPending] = [answer.value, answer.is_pending];
  });
  if (!isPending && (!value || value === "unknown")) return null;
  const link = `/practice?${new URLSearchParams({ text, ...(k ? { k } : {}) })}`;
  return link.length < 7000 ? link.replaceAll("%2F", "/") : null;
}

/** Gives a link to what is shown, and one for practice. Only a study puts anything on the server. */
export class ShareSheet {
  /** @type {HTMLDialogElement} */
  #sheet = find("#share-sheet");
  #opened = 0;

  /**
   * @param {Workspace} workspace
   * @param {import("./saving.js").Saving} saving
   */
  constructor(workspace, saving) {
    this.workspace = workspace;
    this.saving = saving;
    /** @type {Lookup<number, Links>} */
    this.lookup = new Lookup(
      async (_, signal, found, tell) => {
        const link = await carriedLink(workspace, signal);
        found.value = { link };
        tell();
        found.value = { link, practice: await carriedPractice(workspace, signal) };
      },
      workspace.redraw,
      0,
    );
    onClick("#share", () => {
      this.#opened++;
      clearFailures();
      openSheet(this.#sheet);
      workspace.redraw();
    });
    this.#sheet.addEventListener("close", workspace.redraw);
  }

  draw() {
    const { draft, item, at } = this.workspace;
    if (!(draft && this.#sheet.open)) return this.lookup.stop();
    const study = draft.study && (draft.study.isMine || !draft.isEdited) ? draft.study : null;
    /** @type {import("../lib/lookup.js").Found<Links>} */
    const { value: { link, practice } = {}, failure } = study
      ? {
          value: {
            link: addressOf(draft, at),
            practice: addressOf(draft, at).replace(`/s/${study.id}`, `/p/${study.practiceId}`),
          },
        }
      : this.lookup.get(this.#opened);
    const fragment = item ? fragmentOf(item, at) : "";
    this.#drawRow(
      "#share-link",
      link && link + fragment,
      t("This is too long for a link. As a study it gets a short one."),
    );
    this.#drawRow(
      "#share-practice",
      practice,
      t("Only a proved position fits a link. A study can be practised by its moves too."),
    );
    const startsEarlier = study && item && at.node && !isProblem(item);
    find("#share-from-here").hidden = !startsEarlier;
    find("#share-practice a").setAttribute("href", practice ?? "");
    setText(
      find("#share-note"),
      study ? t("Anyone with the link can read the study and take a copy.") : "",
    );
    refill(find("#share-choices"), [failure, link === null || practice === null], () => {
      if (failure)
        return [
          make("span", { role: "alert" }, failure),
          button(t("Try again"), () => this.lookup.repeat()),
        ];
      return [(link === null || practice === null) && this.#saveButton()];
    });
  }

  /**
   * @param {string} selector
   * @param {string | null | undefined} path
   * @param {string} whyNone
   */
  #drawRow(selector, path, whyNone) {
    const row = find(selector);
    find(".inline-form", row).hidden = !path;
    /** @type {HTMLInputElement} */ (find("input", row)).value = path ? location.origin + path : "";
    setText(find(".why-none", row), path === null ? whyNone : "");
    setText(find(".working", row), path === undefined ? t("Making the link…") : "");
  }

  #saveButton() {
    const save = async () => {
      made.setAttribute("aria-disabled", "true");
      await this.saving
        .create("")
        .catch((error) => showFailure(find(".sheet-body", this.#sheet), error));
      made.removeAttribute("aria-disabled");
    };
    const made = button(t("Save as a study"), save, { class: "button primary" });
    return made;
  }
}
