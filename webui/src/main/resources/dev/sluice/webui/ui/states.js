// How waiting, emptiness, trouble and success look.
import { html, nothing, render } from "../lib/lit-html.js";
import { icon } from "./icons.js";

/** @typedef {"good" | "busy" | "warn" | "bad" | "plain"} Tone */

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export const spinner = () => html`<div class="spinner" role="progressbar" aria-label="Loading"></div>`;

/** @param {Tone} tone @param {unknown} text */
export const badge = (tone, text) => html`<span class="badge ${tone}">${text}</span>`;

/** The server's messages mark names of settings with backticks. @param {string} text */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html`<code>${part}</code>` : part));

/** @param {Tone} tone @param {string} text @param {string} [title] */
export const note = (tone, text, title) =>
  html`<div class="note ${tone}" role=${tone === "bad" ? "alert" : "note"}>
    ${icon(tone === "good" ? "check" : "alert")}
    <p>${title ? html`<strong>${title}.</strong> ` : nothing}${prose(text)}</p>
  </div>`;

/** @param {string} picture an icon's name @param {string} title @param {string} advice @param {unknown} [action] */
export const empty = (picture, title, advice, action = nothing) =>
  html`<div class="empty">
    ${icon(picture)}
    <h2>${title}</h2>
    <p>${prose(advice)}</p>
    ${action}
  </div>`;

/** A bar of stacked shares, each from 0 to 1. @param {string} label @param {[Tone, number][]} parts */
export const meter = (label, parts) =>
  html`<div class="meter" role="img" aria-label=${label}>
    ${parts.map(([tone, share]) => html`<span class=${tone} .style=${`width:${100 * (share || 0)}%`}></span>`)}
  </div>`;

/** Names with their values. Those with none are left out. @param {[string, unknown][]} pairs */
export const facts = (pairs) =>
  html`<dl class="facts">
    ${pairs
      .filter(([, value]) => value !== "" && value != null)
      .map(
        ([name, value]) =>
          html`<dt>${name}</dt>
            <dd>${value}</dd>`,
      )}
  </dl>`;

/** @param {string} text @param {Tone} [tone] */
export function toast(text, tone = "good") {
  const box = document.createElement("div");
  render(note(tone, text), box);
  document.getElementById("toasts")?.append(box);
  setTimeout(() => box.remove(), tone === "bad" ? 10_000 : 4_000);
}

/** Runs an action that has no form of its own to show a failure in. @param {() => Promise<unknown>} action */
export const attempt = (action) => action().catch((error) => toast(messageOf(error), "bad"));
