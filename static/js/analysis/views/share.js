/** Links, files and the printer: every way for a document to leave the page. */

import { html } from "../../../vendor/lit-html.js";
import { gameOf, hasBoard } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { notation } from "../../lib/notation.js";
import { filledTags } from "../../tree/book.js";
import { button, copyField, trouble, when } from "../../ui/controls.js";
import { fragmentOf } from "../addresses.js";
import { download, suffixOf } from "../downloads.js";
import { linksOfStudy } from "../links.js";
import { isProblem } from "../model.js";

/** @type {(id: string, title: string, path: string | null | undefined, whyNone: string, more?: unknown) => unknown} */
const linkRow = (id, title, path, whyNone, more) => html`<section class="link-row">
  <h3>${title}${when(path, () => more)}</h3>
  ${
    path
      ? copyField(`${id}-address`, title, location.origin + path)
      : html`<p class="hint ${path === null ? "" : "working"}">${path === null ? whyNone : t("Making the link…")}</p>`
  }
</section>`;

/** @type {(analysis: import("../analysis.js").Analysis) => import("../../ui/controls.js").SheetContent} */
export function shareSheet(analysis) {
  const { workspace, report, sheet } = analysis;
  const { item, items, at } = workspace;
  const { value: { link, puzzle } = {}, failure } = analysis.links;
  const isStudy = linksOfStudy(workspace);
  const isPgn = suffixOf(item ? [item] : items) === "pgn";
  const others = item?.start ? gameOf(item).otherFormats : [];
  const losesInXqf = item && (filledTags(item).length || item.nodes.some(({ mark }) => mark));
  /** @type {(kind: string, label: string) => unknown} */
  const file = (kind, label) =>
    button(label, () => analysis.run(() => download(workspace, kind)), { icon: "download" });
  const inNotation = t("PGN in {notation}", {
    notation: notation() === "wxf" ? "WXF" : t("Chinese"),
  });
  const save = () =>
    button(t("Save as a study"), () => analysis.run(() => analysis.saving.create("")), {
      kind: "primary",
      isDisabled: sheet?.isBusy,
    });
  const body = html`<section class="link-row">
      <h3>${t("Download")}</h3>
      <div class="row">
        ${file("text", isPgn ? t("PGN") : t("Text"))}
        ${when(isPgn && item?.nodes.length !== 1 && notation() !== "iccs", () => file("notation", inNotation))}
        ${others.map((kind) => file(kind, kind.toUpperCase()))}
        ${when(item?.start, () => file("picture", t("Picture")))}
        ${button(
          t("Print"),
          () => [
            analysis.set({ sheet: { kind: "print" }, range: [1, items.length] }),
            analysis.outlines.retry(),
          ],
          { icon: "print" },
        )}
      </div>
    </section>
    ${when(others.includes("xqf") && losesInXqf, () => html`<p class="hint">${t("XQF drops marks such as “!”, and cuts long names.")}</p>`)}
    ${when(
      item && hasBoard(item) && report,
      () =>
        html`<section class="link-row"><h3>${item && gameOf(item).piecesMove ? "FEN" : t("Position")}</h3>
        ${copyField("position", t("Position"), report?.position ?? "")}</section>`,
    )}
    ${linkRow(
      "share-link",
      t("Link to what you see"),
      link && link + (item ? fragmentOf(item, at) : ""),
      t("This is too long for a link. As a study it gets a short one."),
    )}
    ${linkRow(
      "share-puzzle",
      t("Puzzle link, with the answer hidden"),
      puzzle,
      t("Only a proved position fits a link. In a study, your own moves can be the answer."),
      html`<a href=${puzzle ?? ""}>${t("Open")}</a>`,
    )}
    ${when(
      isStudy && item && at.node && !isProblem(item),
      () =>
        html`<p class="hint">${t(
          "The puzzle begins at the game's first move. To set this position, first choose “Make a puzzle of this” in the menu.",
        )}</p>`,
    )}
    ${when(isStudy, () => html`<p class="hint">${t("Anyone with the link can read the study and take a copy.")}</p>`)}
    ${failure ? trouble(failure, () => analysis.linking.repeat()) : when(link === null || puzzle === null, save)}`;
  return { title: t("Share"), body };
}
