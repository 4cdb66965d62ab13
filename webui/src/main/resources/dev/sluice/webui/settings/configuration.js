import { html } from "../lib/lit-html.js";
import { get } from "../shell/api.js";
import { Component } from "../ui/component.js";
import { searchBox, typed } from "../ui/forms.js";
import { Loaded } from "../ui/loaded.js";
import { badge, empty, prose } from "../ui/states.js";

/** @typedef {{ key: string, variable: string, value?: string, changed: boolean, description: string }} Setting */

/** The settings in force, those that were changed first. The server has masked the secrets. */
export class Configuration extends Component {
  #search = "";
  /** @type {Loaded<{ settings: Setting[] }>} */
  #settings = new Loaded(this, () => get("/admin/settings"));

  /** @override */
  started() {
    this.#settings.load();
  }

  /** @override */
  render() {
    const search = typed((text) => {
      this.#search = text.trim().toLowerCase();
      this.update();
    });
    return html`<section class="card flush">
      <div class="toolbar row wrap">
        ${searchBox("Search the settings", search)}
        <small>${prose("To change one, edit `sluice.properties` or set its variable, and restart.")}</small>
      </div>
      ${this.#settings.show(({ settings }) => this.#table(settings))}
    </section>`;
  }

  /** @param {Setting[]} settings */
  #table(settings) {
    const found = settings
      .filter(({ key, variable, description }) =>
        `${key} ${variable} ${description}`.toLowerCase().includes(this.#search),
      )
      .sort((one, other) => Number(other.changed) - Number(one.changed));
    if (found.length === 0)
      return empty("search", "No setting matches", "Try a part of its name, such as `llm` or `limits`.");
    return html`<table class="fixed">
      <thead>
        <tr>
          <th>Setting</th>
          <th>Value</th>
          <th class="wide half">Meaning</th>
        </tr>
      </thead>
      <tbody>
        ${found.map(
          ({ key, variable, value, changed, description }) =>
            html`<tr>
              <td><strong>${key}</strong><small class="path clip" title=${variable}>${variable}</small></td>
              <td>
                ${value ? html`<span class="path">${value}</span>` : html`<span class="muted">Not set</span>`}
                ${changed ? badge("busy", "Changed") : ""}
              </td>
              <td class="wide muted">${prose(description)}</td>
            </tr>`,
        )}
      </tbody>
    </table>`;
  }
}
customElements.define("sluice-configuration", Configuration);
