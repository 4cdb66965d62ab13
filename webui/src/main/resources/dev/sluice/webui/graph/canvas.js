import "../lib/d3.js";
import { html } from "../lib/lit-html.js";
import { theme } from "../shell/theme.js";
import { Component } from "../ui/component.js";
import { iconButton } from "../ui/forms.js";
import { Network } from "./network.js";
import { paint, radiusOnScreen } from "./painter.js";
/** @import { Simulation, ZoomBehavior } from "d3" */
/** @import { Node } from "./network.js" */

const MARGIN = 48;
/** The layout gets no more of a frame, so that the page answers while many nodes find their places. */
const LAYOUT_MILLIS = 30;

/** Lays a network out, and lets the user pan, zoom, drag and pick. */
export class GraphCanvas extends Component {
  #canvas = document.createElement("canvas");
  #surface = d3.select(this.#canvas);
  #network = new Network([]);
  /** @type {Simulation<Node, undefined>} */
  #layout = d3.forceSimulation(this.#network.nodes).stop();
  /** @type {ZoomBehavior<HTMLCanvasElement, unknown>} */
  #zoom = /** @type {any} */ (d3.zoom()).scaleExtent([0.05, 8]);
  /** @type {Node | undefined} */
  #selected;
  /** @type {Node | undefined} */
  #hovered;
  #type = "";
  /** Whether the view keeps the whole network in sight. It does until the user moves it. */
  #fitting = true;
  #due = false;
  #actions;

  /** @param {{ select: (node?: Node) => void, expand: (node: Node) => void }} actions */
  constructor(actions) {
    super();
    this.#actions = actions;
    this.#canvas.tabIndex = 0;
    this.#canvas.role = "img";
    this.#canvas.ariaLabel = "The graph. Arrow keys move it, and + and - zoom. The panel beside it lists its entities.";
  }

  /** @override */
  started() {
    const resizes = new ResizeObserver(() => this.#redraw());
    resizes.observe(this);
    this.signal.addEventListener("abort", () => resizes.disconnect());
    this.on(theme, "change", () => this.#redraw());
    this.#zoom.on("zoom", ({ sourceEvent }) => {
      this.#fitting &&= !sourceEvent;
      if (!this.#fitting) this.#redraw();
    });
    this.#surface
      .call(this.#drag())
      .call(this.#zoom)
      .on("dblclick.zoom", null)
      .on("click", (event) => this.#actions.select(this.#nodeAt(d3.pointer(event))))
      .on("dblclick", () => this.#selected && this.#actions.expand(this.#selected))
      .on("mousemove", (event) => this.#hover(this.#nodeAt(d3.pointer(event))))
      .on("mouseleave", () => this.#hover(undefined))
      .on("keydown", (event) => this.#press(event));
  }

  /** @param {Network} network */
  show(network) {
    const { nodes, edges, fresh } = network;
    this.#network = network;
    this.#hovered = undefined;
    this.#fitting ||= fresh.length > 0;
    const shape = Math.max(0.5, Math.min(2, this.clientWidth / this.clientHeight || 1)) ** 0.4;
    const links = d3.forceLink(edges.filter(({ strong }) => strong));
    this.#layout = d3
      .forceSimulation(nodes)
      .stop()
      .alpha(fresh.length > nodes.length / 2 ? 1 : fresh.length > 0 ? 0.4 : 0.02)
      .alphaDecay(0.05)
      .alphaMin(0.005)
      .force(
        "links",
        links.distance(({ source, target }) => 36 + source.radius + target.radius),
      )
      .force("apart", d3.forceManyBody().strength(-170).theta(1.1))
      .force(
        "room",
        d3.forceCollide((/** @type {Node} */ { radius }) => radius + 12),
      )
      .force("x", d3.forceX().strength(0.13 / shape))
      .force("y", d3.forceY().strength(0.13 * shape));
    this.#redraw();
  }

  /** Lights a node and its neighbours or, with no node, one type. @param {Node | undefined} node @param {string} type */
  light(node, type) {
    this.#selected = node;
    this.#type = type;
    if (node && !this.#fitting) {
      const [x, y] = d3.zoomTransform(this.#canvas).apply([node.x, node.y]);
      const inSight = x > 0 && y > 0 && x < this.clientWidth && y < this.clientHeight;
      if (!inSight) this.#zoom.translateTo(this.#surface, node.x, node.y);
    }
    this.#redraw();
  }

  /** @override */
  render() {
    const fit = () => {
      this.#fitting = true;
      this.#redraw();
    };
    return html`${this.#canvas}
      <div class="zoom">
        ${iconButton("plus", "Zoom in", () => this.#scale(1.5))}
        ${iconButton("minus", "Zoom out", () => this.#scale(1 / 1.5))} ${iconButton("fit", "Fit to the window", fit)}
      </div>`;
  }

  /** @param {number} factor */
  #scale(factor) {
    this.#fitting = false;
    this.#zoom.scaleBy(this.#surface, factor);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const step = 60 / d3.zoomTransform(this.#canvas).k;
    const move = { ArrowLeft: [step, 0], ArrowRight: [-step, 0], ArrowUp: [0, step], ArrowDown: [0, -step] }[event.key];
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
    if (move) {
      event.preventDefault();
      this.#fitting = false;
      this.#zoom.translateBy(this.#surface, move[0], move[1]);
    } else if (factor && !event.ctrlKey && !event.metaKey) {
      this.#scale(factor);
    } else if (event.key === "Escape") {
      this.#actions.select();
    }
  }

  /** @param {[number, number]} point on the screen */
  #nodeAt(point) {
    const view = d3.zoomTransform(this.#canvas);
    const [x, y] = view.invert(point);
    const node = this.#layout.find(x, y);
    return node && Math.hypot(node.x - x, node.y - y) * view.k <= radiusOnScreen(node, view) + 6 ? node : undefined;
  }

  /** @param {Node | undefined} node */
  #hover(node) {
    if (node !== this.#hovered) {
      this.#hovered = node;
      this.#canvas.style.cursor = node ? "pointer" : "";
      this.#redraw();
    }
  }

  #drag() {
    const point = (/** @type {any} */ event) => d3.pointers(event.sourceEvent, this.#canvas)[0];
    return /** @type {any} */ (
      d3
        .drag()
        .clickDistance(4)
        .subject((event) => this.#nodeAt(point(event)))
        .on("drag", (event) => {
          const [x, y] = d3.zoomTransform(this.#canvas).invert(point(event));
          Object.assign(event.subject, { x, y, fx: x, fy: y });
          this.#fitting = false;
          this.#redraw();
        })
    );
  }

  #redraw() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.isConnected) this.#step();
    });
  }

  #step() {
    const moving = () => this.#layout.alpha() >= this.#layout.alphaMin();
    for (const end = performance.now() + LAYOUT_MILLIS; moving() && performance.now() < end;) this.#layout.tick();
    if (this.#fitting) this.#fit();

    const { clientWidth: width, clientHeight: height } = this;
    const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (this.#canvas.width !== pixels.width || this.#canvas.height !== pixels.height)
      Object.assign(this.#canvas, pixels);
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const view = d3.zoomTransform(this.#canvas);
    paint(context, {
      network: this.#network,
      view,
      width,
      height,
      focus: this.#hovered ?? this.#selected,
      type: this.#type,
    });

    this.ariaBusy = String(moving());
    if (moving()) this.#redraw();
  }

  #fit() {
    const { clientWidth: width, clientHeight: height } = this;
    const [left = 0, right = 0] = d3.extent(this.#network.nodes, ({ x }) => x);
    const [top = 0, bottom = 0] = d3.extent(this.#network.nodes, ({ y }) => y);
    const scale = Math.max(
      0.05,
      Math.min(2, (width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top)),
    );
    const view = d3.zoomIdentity.translate(width / 2, height / 2).scale(scale);
    this.#zoom.transform(this.#surface, view.translate(-(left + right) / 2, -(top + bottom) / 2));
  }
}
customElements.define("sluice-graph-canvas", GraphCanvas);
