import { html } from "../../../vendor/lit-html.js";
import { t } from "../../lib/i18n.js";
import { iconButton, when } from "../../ui/controls.js";
import { titleOf } from "../words.js";

const times = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** @param {import("../recent.js").Recent} recent */
export function recentWork(recent) {
  const rows = recent.shown.map((summary) => {
    const title = titleOf(summary);
    const changes = summary.isEdited ? ` · ${t("with your changes")}` : "";
    return html`<li>
      <button type="button" class="opens" @click=${() => recent.open(summary)}>
        <span class="what"><strong><bdi>${title}</bdi></strong><small>${times.format(summary.touched)}${changes}</small></span>
      </button>
      ${iconButton("close", t("Remove {title}", { title }), () => recent.forget(summary), { kind: "quiet" })}
    </li>`;
  });
  return when(
    rows.length,
    () => html`<section class="card" tabindex="-1" data-keeps-focus>
      <h2>${t("Pick up where you left off")}</h2><ul class="games">${rows}</ul>
    </section>`,
  );
}
