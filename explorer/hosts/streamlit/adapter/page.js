// What Streamlit's page lends to a stage or a thumbnail: its files and its theme.

import { stageStylesheets } from "../../../stage/assets.js";

const FILES = new URL("../../../", import.meta.url); // stage/<version>/ below the app's root
/** @param {string} path */
export const served = (path) => new URL(path, FILES).href;
export const ASSETS = {
  stylesheets: stageStylesheets,
  plotly: served("plotly.min.js"),
  flatPlotly: served("plotly-flat.js"),
  katex: served("hosts/streamlit/adapter/katex.js"),
};

/** @param {HTMLElement} node */
export function themed(node) {
  node.style.setProperty("--stage-paper", "var(--st-background-color)");
  node.style.setProperty("--stage-ink", "var(--st-text-color)");
  node.style.setProperty("--stage-primary", "var(--st-primary-color)");
  node.style.setProperty("--stage-field", "var(--st-secondary-background-color)");
  node.style.setProperty("--stage-height", "var(--room)");
  node.style.setProperty("--stage-top", "var(--header)");
  return node;
}
