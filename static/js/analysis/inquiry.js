/** Asks the server about one position: first for a glance, then for as much as is worth having. */

import { explain, isWarmingUp, pause, post } from "../lib/http.js";

/**
 * An analysis and a solution are as docs/api.md describes them.
 * @typedef {object} Findings
 * @property {any} [analysis]
 * @property {any} [solution]
 * @property {string} [delay] Why there is more to come later.
 * @property {string} [failure]
 * @property {number} [seconds] How long the search was, once it has ended.
 */

const GLANCE = 0.1;
const RETRY_AFTER = 2500;
const FORCED = 29_000;

/** @param {any} analysis Whether it is only an estimate, and a proof is not in sight. */
const isOpen = ({ value, score }) =>
  value === "unknown" && score !== null && Math.abs(score) < FORCED;

/**
 * @param {import("./explorer.js").Study} study
 * @param {number} seconds
 * @param {AbortSignal} signal The server stops a search whose request is aborted.
 * @param {(news: Findings) => void} onNews
 */
export async function inquire(study, seconds, signal, onNews) {
  const { game, k } = study.report;
  const send = async (/** @type {string} */ what, /** @type {number} */ time) => {
    const body = { text: study.text, game, k, seconds: time };
    return (await post(`/api/${what}`, body, { signal, onBusy: () => {} })).json();
  };
  const glance = () =>
    send("analyse", GLANCE).catch((error) => {
      if (!isWarmingUp(error)) throw error;
      onNews({ delay: explain(error) });
      return null;
    });

  /** @param {any} analysis A glance, or null while the engine warms up. */
  async function deepen(analysis) {
    let deeper = analysis;
    if (analysis) onNews({ analysis, delay: undefined });
    if (analysis && isOpen(analysis)) {
      deeper = await send("analyse", seconds);
      onNews({ analysis: deeper, solution: undefined });
      if (isOpen(deeper)) return deeper.awaits_table;
    }
    const solution = await send("solve", seconds);
    onNews({ solution });
    return solution.awaits_table || (!analysis && solution.value === "unknown");
  }

  try {
    let analysis = await glance();
    while (await deepen(analysis)) {
      const wasWarm = Boolean(analysis);
      do {
        await pause(RETRY_AFTER);
        analysis = await glance();
      } while (!analysis || (wasWarm && analysis.awaits_table));
    }
    onNews({ seconds, delay: undefined });
  } catch (error) {
    if (!signal.aborted) onNews({ failure: explain(error), seconds: 0, delay: undefined });
  }
}
