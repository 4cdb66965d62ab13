// Draws the network. Labels keep their size at any zoom, and one that would cover a more important one is left out.
import { colourOf } from "./entity-types.js";
import { across } from "./network.js";
/** @import { ZoomTransform } from "d3" */
/** @import { Edge, Network, Node } from "./network.js" */

/** @typedef {{ network: Network, view: ZoomTransform, width: number, height: number, focus?: Node, type: string }} Scene */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const LONGEST_LABEL = 28;
const LINE_HEIGHT = 16;
const PADDING = 4;
const MOST_LABELS = 120;

/** Nodes grow more slowly than the distances between them. @param {Node} node @param {ZoomTransform} view */
export const radiusOnScreen = (node, view) => node.radius * Math.min(1.6, view.k ** 0.6);

/** @param {CanvasRenderingContext2D} context @param {Scene} scene */
export function paint(context, scene) {
  const { network, view, width, height, focus, type } = scene;
  const style = getComputedStyle(context.canvas);
  const colour = (/** @type {string} */ name) => style.getPropertyValue(name);
  const near = focus && new Set([focus, ...focus.edges.map((edge) => across(edge, focus))]);
  const isLit = (/** @type {Node} */ node) => (near ? near.has(node) : !type || node.entity.entity_type === type);

  /** @param {Edge[]} edges @param {string} stroke @param {number} alpha */
  function lines(edges, stroke, alpha) {
    context.strokeStyle = stroke;
    context.globalAlpha = alpha;
    // Many short paths are drawn faster than a long one that crosses itself.
    for (const { source, target } of edges) {
      context.beginPath();
      context.moveTo(view.applyX(source.x), view.applyY(source.y));
      context.lineTo(view.applyX(target.x), view.applyY(target.y));
      context.stroke();
    }
  }

  context.clearRect(0, 0, width, height);
  context.lineWidth = 1;
  // All the edges of a dense graph would be one grey blot. A node shows all of its own when it has the focus.
  const sparse = network.edges.length <= 300;
  lines(
    network.edges.filter(({ strong }) => strong || sparse),
    colour("--muted"),
    focus || type ? 0.1 : 0.26,
  );
  lines(focus?.edges ?? [], colour("--accent"), 0.6);

  const visible = network.nodes.filter(({ x, y }) => {
    const [left, top] = view.apply([x, y]);
    return left > -20 && top > -20 && left < width + 20 && top < height + 20;
  });
  const [backdrop, ink] = [colour("--canvas"), colour("--text")];
  const fills = new Map(network.types.map(([name]) => [name, colour(colourOf(name))]));
  for (const node of visible.toReversed()) {
    context.globalAlpha = isLit(node) ? 1 : 0.18;
    context.fillStyle = fills.get(node.entity.entity_type) ?? ink;
    context.strokeStyle = node === focus ? ink : backdrop;
    context.lineWidth = node === focus ? 2.5 : 1;
    context.beginPath();
    context.arc(view.applyX(node.x), view.applyY(node.y), radiusOnScreen(node, view), 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }

  Object.assign(context, { globalAlpha: 1, fillStyle: ink, strokeStyle: backdrop, lineWidth: 3.5, lineJoin: "round" });
  context.font = `500 12px ${style.fontFamily}`;
  label(context, scene, [...(focus ? [focus] : []), ...visible.filter((node) => node !== focus && isLit(node))]);
}

/** Tries each label on the four sides of its node, and prefers one where it hides no other node.
 * @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Node[]} nodes the most important first */
function label(context, { view, width: limit }, nodes) {
  const discs = nodes.map((node) => {
    const [x, y] = view.apply([node.x, node.y]);
    const radius = radiusOnScreen(node, view);
    return { left: x - radius, right: x + radius, top: y - radius, bottom: y + radius };
  });
  /** @type {Box[]} */
  const taken = [];
  context.textBaseline = "middle";
  for (let at = 0; at < nodes.length && taken.length < 2 * MOST_LABELS; at++) {
    const { name } = nodes[at];
    const text = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
    const free = around(discs[at], context.measureText(text).width + 2 * PADDING).filter(
      (box) => box.left >= 0 && box.right <= limit && !taken.some((other) => overlap(box, other)),
    );
    const box = free.find((one) => !discs.some((disc) => overlap(one, disc))) ?? free[0];
    if (box) {
      context.strokeText(text, box.left + PADDING, box.top + LINE_HEIGHT / 2);
      context.fillText(text, box.left + PADDING, box.top + LINE_HEIGHT / 2);
      taken.push(box, discs[at]);
    }
  }
}

/** Below, above, right and left. @param {Box} disc @param {number} width @returns {Box[]} */
function around({ left, right, top, bottom }, width) {
  const centred = (left + right - width) / 2;
  const level = (top + bottom - LINE_HEIGHT) / 2;
  return [
    [centred, bottom + 1],
    [centred, top - 1 - LINE_HEIGHT],
    [right + 1, level],
    [left - 1 - width, level],
  ].map(([x, y]) => ({ left: x, right: x + width, top: y, bottom: y + LINE_HEIGHT }));
}

/** @param {Box} one @param {Box} other */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
