// An answer's text as elements. Marked only finds the structure: no string ever becomes HTML, and nothing is fetched.
import { html, nothing } from "../lib/lit-html.js";
import { lexer } from "../lib/marked.js";
/** @import { MarkedToken, Token } from "../lib/marked.js" */

/** Draws the mark of a source, or gives undefined if there is no such source.
 * @typedef {(number: string, claim: string) => unknown} Cite */

/** Quoted sentences are a document's own text, whose stars and brackets mean nothing. Each ends with its source.
 * @param {string} text @param {Cite} cite */
export const quoted = (text, cite) =>
  text.split(/(?<= \[\d+\])\n\n/).map((part) => {
    const [, quote = part, number = ""] = /^(.*) \[(\d+)\]\s*$/s.exec(part) ?? [];
    const mark = cite(number, quote);
    return mark ? html`<blockquote class="quote">${withTables(quote, mark)}</blockquote>` : lines(part);
  });

/** @param {unknown} text */
const lines = (text) => html`<p class="lines" dir="auto">${text}</p>`;

/** The parser writes a table as lines of cells between bars, under its header.
 * @param {string} quote @param {unknown} mark what follows its last word */
function withTables(quote, mark) {
  const parts = quote.split(/\n?^((?:\S.* \| .*(?:\n|$)){2,})/m);
  return parts.map((part, at) => {
    if (at % 2 === 0) return at === parts.length - 1 ? lines([part, " ", mark]) : part && lines(part);
    const [header, ...rows] = part
      .trimEnd()
      .split("\n")
      .map((row) => row.split(" | "));
    return rows.every((row) => row.length === header.length) ? table(header, rows) : lines(part.trimEnd());
  });
}

/** @param {unknown[]} header @param {unknown[][]} rows */
const table = (header, rows) =>
  html`<div class="scroller">
    <table>
      <thead>
        <tr>
          ${header.map((cell) => html`<th>${cell}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;

/** @param {string} text @param {Cite} cite */
export const markdown = (text, cite) =>
  lexer(text, { gfm: true, breaks: true }).map((block) => draw(block, block.raw, cite));

/** @param {string} text @param {string} claim @param {Cite} cite */
const withMarks = (text, claim, cite) =>
  text
    .split(/\[(\d+(?:, ?\d+)*)\]/)
    .map((part, at) => (at % 2 ? part.split(/, ?/).map((number) => cite(number, claim) ?? `[${number}]`) : part));

/** @param {Token} any @param {string} claim the paragraph or list item that holds it @param {Cite} cite @returns {unknown} */
function draw(any, claim, cite) {
  const token = /** @type {MarkedToken} */ (any);
  const all = (/** @type {Token[]} */ tokens, within = claim) => tokens.map((inner) => draw(inner, within, cite));
  switch (token.type) {
    case "space":
      return nothing;
    case "paragraph":
      return html`<p dir="auto">${all(token.tokens)}</p>`;
    case "heading":
      return html`<h3>${all(token.tokens)}</h3>`;
    case "text":
      return token.tokens ? all(token.tokens) : withMarks(token.text, claim, cite);
    case "escape":
      return token.text;
    case "strong":
      return html`<strong>${all(token.tokens)}</strong>`;
    case "em":
      return html`<em>${all(token.tokens)}</em>`;
    case "codespan":
      return html`<code>${token.text}</code>`;
    case "code":
      return html`<pre><code>${token.text}</code></pre>`;
    case "blockquote":
      return html`<blockquote class="quote">${all(token.tokens)}</blockquote>`;
    case "br":
      return html`<br />`;
    case "hr":
      return html`<hr />`;
    case "list": {
      const items = token.items.map((item) => html`<li>${all(item.tokens, item.raw)}</li>`);
      return token.ordered
        ? html`<ol start=${token.start}>
            ${items}
          </ol>`
        : html`<ul>
            ${items}
          </ul>`;
    }
    case "table": {
      const [header, ...rows] = [token.header, ...token.rows].map((row) => row.map((cell) => all(cell.tokens)));
      return table(header, rows);
    }
    case "link":
      return /^\[[\d, ]+\]/.test(token.raw) ? withMarks(token.raw, claim, cite) : link(token.href, token.text);
    default:
      // Markup and images show as what was written.
      return withMarks(token.raw, claim, cite);
  }
}

/** A document may have told the LLM where to lead the reader, so the address is never hidden behind other words.
 * @param {string} address @param {string} text */
function link(address, text) {
  const shown = /^https?:\/\//i.test(address)
    ? html`<a href=${address} target="_blank" rel="noopener noreferrer nofollow">${address}</a>`
    : address;
  return address.endsWith(text) ? shown : html`${text} (${shown})`;
}
