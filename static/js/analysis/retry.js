import { turnAt } from "../board/games.js";
import { find, onClick, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { Exercise } from "../practice/exercise.js";
import { mistakesOf } from "./review.js";
import { numbered } from "./words.js";

/** Takes a player through their mistakes, each to be played again with the answer hidden. */
export class Retry {
  #begun = "";

  /**
   * @param {import("./workspace.js").Workspace} workspace
   * @param {import("./review.js").Review} review
   * @param {import("../board/board-view.js").BoardView} view
   */
  constructor(workspace, review, view) {
    this.workspace = workspace;
    this.review = review;
    this.exercise = new Exercise(view, (attempt) => {
      const { retry } = workspace.at;
      if (retry) workspace.go({ retry: { ...retry, attempt } });
    });
    onClick("#leave-retry", () => workspace.go({ retry: undefined }));
    onClick("#next-problem", () => {
      const { side = "", index = 0 } = workspace.at.retry ?? {};
      const hasMore = mistakesOf(review.chart, side)[index + 1];
      workspace.go({ retry: hasMore ? { side, index: index + 1 } : undefined });
    });
  }

  /** @returns {boolean} Whether it has the board. */
  draw() {
    const { item, at, draft } = this.workspace;
    const { side = "", index = 0, attempt } = at.retry ?? {};
    const mistakes = at.retry ? mistakesOf(this.review.chart, side) : [];
    const slip = mistakes[index];
    const key = slip ? `${draft?.source} ${at.item} ${slip.ply}` : "";
    if (key === this.#begun) return Boolean(slip);
    this.#begun = key;
    if (!(item && slip)) {
      this.exercise.stop();
      return false;
    }
    const { move, spelling } = item.nodes[slip.ply];
    const prompt = t("{side} played {move}. Find a better move.", {
      side: turnAt(item, slip.ply).name,
      move: numbered(item, slip.ply, [move], [spelling]),
    });
    setText(
      find("#retry-count"),
      t("Mistake {n} of {all}", { n: index + 1, all: mistakes.length }),
    );
    setText(find("#next-problem span"), mistakes[index + 1] ? t("Next") : t("Done"));
    const mistake = { move, prompt, line: slip.line, spellings: slip.spellings };
    this.exercise.begin({ item, past: item.nodes.slice(1, slip.ply), mistake }, attempt);
    return true;
  }
}
