import { html, nothing } from "../lib/lit-html.js";
import { Component } from "../ui/component.js";
import { field, typed } from "../ui/forms.js";
import { Loaded } from "../ui/loaded.js";
import { get } from "./api.js";
import { session } from "./session.js";
/** @import { Holder, Me } from "./types.js" */

/** Chooses the knowledge base and, for the first key, the tenant. */
export class ScopeSwitch extends Component {
  #me;

  /** @type {Loaded<{ kbs: Holder[], tenants: Holder[] }>} */
  #choices = new Loaded(this, async () => ({
    kbs: (await get("/kbs")).kbs,
    tenants: session.isOperator ? (await get("/admin/tenants")).tenants : [],
  }));

  /** @param {Me} me */
  constructor(me) {
    super();
    this.#me = me;
  }

  /** @override */
  started() {
    this.#choices.load();
  }

  /** @override */
  render() {
    const { tenant, kb } = this.#me;
    const { kbs, tenants } = this.#choices.value ?? { kbs: [{ id: kb }], tenants: [] };
    return html`${tenants.length > 1 ? select("Tenant", tenants, tenant, (id) => session.enter(id, "default")) : nothing}
    ${select("Knowledge base", kbs, kb, (id) => session.enter(tenant, id))}`;
  }
}
customElements.define("sluice-scope-switch", ScopeSwitch);

/** @param {string} label @param {Holder[]} choices @param {string} current @param {(id: string) => void} choose */
const select = (label, choices, current, choose) =>
  field(
    label,
    html`<select aria-label=${label} @change=${typed(choose)}>
      ${choices.map(({ id }) => html`<option .selected=${id === current}>${id}</option>`)}
    </select>`,
  );
