// A flat panel as a Plotly figure, laid out just as the canvas paints it.

import { textsOf } from "./frame.js";
import { byKind } from "./layers.js";
import { fieldImage, markerGroups, plainLayers } from "./marks.js";
import { asText, axisLayout, baseLayout, CONFIG, pick } from "./plotly.js";
import { dashPattern, faded } from "./theme.js";

/** @import { ByKind, FlatKind } from "./layers.js" */
/** @import { Frame, PlacedText } from "./painter.js" */
/** @import { Figure } from "./plotly.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Layer, Panel } from "./wire.js" */

/**
 * @param {Panel} panel
 * @param {Frame} frame
 * @param {Theme} theme
 * @returns {Figure}
 */
export function flatFigure(panel, frame, theme) {
  const { left, top, w, h, width, height } = frame;
  const edge = {
    showline: true,
    mirror: true,
    linecolor: faded(theme.muted, 0.5),
    tickangle: 0,
    ticklabelstandoff: 2,
    ticklabeloverflow: "allow",
  };
  /** @type {Layer[]} */
  const layers = plainLayers(panel, frame, theme);
  /** @type {PlacedText[]} */
  const texts = textsOf(panel, frame, theme);
  const layout = {
    ...baseLayout(theme, width, height),
    plot_bgcolor: "rgba(0,0,0,0)", // lets the shading show from below
    margin: { l: left, t: top, r: width - left - w, b: height - top - h, pad: 0, autoexpand: false },
    xaxis: { ...axisLayout(panel.axes[0], frame.xTicks, theme, frame.text), ...edge },
    yaxis: { ...axisLayout(panel.axes[1], frame.yTicks, theme, frame.text), ...edge },
    images: layers
      .filter(({ kind }) => kind === "field")
      .map((layer) => ({
        source: fieldImage(layer, theme).toDataURL(),
        xref: "paper",
        yref: "paper",
        x: 0,
        y: 1,
        sizex: 1,
        sizey: 1,
        sizing: "stretch",
        layer: "below",
      })),
    annotations: texts.map(({ text, x, y, size, color, bold, upright, backed }) => ({
      text: asText(text),
      font: { size, color: theme.color(color ?? "ink"), weight: bold ? 600 : 400 },
      x: (x - left) / w,
      y: 1 - (y - top) / h,
      xref: "paper",
      yref: "paper",
      xanchor: "center",
      yanchor: "middle",
      showarrow: false,
      borderpad: 0,
      textangle: upright ? -90 : 0,
      bgcolor: faded(theme.paper, backed ? 0.75 : 0),
    })),
  };
  const data = layers.flatMap((layer) => tracesOf(layer, theme));
  return {
    data: data.length ? data : [{ type: "scatter", x: [], y: [] }],
    layout,
    config: { ...CONFIG, staticPlot: true },
  };
}

/** @type {ByKind<FlatKind, [Theme], object | object[]>} */
const FLAT_TRACES = {
  field: () => [], // an image of the layout
  labels: () => [], // annotations of the layout

  curves(layer, theme) {
    const [color, width] = [theme.color(layer.color), layer.width * theme.scale];
    const dash =
      dashPattern(layer.dash, width)
        .map((length) => `${length}px`)
        .join(",") || "solid";
    return {
      type: "scatter",
      mode: "lines",
      x: layer.paths[0],
      y: layer.paths[1],
      line: { color: faded(color, layer.opacity), width, dash, simplify: false },
      fill: layer.fill ? "toself" : "none",
      fillcolor: faded(color, layer.fill),
    };
  },

  points: (layer, theme) =>
    markerGroups(layer, theme).map(({ indices, shape, fill, stroke, strokeWidth, size }) => ({
      type: "scatter",
      mode: "markers",
      ...pick(layer, indices),
      marker: {
        symbol: shape.name,
        color: fill,
        opacity: layer.opacity,
        size: indices.map(size),
        line: { color: stroke, width: strokeWidth },
      },
    })),
};
const tracesOf = byKind("a flat panel", FLAT_TRACES);
