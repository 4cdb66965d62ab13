// Modal forms and side drawers. The browser's own dialog holds the focus, and closes on Escape.
import { html, nothing, render } from "../lib/lit-html.js";
import { iconButton, valuesOf } from "./forms.js";
import { messageOf, note } from "./states.js";

/** @param {string} kind @param {string} label */
function create(kind, label) {
  const dialog = document.createElement("dialog");
  dialog.className = kind;
  dialog.ariaLabel = label;
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  return dialog;
}

/** Shows a form until `submit` succeeds or the user gives up. Without `submit`, it only informs.
 * @param {{ title: string, body: unknown, action: string, danger?: boolean,
 *   submit?: (values: Record<string, string>) => Promise<unknown> }} form
 * @returns {Promise<boolean>} whether it succeeded */
export function formDialog({ title, body, action, danger, submit }) {
  const dialog = create("modal", title);

  /** @param {SubmitEvent} event */
  async function send(event) {
    const values = valuesOf(event);
    draw(true);
    try {
      await submit?.(values);
      dialog.close("done");
    } catch (error) {
      draw(false, messageOf(error));
    }
  }

  const draw = (busy = false, error = "") =>
    render(
      html`<form class="stack" @submit=${send}>
        <h2>${title}</h2>
        ${body} ${error ? note("bad", error) : nothing}
        <div class="row end">
          ${submit ? html`<button type="button" @click=${() => dialog.close()}>Cancel</button>` : nothing}
          <button class=${danger ? "danger" : "primary"} ?disabled=${busy}>${action}</button>
        </div>
      </form>`,
      dialog,
    );

  draw();
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "done")));
}

/** @param {string} label @param {unknown} content @returns {Promise<unknown>} settles when it closes */
export function drawer(label, content) {
  const dialog = create("drawer", label);
  const close = () => dialog.close();
  render(
    html`<div class="sheet">
      <div class="close">${iconButton("close", "Close", close)}</div>
      ${content}
    </div>`,
    dialog,
  );
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  addEventListener("hashchange", close, { once: true });
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}
