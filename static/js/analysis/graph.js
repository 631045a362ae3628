import { make, makeSvg } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const SNAP = 14; // Pixels within which a tap is taken to mean a marked move.

/**
 * A game's course: the first side's chances after each move. The arrow keys step it, as they do the page.
 * @param {import("./review.js").Chart} chart
 * @param {Record<string, string>} sides
 * @param {(ply: number) => void} goTo
 */
export function drawGraph({ points, slips }, sides, goTo) {
  const plies = points.length - 1;
  const corners = (/** @type {number} */ least, /** @type {number} */ most) =>
    points.map((each, ply) => `${ply},${1 - Math.min(Math.max(each, least), most)}`).join("L");
  const area = makeSvg(
    "svg",
    { viewBox: `0 0 ${plies} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    makeSvg("path", { class: "first", d: `M0,0.5L${corners(0.5, 1)}V0.5z` }),
    makeSvg("path", { class: "second", d: `M0,0.5L${corners(0, 0.5)}V0.5z` }),
    makeSvg("path", { class: "level", d: `M0,0.5H${plies}` }),
    makeSvg("path", { class: "course", d: `M${corners(0, 1)}` }),
  );
  const marked = slips.filter(({ judgement }) => judgement);
  const dots = marked.map(({ ply, judgement }) => {
    const dot = make("i", { "data-judgement": judgement ?? "" });
    Object.assign(dot.style, { left: `${(100 * ply) / plies}%`, bottom: `${100 * points[ply]}%` });
    return dot;
  });
  const range = { "aria-valuemin": "0", "aria-valuemax": String(plies) };
  const graph = make(
    "div",
    {
      class: "graph",
      role: "slider",
      tabindex: "0",
      "data-repeat": "",
      "aria-label": t("The course of the game"),
      ...range,
    },
    area,
    ...Object.values(sides).map((name) => make("small", {}, name)),
    make("b"),
    ...dots,
  );
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const exact = Math.min(Math.max((clientX - left) / width, 0), 1) * plies;
    const away = (/** @type {{ply: number}} */ { ply }) => (Math.abs(ply - exact) * width) / plies;
    const [nearest] = marked.filter((slip) => away(slip) < SNAP).sort((a, b) => away(a) - away(b));
    goTo(nearest?.ply ?? Math.round(exact));
  });
  return graph;
}

/**
 * @param {HTMLElement} graph
 * @param {number} ply
 */
export function pointTo(graph, ply) {
  const plies = Number(graph.getAttribute("aria-valuemax"));
  graph.setAttribute("aria-valuenow", String(Math.min(ply, plies)));
  graph.style.setProperty("--at", String(Math.min(ply / plies, 1)));
}
