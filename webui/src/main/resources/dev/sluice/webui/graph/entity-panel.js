import { html, nothing } from "../lib/lit-html.js";
import { locate, place, sentences } from "../documents/chunk.js";
import { openChunk } from "../documents/document.js";
import { get } from "../shell/api.js";
import { session } from "../shell/session.js";
import { Component } from "../ui/component.js";
import { plural } from "../ui/format.js";
import { iconButton, tabs } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { Loaded } from "../ui/loaded.js";
import { createRelation, deleteEntity, deleteRelation, editEntity, editRelation, mergeEntity } from "./edits.js";
import { dot } from "./entity-types.js";
import { across } from "./network.js";
/** @import { Chunk } from "../shell/types.js" */
/** @import { Changed } from "./edits.js" */
/** @import { Edge, Node } from "./network.js" */

/** @typedef {{ select: (node?: Node) => void, expand: (node: Node) => void, changed: Changed }} Actions */

const MOST_RELATIONS = 100;

/** One entity: what is said of it and where, its relations, and the edits. */
export class EntityPanel extends Component {
  /** Kept from one entity to the next, for a walk along relations. */
  static #tab = "sources";

  #node;
  #actions;

  /** @type {Loaded<Chunk[]>} */
  #sources = new Loaded(this, async () => {
    const places = this.#node.entity.source_id.split("<SEP>").filter(Boolean).map(locate);
    const pages = places.map(({ document, ordinal }) =>
      get(`/documents/${document}/chunks?page_size=1&page=${ordinal + 1}`),
    );
    return (await Promise.all(pages)).flatMap(({ chunks }) => chunks);
  });

  /** @param {Node} node @param {Actions} actions */
  constructor(node, actions) {
    super();
    this.#node = node;
    this.#actions = actions;
  }

  /** @override */
  started() {
    this.#sources.load();
    // The button that led here is gone, and the keyboard's place with it.
    if (document.activeElement === document.body) this.querySelector("h2")?.focus({ preventScroll: true });
  }

  /** @override */
  render() {
    const { name, entity, edges } = this.#node;
    const { select, expand, changed } = this.#actions;
    const open = (/** @type {string} */ tab) => {
      EntityPanel.#tab = tab;
      this.update();
    };
    return html`<div class="stack">
      <header class="stack tight">
        <div class="row">
          <h2 class="grow" tabindex="-1">${name}</h2>
          ${iconButton("close", "Close", () => select())}
        </div>
        <small class="row tight"
          >${dot(entity.entity_type)} ${entity.entity_type} · ${plural(entity.mentions, "mention")}</small
        >
      </header>
      <div class="row tight">
        <button class="grow" @click=${() => expand(this.#node)}>${icon("graph")} More neighbours</button>
        ${
          session.may("write")
            ? [
                iconButton("edit", "Edit entity", () => editEntity(entity, changed)),
                iconButton("merge", "Merge entity", () => mergeEntity(entity, changed)),
                iconButton("trash", "Delete entity", () => deleteEntity(entity, changed)),
              ]
            : nothing
        }
      </div>
      <div class="stack tight description">
        ${entity.description.split("\n").map((line) => html`<p dir="auto">${line}</p>`)}
      </div>
      ${tabs({ sources: "Sources", relations: html`Relations <small>${edges.length}</small>` }, EntityPanel.#tab, open)}
      ${
        EntityPanel.#tab === "sources"
          ? this.#sources.show((chunks) =>
              chunks.length > 0
                ? chunks.map((chunk) => source(chunk, name))
                : html`<p class="muted">A user made this entity, and no document mentions it.</p>`,
            )
          : html`<ul class="list">
                ${edges.slice(0, MOST_RELATIONS).map((edge) => this.#relation(edge))}
              </ul>
              ${
                session.may("write")
                  ? html`<button @click=${() => createRelation(entity, changed)}>${icon("plus")} New relation</button>`
                  : nothing
              }`
      }
    </div>`;
  }

  /** @param {Edge} edge */
  #relation(edge) {
    const other = across(edge, this.#node);
    const changed = () => this.#actions.changed(this.#node.name);
    return html`<li>
      <div class="row tight">
        <button class="bare row tight grow" @click=${() => this.#actions.select(other)}>
          ${dot(other.entity.entity_type)}<strong class="clip">${other.name}</strong>
        </button>
        ${
          session.may("write")
            ? [
                iconButton("edit", `Edit the relation to ${other.name}`, () => editRelation(edge.relation, changed)),
                iconButton("trash", `Delete the relation to ${other.name}`, () =>
                  deleteRelation(edge.relation, changed),
                ),
              ]
            : nothing
        }
      </div>
      <small class="excerpt" dir="auto">${edge.relation.description.split("\n")[0] || edge.relation.keywords}</small>
    </li>`;
  }
}
customElements.define("sluice-entity-panel", EntityPanel);

/** The sentence that names the entity. After a rename or a merge none may, and the chunk's start stands in.
 * @param {Chunk} chunk @param {string} name */
function source(chunk, name) {
  const pattern = new RegExp(`(${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i");
  const naming = sentences(chunk.content).filter((sentence) => pattern.test(sentence));
  // A heading or a cell names it too, but says little.
  const text = naming.find((sentence) => sentence.length > name.length + 30) ?? naming[0] ?? chunk.content;
  return html`<button class="bare source" @click=${() => openChunk(chunk.id)}>
    <span class="excerpt" dir="auto"
      >${text.split(pattern).map((part, at) => (at % 2 ? html`<mark>${part}</mark>` : part))}</span
    >
    <small class="row tight">${icon("documents")}<span class="clip grow">${chunk.title}</span>${place(chunk)}</small>
  </button>`;
}
