/** What the teacher's and the class's views of a lesson share. */

import { html } from "../../../vendor/lit-html.js";
import { t } from "../../lib/i18n.js";
import { spell } from "../../lib/notation.js";
import { arrowFor } from "../../tree/shapes.js";
import { icon, when } from "../../ui/controls.js";

/** @param {import("../lesson.js").LessonSetup} setup */
export const titleBar = (setup) => html`<header class="title-bar">
  <h1 dir="auto">${setup.title}</h1><a class="button small quiet" href="/clubs/${setup.club}">${icon("previous")}${t("The club")}</a>
</header>`;

/** @type {(place: Server.Place, votes: Server.CountedVote[]) => import("../../tree/shapes.js").Shape[]} */
export const arrowsOf = (place, votes) =>
  votes.flatMap(({ move, count }) =>
    arrowFor(place, move.move, count === votes[0].count ? "R" : "B"),
  );

/** @param {Server.CountedVote[]} votes */
export const tally = (votes) =>
  html`<ol id="votes" class="votes">${votes.map(
    ({ move, names, count }) => html`<li><b>${spell(move)}</b>
      <progress value=${count} max=${votes[0].count} aria-hidden="true"></progress><b>${count}</b>
      ${when(names.length, () => html`<small dir="auto">${names.join(", ")}</small>`)}</li>`,
  )}</ol>`;

/** @param {unknown} text */
export const alertOf = (text) => when(text, () => html`<p class="alert" role="alert">${text}</p>`);
