// What Plotly's figures share. It draws panels at rest, in 3D and for export.

/** @import { Theme } from "./theme.js" */
/** @import { Axis, Column } from "./wire.js" */

/** @typedef {{ data: object[], layout: object, config: object }} Figure */

export const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  typesetMath: false,
  doubleClick: false,
};

/**
 * Plotly reads a few HTML tags in any text.
 * @param {string} text
 */
export const asText = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");

/**
 * @param {Theme} theme
 * @param {number} width
 * @param {number} height
 */
export function baseLayout(theme, width, height) {
  const font = { family: theme.font, size: theme.text, color: theme.ink };
  return {
    width,
    height,
    font,
    showlegend: false,
    hovermode: false,
    paper_bgcolor: theme.paper,
    plot_bgcolor: theme.paper,
  };
}

/**
 * @param {Axis} axis
 * @param {Axis["ticks"]} ticks
 * @param {Theme} theme
 * @param {number} size
 */
export function axisLayout(axis, ticks, theme, size) {
  return {
    range: [axis.low, axis.high],
    type: "linear",
    tickmode: "array",
    tickvals: ticks.map(([value]) => value),
    ticktext: ticks.map(([, label]) => asText(label)),
    tickfont: { color: theme.muted, size },
    gridcolor: theme.grid,
    zeroline: false,
  };
}

/** @type {(layer: { at: Column[] }, indices: number[]) => Record<string, Column>} */
export const pick = (layer, indices) =>
  Object.fromEntries(layer.at.map((column, axis) => ["xyz"[axis], indices.map((index) => column[index])]));
