import { thisBrowser, thisTab } from "../lib/storage.js";
import { Exercise } from "./exercise.js";

/** @typedef {{set: string | null, title: string, solved: string[], onward?: string, link?: object, revision?: number}} SetSetup */

/** A set of puzzles, taken one at a time. */
export class PuzzleSet {
  index = 0;
  isListing = false;
  /** @type {Exercise | undefined} */
  exercise;

  /**
   * @param {Server.ListedPuzzle[]} puzzles
   * @param {SetSetup} setup
   * @param {() => void} onChange
   */
  constructor(puzzles, setup, onChange) {
    this.puzzles = puzzles;
    this.setup = setup;
    this.onChange = onChange;
    // An earlier release kept here what the server had not yet heard of.
    this.solved = new Set([
      ...setup.solved,
      ...(thisBrowser.get(`unsent-progress-${setup.set}`) ?? []),
    ]);
  }

  /** @returns {number | undefined} The index of the next one that is not solved. */
  get nextUnsolved() {
    const { puzzles, index, solved } = this;
    const later = puzzles.map((_, step) => (index + 1 + step) % puzzles.length).slice(0, -1);
    return later.find((each) => !solved.has(puzzles[each].key));
  }

  /** @param {number} wanted A puzzle's number; or 0, for the first that is not solved. */
  open(wanted) {
    const { puzzles, solved, setup } = this;
    const first = puzzles.findIndex(({ key, number }) =>
      wanted ? number >= wanted : !solved.has(key),
    );
    this.index = Math.max(first, 0);
    this.isListing = false;
    const item = puzzles[this.index];
    const kept = `attempt-${setup.set}-${item.key}-${this.index}${setup.revision ? `-${setup.revision}` : ""}`;
    const address = { set: setup.set, link: setup.link, key: item.key };
    this.exercise?.stop();
    this.exercise = new Exercise({ item, past: [], address }, this.onChange, (attempt) => {
      thisTab.set(kept, attempt);
      if (attempt.status === "solved" && attempt.counts !== false) solved.add(item.key);
    });
    return this.exercise.begin(thisTab.get(kept) ?? undefined);
  }

  /** @param {boolean} isListing */
  list(isListing) {
    this.isListing = isListing;
    this.onChange();
  }
}
