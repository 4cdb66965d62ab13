import { html, nothing } from "../lib/lit-html.js";
import { get, post, remove } from "../shell/api.js";
import { session } from "../shell/session.js";
import { Component } from "../ui/component.js";
import { formDialog } from "../ui/dialogs.js";
import { count, size } from "../ui/format.js";
import { field, iconButton } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { Loaded } from "../ui/loaded.js";
import { badge } from "../ui/states.js";
/** @import { Holder, Me } from "../shell/types.js" */

const KINDS = {
  kbs: { title: "Knowledge bases", one: "knowledge base", list: "/kbs" },
  tenants: { title: "Tenants", one: "tenant", list: "/admin/tenants" },
};

/** What holds documents: a tenant's knowledge bases, or the tenants. */
export class Holders extends Component {
  #kind;
  #me;
  /** @type {Loaded<Holder[]>} */
  #list = new Loaded(this, async () => (await get(KINDS[this.#kind].list))[this.#kind]);

  /** @param {keyof KINDS} kind @param {Me} me */
  constructor(kind, me) {
    super();
    this.#kind = kind;
    this.#me = me;
  }

  /** @override */
  started() {
    this.#list.load();
  }

  get #current() {
    return this.#kind === "kbs" ? this.#me.kb : this.#me.tenant;
  }

  /** @param {string} id */
  #enter(id) {
    if (this.#kind === "kbs") session.enter(this.#me.tenant, id);
    else session.enter(id, "default");
  }

  #create() {
    return formDialog({
      title: `New ${KINDS[this.#kind].one}`,
      body: field(
        "Name",
        html`<input name="id" maxlength="64" required />`,
        "Letters, digits, dots, dashes and underscores.",
      ),
      action: "Create",
      submit: ({ id }) => post(`/admin/${this.#kind}`, { id }).then(() => this.#enter(id)),
    });
  }

  /** The knowledge base `default` always exists, so dropping it only empties it. @param {string} id */
  #drop(id) {
    const verb = id === "default" ? "Empty" : "Drop";
    return formDialog({
      title: `${verb} this ${KINDS[this.#kind].one}?`,
      body: html`<p>All documents and graph edits in <strong>${id}</strong> are erased. This cannot be undone.</p>
        ${field("Type its name to confirm", html`<input name="name" autocomplete="off" required />`)}`,
      action: verb,
      danger: true,
      submit: async ({ name }) => {
        if (name.trim() !== id) throw new Error(`That is not its name. Type ${id}.`);
        await remove(`/admin/${this.#kind}/${id}`);
        if (id === this.#current && id !== "default") this.#enter("default");
        else session.announce();
      },
    });
  }

  /** @override */
  render() {
    const { title, one } = KINDS[this.#kind];
    return html`<section class="card flush">
      <header class="toolbar row">
        <h2 class="grow">${title}</h2>
        ${session.may("admin") ? html`<button @click=${() => this.#create()}>${icon("plus")} New ${one}</button>` : nothing}
      </header>
      ${this.#list.show(
        (list) =>
          html`<table class="fixed">
            <thead>
              <tr>
                <th class="half">Name</th>
                <th class="number">Documents</th>
                <th class="number wide">Size</th>
                <td class="tick"></td>
              </tr>
            </thead>
            <tbody>
              ${list.map((holder) => this.#row(holder))}
            </tbody>
          </table>`,
      )}
    </section>`;
  }

  /** @param {Holder} holder */
  #row({ id, documents, bytes }) {
    const droppable = session.may("admin") && (this.#kind === "kbs" || id !== "default");
    return html`<tr>
      <td>
        ${
          id === this.#current
            ? html`<strong>${id}</strong> ${badge("busy", "Current")}`
            : html`<button class="bare link" @click=${() => this.#enter(id)}>${id}</button>`
        }
      </td>
      <td class="number">${documents === undefined ? "–" : count(documents)}</td>
      <td class="number wide">${bytes === undefined ? "–" : size(bytes)}</td>
      <td class="tick">
        ${droppable ? iconButton("trash", `${id === "default" ? "Empty" : "Drop"} ${id}`, () => this.#drop(id)) : nothing}
      </td>
    </tr>`;
  }
}
customElements.define("sluice-holders", Holders);
