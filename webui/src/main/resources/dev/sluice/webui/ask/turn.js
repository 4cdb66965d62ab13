// One question with its answer, sources and feedback.
import { html, nothing } from "../lib/lit-html.js";
import { staleBadge } from "../documents/labels.js";
import { formDialog } from "../ui/dialogs.js";
import { plural } from "../ui/format.js";
import { field, iconButton } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { attempt, note, toast } from "../ui/states.js";
import { markdown, quoted } from "./answer-text.js";
/** @import { Reference } from "../shell/types.js" */
/** @import { Conversation, Turn } from "./conversation.js" */

/** What a signed-in reader can look into, and a visitor cannot.
 * @typedef {{ source: (turn: Turn, reference: Reference, claim: string) => unknown, retrieved: (turn: Turn) => unknown }} Insight */

/** @param {Turn} turn @param {Conversation} conversation @param {Insight} [insight] */
export function drawTurn(turn, conversation, insight) {
  const { error, warnings = [] } = turn.outcome;
  /** The references list all that was retrieved. Those that the text cites are shown. @type {Set<Reference>} */
  const cited = new Set();

  /** @param {string} number @param {string} claim */
  function cite(number, claim) {
    const reference = turn.references.find(({ reference_id: id }) => id === number);
    if (!reference) return undefined;
    cited.add(reference);
    const open = () => insight?.source(turn, reference, claim);
    return insight
      ? html`<button class="cite" aria-label="Source ${number}" title=${reference.title} @click=${open}>
          ${number}
        </button>`
      : html`<span class="cite" title=${reference.title}>${number}</span>`;
  }

  const text = (conversation.written ? markdown : quoted)(turn.text, cite);
  return html`<article class="turn">
    <h2 class="question lines" dir="auto">${turn.request.query}</h2>
    <div class="answer" aria-live="polite" aria-busy=${!turn.done}>
      ${turn.text ? text : turn.done ? nothing : html`<p class="muted thinking">Searching the documents…</p>`}
    </div>
    ${warnings.filter(({ detail }) => !turn.text.includes(detail)).map(({ detail }) => note("warn", detail))}
    ${error ? note("bad", error) : nothing}
    ${cited.size > 0 ? html`<div class="sources">${[...cited].map((reference) => source(turn, reference, insight))}</div>` : nothing}
    ${turn.done && turn.text ? footer(turn, conversation, insight) : nothing}
  </article>`;
}

/** @param {Turn} turn @param {Reference} reference @param {Insight} [insight] */
function source(turn, reference, insight) {
  const { reference_id: number, title, file_path: path, pages, stale } = reference;
  const where = pages.length === 0 ? "" : `${pages.length === 1 ? "Page" : "Pages"} ${pages.join(", ")} · `;
  const content = html`<span class="cite">${number}</span>
    <span class="named grow"><span class="clip">${title}</span><small class="clip">${where}${path}</small></span>
    ${stale ? staleBadge() : nothing}`;
  return insight
    ? html`<button class="bare source row" @click=${() => insight.source(turn, reference, turn.text)}>
        ${content}
      </button>`
    : html`<div class="source row">${content}</div>`;
}

/** @param {Turn} turn @param {Conversation} conversation @param {Insight} [insight] */
function footer(turn, conversation, insight) {
  const { usage, response_time: seconds } = turn.outcome;
  const figures = [
    turn.request.mode,
    seconds === undefined ? "" : `${seconds.toFixed(2)} s`,
    usage?.total_tokens && plural(usage.total_tokens, "token"),
  ];
  const copy = () => attempt(() => navigator.clipboard.writeText(turn.text).then(() => toast("Copied")));
  const complain = () =>
    formDialog({
      title: "What was wrong?",
      body: field("Comment (optional)", html`<textarea name="comment" rows="3" maxlength="1000"></textarea>`),
      action: "Send",
      submit: ({ comment }) => conversation.rate(turn, "down", comment),
    });
  return html`<footer class="row wrap tight">
    ${isSecureContext ? iconButton("copy", "Copy the answer", copy) : nothing}
    ${
      turn.rating
        ? html`<small>Thank you for the feedback.</small>`
        : [
            iconButton("up", "Helpful", () => attempt(() => conversation.rate(turn, "up"))),
            iconButton("down", "Not helpful", complain),
          ]
    }
    ${
      insight && turn.request.mode !== "bypass"
        ? html`<button class="quiet" @click=${() => insight.retrieved(turn)}>
            ${icon("search")} What was retrieved
          </button>`
        : nothing
    }
    ${insight ? html`<small class="push">${figures.filter(Boolean).join(" · ")}</small>` : nothing}
  </footer>`;
}
