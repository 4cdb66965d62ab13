import { html, nothing } from "../lib/lit-html.js";
import { get } from "../shell/api.js";
import { session } from "../shell/session.js";
import { Component } from "../ui/component.js";
import { count, words } from "../ui/format.js";
import { Loaded } from "../ui/loaded.js";
import { badge, facts, meter, note } from "../ui/states.js";

/** @typedef {{ status: string, last_failure?: { detail: string } }} Service */
/** @typedef {{ mechanism: string, files_confined: boolean, network_blocked: boolean, heap_limit: string,
 *   time_limit: string, ocr_detail: string }} Confinement */
/** @typedef {{ roles: Record<string, string>, models: Record<string, Service>, confinement?: Confinement }} Storage */
/** @typedef {{ tokens: number, limit?: number, visitor_tokens: number, visitor_limit: number }} Tokens */

const SERVICES = { llm: "LLM", embedding: "Embeddings", rerank: "Reranker" };

/** @param {string} state */
const status = (state) =>
  badge(
    ["ready", "connected", "healthy"].includes(state) ? "good" : state === "not_configured" ? "plain" : "bad",
    words(state),
  );

/** @param {string} title @param {unknown} body */
const card = (title, body) =>
  html`<section class="card stack">
    <h2>${title}</h2>
    ${body}
  </section>`;

/** Whether the server and its model services are well. The first key also sees roles, the sandbox and tokens spent. */
export class Health extends Component {
  /** @type {Loaded<Record<string, string>>} */
  #health = new Loaded(this, () => get("/health"));
  /** @type {Loaded<Storage>} */
  #storage = new Loaded(this, () => get("/health/storage"));
  /** @type {Loaded<Tokens>} */
  #tokens = new Loaded(this, () => get("/internal/tokens"));

  /** @override */
  started() {
    this.#health.load();
    if (session.isOperator) [this.#storage, this.#tokens].forEach((part) => part.load());
  }

  /** @override */
  render() {
    const { roles = {}, models = {}, confinement } = this.#storage.value ?? {};
    const server = (/** @type {Record<string, string>} */ health) =>
      facts([
        ["Status", status(health.status)],
        ["Version", health.version],
      ]);
    const services = (/** @type {Record<string, string>} */ health) =>
      facts(Object.entries(SERVICES).map(([name, label]) => [label, status(health[`${name}_status`])]));
    const outages = Object.values(models).flatMap((model) =>
      model.status === "connected" ? [] : (model.last_failure ?? []),
    );
    return html`<div class="columns even">
      ${card("Server", [this.#health.show(server), facts(Object.entries(roles).map(([name, state]) => [words(name), status(state)]))])}
      ${card("Model services", [this.#health.show(services), outages.map(({ detail }) => note("bad", detail))])}
      ${confinement ? card("Parser sandbox", sandbox(confinement)) : nothing}
      ${session.isOperator ? card("LLM tokens today (UTC)", this.#tokens.error ? note("plain", this.#tokens.error) : this.#tokens.show(spent)) : nothing}
    </div>`;
  }
}
customElements.define("sluice-health", Health);

/** @param {Confinement} confinement */
const sandbox = (confinement) =>
  facts([
    ["Mechanism", confinement.mechanism],
    ["Files", confinement.files_confined ? badge("good", "Confined") : badge("warn", "Not confined")],
    ["Network", confinement.network_blocked ? badge("good", "Blocked") : badge("warn", "Not blocked")],
    ["For each document", `${confinement.heap_limit} and ${confinement.time_limit}`],
    ["OCR", confinement.ocr_detail],
  ]);

/** @param {string} label @param {number} used @param {number} [limit] */
const budget = (label, used, limit) =>
  html`<div class="stack tight">
    <div class="row">
      <span class="muted grow">${label}</span>
      <span
        ><strong>${count(used)}</strong>
        <span class="muted">${limit ? `of ${count(limit)}` : "with no limit"}</span></span
      >
    </div>
    ${limit ? meter(label, [[used < limit ? "busy" : "bad", Math.min(1, used / limit)]]) : nothing}
  </div>`;

/** @param {Tokens} tokens */
const spent = (tokens) => [
  budget("In all", tokens.tokens, tokens.limit),
  budget("By visitors", tokens.visitor_tokens, tokens.visitor_limit),
];
