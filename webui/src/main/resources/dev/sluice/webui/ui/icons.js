import { html } from "../lib/lit-html.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Outlines on a grid of 24 by 24. @type {Record<string, string>} */
const PATHS = {
  overview: "M3 13h4l3-8 4 14 3-6h4",
  documents: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6",
  graph: `${ring(6, 7, 2.5)}${ring(18, 6, 2)}${ring(14, 18, 3)}M8.5 6.8l7.5-.6M7.5 9l4.7 6.5M17.4 8l-2.4 7`,
  ask: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12.5h5",
  settings: `M4 7h9M18 7h2M4 17h2M11 17h9${ring(15.5, 7, 2.5)}${ring(8.5, 17, 2.5)}`,
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 15v5h16v-5",
  folder: "M3 5h6.5l2 3H21v11H3z",
  search: `${ring(10.5, 10.5, 6)}M15 15l5 5`,
  alert: `${ring(12, 12, 9)}M12 7.5v5.5M12 16.3v.2`,
  check: `${ring(12, 12, 9)}M8 12.3l2.8 2.7L16 9.5`,
  clock: `${ring(12, 12, 9)}M12 7v5l3.5 2`,
  vectors: "M5 19V5M5 19h14M5 19L16 8M11.5 8H16v4.5",
  contrast: `${ring(12, 12, 8)}M12 4v16M12 8h6.5M12 12h8M12 16h6.5`,
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  merge: "M4 6h4l6 6h6M4 18h4l6-6M17 9l3 3-3 3",
  retry: "M19.5 12a7.5 7.5 0 1 1-2.5-5.6L19.5 9M19.5 4v5h-5",
  left: "M14.5 6l-6 6 6 6",
  right: "M9.5 6l6 6-6 6",
  first: "M17 6l-6 6 6 6M7 6v12",
  last: "M7 6l6 6-6 6M17 6v12",
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M7 7h10v10H7z",
  copy: "M9 9h11v11H9zM15 9V4H4v11h5",
  up: "M4 11h4v9H4zM8 11l4-7 2 1-.5 5H20l-2 10H8",
  down: "M4 13h4V4H4zM8 13l4 7 2-1-.5-5H20L18 4H8",
  key: `${ring(8, 15, 4)}M11 12l8-8M16 7l3 3`,
};

/** @param {string} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

export const brand = () =>
  html`<div class="brand"><img src="/webui/styles/logo.svg" alt="" /><span>Sluice</span></div>`;
