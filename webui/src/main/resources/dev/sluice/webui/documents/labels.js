// Stages and error codes in words.
import { html, nothing } from "../lib/lit-html.js";
import { words } from "../ui/format.js";
import { badge } from "../ui/states.js";
/** @import { Doc, Stage } from "../shell/types.js" */
/** @import { Tone } from "../ui/states.js" */

/** Those codes that do not speak for themselves. @type {Record<string, string>} */
const REASONS = {
  TOO_MANY_ENTRIES: "Too many files in the archive",
  ENTRY_TOO_LARGE: "A file inside is too large",
  UNPACKED_TOO_LARGE: "Too large when unpacked",
  NESTED_TOO_DEEP: "Archives nested too deep",
  UNPACK_TIMEOUT: "Unpacking took too long",
  PARSE_TIMEOUT: "Parsing took too long",
  PARSE_MEMORY: "Parsing needed too much memory",
  PAYLOAD_TOO_LARGE: "Too large to upload",
  ENCRYPTED: "Protected by a password",
  CORRUPT: "Damaged file",
  NO_TEXT: "No text found",
  GRAPH_BY_RULES: "Graph made by rules, not the LLM",
};

/** @type {Record<Stage, [Tone, string]>} */
const STAGES = {
  queued: ["plain", "Queued"],
  parsing: ["warn", "Parsing"],
  embedding: ["busy", "Searchable"],
  extracting: ["busy", "Extracting graph"],
  processed: ["good", "Processed"],
  failed: ["bad", "Failed"],
};

export const STALE = "A newer version failed, so the older one still answers.";

/** @param {string} code */
export const reason = (code) => REASONS[code] ?? words(code);

export const staleBadge = () => html`<span class="badge warn" title=${STALE}>Stale</span>`;

/** @param {Doc} doc */
export const stageBadge = ({ stage, stale, warnings }) =>
  html`<span class="row tight">
    ${badge(...STAGES[stage])} ${stale ? staleBadge() : nothing}
    ${warnings.length > 0 ? html`<span class="badge warn" title=${warnings[0].detail}>Warning</span>` : nothing}
  </span>`;
