import { html, nothing } from "../lib/lit-html.js";
import { rejection, retryButton } from "../overview/problems.js";
import { get, withQuery } from "../shell/api.js";
import { adjust, link, route } from "../shell/router.js";
import { session } from "../shell/session.js";
import { Component } from "../ui/component.js";
import { count, size, when } from "../ui/format.js";
import { searchBox, settled } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { Loaded } from "../ui/loaded.js";
import { pager } from "../ui/pager.js";
import { empty } from "../ui/states.js";
import { deleteDocuments, documentLink } from "./document.js";
import { reason, stageBadge } from "./labels.js";
import { dropZone, pickButtons } from "./picking.js";
import { uploadCards } from "./upload-cards.js";
/** @import { Workspace } from "../shell/app.js" */
/** @import { Doc, Paged } from "../shell/types.js" */

const PAGE_SIZE = 50;

/** The list's parameters in the address are the API's own. @returns {Record<string, string | undefined>} */
const listing = () => ({ sort_field: "updated_at", sort_order: "desc", ...route().parameters });

/** The documents, a page at a time. The server searches, filters and sorts. */
export default class DocumentsScreen extends Component {
  #pulse;
  #uploads;
  /** @type {Map<string, Doc>} */
  #selected = new Map();
  #onSearch = settled((search) => this.isConnected && adjust({ search, page: "" }));

  /** @type {Loaded<Paged & { documents: Doc[] }>} */
  #list = new Loaded(this, async () => {
    const page = await get(withQuery("/documents", { ...listing(), page_size: PAGE_SIZE }));
    if (page.page > Math.max(1, page.total_pages) && this.isConnected) adjust({ page: page.total_pages || "" });
    return page;
  });

  /** @param {Workspace} workspace */
  constructor({ pulse, uploads }) {
    super();
    this.#pulse = pulse;
    this.#uploads = uploads;
  }

  /** @override */
  started() {
    this.follow(this.#pulse);
    this.follow(this.#uploads);
    // Rows stay still while some are being ticked.
    this.on(this.#pulse, "moved", () => this.#list.busy || this.#selected.size > 0 || this.#list.load());
    this.on(window, "hashchange", () => route().screen === "documents" && this.#reload());
    this.#list.load();
  }

  #reload() {
    this.#selected.clear();
    this.#pulse.hurry();
    this.#list.load();
  }

  /** @param {Doc[]} docs @param {boolean} ticked */
  #select(docs, ticked) {
    docs.forEach((doc) => (ticked ? this.#selected.set(doc.id, doc) : this.#selected.delete(doc.id)));
    this.update();
  }

  /** @override */
  render() {
    const isEmpty = this.#pulse.now?.total === 0 && !this.#list.value?.total;
    return html`<div class="page">
      <header class="row wrap">
        <h1 class="grow">Documents</h1>
        ${isEmpty ? nothing : pickButtons(this.#uploads)}
      </header>
      ${uploadCards(this.#uploads)}
      ${
        isEmpty
          ? dropZone(this.#uploads)
          : html`<section class="card flush">
              ${this.#toolbar()}${this.#list.show((page) => this.#table(page))}
            </section>`
      }
      ${this.#rejected()}
    </div>`;
  }

  /** A rejected archive is no document, but this is where it is looked for. */
  #rejected() {
    const rejected = this.#pulse.now?.rejected ?? [];
    if (rejected.length === 0 || (listing().status !== "failed" && this.#pulse.now?.total !== 0)) return nothing;
    return html`<section class="card stack">
      <h2>Rejected uploads</h2>
      <ul class="list">
        ${rejected.map(rejection)}
      </ul>
    </section>`;
  }

  #toolbar() {
    const { status = "", error_code: code, search } = listing();
    const now = this.#pulse.now;
    const { queued = 0, processed = 0, failed = 0 } = now?.stages ?? {};
    /** @type {[string, string, number][]} */
    const filters = [
      ["", "All", now?.total ?? 0],
      ["pending", "Queued", queued],
      ["processing", "Processing", (now?.backlog ?? 0) - queued],
      ["processed", "Processed", processed],
      ["failed", "Failed", failed],
    ];
    const deleteSelected = async () => (await deleteDocuments([...this.#selected.values()])) && this.#reload();
    return html`<div class="toolbar row wrap">
      ${searchBox("Search by name or path", this.#onSearch, search)}
      <div class="segments">
        ${filters.map(
          ([value, label, number]) =>
            html`<button
              aria-pressed=${value === status}
              @click=${() => adjust({ status: value, error_code: "", page: "" })}
            >
              ${label} <small>${count(number)}</small>
            </button>`,
        )}
      </div>
      ${
        code
          ? html`<button title="Show every reason" @click=${() => adjust({ error_code: "" })}>
              ${reason(code)} ${icon("close")}
            </button>`
          : nothing
      }
      ${status === "failed" && failed > 0 ? retryButton(this.#pulse) : nothing}
      ${
        this.#selected.size > 0
          ? html`<button class="danger" @click=${deleteSelected}>
              ${icon("trash")} Delete ${this.#selected.size}
            </button>`
          : nothing
      }
    </div>`;
  }

  /** @param {Paged & { documents: Doc[] }} page */
  #table(page) {
    if (page.total === 0) {
      const showAll = html`<a class="button" href=${link("documents")}>Show all documents</a>`;
      return empty(
        "search",
        "No document matches",
        "This searches names and paths. To search the text, use Ask.",
        showAll,
      );
    }
    const turn = (/** @type {number} */ number) => {
      adjust({ page: number });
      this.closest("main")?.scrollTo(0, 0);
    };
    return html`<table class="documents">
        <thead>
          <tr>
            ${this.#tick("Select all on this page", page.documents)} ${sortable("Document", "file_path", "asc")}
            <th class="status">Status</th>
            <th class="number wide">Chunks</th>
            <th class="number wide">Size</th>
            ${sortable("Updated", "updated_at", "desc")}
          </tr>
        </thead>
        <tbody>
          ${page.documents.map((doc) => this.#row(doc))}
        </tbody>
      </table>
      ${pager(page, PAGE_SIZE, turn)}`;
  }

  /** @param {Doc} doc */
  #row(doc) {
    return html`<tr>
      ${this.#tick(`Select ${doc.file_path}`, [doc])}
      <td>${documentLink(doc, () => this.#reload())}</td>
      <td>
        ${stageBadge(doc)}${doc.error_code ? html`<small class="clip">${reason(doc.error_code)}</small>` : nothing}
      </td>
      <td class="number wide muted">${count(doc.chunks_count)}</td>
      <td class="number wide muted">${size(doc.size)}</td>
      <td class="number wide muted">${when(doc.updated_at)}</td>
    </tr>`;
  }

  /** @param {string} label @param {Doc[]} docs */
  #tick(label, docs) {
    if (!session.may("write")) return nothing;
    const ticked = docs.every(({ id }) => this.#selected.has(id));
    return html`<td class="tick">
      <input type="checkbox" aria-label=${label} .checked=${ticked} @change=${() => this.#select(docs, !ticked)} />
    </td>`;
  }
}
customElements.define("sluice-documents", DocumentsScreen);

/** @param {string} label @param {string} field @param {"asc" | "desc"} first the order of the first click */
function sortable(label, field, first) {
  const order = listing().sort_field === field ? listing().sort_order : undefined;
  const next = order === undefined ? first : order === "asc" ? "desc" : "asc";
  return html`<th
    class=${field === "file_path" ? "" : "number wide"}
    aria-sort=${order === undefined ? nothing : order === "asc" ? "ascending" : "descending"}
  >
    <button class="bare" @click=${() => adjust({ sort_field: field, sort_order: next, page: "" })}>${label}</button>
  </th>`;
}
