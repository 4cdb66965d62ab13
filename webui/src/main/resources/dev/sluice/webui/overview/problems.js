// What needs a person: holdups, rejected archives, and failures by reason.
import { html, nothing } from "../lib/lit-html.js";
import { reason } from "../documents/labels.js";
import { post } from "../shell/api.js";
import { link } from "../shell/router.js";
import { session } from "../shell/session.js";
import { plural, when } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { attempt, badge, empty, note, prose, toast } from "../ui/states.js";
/** @import { Overview } from "../shell/types.js" */
/** @import { Pulse } from "./pulse.js" */

/** @param {Pulse} pulse */
export function retryButton(pulse) {
  const retry = async () => {
    toast((await post("/documents/reprocess_failed")).message);
    pulse.hurry();
  };
  return session.may("write")
    ? html`<button @click=${() => attempt(retry)}>${icon("retry")} Retry failed</button>`
    : nothing;
}

/** @param {Overview} now @param {Pulse} pulse */
export function problems({ failures, rejected, waiting_for: holdups }, pulse) {
  const retriable = failures.length + rejected.length > 0;
  return html`<section class="card stack" aria-label="Needs attention">
    <header class="row">
      <h2 class="grow">Needs attention</h2>
      ${retriable ? retryButton(pulse) : nothing}
    </header>
    ${holdups.map(({ detail }) => note("warn", detail, "Processing is held up"))}
    ${
      retriable
        ? html`<ul class="list">
            ${rejected.map(rejection)}${failures.map(group)}
          </ul>`
        : holdups.length === 0
          ? empty("check", "Nothing has failed", "A file that cannot be read is listed here, with the reason.")
          : nothing
    }
  </section>`;
}

/** @param {Overview["rejected"][number]} upload */
export const rejection = ({ file_path: path, error_code: code, detail, at }) =>
  html`<li class="stack tight">
    <div class="row"><strong class="grow">${reason(code)}</strong>${badge("bad", "Rejected")}</div>
    <p class="muted">${prose(detail)}</p>
    <small class="row"><span class="path clip">${path}</span>${when(at)}</small>
  </li>`;

/** @param {Overview["failures"][number]} failures */
const group = ({ error_code: code, count, examples }) =>
  html`<li class="stack tight">
    <div class="row">
      <strong class="grow">${reason(code)}</strong>
      <a class="badge bad" href=${link("documents", { status: "failed", error_code: code })}
        >${plural(count, "document")}</a
      >
    </div>
    <p class="muted">${prose(examples[0]?.detail ?? "")}</p>
    ${examples.map(({ file_path: path }) => html`<small class="path clip">${path}</small>`)}
  </li>`;
