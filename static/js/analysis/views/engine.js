/** The engine's switch, its lines, and each move's value where that is known. */

import { html } from "../../../vendor/lit-html.js";
import { hasStones, numbered, spelt, turnAt } from "../../games/games.js";
import { t } from "../../lib/i18n.js";
import { say, sentences, spell } from "../../lib/notation.js";
import { button, checkbox, trouble, unbroken, when } from "../../ui/controls.js";
import { percent, VALUES } from "../words.js";
import { wordsOf } from "./answer.js";

/** @import { Item } from "../../tree/book.js" */

const FORCED = 29_000;
/** @type {Record<string, string>} */
const PROVED = { win: t("Play the win"), loss: t("Best defence"), draw: t("Holds") };

/** @type {(item: Item, ply: number, score: number) => string} Whoever is better, and by how much. */
function describeScore(item, ply, score) {
  const { name } = turnAt(item, ply + (score < 0 ? 2 : 1));
  if (hasStones(item)) return `${name} ${percent(Math.abs(score))}`;
  const size = Math.abs(score) >= FORCED ? "∞" : (Math.abs(score) / 100).toFixed(1);
  return size === "0.0" ? size : `${name} +${size}`;
}

/** @type {(analysis: import("../analysis.js").Analysis, item: Item) => unknown} */
export function engineLines(analysis, item) {
  const { engine, workspace, report } = analysis;
  const {
    summary = [],
    lines = [],
    values = [],
    value,
    engine: name,
    depth,
    score = null,
  } = engine.assessment ?? {};
  const isOn = !engine.off.isOn;
  const { ply } = workspace;
  const proved = PROVED[value ?? ""];
  const scale = item.k
    ? t("The board shows the mover's chances after each move.")
    : t("A chariot is about 10.");
  const said =
    report && !report.can_search
      ? [t("There is nothing to search here.")]
      : summary.slice(Number(wordsOf(analysis, item).isFromEngine));
  /** @param {Server.AnalysedLine} line */
  const line = ({
    moves,
    spellings,
    score,
  }) => html`<button type="button" class="opens ${proved ? "proved" : ""}"
    @click=${() => workspace.play(spelt(moves, spellings))}>
    <b>${proved ?? (score === null ? t("Try") : describeScore(item, ply, score))}</b> <span>${unbroken(numbered(item, ply + 1, spelt(moves, spellings)))}</span>
  </button>`;
  /** @param {Server.MoveValue} each */
  const valued = (each) => {
    const n = each.distance ?? 0;
    const counted = each.value === "win" ? t("wins in {n}", { n }) : t("loses in {n}", { n });
    return html`<button type="button" class="button small" data-value=${each.value}
      @click=${() => workspace.play([each])}>${spell(each)} <small>${n ? counted : VALUES[each.value]}</small></button>`;
  };
  return html`<section id="engine" class="engine ${isOn ? "on" : ""}" aria-label=${t("Engine")}>
    <header>
      ${checkbox(t("Engine"), isOn, () => [engine.off.toggle(), workspace.redraw()])}
      <small title=${scale}>${
        score === null
          ? ""
          : t("{engine}, depth {depth}", { engine: name ?? "", depth: depth ?? 0 })
      }</small>
      ${when(engine.isBusy, () => html`<span class="working"><span class="unseen">${t("Searching…")}</span></span>`)}
      ${when(engine.canSearchLonger, () =>
        button(t("Search longer"), () => engine.searchLonger(), {
          id: "search-longer",
          kind: "small quiet",
        }),
      )}
    </header>
    <div id="lines" class="lines">${lines.map(line)}</div>
    ${when(isOn && said.length, () => html`<p id="engine-words" class="hint">${sentences(said)}</p>`)}
    ${when(
      values.length && !item.k,
      () =>
        html`<div id="move-values" class="move-values" role="group"
          aria-label=${t("Each move's value")}>${values.map(valued)}</div>`,
    )}
  </section>`;
}

/** @param {import("../analysis.js").Analysis} analysis Its answer is beside the board, at the top of the page. */
export function threatButton({ threat, report }) {
  const toggle = () => [threat.toggle(), scrollTo(0, 0)];
  const options = { id: "ask-threat", kind: "small ask-threat", isPressed: threat.isWanted };
  return when(report?.can_search, () => button(t("What is the threat?"), toggle, options));
}

/** @param {import("../analysis.js").Analysis} analysis */
export function threatWords({ threat }) {
  const { isWanted, found, asked } = threat;
  const waiting = isWanted && !asked.failure ? t("Searching…") : "";
  return html`<p id="threat" class="threat" role="status">${found ? say(found.message) : waiting}</p>
    ${trouble(asked.failure, () => threat.lookup.repeat())}`;
}
