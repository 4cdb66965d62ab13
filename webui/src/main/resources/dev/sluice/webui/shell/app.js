import { html, nothing } from "../lib/lit-html.js";
import { Conversation } from "../ask/conversation.js";
import { acceptDrops } from "../documents/picking.js";
import { Uploads } from "../documents/uploads.js";
import { Pulse } from "../overview/pulse.js";
import { Component } from "../ui/component.js";
import { count } from "../ui/format.js";
import { brand, icon } from "../ui/icons.js";
import { Loaded } from "../ui/loaded.js";
import { note } from "../ui/states.js";
import { link, route } from "./router.js";
import { ScopeSwitch } from "./scope-switch.js";
import { session } from "./session.js";
import { themeButton } from "./theme.js";
/** @import { Me } from "./types.js" */

/** What the screens of one knowledge base share, and what outlives a change of screen.
 * @typedef {{ me: Me, pulse: Pulse, uploads: Uploads, conversation: Conversation }} Workspace */

/** Each screen's code is fetched when it is first opened.
 * @type {Record<string, { title: string, load: () => Promise<{ default: new (workspace: Workspace) => Component }> }>} */
const SCREENS = {
  overview: { title: "Overview", load: () => import("../overview/overview.js") },
  documents: { title: "Documents", load: () => import("../documents/documents.js") },
  graph: { title: "Graph", load: () => import("../graph/graph.js") },
  ask: { title: "Ask", load: () => import("../ask/ask.js") },
  settings: { title: "Settings", load: () => import("../settings/settings.js") },
};

const currentScreen = () => (Object.hasOwn(SCREENS, route().screen) ? route().screen : "overview");

/** The frame around the screens. A change of knowledge base makes a new one. */
export class App extends Component {
  #me = /** @type {Me} */ (session.me);
  #pulse = new Pulse();
  /** @type {Workspace} */
  #workspace = { me: this.#me, pulse: this.#pulse, uploads: Uploads.of(this.#me), conversation: new Conversation() };
  #switch = new ScopeSwitch(this.#me);
  #name = "";
  #screen = new Loaded(this, async () => new (await SCREENS[this.#name].load()).default(this.#workspace));

  /** @override */
  started() {
    this.#pulse.run(this.signal);
    this.follow(this.#pulse);
    this.on(window, "hashchange", () => this.#navigate());
    this.on(window, "keydown", (event) => this.#shortcut(/** @type {KeyboardEvent} */ (event)));
    this.on(this.#workspace.uploads, "progress", () => this.#pulse.hurry());
    if (session.may("write")) acceptDrops(this.#workspace.uploads, this.signal);
    this.#navigate();
  }

  #navigate() {
    if (this.#name !== currentScreen()) {
      this.#name = currentScreen();
      document.title = `${SCREENS[this.#name].title} · Sluice`;
      this.#screen.load();
    }
  }

  /** `/` goes to the screen's search or question box. @param {KeyboardEvent} event */
  #shortcut(event) {
    const box = this.querySelector("main input[type=search], main textarea");
    const typing = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (event.key === "/" && !typing && box instanceof HTMLElement) {
      event.preventDefault();
      box.focus();
    }
  }

  /** @param {string} name */
  #item(name) {
    const backlog = name === "overview" ? this.#pulse.now?.backlog : 0;
    return html`<a href=${link(name)} aria-current=${name === this.#name ? "page" : nothing}>
      ${icon(name)}<span>${SCREENS[name].title}</span>
      ${backlog ? html`<span class="badge busy" title="Documents on their way">${count(backlog)}</span>` : nothing}
    </a>`;
  }

  /** @override */
  render() {
    const { kind, id, role } = this.#me;
    const who = { operator: "First key", service: "Key", user: id.split("/")[1] }[kind];
    return html`<aside class="sidebar">
        ${brand()} ${this.#switch}
        <nav aria-label="Screens">${Object.keys(SCREENS).map((name) => this.#item(name))}</nav>
        <div class="account">
          <div class="who clip">${who}<small>${role}</small></div>
          ${themeButton()}
          <button class="quiet square" aria-label="Sign out" title="Sign out" @click=${() => session.signOut()}>
            ${icon("leave")}
          </button>
        </div>
      </aside>
      <main>
        ${this.#pulse.error ? note("bad", this.#pulse.error) : nothing} ${this.#screen.show((screen) => screen)}
      </main>
      <div class="drop-hint" aria-hidden="true">${icon("upload")} Drop to add to ${this.#me.kb}</div>`;
  }
}
customElements.define("sluice-app", App);
