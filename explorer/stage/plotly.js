// Loads Plotly, which draws panels at rest, in 3D and for export, and holds what their figures share.

export const PLOTLY_ADDRESS = new URL("plotly.min.js", import.meta.url).href;
export const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  typesetMath: false,
  doubleClick: false,
};

let loading;
export function loadPlotly() {
  loading ??= new Promise((resolve, reject) => {
    const onerror = () => reject(new Error("The 3D library could not be loaded."), (loading = undefined));
    const onload = () => resolve(window.Plotly);
    document.head.append(
      Object.assign(document.createElement("script"), { src: PLOTLY_ADDRESS, onload, onerror }),
    );
  });
  return loading;
}

// Plotly reads a few HTML tags in any text.
export const asText = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");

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

export const pick = (layer, indices) =>
  Object.fromEntries(layer.at.map((column, axis) => ["xyz"[axis], indices.map((index) => column[index])]));
