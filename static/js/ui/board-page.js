/** The frame of every page that is about one board. */

import { html, nothing } from "../../vendor/lit-html.js";

/**
 * On a phone the parts follow each other, and the words come last so that they move nothing.
 * On a wide screen the board stands beside the others.
 * @param {{mode: string, head: unknown, board: unknown, bar?: unknown, side: unknown}} parts
 */
export const boardPage = ({
  mode,
  head,
  board,
  bar,
  side,
}) => html`<div id="item" class="board-page" data-mode=${mode} tabindex="-1" data-keeps-focus>
  <div class="page-head">${head}</div><div class="board-area">${board}</div><div class="bar">${bar ?? nothing}</div><div class="side">${side}</div>
</div>`;

/**
 * The server names the general in check, and then what attacks it.
 * @type {(report?: Server.BoardReport) => Record<string, string[]>}
 */
export function marksOf(report) {
  const { win, cycle, chased, forbidden, cause, check = [] } = report?.marks ?? {};
  return {
    win,
    cycle,
    chased,
    forbidden,
    cause,
    check: check.slice(0, 1),
    attacker: check.slice(1),
  };
}
