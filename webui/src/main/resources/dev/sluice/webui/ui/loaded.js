import { html } from "../lib/lit-html.js";
import { empty, messageOf, spinner } from "./states.js";

/** Something that a component fetches. Of overlapping loads the last one wins, and the old value shows meanwhile.
 * @template T */
export class Loaded {
  /** @type {T | undefined} */
  value;
  error = "";
  busy = false;
  #owner;
  #fetch;
  #turn = 0;

  /** @param {{ update(): void }} owner @param {() => Promise<T>} fetch */
  constructor(owner, fetch) {
    this.#owner = owner;
    this.#fetch = fetch;
  }

  async load() {
    const turn = ++this.#turn;
    this.busy = true;
    this.#owner.update();
    const [outcome] = await Promise.allSettled([this.#fetch()]);
    if (turn !== this.#turn) return;
    this.busy = false;
    this.error = outcome.status === "rejected" ? messageOf(outcome.reason) : "";
    this.value = outcome.status === "fulfilled" ? outcome.value : undefined;
    this.#owner.update();
  }

  /** The value as drawn, or else a spinner, or the error with a way to try again. @param {(value: T) => unknown} draw */
  show(draw) {
    if (this.value !== undefined) return draw(this.value);
    if (!this.error || this.busy) return spinner();
    return empty(
      "alert",
      "This could not be loaded",
      this.error,
      html`<button @click=${() => this.load()}>Try again</button>`,
    );
  }
}
