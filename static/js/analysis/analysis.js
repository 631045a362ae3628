import { hasBoard, setupOf, turnAt } from "../games/games.js";
import { explain } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Lookup } from "../lib/lookup.js";
import { faultOf, moveItem, placeIn, spliceItems, withStart } from "../tree/book.js";
import { annotate, lineOf, promote, remove, subtree } from "../tree/nodes.js";
import { shapesIn, toggled, withShapes } from "../tree/shapes.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import { carriedLink, carriedPuzzle, linksOfStudy } from "./links.js";
import { CARDS_A_PAGE, listOf, ROWS_A_PAGE } from "./listing.js";
import { Mending } from "./mending.js";
import { Outlines } from "./outlines.js";
import { Reports } from "./reports.js";
import { Review } from "./review.js";
import { Saving } from "./saving.js";
import { Threat } from "./threat.js";
import { titleOf } from "./words.js";
import { Workspace } from "./workspace.js";

/** @import { Links } from "./links.js" */
/** @typedef {{kind: "menu" | "share" | "save" | "rename" | "print", index?: number, isBusy?: boolean, failure?: string}} Sheet */

export const ALL = [1, Infinity];

/** The analysis page without its DOM. After any change its parts follow the workspace, once. */
export class Analysis {
  workspace = new Workspace();
  reports = new Reports(this.workspace.redraw);
  engine = new Engine(this.workspace.redraw);
  threat = new Threat(this.workspace.redraw);
  review = new Review(this.workspace);
  mending = new Mending(this.workspace);
  outlines = new Outlines(this.workspace);
  saving = new Saving(this.workspace);
  editor = new Editor(this.workspace);
  /** @type {Lookup<number, Links>} */
  linking = new Lookup(
    async (_, signal, found, tell) => {
      found.value = { link: await carriedLink(this.workspace, signal) };
      tell();
      found.value = { ...found.value, puzzle: await carriedPuzzle(this.workspace, signal) };
    },
    this.workspace.redraw,
    0,
  );
  /** @type {import("../lib/lookup.js").Found<Links>} */
  links = {};
  /** @type {ReturnType<typeof listOf> | undefined} */
  list;
  /** @type {Sheet | undefined} */
  sheet;
  /** @type {{text?: string, cells?: string[], pending?: string, isRefusal?: boolean}} Of the last gesture on this position. */
  remark = {};
  /** While it names a colour, the board draws. */
  pen = "";
  isPasting = false;
  isNotKept = false;
  /** The items to print, by their numbers. */
  range = ALL;
  #shown = "";
  #view = "";
  /** @type {string | undefined} */
  #source;
  #isDue = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.workspace.addEventListener("redraw", () => {
      if (this.#isDue) return;
      this.#isDue = true;
      queueMicrotask(() => {
        this.#isDue = false;
        this.#follow();
        onChange();
      });
    });
  }

  get mode() {
    const { draft, item, at } = this.workspace;
    if (!item) return draft ? "book" : "empty";
    if (!item.nodes.length) return "unreadable";
    if (!hasBoard(item)) return "static";
    return this.review.exercise
      ? "retry"
      : item.screenshot
        ? "screenshot"
        : at.isEditing
          ? "edit"
          : "board";
  }

  /** Of a picture that is too doubtful, the rules would only judge a guess. */
  get report() {
    const { item } = this.workspace;
    return item?.format === "picture" && faultOf(item) ? undefined : this.reports.report;
  }

  /** The items that the list's search finds, in its order. The open one is always among them. */
  get listed() {
    const { draft, items, at } = this.workspace;
    const { query, result, order } = at.list ?? {};
    const isPlain = !(draft && (query || result || order));
    const found = isPlain ? [] : listOf(draft.book, at.list ?? {}, this.outlines).found;
    return isPlain || (at.item !== null && !found.includes(at.item)) ? [...items.keys()] : found;
  }

  /** Whether the pen, the editor or the box for a paste has taken over, until it is left. */
  get isInTool() {
    const { draft, at } = this.workspace;
    return Boolean(draft && (this.pen || at.isEditing || this.isPasting));
  }

  leaveTool() {
    if (!(this.pen || this.isPasting)) this.workspace.go({ isEditing: false });
    this.set({ pen: "", isPasting: false, remark: {} });
  }

  /** Those in the range, each with its index, and whether it has nothing to solve. */
  get printed() {
    const { items } = this.workspace;
    const [from, to] = this.range;
    const inRange = this.listed.filter((index) => from <= index + 1 && index < to);
    return inRange.map((index) => {
      const item = items[index];
      const isUseless =
        !item.nodes.length || (items.length > 1 && this.outlines.answerTo(item)?.value === null);
      return { index, item, isUseless };
    });
  }

  /** @param {Partial<Pick<Analysis, "sheet" | "remark" | "pen" | "isPasting" | "isNotKept" | "range">>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.workspace.redraw();
  }

  /**
   * A failure is told in the sheet, if one is open, and else beside the board.
   * @type {(work: () => Promise<unknown>, closesSheet?: boolean) => Promise<void>}
   */
  async run(work, closesSheet) {
    const { sheet } = this;
    if (sheet?.isBusy) return;
    Object.assign(sheet ?? {}, { isBusy: true, failure: "" });
    this.workspace.redraw();
    const failure = await work().then(() => "", explain);
    Object.assign(sheet ?? {}, { isBusy: false, failure });
    if (failure && !sheet) this.remark = { text: failure, isRefusal: true };
    this.set(closesSheet && !failure && sheet === this.sheet ? { sheet: undefined } : {});
  }

  /**
   * @param {string} text A move in any notation.
   * @returns {Promise<boolean>} Whether it was played.
   */
  async play(text) {
    const { item, at } = this.workspace;
    const shown = this.#shown;
    if (!item) return false;
    this.set({ remark: this.report?.legal_moves.includes(text) ? { pending: text } : {} });
    const reply = await this.reports.tryMove(placeIn(item, at.node), text);
    if (shown !== this.#shown) return false;
    if ("move" in reply) this.workspace.play([reply]);
    else this.set({ remark: { text: reply.refusal, cells: reply.blockers, isRefusal: true } });
    return "move" in reply;
  }

  /** @param {import("../tree/shapes.js").Shape} [shape] With none, all are rubbed out. */
  draw(shape) {
    const { item, at } = this.workspace;
    if (!item) return;
    const { comment } = item.nodes[at.node];
    this.workspace.annotate({
      comment: withShapes(item, comment, shape ? toggled(shapesIn(item, comment), shape) : []),
    });
  }

  /** @param {"promote" | "remove" | "undo" | "redo"} edit */
  edit(edit) {
    const { item, at } = this.workspace;
    if (edit === "undo" || edit === "redo") this.workspace.revert(edit);
    else if (item && at.node)
      this.workspace.editTree({ promote, remove }[edit](item.nodes, at.node));
    else return;
    const news = {
      promote: t("The variation was promoted."),
      remove: t("The move was deleted. It can be undone."),
      undo: t("Undone."),
      redo: t("Redone."),
    };
    this.workspace.announce(news[edit]);
  }

  /** The order in which the list is sorted becomes the book's own. */
  keepOrder() {
    const [{ draft, items }, { found = [], isTable } = {}] = [this.workspace, this.list];
    const sorted = found.map((index) => items[index]);
    if (draft) this.workspace.edit({ ...draft.book, items: sorted }, { list: { isTable } });
  }

  /** @type {(index: number, to: number) => void} The list follows it to its page. */
  moveItem(index, to) {
    const { draft, at } = this.workspace;
    const page = Math.floor(to / (this.list?.isTable ? ROWS_A_PAGE : CARDS_A_PAGE));
    if (draft) this.workspace.edit(moveItem(draft.book, index, to), { list: { ...at.list, page } });
    this.workspace.announce(t("Now number {n}.", { n: to + 1 }));
  }

  /** @param {number} index */
  removeItem(index) {
    const { draft } = this.workspace;
    if (draft) this.workspace.edit(spliceItems(draft.book, index, 1, []));
    this.workspace.announce(t("It was removed. That can be undone."));
  }

  /** @type {(title: string, index?: number) => Promise<void>} An item, one's own study, or a new one. */
  async name(title, index) {
    const { workspace } = this;
    if (!workspace.draft) return;
    const { book, study } = workspace.draft;
    if (index !== undefined) {
      const named = { ...book.items[index], title, is_as_read: undefined };
      workspace.edit(spliceItems(book, index, 1, [named]));
    } else if (study?.isMine) workspace.amend({ book: { ...book, title }, isEdited: true });
    else await this.saving.create(title);
  }

  /** The position shown becomes a new item, and the moves after it become its answer. */
  makePuzzle() {
    const { item, at, ply } = this.workspace;
    const start = this.report?.position;
    if (!(item && start)) return;
    const title = t("{game}, move {n}", { game: titleOf(item), n: turnAt(item, ply + 1).number });
    this.workspace.splice((at.item ?? 0) + 1, 0, [
      { ...setupOf(item), title, start, nodes: subtree(item.nodes, at.node) },
    ]);
  }

  /** @param {Server.Place} order One in which a bare board could have been played. Moves made since are kept. */
  replay({ start, moves }) {
    const { item, at } = this.workspace;
    if (!item) return;
    const { comment } = item.nodes[0]; // It is about the position that the moves reach.
    const nodes = annotate(lineOf(moves.map((move) => ({ move }))), moves.length, { comment });
    if (item.nodes.length === 1)
      return this.workspace.editItem({ ...withStart(item, start), nodes }, { node: 0 });
    const added = { ...setupOf(item), title: t("One order of play"), start, nodes };
    this.workspace.splice((at.item ?? 0) + 1, 0, [added]);
  }

  #follow() {
    const { workspace, review, reports, sheet } = this;
    const { draft, item, at } = workspace;
    review.follow();
    const place = item?.nodes.length && !review.exercise ? placeIn(item, at.node) : undefined;
    const shown = JSON.stringify(place) ?? "";
    const view = `${draft?.source} ${at.item} ${this.mode}`;
    if (shown !== this.#shown) {
      this.remark = {};
      this.threat.isWanted = false;
    }
    if (view !== this.#view) this.pen = this.editor.picked = "";
    if (draft?.source !== this.#source) Object.assign(this, { range: ALL, isPasting: false });
    this.#shown = shown;
    this.#view = view;
    this.#source = draft?.source;
    reports.follow(place && item, at.node);
    this.engine.follow(this.report?.can_search && !item?.screenshot ? place : undefined);
    this.threat.follow(place);
    this.mending.follow(reports.report);
    this.saving.follow();
    if (sheet?.kind === "share") {
      const value = linksOfStudy(workspace);
      this.links = value ? { value } : this.linking.get(0);
    } else this.linking.clear();
    this.list = draft && !item ? listOf(draft.book, at.list ?? {}, this.outlines) : undefined;
    this.#followOutlines();
  }

  /** A small study is kept ready for the browser's own Print. An author hears of a line that fails. */
  #followOutlines() {
    const { draft, items, item, at } = this.workspace;
    const isSaved = draft?.study && !draft.isEdited && !at.isEditing;
    const shown = item ? [item] : (this.list?.shown ?? []).map((index) => items[index]);
    const all = () => [...new Set([...shown, ...items])];
    if (this.sheet?.kind === "print") {
      const printed = this.printed.map((each) => each.item);
      this.outlines.want(printed, printed);
    } else if (isSaved && items.length <= CARDS_A_PAGE) this.outlines.want(items, all());
    else if (item) this.outlines.want([], isSaved ? shown : []);
    else if (at.list?.query || at.list?.order?.endsWith("opening")) this.outlines.want(all(), []);
    // A whole game's faults are known from its reading, so only puzzles need all be judged.
    else
      this.outlines.want(
        all().filter((each) => each.nodes.length < 2 || shown.includes(each)),
        at.list?.order === "length" ? all() : shown,
      );
  }
}
