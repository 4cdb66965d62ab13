import { html, nothing } from "../lib/lit-html.js";
import { count } from "./format.js";
import { iconButton } from "./forms.js";
/** @import { Paged } from "../shell/types.js" */

/** @param {Paged} paged @param {number} size @param {(page: number) => void} turn */
export function pager({ page, total, total_pages: last }, size, turn) {
  if (last <= 1) return nothing;
  return html`<nav class="row pager" aria-label="Pages">
    <span class="muted grow"
      >${count((page - 1) * size + 1)}–${count(Math.min(total, page * size))} of ${count(total)}</span
    >
    ${iconButton("first", "First page", () => turn(1), page <= 1)}
    ${iconButton("left", "Previous page", () => turn(page - 1), page <= 1)}
    ${iconButton("right", "Next page", () => turn(page + 1), page >= last)}
    ${iconButton("last", "Last page", () => turn(last), page >= last)}
  </nav>`;
}
