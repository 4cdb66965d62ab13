import { html, nothing } from "../lib/lit-html.js";
import { get } from "../shell/api.js";
import { link, route } from "../shell/router.js";
import { typed } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { Loaded } from "../ui/loaded.js";
import { empty } from "../ui/states.js";
import { Chat } from "./chat.js";
import { openCitation } from "./citation.js";
import { openRetrieved } from "./retrieved.js";
/** @import { Workspace } from "../shell/app.js" */
/** @import { Doc } from "../shell/types.js" */

/** @type {Record<string, string>} */
const MODES = {
  mix: "Passages and the graph together. Best for most questions.",
  naive: "Passages alone, by keywords and meaning.",
  local: "The entities that the question names, and their neighbours.",
  global: "The relations that match the question's themes.",
  hybrid: "Local and global together.",
  bypass: "The LLM alone, with no documents.",
};

/** Questions of the whole knowledge base or, with `?doc=`, of one document. */
export default class AskScreen extends Chat {
  #pulse;

  /** @type {Loaded<Doc | null>} */
  #doc = new Loaded(this, async () => {
    const { doc } = route().parameters;
    return doc ? get(`/documents/${encodeURIComponent(doc)}`) : null;
  });

  /** @type {Loaded<string[]>} */
  #topics = new Loaded(this, () => get("/graph/label/popular?limit=4"));

  /** @param {Workspace} workspace */
  constructor({ conversation, pulse }) {
    super(conversation);
    this.#pulse = pulse;
  }

  /** @override */
  started() {
    super.started();
    this.on(this.#pulse, "change", () => this.conversation.turns.length === 0 && this.update());
    this.on(window, "hashchange", () => route().screen === "ask" && this.#doc.load());
    this.#doc.load();
    if (this.conversation.turns.length === 0) this.#topics.load();
  }

  /** @override */
  options() {
    const { doc } = route().parameters;
    return { include_chunk_content: true, filter: doc ? { doc_ids: [doc] } : undefined };
  }

  /** @override */
  render() {
    const conversation = this.conversation;
    return html`<header class="toolbar row">
        <h1 class="grow">Ask</h1>
        <button ?hidden=${conversation.turns.length === 0} @click=${() => conversation.clear()}>
          ${icon("plus")} New conversation
        </button>
      </header>
      ${this.chat({
        welcome: this.#welcome(),
        longest: 65_536,
        controls: this.#controls(),
        insight: { source: openCitation, retrieved: openRetrieved },
      })}`;
  }

  #welcome() {
    if (this.#pulse.now?.total === 0) {
      const add = html`<a class="button primary" href=${link("documents")}>Add documents</a>`;
      return empty(
        "ask",
        "There is nothing to ask about yet",
        "A document answers questions a moment after it is added.",
        add,
      );
    }
    const how = this.conversation.written
      ? "The LLM writes each answer from your documents, and cites them."
      : "Answers are the best sentences of your documents, with their sources. Set `llm.url` to have them written by an LLM.";
    const questions = route().parameters.doc ? [] : (this.#topics.value ?? []).map((name) => `What is ${name}?`);
    const suggestions = questions.map(
      (question) => html`<button class="chip" @click=${() => this.ask(question)}>${question}</button>`,
    );
    return empty("ask", "Ask your documents", how, html`<div class="row wrap">${suggestions}</div>`);
  }

  #controls() {
    const conversation = this.conversation;
    const choose = typed((mode) => {
      conversation.mode = mode;
      this.update();
    });
    const modes = Object.keys(MODES).filter((mode) => mode !== "bypass" || conversation.written);
    return html`<select aria-label="Mode" @change=${choose}>
        ${modes.map((mode) => html`<option .selected=${mode === conversation.mode}>${mode}</option>`)}
      </select>
      ${
        route().parameters.doc
          ? html`<a class="chip" href=${link("ask")} title="Ask all documents">
              <span class="clip">Only in ${this.#doc.value?.file_path ?? "one document"}</span>${icon("close")}
            </a>`
          : nothing
      }
      <small class="wide">${MODES[conversation.mode]}</small>`;
  }
}
customElements.define("sluice-ask", AskScreen);
