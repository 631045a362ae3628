/** Puts a view on the page. Whatever must touch the DOM afterwards is an `effect`. */

import { Directive, directive, nothing, render } from "../../vendor/lit-html.js";

/**
 * If the control that has the focus goes, the focus stays within its `data-keeps-focus`.
 * @type {(root: HTMLElement, view: () => unknown) => () => void}
 */
export function mount(root, view) {
  root.replaceChildren();
  return () => {
    const focused = document.activeElement;
    const keeper = root.contains(focused) && focused?.closest("[data-keeps-focus]");
    render(view(), root);
    if (!keeper || document.activeElement !== document.body) return;
    const heir = [keeper.querySelector("[data-focus]"), keeper, root].find(
      (each) => each?.isConnected,
    );
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  };
}

class Effect extends Directive {
  /** @type {unknown[] | undefined} */
  #sources;

  /** @type {(sources: unknown[], act: (element: any) => void) => unknown} */
  render = () => nothing;

  /**
   * @param {any} part
   * @param {[unknown[], (element: any) => void]} given
   */
  update({ element }, [sources, act]) {
    if (this.#sources?.every((each, at) => each === sources[at])) return;
    this.#sources = sources;
    queueMicrotask(() => act(element));
  }
}

/** Acts on its element once that is drawn, and again whenever one of its sources has changed. */
export const effect = directive(Effect);
