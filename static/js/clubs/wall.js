/** All the boards of a round. */

import { html, repeat } from "../../vendor/lit-html.js";
import { board } from "../board/board.js";
import { find } from "../lib/dom.js";
import { explain, get, isGone, pause } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { mount } from "../ui/mount.js";

const LOOK_EVERY = 1500;
const root = find("#wall");
/** @type {Server.WallBoard[]} */
let boards = [];
let failure = "";

/** @param {Server.WallBoard} shown */
const tile = ({
  id,
  place,
  names: [first, second],
  result,
}) => html`<li><a class="card" href="/g/${id}">
  <bdi>${second}</bdi>
  ${board({ setup: place, moves: place.moves.map((move) => ({ move })), viewOnly: true })}
  <span class="row"><bdi>${first}</bdi><b>${result}</b></span>
</a></li>`;

const draw = mount(
  root,
  () => html`<p class="alert" role="status" ?hidden=${!failure}>${failure}</p>
    <p class="hint" ?hidden=${Boolean(failure || boards.length)}>${t("No round is being played.")}</p>
    <ol class="wall">${repeat(boards, ({ id }) => id, tile)}</ol>`,
);

async function watch() {
  for (let isOver = false; !isOver; await pause(LOOK_EVERY)) {
    if (document.hidden) continue;
    try {
      boards = await get(`/api/tournaments/${root.dataset.tournament}/boards`);
      failure = "";
    } catch (error) {
      failure = explain(error);
      isOver = isGone(error);
    }
    draw();
  }
}

watch();
