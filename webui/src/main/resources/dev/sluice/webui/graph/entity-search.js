import { html, nothing } from "../lib/lit-html.js";
import { get, withQuery } from "../shell/api.js";
import { Component } from "../ui/component.js";
import { settled } from "../ui/forms.js";
import { Loaded } from "../ui/loaded.js";

let made = 0;

/** A box that suggests entities' names. In a form, it is a field like any other. */
export class EntitySearch extends Component {
  #label;
  #name;
  #onPick;
  #id = `entities-${made++}`;
  #text = "";
  #active = 0;
  #open = false;

  /** @type {Loaded<string[]>} */
  #names = new Loaded(this, async () =>
    this.#text ? get(withQuery("/graph/label/search", { q: this.#text, limit: 8 })) : [],
  );

  #onInput = settled(async (text) => {
    this.#text = text.trim();
    await this.#names.load();
    this.#active = 0;
    this.#show(this.#text !== "" && this.matches(":focus-within"));
  });

  /** @param {string} label @param {{ name?: string, onPick?: (name: string) => void }} use */
  constructor(label, { name, onPick }) {
    super();
    this.#label = label;
    this.#name = name;
    this.#onPick = onPick;
  }

  /** @param {boolean} open */
  #show(open) {
    this.#open = open;
    this.update();
  }

  /** @param {string} name */
  #pick(name) {
    /** @type {HTMLInputElement} */ (this.querySelector("input")).value = this.#onPick ? "" : name;
    this.#show(false);
    this.#onPick?.(name);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const names = this.#open ? (this.#names.value ?? []) : [];
    const step = { ArrowDown: 1, ArrowUp: names.length - 1 }[event.key];
    if (names.length === 0 || (step === undefined && !["Enter", "Escape"].includes(event.key))) return;
    event.preventDefault();
    if (event.key === "Enter") return this.#pick(names[this.#active]);
    this.#active = (this.#active + (step ?? 0)) % names.length;
    this.#show(event.key !== "Escape");
  }

  /** @override */
  render() {
    const names = this.#names.value ?? [];
    const option = (/** @type {string} */ name, /** @type {number} */ at) =>
      html`<li
        role="option"
        class="clip"
        id="${this.#id}-${at}"
        aria-selected=${at === this.#active}
        @click=${() => this.#pick(name)}
      >
        ${name}
      </li>`;
    return html`<input
        type="search"
        role="combobox"
        autocomplete="off"
        maxlength="200"
        name=${this.#name ?? nothing}
        ?required=${Boolean(this.#name)}
        aria-label=${this.#label}
        placeholder=${this.#label}
        aria-controls=${this.#id}
        aria-expanded=${this.#open}
        aria-activedescendant=${this.#open && names.length > 0 ? `${this.#id}-${this.#active}` : nothing}
        @input=${this.#onInput}
        @keydown=${this.#press}
        @blur=${() => this.#show(false)}
      />
      <ul
        role="listbox"
        id=${this.#id}
        ?hidden=${!this.#open}
        @mousedown=${(/** @type {Event} */ event) => event.preventDefault()}
      >
        ${names.length > 0 ? names.map(option) : html`<li class="muted">${this.#names.error || "No entity has such a name."}</li>`}
      </ul>`;
  }
}
customElements.define("sluice-entity-search", EntitySearch);
