import { showFailure } from "../lib/forms.js";
import { codeOf, post } from "../lib/http.js";
import { t } from "../lib/i18n.js";

/**
 * Bring `data-delete-study` buttons to life.
 * @param {() => void} onDeleted
 */
export function enableDeleting(onDeleted) {
  document.addEventListener("click", async ({ target }) => {
    const pressed = target instanceof Element && target.closest("[data-delete-study]");
    if (!(pressed instanceof HTMLElement)) return;
    const { deleteStudy: id, title = "" } = pressed.dataset;
    if (
      !confirm(
        t("Delete “{title}”? Its links will stop working, and so will any homework made from it.", {
          title,
        }),
      )
    )
      return;
    try {
      await post(`/api/studies/${id}`, {}, { method: "DELETE" });
    } catch (error) {
      if (codeOf(error) !== "not_found")
        return showFailure(pressed.parentElement ?? pressed, error);
    }
    onDeleted();
  });
}
