import { html, nothing } from "../lib/lit-html.js";
import { Component } from "../ui/component.js";
import { field, valuesOf } from "../ui/forms.js";
import { brand } from "../ui/icons.js";
import { messageOf, note } from "../ui/states.js";
import { ApiError, get, post } from "./api.js";
import { session } from "./session.js";

/** Takes a key, or a user's name and password. */
export class SignIn extends Component {
  #asUser = false;
  #busy = false;
  #error;

  /** @param {string} reason why the form is shown, if that needs saying */
  constructor(reason) {
    super();
    this.#error = reason;
  }

  /** @override */
  started() {
    this.querySelector("input")?.focus();
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    const { key, username, password, tenant } = valuesOf(event);
    this.#busy = true;
    this.update();
    try {
      if (this.#asUser) {
        const options = { anonymous: true, headers: { "X-Tenant-ID": tenant } };
        session.keepToken((await post("/login", { username, password }, options)).access_token);
      } else {
        await get("/me", { anonymous: true, headers: { "X-API-Key": key.trim() } });
        session.keepKey(key.trim());
      }
      session.announce();
    } catch (error) {
      const wrongKey = !this.#asUser && error instanceof ApiError && error.status === 401;
      this.#error = wrongKey ? "This server does not know that key." : messageOf(error);
      this.#busy = false;
      this.update();
    }
  }

  /** @param {boolean} asUser @param {string} label */
  #choice(asUser, label) {
    const choose = () => {
      this.#asUser = asUser;
      this.#error = "";
      this.update();
    };
    return html`<button type="button" aria-pressed=${this.#asUser === asUser} @click=${choose}>${label}</button>`;
  }

  /** @override */
  render() {
    return html`<main class="sign-in">
      <form class="card stack" @submit=${this.#submit}>
        ${brand()}
        <h1>Sign in</h1>
        <div class="segments">${this.#choice(false, "With a key")}${this.#choice(true, "As a user")}</div>
        ${
          this.#asUser
            ? html`${field("Name", html`<input name="username" autocomplete="username" required />`)}
              ${field("Password", html`<input name="password" type="password" autocomplete="current-password" required />`)}
              ${field("Tenant", html`<input name="tenant" pattern="[!-~]*" placeholder="Only if you were given one" />`)}`
            : field(
                "Key",
                html`<input name="key" type="password" autocomplete="off" pattern="[ -~]*" required />`,
                html`On the server, <code>sluice key</code> prints the first key.`,
              )
        }
        ${this.#error ? note("bad", this.#error) : nothing}
        <button class="primary" ?disabled=${this.#busy}>Sign in</button>
      </form>
    </main>`;
  }
}
customElements.define("sluice-sign-in", SignIn);
