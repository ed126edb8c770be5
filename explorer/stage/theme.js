// Colours and marker shapes. Eleven colours and seven shapes give every class its own pair.

/** @import { Color, Dash } from "./wire.js" */

/** @typedef {ReturnType<typeof readTheme>} Theme */
/** @typedef {(x: number, y: number, radius: number) => string} Outline */

const CLASS_COLORS = {
  light: "#0072b2 #d55e00 #009e73 #b8559a #b08900 #3aa6dd #882255 #6b7d1f #4b3aa8 #7a4a21 #666e78".split(" "),
  dark: "#56b4e9 #f5924a #2fc79b #e394c6 #ecd94f #b3dcf7 #ff7088 #a8c24a #9d8fff #cf9f72 #aab2bd".split(" "),
};
export const CLASS_COUNT = CLASS_COLORS.light.length;
const SERIES_COLORS = {
  light: "#1c2030 #8a2be2 #c2185b #00796b #8d6e00 #607080".split(" "),
  dark: "#f2f3f7 #c49bff #ff80ab #4ddbc4 #e6c84a #a4b2c0".split(" "),
};

const PLUS = [
  [0.4, 0.4],
  [1.2, 0.4],
  [1.2, -0.4],
  [0.4, -0.4],
  [0.4, -1.2],
  [-0.4, -1.2],
  [-0.4, -0.4],
  [-1.2, -0.4],
  [-1.2, 0.4],
  [-0.4, 0.4],
  [-0.4, 1.2],
  [0.4, 1.2],
];
/** @type {(corners: number[][]) => Outline} */
const polygon = (corners) => (x, y, r) =>
  `M${corners.map(([u, v]) => `${x + u * r},${y + v * r}`).join("L")}Z`;

// `name` is Plotly's, and `outline` draws the same figure. `glyph` stands in where 3D lacks the symbol.
/** @type {{ name: string, size: number, glyph?: string, outline: Outline }[]} */
export const SHAPES = [
  {
    name: "circle",
    size: 1,
    outline: (x, y, r) => `M${x + r},${y}a${r},${r} 0 1 0 ${-2 * r},0a${r},${r} 0 1 0 ${2 * r},0Z`,
  },
  {
    name: "square",
    size: 0.88,
    outline: polygon([
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
    ]),
  },
  {
    name: "diamond",
    size: 0.95,
    outline: polygon([
      [1.3, 0],
      [0, 1.3],
      [-1.3, 0],
      [0, -1.3],
    ]),
  },
  {
    name: "triangle-up",
    size: 1.2,
    glyph: "▲△",
    outline: polygon([
      [-1.155, 0.5],
      [1.155, 0.5],
      [0, -1],
    ]),
  },
  { name: "cross", size: 1, glyph: "✚✛", outline: polygon(PLUS) },
  {
    name: "triangle-down",
    size: 1.2,
    glyph: "▼▽",
    outline: polygon([
      [-1.155, -0.5],
      [1.155, -0.5],
      [0, 1],
    ]),
  },
  {
    name: "x",
    size: 1,
    glyph: "✖✕",
    outline: polygon(PLUS.map(([u, v]) => [(u - v) * Math.SQRT1_2, (u + v) * Math.SQRT1_2])),
  },
];
/** @param {number | null} index */
export const shapeOf = (index) => SHAPES[(index ?? 0) % SHAPES.length];

export const DASHES = { solid: [], dash: [3.5, 2.2], dot: [1, 1.6], dashdot: [4, 1.6, 1, 1.6] };
/** @type {(dash: Dash, width: number) => number[]} */
export const dashPattern = (dash, width) => DASHES[dash].map((length) => length * Math.max(width, 2));

/** @param {string} hex */
export const channels = (hex) => [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));
/** @type {(hex: string, opacity: number) => string} */
export const faded = (hex, opacity) => `rgba(${channels(hex)},${opacity})`;

/** @param {string} cssColor */
function asHex(cssColor) {
  const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  context.fillStyle = "#ffffff";
  context.fillStyle = cssColor;
  return context.fillStyle.startsWith("#") ? context.fillStyle : "#ffffff";
}

/**
 * Light or dark, as the host's `--stage-paper` is. `scale` thickens lines and markers for a projector.
 * @param {Element} node
 * @param {boolean} presenting
 */
export function readTheme(node, presenting) {
  const style = getComputedStyle(node);
  const paper = asHex(style.getPropertyValue("--stage-paper").trim());
  const mode = channels(paper)[1] < 128 ? "dark" : "light";
  const dark = mode === "dark";
  const [first, second, third, fourth, fifth, sixth] = SERIES_COLORS[mode];
  const roles = {
    paper,
    ink: first,
    muted: dark ? "#a4adbb" : "#5f6877",
    accent: dark ? "#c0b2ff" : "#5b3fc4",
    sheet: "#a99bea",
    grid: dark ? "#2b303b" : "#e4e7ed",
    first,
    second,
    third,
    fourth,
    fifth,
    sixth,
  };
  const large = Math.min(innerWidth / 1280, innerHeight / 720);
  return {
    ...roles,
    mode,
    font: style.fontFamily,
    scale: presenting ? Math.max(1.45 * Math.min(large, Math.sqrt(large)), 1) : 1,
    markers: 1, // a panel sets this by its size
    text: presenting
      ? Math.round(Math.max(20 * large ** (large < 1 ? 0.75 : 0.5), 13))
      : node.clientWidth < 480
        ? 12
        : 14,
    shade: dark ? 0.34 : 0.29,
    /** @param {Color | "sheet"} color */
    color: (color) => (typeof color === "number" ? CLASS_COLORS[mode][color % CLASS_COUNT] : roles[color]),
  };
}

/**
 * Gives CSS the classes' colours, drawn a little towards the ink so that small text in them can be read.
 * @param {HTMLElement} node
 * @param {Theme} theme
 */
export function publishColors(node, theme) {
  const ink = channels(theme.ink);
  for (let label = 0; label < CLASS_COUNT; label++) {
    const mixed = channels(theme.color(label)).map((value, at) => Math.round(0.76 * value + 0.24 * ink[at]));
    node.style.setProperty(`--class-${label}`, `rgb(${mixed})`);
  }
}

/**
 * A host changes the theme by CSS alone, which no event announces but a transition's.
 * @param {Element} node
 * @param {() => void} callback
 */
export function onThemeChange(node, callback) {
  const probe = document.createElement("span");
  probe.style.cssText = "position:absolute;color:var(--stage-paper,#fff);transition:color 1ms";
  probe.addEventListener("transitionend", callback);
  node.append(probe);
}
