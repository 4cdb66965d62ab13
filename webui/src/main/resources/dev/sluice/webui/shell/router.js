// The fragment names the screen and its state, so that links and the Back button work: `#/documents?status=failed`.
import { withQuery } from "./api.js";

/** @typedef {Record<string, string | number | null | undefined>} Parameters */

export function route() {
  const [, screen = "", query = ""] = /^#\/([^?]*)\??(.*)/.exec(location.hash) ?? [];
  /** @type {Record<string, string | undefined>} */
  const parameters = Object.fromEntries(new URLSearchParams(query));
  return { screen, parameters };
}

/** @param {string} screen @param {Parameters} [parameters] */
export const link = (screen, parameters = {}) => withQuery(`#/${screen}`, parameters);

/** Changes some of this screen's parameters, with no new entry in the history. @param {Parameters} changes */
export function adjust(changes) {
  const { screen, parameters } = route();
  location.replace(link(screen, { ...parameters, ...changes }));
}
