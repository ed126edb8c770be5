// Turns a panel into a Plotly figure: what is shown at rest and in 3D, and what is exported.

import { fieldImage, markerGroups, plainLayers, textsOf } from "./frame.js";
import { channels, dashPattern, faded } from "./theme.js";

export const PLOTLY_ADDRESS = new URL("plotly.min.js", import.meta.url).href;
const CONFIG = { displayModeBar: false, showSendToCloud: false, typesetMath: false, doubleClick: false };
const HOME_CAMERA = [1.1, -1.65, 0.68, 0, 0, -0.16];

let loading;
export function loadPlotly() {
  loading ??= new Promise((resolve, reject) => {
    const onerror = () => reject(new Error("The 3D library could not be loaded."), (loading = undefined));
    const onload = () => resolve(window.Plotly);
    document.head.append(Object.assign(document.createElement("script"), { src: PLOTLY_ADDRESS, onload, onerror }));
  });
  return loading;
}

// Plotly reads a few HTML tags in any text.
const asText = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");

function baseLayout(theme, width, height) {
  const font = { family: theme.font, size: theme.text, color: theme.ink };
  return { width, height, font, showlegend: false, hovermode: false, paper_bgcolor: theme.paper, plot_bgcolor: theme.paper };
}

function axisLayout(axis, ticks, theme, size) {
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

export function flatFigure(panel, frame, theme) {
  const { left, top, w, h, width, height } = frame;
  const edge = { showline: true, mirror: true, linecolor: faded(theme.muted, 0.5), tickangle: 0, ticklabelstandoff: 2, ticklabeloverflow: "allow" };
  const layers = plainLayers(panel, frame, theme);
  const layout = {
    ...baseLayout(theme, width, height),
    margin: { l: left, t: top, r: width - left - w, b: height - top - h, pad: 0, autoexpand: false },
    xaxis: { ...axisLayout(panel.axes[0], frame.xTicks, theme, frame.text), ...edge },
    yaxis: { ...axisLayout(panel.axes[1], frame.yTicks, theme, frame.text), ...edge },
    images: layers.filter(({ kind }) => kind === "field").map((layer) => ({
      source: fieldImage(layer, theme).toDataURL(),
      xref: "paper", yref: "paper", x: 0, y: 1, sizex: 1, sizey: 1, sizing: "stretch", layer: "below",
    })),
    annotations: textsOf(panel, frame, theme).map(({ text, x, y, size, color, bold, upright, backed }) => ({
      text: asText(text),
      font: { size, color: theme.color(color ?? "ink"), weight: bold ? 600 : 400 },
      x: (x - left) / w, y: 1 - (y - top) / h,
      xref: "paper", yref: "paper", xanchor: "center", yanchor: "middle", showarrow: false, borderpad: 0,
      textangle: upright ? -90 : 0,
      bgcolor: faded(theme.paper, backed ? 0.75 : 0),
    })),
  };
  // Paper that is clear inside the axes lets the shading show from below.
  layout.plot_bgcolor = "rgba(0,0,0,0)";
  const data = layers.flatMap((layer) => FLAT_TRACES[layer.kind]?.(layer, theme) ?? []);
  return { data: data.length ? data : [{ type: "scatter", x: [], y: [] }], layout, config: { ...CONFIG, staticPlot: true } };
}

const pick = (layer, indices) =>
  Object.fromEntries(layer.at.map((column, axis) => ["xyz"[axis], indices.map((index) => column[index])]));

const FLAT_TRACES = {
  curves(layer, theme) {
    const [color, width] = [theme.color(layer.color), layer.width * theme.scale];
    const dash = dashPattern(layer.dash, width).map((length) => `${length}px`).join(",") || "solid";
    return {
      type: "scatter", mode: "lines", x: layer.paths[0], y: layer.paths[1],
      line: { color: faded(color, layer.opacity), width, dash, simplify: false },
      fill: layer.fill ? "toself" : "none",
      fillcolor: faded(color, layer.fill),
    };
  },

  points: (layer, theme) =>
    markerGroups(layer, theme).map(({ indices, shape, fill, stroke, strokeWidth, size }) => ({
      type: "scatter", mode: "markers", ...pick(layer, indices),
      marker: {
        symbol: shape.name, color: fill, opacity: layer.opacity, size: indices.map(size),
        line: { color: stroke, width: strokeWidth },
      },
    })),
};

export function solidFigure(panel, width, height, theme, camera) {
  const [x, y, z, ...centre] = camera ?? HOME_CAMERA;
  const spans = panel.axes.map((axis) => axis.high - axis.low);
  const isSpace = panel.features === 3;
  const longest = Math.max(...spans.slice(0, isSpace ? 3 : 2));
  const sides = spans.map((span) => (panel.equal ? span / longest : 1));
  // A tall, narrow panel would cut off the sides of the box.
  const zoom = (isSpace ? 1.03 : 1.24) * Math.min(1, width / height / (isSpace ? 1.15 : 1.35));
  const axes = panel.axes.map((axis, index) => [`${"xyz"[index]}axis`, {
    ...axisLayout(axis, axis.ticks, theme, theme.text * 0.85),
    title: { text: asText(axis.title) },
    showspikes: false,
    gridcolor: theme.mode === "dark" ? "#454c5a" : "#c5cad3",
    showbackground: true,
    backgroundcolor: theme.mode === "dark" ? "#161a23" : "#f5f6f9",
  }]);
  const layout = {
    ...baseLayout(theme, width, height),
    margin: { l: 0, r: 0, b: 0, t: panel.title ? theme.text * 1.6 : 0 },
    title: { text: asText(panel.title), font: { size: theme.text, weight: 600 }, x: 0.5 },
    scene: {
      ...Object.fromEntries(axes),
      aspectmode: "manual",
      aspectratio: { x: sides[0] * zoom, y: sides[1] * zoom, z: (isSpace ? sides[2] : 0.62) * zoom },
      camera: { eye: { x, y, z }, center: { x: centre[0], y: centre[1], z: centre[2] }, up: { x: 0, y: 0, z: 1 } },
      dragmode: "turntable",
      hovermode: false,
    },
  };
  const handleLabels = panel.layers.filter(({ kind }) => kind === "handle").map((handle) => ({ ...handle, kind: "labels", texts: [handle.label], side: "above" }));
  const data = [...plainLayers(panel, null, theme), ...handleLabels].flatMap((layer) => SOLID_TRACES[layer.kind]?.(layer, theme) ?? []);
  return { data: [...data, { type: "scatter3d", x: [], y: [], z: [] }].map((trace) => ({ ...trace, hoverinfo: "skip" })), layout, config: CONFIG };
}

const LIGHTING = { ambient: 0.72, diffuse: 0.55, specular: 0.08, roughness: 0.8, fresnel: 0.1 };
const TEXT_SIDES = { center: "middle center", left: "middle left", right: "middle right", above: "top center", below: "bottom center" };

const SOLID_TRACES = {
  curves: (layer, theme) => ({
    type: "scatter3d", mode: "lines", x: layer.paths[0], y: layer.paths[1], z: layer.paths[2],
    line: { color: theme.color(layer.color), width: 2 * layer.width * theme.scale, dash: layer.dash },
    opacity: layer.opacity,
  }),

  points: (layer, theme) =>
    markerGroups(layer, theme).map(({ indices, shape, color, size }) => {
      const isOpen = layer.hollow || layer.ring;
      const trace = { type: "scatter3d", ...pick(layer, indices), opacity: layer.opacity };
      if (shape.glyph) {
        const textfont = { color, size: indices.map((index) => 1.2 * size(index)) };
        return { ...trace, mode: "text", text: indices.map(() => shape.glyph[+isOpen]), textposition: "middle center", textfont };
      }
      const symbol = shape.name + (isOpen ? "-open" : "");
      return { ...trace, mode: "markers", marker: { symbol, color, opacity: 1, size: indices.map(size), line: { width: 0 } } };
    }),

  labels: (layer, theme) => ({
    type: "scatter3d", mode: "text", ...pick(layer, [...layer.texts.keys()]),
    text: layer.texts.map(asText),
    textposition: TEXT_SIDES[layer.side],
    textfont: { color: theme.color(layer.color), size: theme.text },
  }),

  mesh: ({ vertices: [x, y, z], faces: [i, j, k], color, opacity }, theme) => ({
    type: "mesh3d", x, y, z, i, j, k, opacity,
    color: theme.color(color === "muted" ? "sheet" : color),
    lighting: { ...LIGHTING, facenormalsepsilon: 0, vertexnormalsepsilon: 0 },
  }),

  surface({ x, y, z, color, low_color, opacity }, theme) {
    // Paler than the points, which lie on it.
    const [low, high] = [low_color ?? color, color].map((each) => `rgb(${channels(theme.color(each)).map((value) => Math.round(0.62 * value + 0.38 * 255))})`);
    const still = { highlight: false };
    return {
      type: "surface", x, y, z, opacity, showscale: false, lighting: LIGHTING,
      colorscale: low === high ? [[0, low], [1, high]] : [[0, low], [0.5, "#e8e6e3"], [1, high]],
      contours: { x: still, y: still, z: still },
    };
  },
};
