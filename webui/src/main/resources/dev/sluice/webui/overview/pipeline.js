// The stages as basins, joined by channels that flow while documents pass.
import { html, nothing } from "../lib/lit-html.js";
import { link } from "../shell/router.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
/** @import { Overview, Stage } from "../shell/types.js" */
/** @import { Pulse } from "./pulse.js" */

/** @type {{ stage: Stage, title: string, about: string, picture: string, status: string }[]} */
const BASINS = [
  { stage: "queued", title: "Queued", about: "Safe in Kafka", picture: "clock", status: "pending" },
  { stage: "parsing", title: "Parsing", about: "Read in a sandbox", picture: "documents", status: "processing" },
  { stage: "embedding", title: "Embedding", about: "Already searchable", picture: "vectors", status: "processing" },
  {
    stage: "extracting",
    title: "Extracting",
    about: "The LLM builds the graph",
    picture: "graph",
    status: "processing",
  },
  { stage: "processed", title: "Processed", about: "Keywords, vectors, graph", picture: "check", status: "processed" },
];

/** @param {Overview} now @param {Pulse} pulse */
export function pipeline(now, pulse) {
  const basins = BASINS.filter(
    ({ stage }) => stage !== "extracting" || now.extractor === "llm" || now.stages[stage] > 0,
  );
  return html`<div class="pipeline">
    ${basins.map(({ stage, title, about, picture, status }) => {
      const held = now.stages[stage];
      const isLast = stage === "processed";
      const tone = held === 0 ? "plain" : isLast ? "good" : "busy";
      return html`<a class="basin ${tone}" href=${link("documents", { status })} data-stage=${stage}>
          <span class="water" .style=${`height:${held && 8 + (92 * held) / now.total}%`}></span>
          <span class="row">${icon(picture)} ${title}</span>
          <strong>${count(held)}</strong>
          <small>${about}</small>
        </a>
        ${isLast ? nothing : channel(now.backlog > 0 ? pulse.rate(stage) : 0)}`;
    })}
  </div>`;
}

/** @param {number} rate documents a second */
function channel(rate) {
  const text = rate < 1 ? `${count(60 * rate)}/min` : `${count(rate)}/s`;
  return html`<div class="channel ${rate > 0 ? "flowing" : ""}"><small>${rate > 0 ? text : nothing}</small></div>`;
}
