import { html } from "../lib/lit-html.js";
import { link } from "../shell/router.js";
import { themeButton } from "../shell/theme.js";
import { brand } from "../ui/icons.js";
import { empty } from "../ui/states.js";
import { Chat } from "./chat.js";
import { Conversation } from "./conversation.js";

/** What someone with no credential sees of a public knowledge base: the question box, and feedback. */
export class Visitor extends Chat {
  constructor() {
    super(new Conversation());
  }

  /** The server keeps a visitor's history itself. @override */
  options() {
    return { conversation_history: [] };
  }

  /** @override */
  render() {
    return html`<header class="toolbar row">
        ${brand()}<span class="grow"></span>${themeButton()}
        <a class="button quiet" href=${link("sign-in")}>Sign in</a>
      </header>
      ${this.chat({
        welcome: empty(
          "ask",
          "What would you like to know?",
          "Answers come from the documents published here, and name their sources.",
        ),
        longest: 500,
        controls: html`<small>Questions and feedback are recorded.</small>`,
      })}`;
  }
}
customElements.define("sluice-visitor", Visitor);
