/** @import { Me, Role } from "./types.js" */

const CREDENTIAL = "sluice.credential";
const SCOPE = "sluice.scope";
const ROLES = ["read", "write", "admin"];

/** Who is signed in, and in which knowledge base. It fires `change` when either does. */
class Session extends EventTarget {
  /** @type {Me | null} */
  me = null;

  /** Why the server signed the user out, if it did. */
  ended = "";

  get credential() {
    return sessionStorage.getItem(CREDENTIAL) ?? localStorage.getItem(CREDENTIAL);
  }

  /** @returns {Record<string, string>} */
  get headers() {
    const scope = JSON.parse(sessionStorage.getItem(SCOPE) ?? "{}");
    return this.credential ? { Authorization: `Bearer ${this.credential}`, ...scope } : {};
  }

  /** @param {Role} role */
  may(role) {
    return this.me !== null && ROLES.indexOf(this.me.role) >= ROLES.indexOf(role);
  }

  get isOperator() {
    return this.me?.kind === "operator";
  }

  /** A key never expires, so it is kept only until the tab closes. @param {string} key */
  keepKey(key) {
    this.#forget();
    sessionStorage.setItem(CREDENTIAL, key);
  }

  /** A token expires, so other tabs may share it. @param {string} token */
  keepToken(token) {
    this.#forget();
    localStorage.setItem(CREDENTIAL, token);
  }

  /** @param {string} tenant @param {string} kb */
  enter(tenant, kb) {
    sessionStorage.setItem(SCOPE, JSON.stringify({ "X-Tenant-ID": tenant, "X-KB-ID": kb }));
    this.announce();
  }

  /** @returns whether one had been chosen */
  forgetScope() {
    const chosen = sessionStorage.getItem(SCOPE) !== null;
    sessionStorage.removeItem(SCOPE);
    return chosen;
  }

  signOut(reason = "") {
    this.#forget();
    this.ended = reason;
    this.announce();
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  #forget() {
    this.ended = "";
    this.forgetScope();
    sessionStorage.removeItem(CREDENTIAL);
    localStorage.removeItem(CREDENTIAL);
  }
}

export const session = new Session();
