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
  <div class="page-head">${head}</div><div class="board-area">${board}</div><div class="bar">${bar ?? nothing}</div>
  <div class="side">${side}</div>
</div>`;
