import { html, nothing } from "../lib/lit-html.js";
import { Component } from "../ui/component.js";
import { valuesOf } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { drawTurn } from "./turn.js";
/** @import { Conversation } from "./conversation.js" */
/** @import { Insight } from "./turn.js" */

/** A conversation above a question box. The Ask screen and the visitor's page each put their own parts around it. */
export class Chat extends Component {
  /** @param {Conversation} conversation */
  constructor(conversation) {
    super();
    this.conversation = conversation;
  }

  /** @override */
  started() {
    this.on(this.conversation, "change", () => this.#grow());
    this.conversation.prepare();
    this.querySelector("textarea")?.focus();
  }

  /** Further fields of a question. @returns {Record<string, unknown>} */
  options() {
    return {};
  }

  /** @param {{ welcome: unknown, longest: number, controls?: unknown, insight?: Insight }} parts */
  chat({ welcome, longest, controls = nothing, insight }) {
    const { turns, busy } = this.conversation;
    return html`<div class="transcript">
        ${turns.length === 0 ? welcome : turns.map((turn) => drawTurn(turn, this.conversation, insight))}
      </div>
      <form class="composer" @submit=${this.#submit}>
        <textarea
          name="query"
          aria-label="Question"
          placeholder=${turns.length === 0 ? "Ask a question" : "Ask a follow-up question"}
          rows="1"
          required
          maxlength=${longest}
          @keydown=${press}
        ></textarea>
        <div class="row">
          <div class="row wrap grow">${controls}</div>
          ${
            busy
              ? html`<button type="button" class="square" aria-label="Stop" @click=${() => this.conversation.stop()}>
                  ${icon("stop")}
                </button>`
              : html`<button class="primary square" aria-label="Send">${icon("send")}</button>`
          }
        </div>
      </form>`;
  }

  /** @param {string} question */
  ask(question) {
    this.conversation.ask(question, this.options());
    this.#grow(true);
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    const question = valuesOf(event).query.trim();
    if (question && !this.conversation.busy) {
      /** @type {HTMLTextAreaElement} */ (this.querySelector("textarea")).value = "";
      this.ask(question);
    }
  }

  /** Keeps the end of the answer in sight, unless the reader has scrolled up. */
  #grow(always = false) {
    const box = /** @type {HTMLElement} */ (this.querySelector(".transcript"));
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 80;
    this.update();
    if (atEnd || always) queueMicrotask(() => box.scrollTo(0, box.scrollHeight));
  }
}

/** Enter sends, and Shift+Enter begins a line. An input method's Enter only ends its word. @param {KeyboardEvent} event */
function press(event) {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    /** @type {HTMLTextAreaElement} */ (event.target).form?.requestSubmit();
  }
}
