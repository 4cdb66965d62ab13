import { html, nothing } from "../lib/lit-html.js";
import { get, withQuery } from "../shell/api.js";
import { link, route } from "../shell/router.js";
import { session } from "../shell/session.js";
import { Component } from "../ui/component.js";
import { count, plural } from "../ui/format.js";
import { typed } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { Loaded } from "../ui/loaded.js";
import { attempt, empty, spinner, toast } from "../ui/states.js";
import { GraphCanvas } from "./canvas.js";
import { createEntity } from "./edits.js";
import { EntityPanel } from "./entity-panel.js";
import { EntitySearch } from "./entity-search.js";
import { dot } from "./entity-types.js";
import { Network } from "./network.js";
/** @import { Graph } from "../shell/types.js" */
/** @import { Node } from "./network.js" */

const SIZES = [50, 150, 400, 1000];
const NEIGHBOURS = 30;
const MOST_LISTED = 40;

/** @param {string} label @param {number} nodes @returns {Promise<Graph>} */
const fetchPart = (label, nodes) =>
  get(withQuery("/graphs", { label, max_depth: 1, max_nodes: nodes, doc_id: route().parameters.doc }));

/** The best-connected entities or, with `?entity=`, one with its neighbours. `?doc=` narrows it to a document. */
export default class GraphScreen extends Component {
  #size = SIZES[1];
  /** How many neighbours of each expanded entity are in view. @type {Map<string, number>} */
  #expanded = new Map();
  /** What each expansion added to the first view. @type {Graph[]} */
  #parts = [];
  #network = new Network([]);
  #type = "";
  /** @type {EntityPanel | undefined} */
  #panel;

  #actions = {
    select: (/** @type {Node | undefined} */ node) => this.#select(node),
    expand: (/** @type {Node} */ node) => void attempt(() => this.#expand(node)),
    changed: (/** @type {string | undefined} */ name) => void this.#afterEdit(name),
  };
  #canvas = new GraphCanvas(this.#actions);
  #search = new EntitySearch("Find an entity", { onPick: (name) => (location.hash = link("graph", { entity: name })) });

  #view = new Loaded(this, () => {
    const first = fetchPart(route().parameters.entity ?? "*", route().parameters.entity ? NEIGHBOURS : this.#size);
    return Promise.all([first, ...Array.from(this.#expanded, ([name, nodes]) => fetchPart(name, nodes))]);
  });

  /** @override */
  started() {
    this.on(window, "hashchange", () => route().screen === "graph" && this.#begin());
    this.#begin();
  }

  async #begin() {
    this.#expanded.clear();
    this.#type = "";
    await this.#view.load();
    this.#network = new Network([]);
    this.#show(this.#view.value ?? [], route().parameters.entity ? centreOf(this.#view.value?.[0]) : undefined);
  }

  /** @param {string} [name] as the user spelled it */
  async #afterEdit(name) {
    if (name) {
      this.#expanded.delete(name);
      this.#expanded.set(name, NEIGHBOURS);
    }
    await this.#view.load();
    const parts = this.#view.value ?? [];
    if (parts.every(({ nodes }) => nodes.length === 0)) location.hash = link("graph");
    this.#show(parts, name && centreOf(parts.at(-1)));
  }

  /** @param {Node} node */
  async #expand({ name, edges }) {
    const nodes = Math.max(this.#expanded.get(name) ?? 0, edges.length) + NEIGHBOURS;
    const part = await fetchPart(name, nodes);
    this.#expanded.set(name, nodes);
    this.#show([...this.#parts, part], name);
    if (this.#network.fresh.length === 0 && !part.is_truncated) toast("All its neighbours are in view.");
  }

  /** @param {Graph[]} parts @param {string} [selected] */
  #show(parts, selected = "") {
    this.#parts = parts;
    this.#network = new Network(parts, this.#network);
    this.#canvas.show(this.#network);
    this.#select(this.#network.byName.get(selected));
  }

  /** @param {Node | undefined} node */
  #select(node, type = this.#type) {
    this.#type = type;
    this.#panel = node && new EntityPanel(node, this.#actions);
    this.#canvas.light(node, type);
    this.update();
  }

  /** @override */
  render() {
    const { entity, doc } = route().parameters;
    const resize = typed((size) => {
      this.#size = Number(size);
      this.#begin();
    });
    return html`<header class="toolbar row wrap">
        <h1>Graph</h1>
        <div class="search">${icon("search")}${this.#search}</div>
        ${entity || doc ? html`<a class="button" href=${link("graph")}>${icon("left")} Whole graph</a>` : nothing}
        <select aria-label="Entities in view" ?hidden=${Boolean(entity)} @change=${resize}>
          ${SIZES.map((size) => html`<option value=${size} .selected=${size === this.#size}>Top ${count(size)}</option>`)}
        </select>
        ${
          session.may("write")
            ? html`<button class="push" @click=${() => createEntity(this.#actions.changed)}>
                ${icon("plus")} New entity
              </button>`
            : nothing
        }
      </header>
      <div class="stage">${this.#canvas}${this.#overlay()}</div>
      <aside class="panel" aria-label="Entity">${this.#panel ?? this.#index()}</aside>`;
  }

  #overlay() {
    if (this.#view.busy) return html`<div class="overlay">${spinner()}</div>`;
    if (this.#network.nodes.length > 0) return nothing;
    const add = html`<a class="button" href=${link("documents")}>Go to the documents</a>`;
    return html`<div class="overlay">
      ${this.#view.show(() =>
        route().parameters.entity
          ? empty("search", "No such entity", "It may have been renamed, merged or deleted. Try the search.")
          : empty("graph", "The graph is empty", "It grows by itself from the names and terms in your documents.", add),
      )}
    </div>`;
  }

  /** What the panel shows while no entity is selected: the legend, and a way to the nodes for the keyboard. */
  #index() {
    const { nodes, edges, types } = this.#network;
    if (nodes.length === 0) return nothing;
    const listed = nodes.filter(({ entity }) => !this.#type || entity.entity_type === this.#type).slice(0, MOST_LISTED);
    return html`<div class="stack">
      <header class="stack tight">
        <h2>${plural(nodes.length, "entity", "entities")}, ${plural(edges.length, "relation")}</h2>
        <small>Click a node for its sources and all its relations. Double-click for more neighbours.</small>
      </header>
      <div class="row wrap tight">
        ${types.map(
          ([type, number]) =>
            html`<button
              class="chip"
              aria-pressed=${type === this.#type}
              @click=${() => this.#select(undefined, type === this.#type ? "" : type)}
            >
              ${dot(type)}<span class="clip">${type}</span><small>${count(number)}</small>
            </button>`,
        )}
      </div>
      <ul class="ranking" aria-label="Best connected">
        ${listed.map(
          (node) =>
            html`<li>
              <button class="bare row" @click=${() => this.#select(node)}>
                ${dot(node.entity.entity_type)}<span class="clip grow">${node.name}</span
                ><small>${node.edges.length}</small>
              </button>
            </li>`,
        )}
      </ul>
    </div>`;
  }
}
customElements.define("sluice-graph", GraphScreen);

/** A view around an entity begins with that entity, under the spelling that is shown. @param {Graph} [part] */
const centreOf = (part) => part?.nodes[0]?.properties.entity_name;
