import { html, nothing } from "../lib/lit-html.js";
import { documentLink } from "../documents/document.js";
import { stageBadge } from "../documents/labels.js";
import { dropZone, pickButtons } from "../documents/picking.js";
import { uploadCards } from "../documents/upload-cards.js";
import { get } from "../shell/api.js";
import { link } from "../shell/router.js";
import { Component } from "../ui/component.js";
import { count, duration, plural } from "../ui/format.js";
import { Loaded } from "../ui/loaded.js";
import { meter, spinner } from "../ui/states.js";
import { chart } from "./chart.js";
import { pipeline } from "./pipeline.js";
import { problems } from "./problems.js";
/** @import { Workspace } from "../shell/app.js" */
/** @import { Doc, Overview } from "../shell/types.js" */

/** The pipeline at a glance. */
export default class OverviewScreen extends Component {
  #pulse;
  #uploads;

  /** @type {Loaded<{ documents: Doc[] }>} */
  #latest = new Loaded(this, () => get("/documents?page_size=5&sort_field=updated_at"));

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
    this.on(this.#pulse, "moved", () => this.#latest.busy || this.#latest.load());
    this.#latest.load();
  }

  /** @override */
  render() {
    const now = this.#pulse.now;
    if (!now) return spinner();
    const isEmpty = now.total + now.rejected.length === 0;
    return html`<div class="page">
      <header class="row wrap">
        <h1 class="grow">Overview</h1>
        ${isEmpty ? nothing : pickButtons(this.#uploads)}
      </header>
      ${isEmpty ? dropZone(this.#uploads) : nothing} ${this.#flow(now)} ${uploadCards(this.#uploads)}
      ${
        isEmpty
          ? nothing
          : html`${this.#charts()}
              <div class="columns">${problems(now, this.#pulse)}${this.#recent()}</div>`
      }
    </div>`;
  }

  /** @param {Overview} now */
  #flow(now) {
    const { embedding, extracting, processed, failed } = now.stages;
    const searchable = embedding + extracting + processed;
    return html`<section class="card stack" aria-label="Pipeline">
      <header class="row wrap">
        <h2 class="grow">
          ${
            now.backlog > 0
              ? html`${plural(now.backlog, "document")} on the way <span class="muted">· ${this.#outlook(now)}</span>`
              : now.total > 0
                ? "All caught up"
                : "The way of a document"
          }
        </h2>
        <small class="key busy">Searchable <b>${count(searchable)}</b></small>
        <small class="key good">Processed <b>${count(processed)}</b></small>
        <a class="key bad" href=${link("documents", { status: "failed" })}>Failed <b>${count(failed)}</b></a>
      </header>
      ${meter(`${processed} of ${now.total} processed`, [
        ["good", processed / now.total],
        ["busy", (embedding + extracting) / now.total],
        ["bad", failed / now.total],
      ])}
      ${pipeline(now, this.#pulse)}
    </section>`;
  }

  /** Embedding yields to parsing, so its pace tells nothing until all is parsed. @param {Overview} now */
  #outlook({ stages, backlog, waiting_for: holdups }) {
    const unread = stages.queued + stages.parsing;
    if (unread === 0 && holdups.length > 0) return "searchable, but held up";
    const seconds =
      unread > 0 ? this.#pulse.secondsFor(unread, "parsing") : this.#pulse.secondsFor(backlog, "extracting");
    if (unread > 0) return seconds ? `all searchable in about ${duration(seconds)}` : "being read";
    return seconds ? `all searchable, and done in about ${duration(seconds)}` : "all searchable";
  }

  /** The server keeps no history, so there is nothing to draw until this page has seen some work. */
  #charts() {
    const pulse = this.#pulse;
    const times = pulse.history.map(({ at }) => at);
    const unread = pulse.history.map(({ stages }) => stages.queued + stages.parsing);
    const unfinished = pulse.history.map(({ stages }) => stages.embedding + stages.extracting);
    const read = times.map((_, at) => pulse.rate("parsing", at, 4_000));
    const finished = times.map((_, at) => pulse.rate("extracting", at, 4_000));
    if (![unread, unfinished, read, finished].flat().some(Boolean)) return nothing;
    return html`<div class="columns">
      ${chart("Documents a second", times, [
        { label: "Searchable", tone: "busy", values: read },
        { label: "Processed", tone: "good", values: finished },
      ])}
      ${chart("Backlog", times, [
        { label: "To parse", tone: "warn", values: unread },
        { label: "To finish", tone: "busy", values: unfinished },
      ])}
    </div>`;
  }

  #recent() {
    const row = (/** @type {Doc} */ doc) =>
      html`<li class="row">${documentLink(doc, () => this.#pulse.hurry())}${stageBadge(doc)}</li>`;
    return html`<section class="card stack">
      <header class="row">
        <h2 class="grow">Latest documents</h2>
        <a href=${link("documents")}>See all</a>
      </header>
      ${this.#latest.show(
        ({ documents }) =>
          html`<ul class="list">
            ${documents.map(row)}
          </ul>`,
      )}
    </section>`;
  }
}
customElements.define("sluice-overview", OverviewScreen);
