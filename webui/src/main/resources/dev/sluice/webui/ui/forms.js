import { html, nothing } from "../lib/lit-html.js";
import { icon } from "./icons.js";

/** @param {string} label @param {unknown} control @param {unknown} [hint] */
export const field = (label, control, hint) =>
  html`<label class="field"><span>${label}</span>${control}${hint ? html`<small>${hint}</small>` : nothing}</label>`;

/** Takes over a form's submission, and gives its fields. @param {SubmitEvent} event */
export function valuesOf(event) {
  event.preventDefault();
  const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
  return /** @type {Record<string, string>} */ (Object.fromEntries(form));
}

/** A listener that is given the control's value. @param {(value: string) => void} take */
export const typed = (take) => (/** @type {Event} */ event) =>
  take(/** @type {HTMLInputElement} */ (event.target).value);

/** Waits for a pause in typing. @param {(value: string) => void} take */
export function settled(take) {
  let timer = 0;
  return typed((value) => {
    clearTimeout(timer);
    timer = setTimeout(() => take(value), 200);
  });
}

/** @param {string} label @param {(event: Event) => void} onInput @param {string} [value] */
export const searchBox = (label, onInput, value = "") =>
  html`<div class="search">
    ${icon("search")}
    <input type="search" aria-label=${label} placeholder=${label} maxlength="200" .value=${value} @input=${onInput} />
  </div>`;

/** @param {string} picture @param {string} label @param {() => unknown} act */
export const iconButton = (picture, label, act, disabled = false) =>
  html`<button
    type="button"
    class="quiet square"
    aria-label=${label}
    title=${label}
    ?disabled=${disabled}
    @click=${act}
  >
    ${icon(picture)}
  </button>`;

/** A row of tabs. @param {Record<string, unknown>} labels by name @param {string} current @param {(name: string) => void} choose */
export const tabs = (labels, current, choose) =>
  html`<div class="tabs">
    ${Object.entries(labels).map(
      ([name, label]) => html`<button aria-pressed=${name === current} @click=${() => choose(name)}>${label}</button>`,
    )}
  </div>`;
