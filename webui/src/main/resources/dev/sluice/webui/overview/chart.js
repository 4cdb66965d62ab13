import { html, svg } from "../lib/lit-html.js";
import { count, duration } from "../ui/format.js";
/** @import { Tone } from "../ui/states.js" */

/** @typedef {{ label: string, tone: Tone, values: number[] }} Series */

const SHORTEST_MILLIS = 30_000;

/** The next of 2, 4, 10, 20, 40 and so on, so that the middle line has a round value too. @param {number} most */
function roundUp(most) {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return ([2, 4, 6, 8].find((step) => step * magnitude >= most) ?? 10) * magnitude;
}

/** Areas over time, up to now. @param {string} title @param {number[]} times @param {Series[]} series */
export function chart(title, times, series) {
  const end = times.at(-1) ?? 0;
  const span = Math.max(SHORTEST_MILLIS, end - times[0]);
  const top = roundUp(Math.max(...series.flatMap(({ values }) => values)));
  const x = (/** @type {number} */ time) => 100 - (100 * (end - time)) / span;
  const area = (/** @type {Series} */ { tone, values }) => {
    const line = values.map((value, at) => `${x(times[at])},${100 - (100 * value) / top}`).join(" ");
    return svg`<g class=${tone}><polygon points="${x(times[0])},100 ${line} 100,100" /><polyline points=${line} /></g>`;
  };
  return html`<section class="card stack">
    <header class="row wrap">
      <h2 class="grow">${title}</h2>
      ${series.map(
        ({ label, tone, values }) =>
          html`<small class="key ${tone}">${label} <b>${count(values.at(-1) ?? 0)}</b></small>`,
      )}
    </header>
    <div class="chart" aria-hidden="true">
      <div class="scale">${[top, top / 2, 0].map((value) => html`<small>${count(value)}</small>`)}</div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path d="M0 0H100M0 50H100M0 100H100" />
        ${series.map(area)}
      </svg>
      <div class="times"><small>${duration(span / 1000)} ago</small><small>now</small></div>
    </div>
  </section>`;
}
