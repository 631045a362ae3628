/** The checker's page. Each part draws itself from the workspace, whenever that changes. */

import { loadDiagramShapes } from "../board/diagrams.js";
import { embeddedJson, find } from "../lib/dom.js";
import { enableDeleting } from "../studies/deleting.js";
import { BookList, PAGE_SIZE } from "./book-list.js";
import { enableDownloads } from "./downloads.js";
import { ItemView } from "./item-view.js";
import { Navigation } from "./navigation.js";
import { Outlines } from "./outlines.js";
import { PasteBox } from "./paste-box.js";
import { drawRecent } from "./recent.js";
import { Saving } from "./saving.js";
import { frameBoard } from "./scrolling.js";
import { ShareSheet } from "./share-sheet.js";
import { TitleBar } from "./title-bar.js";
import { Worksheet } from "./worksheet.js";
import { Workspace } from "./workspace.js";

const [CORRECTIONS_HEIGHT, COMMENTS_HEIGHT] = [300, 150]; // Pixels.
const [sent, setup] = [embeddedJson("#opened"), embeddedJson("#setup")];
const workspace = new Workspace();
const navigation = new Navigation(workspace);
const box = new PasteBox(workspace, (source) => navigation.keep(source));
const saving = new Saving(workspace);
const titleBar = new TitleBar(workspace, saving);
const share = new ShareSheet(workspace, saving);
const outlines = new Outlines(workspace);
const list = new BookList(workspace, outlines, (index) => titleBar.renameItem(index));
const worksheet = new Worksheet(workspace, outlines);
const itemView = new ItemView(workspace, outlines);
let shown = "";

/** Only one result is on the page at a time, so only one has the hooks for browser checks. */
function takeOver() {
  document.querySelector("#plain-result")?.remove();
  find("#answer").dataset.testid = "verdict";
  find("#analysis").dataset.testid = "analysis";
}

function draw() {
  const { draft, items, item, at } = workspace;
  if (draft) takeOver();
  for (const part of [box, titleBar, saving, share, itemView]) part.draw();
  const listed = list.draw();
  // A small study is kept ready for the browser's own Print. An author hears of a line that fails.
  const isSaved = draft?.study && !draft.isEdited && !at.isEditing;
  const open = item ? [item] : [];
  if (worksheet.isBeingPrepared) outlines.want(worksheet.items, worksheet.items);
  else if (isSaved && items.length <= PAGE_SIZE)
    outlines.want(items, [...new Set([...open, ...items])]);
  else if (isSaved && item) outlines.want([], open);
  else outlines.want(listed.length ? [...new Set([...listed, ...items])] : [], listed);
  if (listed.length) list.drawTotals();
  worksheet.draw();
  const view = `${draft?.source} ${at.item} ${Boolean(at.isEditing)} ${Boolean(at.retry)}`;
  if (view !== shown) arrive(!shown);
  shown = view;
}

/** @param {boolean} isFirst Whether the page has just been loaded. */
function arrive(isFirst) {
  const { draft, item, at } = workspace;
  if (!draft) return drawRecent(workspace);
  itemView.isTouched = false;
  const focused = document.activeElement;
  const hasFocus =
    focused instanceof HTMLElement && focused !== document.body && focused.offsetParent;
  if (!isFirst && !hasFocus) find(item ? "#item" : "#book").focus({ preventScroll: true });
  const hasComments = item?.nodes.some(({ comment }) => comment) && !at.isEditing && !at.retry;
  if (item?.screenshot) frameBoard(CORRECTIONS_HEIGHT);
  else if (item?.nodes.length) frameBoard(hasComments || at.wantsReview ? COMMENTS_HEIGHT : 0);
}

if (location.hash === "#hide")
  location.replace(`/practice${location.search}`); // An older practice link.
else {
  workspace.addEventListener("redraw", draw);
  addEventListener("preferences", draw);
  enableDownloads(workspace);
  enableDeleting(() => location.assign("/studies"));
  navigation.start(sent, setup.study, box.typed, location.hash || setup.fragment);
  loadDiagramShapes().catch(() => {});
}
