/** Joins the analysis to its page: the server's forms, the history, the keys and the printer. */

import { enableDependentFields } from "../lib/dependent-fields.js";
import { announce, embeddedJson, find } from "../lib/dom.js";
import { addSheetEntry } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { enableDeleting } from "../studies/deleting.js";
import { mount } from "../ui/mount.js";
import { isFreeKey, stepByKeys } from "../ui/stepping.js";
import { ALL, Analysis } from "./analysis.js";
import { Navigation } from "./navigation.js";
import { PasteBox } from "./paste-box.js";
import { Recent } from "./recent.js";
import { page } from "./views/page.js";
import { recentWork } from "./views/recent.js";
import { worksheet } from "./views/worksheet.js";
import { bookTitle } from "./words.js";

const MOST_HIDDEN = 100; // Pixels of the board.
const sent = embeddedJson("#opened");
const setup = embeddedJson("#setup");
const analysis = new Analysis(onChange);
const { workspace, saving } = analysis;
const navigation = new Navigation(analysis);
const box = new PasteBox(analysis, (source) => navigation.keep(source));
const draw = mount(find("#app"), () => page(analysis));
const drawWorksheet = mount(find("#worksheet"), () => worksheet(analysis));
const drawRecent = mount(find("#recent"), () => recentWork(recent));
const recent = new Recent(workspace, drawRecent);
let shown = "";
let shownNode = 0;

function keepFocus() {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.offsetParent) return;
  const heir =
    document.querySelector(".bar [data-focus]") ?? document.querySelector("#item, #book");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

function onChange() {
  const { draft, at } = workspace;
  // Only one result is on the page at a time, so only one has the hooks for browser checks.
  if (draft) document.querySelector("#plain-result")?.remove();
  document.title = `${draft ? bookTitle(draft.book) : t("Analysis")} · Qipan`;
  document.body.classList.toggle("has-document", Boolean(draft));
  if (analysis.isInTool) addSheetEntry();
  box.draw();
  draw();
  // On a phone, the lists that change the board are below it.
  const board = at.node !== shownNode && document.querySelector("#board");
  shownNode = at.node;
  if (board && board.getBoundingClientRect().top < -MOST_HIDDEN) board.scrollIntoView();
  const view = `${draft?.source} ${at.item} ${analysis.mode}`;
  if (view === shown) return;
  if (!draft) recent.list();
  if (shown) keepFocus();
  if (shown) scrollTo(0, 0);
  shown = view;
}

workspace.announce = announce;
stepByKeys((step) => workspace.step(step));
addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (!isUndo || !isFreeKey(event) || workspace.at.retry) return;
  event.preventDefault();
  analysis.edit(event.shiftKey ? "redo" : "undo");
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && analysis.pen && isFreeKey(event)) analysis.leaveTool();
});
addEventListener("back", (event) => {
  if (!analysis.isInTool) return;
  event.preventDefault();
  analysis.leaveTool();
});
// What a sheet has started may have removed the button to which the focus would return.
addEventListener("close", keepFocus, { capture: true });
addEventListener("preferences", workspace.redraw);
addEventListener("preferencessaved", () => {
  analysis.reports.positions.clear(); // The server writes points and moves into its sentences.
  analysis.outlines.forgetWords();
  workspace.redraw();
});
addEventListener("online", () => [saving.retry(), analysis.mending.lookup.repeat()]);
document.addEventListener("visibilitychange", () => saving.saveNow());
addEventListener("beforeprint", drawWorksheet);
matchMedia("print").addEventListener("change", ({ matches }) => matches && drawWorksheet());
addEventListener("afterprint", () => analysis.set({ range: ALL }));
enableDeleting(() => location.assign("/studies"));
enableDependentFields(find("#play-on"));
find("#play-on").addEventListener("formdata", (event) => {
  const { game = "", k = "", rule = "" } = workspace.item ?? {};
  const fields = { game, k, rule, position: analysis.report?.position };
  for (const [name, value] of Object.entries(fields)) event.formData.set(name, String(value));
});
// An older link to a puzzle.
if (location.hash === "#hide") location.replace(`/practice${location.search}`);
else navigation.start(sent, setup.study, box.typed, location.hash || setup.fragment);
