import { html } from "../../../vendor/lit-html.js";
import { t } from "../../lib/i18n.js";

const SNAP = 14; // Pixels within which a tap is taken to mean a marked move.

/**
 * A game's course: the first side's chances after each move. The arrow keys step it, as they do the page.
 * @type {(chart: Server.Chart, game: import("../../games/games.js").Game, ply: number, goTo: (ply: number) => void) => unknown}
 */
export function graph({ points, slips }, { look, sides }, ply, goTo) {
  const plies = points.length - 1;
  const marked = slips.filter(({ judgement }) => judgement);
  // Each side's area must end where the line crosses the middle.
  const course = points.flatMap((each, at) => {
    const before = points[at - 1] ?? each;
    const crossing = [at - (each - 0.5) / (each - before), 0.5];
    return (before - 0.5) * (each - 0.5) < 0 ? [crossing, [at, each]] : [[at, each]];
  });
  /** @type {(least: number, most: number) => string} */
  const corners = (least, most) =>
    course.map(([at, each]) => `${at},${1 - Math.min(Math.max(each, least), most)}`).join("L");
  /** @param {any} event */
  const onClick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const exact = Math.min(Math.max((clientX - left) / width, 0), 1) * plies;
    /** @param {Server.Slip} slip */
    const away = (slip) => (Math.abs(slip.ply - exact) * width) / plies;
    const [nearest] = marked.filter((slip) => away(slip) < SNAP).sort((a, b) => away(a) - away(b));
    goTo(nearest?.ply ?? Math.round(exact));
  };
  return html`<div class="graph" data-look=${look} role="slider" tabindex="0" data-repeat
    aria-label=${t("The course of the game")}
      aria-valuemin="0" aria-valuemax=${plies} aria-valuenow=${Math.min(ply, plies)}
        .style=${`--at: ${Math.min(ply / plies, 1)}`} @click=${onClick}>
    <svg viewBox="0 0 ${plies} 1" preserveAspectRatio="none" aria-hidden="true">
      <path class="first" d="M0,0.5L${corners(0.5, 1)}V0.5z"/><path class="second" d="M0,0.5L${corners(0, 0.5)}V0.5z"/>
      <path class="level" d="M0,0.5H${plies}"/><path class="course" d="M${corners(0, 1)}"/>
    </svg>
    ${Object.values(sides).map((name) => html`<small>${name}</small>`)}<b></b>
    ${marked.map(
      (slip) =>
        html`<i data-judgement=${slip.judgement}
          .style=${`left: ${(100 * slip.ply) / plies}%; bottom: ${100 * points[slip.ply]}%`}></i>`,
    )}
  </div>`;
}
