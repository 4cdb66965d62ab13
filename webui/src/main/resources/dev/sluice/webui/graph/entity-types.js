// Each type of entity has one colour on every screen.
import { html } from "../lib/lit-html.js";
import { link } from "../shell/router.js";
/** @import { Entity } from "../shell/types.js" */

/** The rules' types. Those of an LLM or a user get a colour by their name. */
const KNOWN = ["concept", "term", "name", "person", "organization", "location", "event"];
const COLOURS = 10;

/** The name of the CSS variable that holds a type's colour. @param {string} type */
export function colourOf(type) {
  const hash = [...type].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 1009, 0);
  return `--type-${KNOWN.includes(type) ? KNOWN.indexOf(type) : 3 + (hash % (COLOURS - 3))}`;
}

/** @param {string} type */
export const dot = (type) => html`<span class="dot" .style=${`background:var(${colourOf(type)})`}></span>`;

/** Links into the graph. @param {Entity[]} entities */
export const entityChips = (entities) =>
  html`<div class="row wrap tight">
    ${entities.map(
      ({ entity_name: name, entity_type: type }) =>
        html`<a class="chip" title=${type} href=${link("graph", { entity: name })}
          >${dot(type)}<span class="clip">${name}</span></a
        >`,
    )}
  </div>`;
