import { html, nothing } from "../lib/lit-html.js";
import { formDialog } from "../ui/dialogs.js";
import { count, plural, size } from "../ui/format.js";
import { iconButton } from "../ui/forms.js";
import { meter, note, prose } from "../ui/states.js";
import { reason } from "./labels.js";
/** @import { Notice } from "../shell/types.js" */
/** @import { Upload } from "./upload.js" */
/** @import { Uploads } from "./uploads.js" */

const MOST_LISTED = 200;

/** The progress and the outcome of each upload. @param {Uploads} uploads */
export const uploadCards = (uploads) => uploads.list.map((upload) => card(upload, uploads));

/** @param {Upload} upload @param {Uploads} uploads */
function card(upload, uploads) {
  const total = upload.documents("total");
  const processed = upload.documents("processed");
  const errors = upload.notices("errors");
  return html`<section class="card stack tight upload" aria-label="Upload of ${upload.name}">
    <header class="row">
      <div class="row wrap grow">
        <strong class="clip">${upload.name}</strong>
        <span class="muted">${summary(upload)}</span>
      </div>
      ${
        upload.finished
          ? iconButton("close", "Dismiss", () => uploads.dismiss(upload))
          : html`<button class="quiet" @click=${() => cancel(upload, uploads)}>Cancel</button>`
      }
    </header>
    ${
      upload.finished
        ? nothing
        : meter(
            "Progress",
            upload.sending
              ? [["warn", upload.sentBytes / upload.bytes]]
              : [
                  ["good", processed / total],
                  ["busy", (upload.documents("searchable") - processed) / total],
                  ["bad", upload.documents("failed") / total],
                ],
          )
    }
    ${upload.waiting ? note("warn", upload.waiting, "Waiting to go on") : nothing}
    ${
      errors.length === 1
        ? note("bad", errors[0].detail, `${errors[0].file_path}: ${reason(errors[0].error_code)}`)
        : list(`${count(errors.length)} failed`, errors)
    }
    ${upload.finished ? offerToReplace(upload, uploads) : nothing}
    ${list(`${count(upload.notices("warnings").length)} with warnings`, upload.notices("warnings"))}
    ${list(`${count(upload.notices("skipped").length)} skipped`, upload.notices("skipped"))}
  </section>`;
}

/** @param {Upload} upload */
function summary(upload) {
  const processed = upload.documents("processed");
  const total = upload.documents("total");
  if (upload.sending)
    return `Sending ${plural(upload.files, "file")}: ${size(upload.sentBytes)} of ${size(upload.bytes)}`;
  if (upload.finished) return processed > 0 ? `Done: ${plural(processed, "document")} processed` : "Nothing was added";
  if (upload.unpacking || total === 0) return upload.unpacking ? "Unpacking" : "Accepted";
  return `${count(upload.documents("searchable"))} of ${count(total)} searchable, ${count(processed)} processed`;
}

/** Sluice keeps both versions unless it is told otherwise. @param {Upload} upload @param {Uploads} uploads */
function offerToReplace(upload, uploads) {
  const files = upload.namesakes;
  const replace = () => {
    uploads.dismiss(upload);
    uploads.add(files, true);
  };
  return files.length === 0
    ? nothing
    : html`<div class="row wrap">
        <span class="grow"
          >${plural(files.length, "file has", "files have")} the name of an older document. Both are kept.</span
        >
        <button @click=${replace}>Replace the older</button>
      </div>`;
}

/** @param {string} title @param {Notice[]} notices */
function list(title, notices) {
  if (notices.length === 0) return nothing;
  return html`<details>
    <summary>${title}</summary>
    <ul class="list notices">
      ${notices.slice(0, MOST_LISTED).map(
        ({ file_path: path, error_code: code, detail }) =>
          html`<li>
            <span class="path">${path}</span>
            <p class="muted">${reason(code)}. ${prose(detail)}</p>
          </li>`,
      )}
      ${notices.length > MOST_LISTED ? html`<li class="muted">and ${count(notices.length - MOST_LISTED)} more</li>` : nothing}
    </ul>
  </details>`;
}

/** @param {Upload} upload @param {Uploads} uploads */
const cancel = (upload, uploads) =>
  formDialog({
    title: "Cancel this upload?",
    body: html`<p>The documents that <strong>${upload.name}</strong> has brought so far are removed.</p>`,
    action: "Stop and remove",
    danger: true,
    submit: () => upload.cancel().then(() => uploads.dismiss(upload)),
  });
