/**
 * Show a form's fields only where they apply. `data-when` and `data-unless` hold conditions:
 * `name=value`, or a bare name for any value. A hidden field meets none.
 * @param {HTMLFormElement} form
 */
export function enableDependentFields(form) {
  /** @param {string} condition */
  function holds(condition) {
    const [name, wanted] = condition.split("=");
    /** @type {HTMLInputElement | null} */
    const field = form.querySelector(`[name="${name}"]:is(:checked, select)`);
    return field && !field.disabled && (wanted ? field.value === wanted : field.value);
  }

  function update() {
    for (const group of form.querySelectorAll("[data-when], [data-unless]")) {
      const [when, unless] = ["when", "unless"].map((key) =>
        group.getAttribute(`data-${key}`)?.split(" ").some(holds),
      );
      const isHidden = when === false || unless === true;
      group.toggleAttribute("hidden", isHidden);
      // A hidden field that is out of range would block the form without saying why.
      for (const field of group.querySelectorAll("input, select")) {
        field.toggleAttribute("disabled", isHidden);
      }
    }
  }

  form.addEventListener("change", update);
  addEventListener("pageshow", update);
  update();
}
