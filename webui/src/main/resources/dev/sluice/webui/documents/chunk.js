// A passage, as every screen shows it.
import { html, nothing } from "../lib/lit-html.js";
import { badge } from "../ui/states.js";
/** @import { Chunk } from "../shell/types.js" */

/** Where a chunk lies, read from its id: `doc-1f…-chunk-007`. @param {string} id */
export function locate(id) {
  const [, document = id, ordinal = "0"] = /^(.*)-chunk-(\d+)$/.exec(id) ?? [];
  return { document, ordinal: Number(ordinal) };
}

/** @param {Partial<Chunk>} chunk */
export const place = ({ page, sheet }) =>
  page ? badge("busy", `Page ${page}`) : sheet ? badge("busy", `Sheet ${sheet}`) : nothing;

/** The sentences of a text, with the spaces after them. @param {string} text */
export const sentences = (text) =>
  Array.from(new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(text), ({ segment }) => segment);

/** @param {Partial<Chunk>} chunk @param {{ lead?: unknown, text?: unknown, tail?: unknown, current?: boolean }} [parts] */
export const passage = (chunk, { lead = nothing, text = chunk.content, tail = nothing, current = false } = {}) =>
  html`<article class="passage" aria-current=${current}>
    <header class="row">
      ${lead}<small class="clip grow" title=${chunk.heading ?? ""}>${chunk.heading?.replaceAll(" > ", " › ")}</small
      >${place(chunk)}${tail}
    </header>
    <p dir="auto">${text}</p>
  </article>`;
