// The ways in which files get to the page: pickers, a drop anywhere, and typed text.
import { html, nothing } from "../lib/lit-html.js";
import { link, route } from "../shell/router.js";
import { session } from "../shell/session.js";
import { formDialog } from "../ui/dialogs.js";
import { field } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { attempt, empty } from "../ui/states.js";
/** @import { Picked } from "./upload.js" */
/** @import { Uploads } from "./uploads.js" */

/** @param {Uploads} uploads @param {boolean} folder */
function pick(uploads, folder) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: folder,
  });
  input.onchange = () =>
    uploads.add(Array.from(input.files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file })));
  input.click();
}

/** @param {Uploads} uploads */
const write = (uploads) =>
  formDialog({
    title: "Add text",
    body: html`${field("Name", html`<input name="name" value="note.md" required />`)}
    ${field("Text", html`<textarea name="text" rows="10" required autofocus></textarea>`)}`,
    action: "Add",
    submit: async ({ name, text }) => uploads.add([{ path: name, file: new File([text], name) }]),
  });

/** @param {Uploads} uploads */
export const pickButtons = (uploads) =>
  session.may("write")
    ? html`<div class="row wrap">
        <button @click=${() => write(uploads)}>${icon("edit")} Add text</button>
        <button @click=${() => pick(uploads, true)}>${icon("folder")} Add a folder</button>
        <button class="primary" @click=${() => pick(uploads, false)}>${icon("upload")} Add files</button>
      </div>`
    : nothing;

/** What an empty knowledge base shows. @param {Uploads} uploads */
export const dropZone = (uploads) =>
  html`<section class="drop-zone">
    ${
      session.may("write")
        ? empty(
            "upload",
            "Drop files, folders or archives here",
            "PDF, Office, HTML, Markdown, mail, scans and more. From a terminal, `sluice ingest PATH` keeps a folder in step.",
            pickButtons(uploads),
          )
        : empty(
            "documents",
            "No documents yet",
            "You may only read here. Ask an admin for the role `write`, or choose another knowledge base.",
          )
    }
  </section>`;

/** A hidden folder is given as one item, and not opened. So is whatever cannot be read.
 * @param {FileSystemEntry} entry @returns {Promise<Picked[]>} */
async function walk(entry) {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      return [{ path, file: await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)) }];
    }
    if (entry.name.startsWith(".") && path !== entry.name) return [{ path }];
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const found = [];
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const some = await new Promise((...ends) => reader.readEntries(...ends));
      if (some.length === 0) return found.flat();
      found.push(...(await Promise.all(some.map(walk))));
    }
  } catch {
    return [{ path }];
  }
}

/** Makes the whole window take drops. @param {Uploads} uploads @param {AbortSignal} signal */
export function acceptDrops(uploads, signal) {
  /** @param {DragEvent} event */
  function hover(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", event.type === "dragover");
  }

  /** @param {DragEvent} event */
  async function drop(event) {
    // The items can be read only before the first await.
    const items = Array.from(event.dataTransfer?.items ?? []).filter(({ kind }) => kind === "file");
    const walks = items.map(async (item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      return entry ? walk(entry) : file ? [{ path: file.name, file }] : [];
    });
    if (items.length === 0) return;
    if (route().screen !== "documents") location.hash = link("overview");
    uploads.add((await Promise.all(walks)).flat());
  }

  addEventListener("dragover", hover, { signal });
  addEventListener("dragleave", hover, { signal });
  addEventListener("drop", hover, { signal });
  addEventListener("drop", (event) => attempt(() => drop(event)), { signal });
}
