import { render } from "../lib/lit-html.js";

/** An element that draws itself from its own fields. It has no shadow root, so the shared styles reach it. */
export class Component extends HTMLElement {
  #life = new AbortController();
  #due = false;

  /** Aborts when the element leaves the page. */
  get signal() {
    return this.#life.signal;
  }

  connectedCallback() {
    this.#life = new AbortController();
    this.#draw();
    // By then, the template that holds this element has been drawn too.
    queueMicrotask(() => this.isConnected && this.started());
  }

  disconnectedCallback() {
    this.#life.abort();
  }

  /** Runs after the first drawing. */
  started() {}

  /** @returns {unknown} a template */
  render() {
    return null;
  }

  /** Draws again, once for any number of calls in a row. */
  update() {
    if (!this.#due) {
      this.#due = true;
      queueMicrotask(() => this.#draw());
    }
  }

  /** Listens for as long as the element is in the page.
   * @param {EventTarget} source @param {string} type @param {(event: Event) => void} listener */
  on(source, type, listener) {
    source.addEventListener(type, listener, { signal: this.signal });
  }

  /** Draws again whenever a model changes. @param {EventTarget} model */
  follow(model) {
    this.on(model, "change", () => this.update());
  }

  #draw() {
    this.#due = false;
    if (this.isConnected) render(this.render(), this, { host: this });
  }
}
