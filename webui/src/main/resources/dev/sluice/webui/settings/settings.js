import { html } from "../lib/lit-html.js";
import { adjust, route } from "../shell/router.js";
import { session } from "../shell/session.js";
import { Component } from "../ui/component.js";
import { tabs } from "../ui/forms.js";
import { Configuration } from "./configuration.js";
import { Credentials } from "./credentials.js";
import { Health } from "./health.js";
import { Holders } from "./holders.js";
/** @import { Workspace } from "../shell/app.js" */

/** The sections that the caller's role allows. Each loads when it is opened, since a user has few admin calls a minute. */
export default class SettingsScreen extends Component {
  /** @type {Record<string, [string, Component[]]>} */
  #sections;

  /** @param {Workspace} workspace */
  constructor({ me }) {
    super();
    const tenants = session.isOperator ? [new Holders("tenants", me)] : [];
    this.#sections = {
      health: ["Health", [new Health()]],
      bases: ["Knowledge bases", [new Holders("kbs", me), ...tenants]],
      ...(session.may("admin") && {
        access: ["Keys and users", [new Credentials("keys", me), new Credentials("users", me)]],
      }),
      ...(session.isOperator && { configuration: ["Configuration", [new Configuration()]] }),
    };
  }

  /** @override */
  started() {
    this.on(window, "hashchange", () => route().screen === "settings" && this.update());
  }

  /** @override */
  render() {
    const { section = "" } = route().parameters;
    const current = Object.hasOwn(this.#sections, section) ? section : "health";
    const labels = Object.fromEntries(Object.entries(this.#sections).map(([name, [label]]) => [name, label]));
    return html`<div class="page">
      <header class="row">
        <h1 class="grow">Settings</h1>
        <a href="/docs" target="_blank">API reference</a>
      </header>
      ${tabs(labels, current, (name) => adjust({ section: name }))} ${this.#sections[current][1]}
    </div>`;
  }
}
customElements.define("sluice-settings", SettingsScreen);
