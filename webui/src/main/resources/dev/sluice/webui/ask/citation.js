import { html, nothing } from "../lib/lit-html.js";
import { passage, sentences } from "../documents/chunk.js";
import { openChunk } from "../documents/document.js";
import { STALE } from "../documents/labels.js";
import { Component } from "../ui/component.js";
import { drawer } from "../ui/dialogs.js";
import { when } from "../ui/format.js";
import { Loaded } from "../ui/loaded.js";
import { note } from "../ui/states.js";
/** @import { Reference } from "../shell/types.js" */
/** @import { Turn } from "./conversation.js" */

/** The share of a sentence's words that a claim must have for the sentence to be marked. */
const CLOSE = 0.5;
const FEWEST_WORDS = 4;

/** @param {Turn} turn @param {Reference} reference @param {string} claim the words that cite it */
export const openCitation = (turn, reference, claim) => drawer("Source", new Citation(turn, reference, claim));

/** @param {string} text */
const wordsOf = (text) =>
  Array.from(new Intl.Segmenter(undefined, { granularity: "word" }).segment(text.toLowerCase()))
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment);

/** Rates each sentence of each passage by how much of it the claim repeats. The best passage comes first.
 * @param {string[]} texts @param {string} claim */
function match(texts, claim) {
  const claimed = new Set(wordsOf(claim));
  const rate = (/** @type {string} */ sentence) => {
    const words = wordsOf(sentence);
    const shared = words.filter((word) => claimed.has(word)).length;
    return { sentence, shared, share: shared / Math.max(FEWEST_WORDS, words.length) };
  };
  const rated = texts.map((content) => ({ content, parts: sentences(content).map(rate) }));
  const bar = Math.max(CLOSE, 0.95 * Math.max(...rated.flatMap(({ parts }) => parts.map(({ share }) => share))));
  return rated
    .map(({ content, parts }) => ({
      content,
      score: parts.reduce((sum, { share, shared }) => sum + (share >= bar ? shared : 0), 0),
      text: parts.map(({ sentence, share }) => (share >= bar ? html`<mark>${sentence}</mark>` : sentence)),
    }))
    .sort((one, other) => other.score - one.score);
}

/** The passages that an answer drew from one document, with the cited sentences marked. */
class Citation extends Component {
  #reference;
  #passages;
  /** The answer brings the passages' texts. Their pages and headings come with what was retrieved. */
  #found;

  /** @param {Turn} turn @param {Reference} reference @param {string} claim */
  constructor(turn, reference, claim) {
    super();
    this.#reference = reference;
    this.#passages = match(reference.content ?? [], claim);
    this.#found = new Loaded(this, () => turn.found());
  }

  /** @override */
  started() {
    this.#found.load();
  }

  /** @override */
  render() {
    const { id, reference_id: number, title, file_path: path, updated_at: updated, stale } = this.#reference;
    const passages = this.#passages.map(({ content, text }, at) => {
      const chunk = this.#found.value?.chunks.find((one) => one.doc_id === id && one.content === content);
      const tail = chunk
        ? html`<button class="bare link" @click=${() => openChunk(chunk.id)}>In the document</button>`
        : nothing;
      return passage(chunk ?? {}, { text, tail, current: at === 0 });
    });
    return html`<div class="stack">
      <header class="stack tight">
        <h2><span class="cite">${number}</span> ${title}</h2>
        <small><span class="path">${path}</span> · ${when(updated)}</small>
      </header>
      ${stale ? note("warn", STALE, "Stale") : nothing} ${passages[0]}
      ${
        passages.length > 1
          ? html`<h3>Also retrieved from this document</h3>
              ${passages.slice(1)}`
          : nothing
      }
    </div>`;
  }
}
customElements.define("sluice-citation", Citation);
