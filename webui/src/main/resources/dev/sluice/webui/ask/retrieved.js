import { html, nothing } from "../lib/lit-html.js";
import { passage } from "../documents/chunk.js";
import { openChunk } from "../documents/document.js";
import { entityChips } from "../graph/entity-types.js";
import { Component } from "../ui/component.js";
import { drawer } from "../ui/dialogs.js";
import { tabs } from "../ui/forms.js";
import { Loaded } from "../ui/loaded.js";
import { empty } from "../ui/states.js";
/** @import { Found } from "../shell/types.js" */
/** @import { Turn } from "./conversation.js" */

/** @param {Turn} turn */
export const openRetrieved = (turn) => drawer("Retrieved", new Retrieved(turn));

/** All that a question finds, best first. */
class Retrieved extends Component {
  #request;
  #found;
  /** @type {keyof Found} */
  #tab = "chunks";

  /** @param {Turn} turn */
  constructor(turn) {
    super();
    this.#request = turn.request;
    this.#found = new Loaded(this, () => turn.found());
  }

  /** @override */
  started() {
    this.#found.load();
  }

  /** @override */
  render() {
    return html`<div class="stack">
      <header class="stack tight">
        <h2>What was retrieved</h2>
        <small>For “${this.#request.query}”, in mode ${this.#request.mode}</small>
      </header>
      ${this.#found.show((found) => this.#lists(found))}
    </div>`;
  }

  /** @param {Found} found */
  #lists(found) {
    const open = (/** @type {string} */ tab) => {
      this.#tab = /** @type {keyof Found} */ (tab);
      this.update();
    };
    const labels = {
      chunks: html`Passages <small>${found.chunks.length}</small>`,
      entities: html`Entities <small>${found.entities.length}</small>`,
      relationships: html`Relations <small>${found.relationships.length}</small>`,
    };
    const draw = {
      chunks: passages,
      entities: (/** @type {Found} */ { entities }) => entityChips(entities),
      relationships: relations,
    };
    return html`${tabs(labels, this.#tab, open)}
    ${found[this.#tab].length > 0 ? draw[this.#tab](found) : empty("search", "None", "Another mode or other words may find some.")}`;
  }
}
customElements.define("sluice-retrieved", Retrieved);

/** @param {Found} found */
const passages = ({ chunks }) =>
  chunks.map((chunk) =>
    passage(
      { ...chunk, heading: undefined },
      {
        lead: html`<button class="bare link clip" title=${chunk.file_path} @click=${() => openChunk(chunk.id)}>
          ${chunk.title}
        </button>`,
        tail: html`<small title="Score">${chunk.score.toFixed(2)}</small>`,
      },
    ),
  );

/** @param {Found} found */
const relations = ({ relationships }) =>
  html`<ul class="list">
    ${relationships.map(
      ({ source, target, description }) =>
        html`<li>
          <strong>${source} – ${target}</strong
          >${description ? html`<p class="muted lines">${description}</p>` : nothing}
        </li>`,
    )}
  </ul>`;
