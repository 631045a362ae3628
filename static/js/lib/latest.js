/** Lets one request run at a time: a new one aborts the one before. */
export class Latest {
  #controller = new AbortController();

  begin() {
    this.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  abort() {
    this.#controller.abort();
  }
}
