// Light or dark: as the system has it, until the user chooses.
import { html } from "../lib/lit-html.js";
import { icon } from "../ui/icons.js";

const KEY = "sluice.theme";
const system = matchMedia("(prefers-color-scheme: dark)");

/** Fires `change`, for what is painted and not styled. */
export const theme = new EventTarget();

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? (system.matches ? "dark" : "light");
  theme.dispatchEvent(new Event("change"));
}

function toggle() {
  localStorage.setItem(KEY, document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  apply();
}

export const themeButton = () =>
  html`<button class="quiet square" aria-label="Switch between light and dark" title="Light or dark" @click=${toggle}>
    ${icon("contrast")}
  </button>`;

system.addEventListener("change", apply);
apply();
