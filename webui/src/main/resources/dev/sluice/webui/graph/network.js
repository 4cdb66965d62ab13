/** @import { SimulationNodeDatum } from "d3" */
/** @import { Entity, Graph, Relation } from "../shell/types.js" */

/** @typedef {SimulationNodeDatum & { name: string, entity: Entity, edges: Edge[], radius: number, x: number, y: number }} Node */
/** An edge is `strong` if it is among the heaviest of one of its ends.
 * @typedef {{ source: Node, target: Node, relation: Relation, strong: boolean }} Edge */

const STRONG_EDGES = 2;

/** @param {Edge} edge @param {Node} node */
export const across = (edge, node) => (edge.source === node ? edge.target : edge.source);

/** The nodes and edges in view: the union of some answers of `/graphs`. */
export class Network {
  /** @type {Map<string, Node>} */
  byName = new Map();
  /** @type {Edge[]} */
  edges = [];

  /** @param {Graph[]} parts @param {Network} [before] whose nodes keep their places */
  constructor(parts, before) {
    for (const { properties: entity } of parts.flatMap(({ nodes }) => nodes)) {
      const name = entity.entity_name;
      const { x = NaN, y = NaN } = before?.byName.get(name) ?? {};
      this.byName.set(name, { name, entity, edges: [], radius: 0, x, y });
    }
    const relations = new Map(parts.flatMap(({ edges }) => edges).map(({ id, properties }) => [id, properties]));
    for (const relation of [...relations.values()].sort((one, other) => other.weight - one.weight)) {
      const source = this.byName.get(relation.source);
      const target = this.byName.get(relation.target);
      if (source && target) {
        const edge = {
          source,
          target,
          relation,
          strong: Math.min(source.edges.length, target.edges.length) < STRONG_EDGES,
        };
        [this.edges, source.edges, target.edges].forEach((edges) => edges.push(edge));
      }
    }

    /** The best connected first. */
    this.nodes = [...this.byName.values()].sort((one, other) => other.edges.length - one.edges.length);
    const most = Math.max(8, this.nodes[0]?.edges.length ?? 0);
    for (const node of this.nodes) node.radius = 3.5 + 15 * Math.sqrt(node.edges.length / most);
    this.fresh = this.nodes.filter(({ x }) => Number.isNaN(x));
    this.fresh.forEach(placeByNeighbour);
  }

  /** Each type with its number of nodes, the commonest first. */
  get types() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    this.nodes.forEach(({ entity }) => counts.set(entity.entity_type, (counts.get(entity.entity_type) ?? 0) + 1));
    return [...counts].sort((one, other) => other[1] - one[1]);
  }
}

/** So that an expansion grows out of its node. The layout places those that stay without a place.
 * @param {Node} node @param {number} index */
function placeByNeighbour(node, index) {
  const anchor = node.edges.map((edge) => across(edge, node)).find(({ x }) => !Number.isNaN(x));
  if (anchor) {
    node.x = anchor.x + 40 * Math.cos(index);
    node.y = anchor.y + 40 * Math.sin(index);
  }
}
