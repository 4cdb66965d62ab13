import { html, nothing } from "../lib/lit-html.js";
import { entityChips } from "../graph/entity-types.js";
import { get, remove, withQuery } from "../shell/api.js";
import { link } from "../shell/router.js";
import { session } from "../shell/session.js";
import { Component } from "../ui/component.js";
import { drawer, formDialog } from "../ui/dialogs.js";
import { count, plural, size, when } from "../ui/format.js";
import { tabs } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { Loaded } from "../ui/loaded.js";
import { pager } from "../ui/pager.js";
import { empty, facts, note, toast } from "../ui/states.js";
import { locate, passage } from "./chunk.js";
import { reason, STALE, stageBadge } from "./labels.js";
/** @import { Chunk, Doc, Graph, Paged } from "../shell/types.js" */

const PAGE_SIZE = 20;
const MOST_ENTITIES = 120;

/** @param {Doc} doc */
const titleOf = (doc) => doc.title ?? doc.file_path.split("/").at(-1);

/** Opens a document at a chunk. @param {string} chunkId */
export function openChunk(chunkId) {
  const { document, ordinal } = locate(chunkId);
  return drawer("Document", new DocumentView(document, () => {}, ordinal));
}

/** A document's title and path, which open it. @param {Doc} doc @param {() => void} onDeleted */
export function documentLink(doc, onDeleted) {
  const title = titleOf(doc);
  return html`<button class="bare grow named" @click=${() => drawer("Document", new DocumentView(doc.id, onDeleted))}>
    <span class="clip">${title}</span
    ><small class="clip" title=${doc.file_path} ?hidden=${title === doc.file_path}>${doc.file_path}</small>
  </button>`;
}

/** Asks first. @param {Pick<Doc, "id" | "file_path">[]} docs */
export const deleteDocuments = (docs) =>
  formDialog({
    title: docs.length === 1 ? "Delete this document?" : `Delete ${plural(docs.length, "document")}?`,
    body: html`<p>
      <strong>${docs[0].file_path}</strong>${docs.length > 1 ? ` and ${count(docs.length - 1)} more` : ""} will be gone
      from search, answers and the graph. This cannot be undone.
    </p>`,
    action: "Delete",
    danger: true,
    submit: async () =>
      toast((await remove("/documents/delete_document", { doc_ids: docs.map(({ id }) => id) })).message),
  });

/** What the parser read in one document, and what was found in it. */
class DocumentView extends Component {
  #id;
  #onDeleted;
  #current;
  #page;
  #tab = "text";

  /** @type {Loaded<Doc>} */
  #doc = new Loaded(this, () => get(`/documents/${this.#id}`));
  /** @type {Loaded<Paged & { chunks: (Chunk & { index: number })[] }>} */
  #chunks = new Loaded(this, () => get(`/documents/${this.#id}/chunks?page_size=${PAGE_SIZE}&page=${this.#page}`));
  /** @type {Loaded<Graph>} */
  #graph = new Loaded(this, () =>
    get(withQuery("/graphs", { label: "*", doc_id: this.#id, max_nodes: MOST_ENTITIES })),
  );

  /** @param {string} id @param {() => void} onDeleted @param {number} [ordinal] the chunk to show */
  constructor(id, onDeleted, ordinal) {
    super();
    this.#id = id;
    this.#onDeleted = onDeleted;
    this.#current = ordinal;
    this.#page = Math.floor((ordinal ?? 0) / PAGE_SIZE) + 1;
  }

  /** @override */
  async started() {
    await Promise.all([this.#doc.load(), this.#chunks.load()]);
    this.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" });
  }

  /** @param {string} tab */
  #open(tab) {
    this.#tab = tab;
    if (tab === "entities") this.#graph.load();
    this.update();
  }

  /** @param {number} page */
  async #turn(page) {
    this.#page = page;
    await this.#chunks.load();
    this.closest(".sheet")?.scrollTo(0, 0);
  }

  /** @param {Doc} doc */
  async #delete(doc) {
    if (await deleteDocuments([doc])) {
      this.closest("dialog")?.close();
      this.#onDeleted();
    }
  }

  /** @override */
  render() {
    return this.#doc.show(
      (doc) =>
        html`<div class="stack">
          <header class="stack tight">
            <h2>${titleOf(doc)}</h2>
            <small class="path">${doc.file_path}</small>
          </header>
          <div class="row wrap">
            ${stageBadge(doc)}<span class="muted grow">${size(doc.size)} · ${plural(doc.chunks_count, "chunk")}</span>
            ${doc.chunks_count > 0 ? html`<a class="button" href=${link("ask", { doc: doc.id })}>${icon("ask")} Ask about it</a>` : nothing}
            ${session.may("write") ? html`<button @click=${() => this.#delete(doc)}>${icon("trash")} Delete</button>` : nothing}
          </div>
          ${doc.error_code ? note("bad", doc.error_msg ?? "", reason(doc.error_code)) : nothing}
          ${doc.stale ? note("warn", STALE, "Stale") : nothing}
          ${doc.warnings.map(({ error_code: code, detail }) => note("warn", detail, reason(code)))}
          ${
            doc.chunks_count > 0
              ? html`${tabs({ text: "Text", entities: "Entities", details: "Details" }, this.#tab, (tab) => this.#open(tab))}
                ${this.#tab === "text" ? this.#text() : this.#tab === "entities" ? this.#entities() : details(doc)}`
              : details(doc)
          }
        </div>`,
    );
  }

  #text() {
    return this.#chunks.show(
      (page) =>
        html`${page.chunks.map((chunk) =>
          passage(chunk, {
            lead: html`<small><b>${chunk.index + 1}</b></small>`,
            current: chunk.index === this.#current,
          }),
        )}${pager(page, PAGE_SIZE, (number) => this.#turn(number))}`,
    );
  }

  #entities() {
    return this.#graph.show(({ nodes, is_truncated: more }) =>
      nodes.length === 0
        ? empty("graph", "No entities", "No names or key terms were found in this document.")
        : html`<div class="row">
              <span class="muted grow"
                >${more ? `The ${nodes.length} best connected` : plural(nodes.length, "entity", "entities")}</span
              >
              <a href=${link("graph", { doc: this.#id })}>See them as a graph</a>
            </div>
            ${entityChips(nodes.map(({ properties }) => properties))}`,
    );
  }
}
customElements.define("sluice-document", DocumentView);

/** @param {Doc} doc */
const details = (doc) =>
  facts([
    ["Type", doc.media_type],
    ["Added", when(doc.created_at)],
    ["Updated", when(doc.updated_at)],
    ["Visible to", doc.allowed_groups.join(", ") || "Everyone in this knowledge base"],
    ...Object.entries(doc.metadata),
    ["External id", doc.external_id],
    ["Id", html`<span class="path">${doc.id}</span>`],
    ["SHA-256", html`<span class="path">${doc.sha256}</span>`],
  ]);
