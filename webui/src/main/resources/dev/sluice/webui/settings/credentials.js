import { html, nothing } from "../lib/lit-html.js";
import { get, post, remove } from "../shell/api.js";
import { Component } from "../ui/component.js";
import { formDialog } from "../ui/dialogs.js";
import { when, words } from "../ui/format.js";
import { field, iconButton } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { Loaded } from "../ui/loaded.js";
import { badge, empty } from "../ui/states.js";
/** @import { Credential, Me } from "../shell/types.js" */

const KINDS = {
  keys: { one: "key", purpose: "Give each program a key of its own, with no more rights than it needs." },
  users: { one: "user", purpose: "Users sign in to these pages with a name and a password." },
};

/** A tenant's keys, or its users. */
export class Credentials extends Component {
  #kind;
  #me;
  /** @type {Loaded<Credential[]>} */
  #list = new Loaded(this, async () => (await get(`/admin/${this.#kind}`))[this.#kind]);

  /** @param {keyof KINDS} kind @param {Me} me */
  constructor(kind, me) {
    super();
    this.#kind = kind;
    this.#me = me;
  }

  /** @override */
  started() {
    if (!this.#list.value) this.#list.load();
  }

  /** The list is changed in place, to spare a user's few admin calls. @param {(list: Credential[]) => Credential[]} change */
  #change(change) {
    this.#list.value = change(this.#list.value ?? []);
    this.update();
  }

  #create() {
    const password = html`<input name="password" type="password" autocomplete="new-password" minlength="8" required />`;
    return formDialog({
      title: `New ${KINDS[this.#kind].one}`,
      body: html`${field("Name", html`<input name="name" maxlength="128" autocomplete="off" required />`)}
      ${this.#kind === "users" ? field("Password", password) : nothing}
      ${field(
        "Role",
        html`<select name="role">
          <option value="read">Read: ask and browse</option>
          <option value="write">Write: also upload, delete and edit</option>
          <option value="admin">Admin: also manage keys, users and knowledge bases</option>
        </select>`,
      )}
      ${field(
        "Knowledge bases",
        html`<select name="kb">
          <option value="">All</option>
          <option value=${this.#me.kb}>Only ${this.#me.kb}</option>
        </select>`,
      )}
      ${field("Groups", html`<input name="groups" placeholder="hr, legal" />`, "For documents that only some groups may see.")}`,
      action: "Create",
      submit: async ({ kb, groups, ...rest }) => {
        const wanted = { ...rest, kbs: kb ? [kb] : [], groups: groups.split(",").filter((group) => group.trim()) };
        /** @type {Credential} */
        const { key, ...made } = await post(`/admin/${this.#kind}`, wanted);
        this.#change((list) => [...list, made]);
        if (key) reveal(key);
      },
    });
  }

  /** @param {Credential} credential */
  #remove(credential) {
    return formDialog({
      title: `Remove this ${KINDS[this.#kind].one}?`,
      body: html`<p><strong>${credential.name || credential.id}</strong> loses access at once.</p>`,
      action: "Remove",
      danger: true,
      submit: async () => {
        await remove(`/admin/${this.#kind}/${encodeURIComponent(credential.id ?? credential.name)}`);
        this.#change((list) => list.filter((other) => other !== credential));
      },
    });
  }

  /** @override */
  render() {
    const { one, purpose } = KINDS[this.#kind];
    return html`<section class="card flush">
      <header class="toolbar row">
        <h2 class="grow">${words(this.#kind)}</h2>
        <button @click=${() => this.#create()}>${icon("plus")} New ${one}</button>
      </header>
      ${this.#list.show((list) =>
        list.length === 0
          ? empty("key", `No ${this.#kind} have been made`, purpose)
          : html`<table class="fixed">
              <thead>
                <tr>
                  <th>Name</th>
                  <th>Role</th>
                  <th>Reach</th>
                  <th class="wide">Made</th>
                  <td class="tick"></td>
                </tr>
              </thead>
              <tbody>
                ${list.map((credential) => this.#row(credential))}
              </tbody>
            </table>`,
      )}
    </section>`;
  }

  /** @param {Credential} credential */
  #row(credential) {
    const { id, name, role, kbs, groups, created_at: made } = credential;
    return html`<tr>
      <td><strong>${name}</strong><small class="path clip">${id}</small></td>
      <td>${badge(role === "admin" ? "warn" : "plain", words(role))}</td>
      <td>
        ${kbs.join(", ") || "All"}<small class="clip">${groups.length > 0 ? `Groups: ${groups.join(", ")}` : ""}</small>
      </td>
      <td class="wide muted">${when(made)}</td>
      <td class="tick">${iconButton("trash", `Remove ${name || id}`, () => this.#remove(credential))}</td>
    </tr>`;
  }
}
customElements.define("sluice-credentials", Credentials);

/** @param {string} key */
const reveal = (key) =>
  formDialog({
    title: "Copy the key now",
    body: field(
      "Key",
      html`<input
        class="path"
        readonly
        .value=${key}
        @focus=${(/** @type {Event} */ { target }) => /** @type {HTMLInputElement} */ (target).select()}
      />`,
      "Sluice keeps only its hash, and cannot show it again.",
    ),
    action: "Done",
  });
