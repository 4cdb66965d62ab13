// Numbers, sizes and times as people read them.
import { html } from "../lib/lit-html.js";

/** @param {number} number */
export const count = (number) => number.toLocaleString("en", { maximumFractionDigits: number < 10 ? 1 : 0 });

/** @param {number} number @param {string} one */
export const plural = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

/** @param {number} bytes */
export function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${count(bytes / 1024 ** power)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 60) return `${Math.ceil(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}

/** @param {string} instant */
export function when(instant) {
  const date = new Date(instant);
  const seconds = (Date.now() - date.getTime()) / 1000;
  const recent = seconds < 60 ? "just now" : `${duration(seconds)} ago`;
  const text = seconds < 7 * 86_400 ? recent : date.toLocaleDateString(undefined, { dateStyle: "medium" });
  return html`<time datetime=${instant} title=${date.toLocaleString()}>${text}</time>`;
}

/** `PARSE_TIMEOUT` becomes `Parse timeout`. @param {string} code */
export const words = (code) => code.charAt(0).toUpperCase() + code.slice(1).toLowerCase().replaceAll("_", " ");
