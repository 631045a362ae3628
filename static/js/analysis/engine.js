import { explain, isWarmingUp, pause, stream } from "../lib/http.js";
import { Lookup } from "../lib/lookup.js";
import { Switch } from "../lib/storage.js";

/** @import { Found } from "../lib/lookup.js" */
/** @import { Place } from "../tree/book.js" */
/** @typedef {{assessment?: Server.Assessment, delay?: string, effort?: string}} Findings */

const SETTLE = 250;
const RETRY_AFTER = 2500;

/**
 * A search that begins again has less to say at first than the last one had.
 * @type {(news: Server.Assessment, known?: Server.Assessment) => boolean}
 */
function isWorse(news, known) {
  if (!known || news.value !== "unknown") return false;
  return (
    known.value !== "unknown" || ((news.depth ?? 0) < (known.depth ?? 0) && !known.awaits_table)
  );
}

/**
 * Search, and keep asking while the engine warms up or a table is built.
 * @type {(place: Place, signal: AbortSignal, found: Found<Findings>, tell: () => void) => Promise<void>}
 */
async function search(place, signal, found, tell) {
  found.value ??= {};
  const findings = found.value;
  /** @param {Server.Assessment} news */
  const hear = (news) => {
    if (!isWorse(news, findings.assessment)) findings.assessment = news;
    tell();
  };
  for (let effort = findings.effort ?? "usual"; !signal.aborted; await pause(RETRY_AFTER)) {
    try {
      await stream(`/check/assess?effort=${effort}`, place, signal, hear);
      findings.delay = undefined;
      if (!findings.assessment?.awaits_table) return;
      effort = "glance";
    } catch (error) {
      if (!isWarmingUp(error)) throw error;
      if (findings.assessment?.is_complete) return;
      findings.delay = explain(error);
      tell();
    }
  }
}

/** The engine's view of the position shown. */
export class Engine {
  off = new Switch("engine-off");
  /** @type {Found<Findings>} */
  found = {};
  isBusy = false;

  /** @param {() => void} onNews */
  constructor(onNews) {
    this.lookup = new Lookup(search, onNews, SETTLE);
  }

  get assessment() {
    return this.found.value?.assessment;
  }

  get canSearchLonger() {
    return (
      this.found.isDone && !this.assessment?.is_complete && this.found.value?.effort !== "long"
    );
  }

  /** @param {Place} [place] With none, the search stops. */
  follow(place) {
    const isWanted = place && !this.off.isOn;
    if (!isWanted) this.lookup.stop();
    this.found = isWanted ? this.lookup.get(place) : {};
    this.isBusy = Boolean(isWanted && !this.found.isDone && !this.found.failure);
  }

  searchLonger() {
    if (this.found.value) this.found.value.effort = "long";
    this.lookup.repeat();
  }
}
