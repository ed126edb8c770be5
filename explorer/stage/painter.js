// Paints a flat panel on a canvas. Plotly redraws too slowly to follow a hand.

import { isNews } from "./dom.js";
import { textsOf } from "./frame.js";
import { byKind } from "./layers.js";
import { fieldImage, markerGroups, plainLayers } from "./marks.js";
import { dashPattern, faded } from "./theme.js";

/** @import { ByKind, FlatKind } from "./layers.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Color, Layer, Panel } from "./wire.js" */

/** @typedef {ReturnType<typeof import("./frame.js").frameOf>} Frame */
/**
 * @typedef {object} PlacedText
 * @property {string} text
 * @property {number} x
 * @property {number} y
 * @property {number} size
 * @property {Color} [color]
 * @property {boolean} [bold]
 * @property {boolean} [upright]
 * @property {number} [backed] Half the width that it keeps free, if it has paper behind it.
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{ width: number, height: number }} size
 */
export function clearCanvas(canvas, { width, height }) {
  const [wide, high] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== wide || canvas.height !== high) Object.assign(canvas, { width: wide, height: high });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Panel & { bare?: boolean }} panel A bare one has no axes and no text.
 * @param {Frame} frame
 * @param {Theme} theme
 * @param {boolean} isMoving Whether the canvas may keep the margins that it has.
 */
export function paint(canvas, panel, frame, theme, isMoving = false) {
  /** @type {Layer[]} */
  const layers = plainLayers(panel, frame, theme);
  /** @type {PlacedText[]} */
  const texts = textsOf(panel, frame, theme);
  const { left, top, w, h } = frame;
  /** @param {PlacedText} text */
  const isInside = ({ x, y, backed }) =>
    backed && frame.contains(x - backed + 1, y) && frame.contains(x + backed - 1, y);
  const [inside, outside] = [true, false].map((side) =>
    texts.filter((text) => Boolean(isInside(text)) === side),
  );
  // Through a drag, all that lies round the frame stays as it is. Text that crosses its edge cannot.
  const hasNewMargins =
    isNews(canvas, [frame, panel.axes, outside, theme, devicePixelRatio]) ||
    outside.some(({ backed }) => backed);
  const isKept = isMoving && !hasNewMargins && Number.isInteger(devicePixelRatio);
  const context = isKept
    ? /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"))
    : clearCanvas(canvas, frame);
  if (!(isKept || panel.bare)) paintMargins(context, frame, theme);
  context.save();
  context.beginPath();
  context.rect(left, top, w, h);
  context.clip();
  try {
    if (isKept) context.clearRect(left, top, w, h);
    // As in Plotly, the shading lies under the grid.
    for (const layer of layers) if (layer.kind === "field") paintLayer(context, layer, frame, theme);
    if (!panel.bare) paintGrid(context, frame, theme);
    for (const layer of layers) if (layer.kind !== "field") paintLayer(context, layer, frame, theme);
    for (const text of inside) paintText(context, text, theme);
  } finally {
    context.restore();
  }
  for (const text of isKept ? [] : outside) paintText(context, text, theme);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Layer} layer
 * @param {Frame} frame
 * @param {Theme} theme
 */
export function paintLayer(context, layer, frame, theme) {
  context.save();
  try {
    paintKind(layer, context, frame, theme);
  } finally {
    context.restore();
  }
}

/** @type {ByKind<FlatKind, [CanvasRenderingContext2D, Frame, Theme], void>} */
const PAINTERS = {
  labels() {}, // placed with the panel's other text

  field(layer, context, frame, theme) {
    context.drawImage(fieldImage(layer, theme), frame.left, frame.top, frame.w, frame.h);
  },

  curves(layer, context, frame, theme) {
    const [xs, ys] = layer.paths;
    const width = layer.width * theme.scale;
    let penDown = false;
    context.beginPath();
    xs.forEach((x, index) => {
      const isGap = x === null || ys[index] === null;
      if (!isGap) context[penDown ? "lineTo" : "moveTo"](frame.x(x), frame.y(ys[index]));
      penDown = !isGap;
    });
    context.fillStyle = faded(theme.color(layer.color), layer.fill);
    if (layer.fill) context.fill();
    context.strokeStyle = faded(theme.color(layer.color), layer.opacity);
    context.lineWidth = width;
    context.lineJoin = "round";
    context.setLineDash(dashPattern(layer.dash, width));
    if (width) context.stroke();
  },

  points(layer, context, frame, theme) {
    context.globalAlpha = layer.opacity;
    context.resetTransform();
    const ratio = devicePixelRatio;
    for (const group of markerGroups(layer, theme)) {
      const stamps = new Map();
      for (const index of group.indices) {
        const size = Math.round(group.size(index) * 2) / 2;
        if (!stamps.has(size)) stamps.set(size, stampOf(group, size, ratio));
        const { stamp, half } = stamps.get(size);
        const [x, y] = [frame.x(layer.at[0][index]), frame.y(layer.at[1][index])];
        context.drawImage(stamp, Math.round(x * ratio - half), Math.round(y * ratio - half));
      }
    }
  },
};
const paintKind = byKind("a flat panel", PAINTERS);

// Copying a marker is several times quicker than drawing it. A stamp depends on its key alone.
const STAMPS = new Map();
const MOST_STAMPS = 500;

/**
 * @param {ReturnType<typeof markerGroups>[number]} group
 * @param {number} size
 * @param {number} ratio
 * @returns {{ stamp: ImageBitmap, half: number }}
 */
function stampOf({ shape, fill, stroke, strokeWidth }, size, ratio) {
  const key = [shape.name, fill, stroke, strokeWidth, size, ratio].join();
  if (STAMPS.size > MOST_STAMPS) STAMPS.clear();
  if (!STAMPS.has(key)) {
    const side = Math.ceil((1.3 * size + 2 * strokeWidth) * ratio) + 2;
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(side, side).getContext("2d")
    );
    const outline = new Path2D(shape.outline(side / 2, side / 2, (size * ratio) / 2));
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: strokeWidth * ratio });
    context.fill(outline);
    context.stroke(outline);
    STAMPS.set(key, { stamp: context.canvas.transferToImageBitmap(), half: side / 2 });
  }
  return STAMPS.get(key);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {Theme} theme
 */
function paintGrid(context, { left, top, w, h, x, y, xTicks, yTicks }, theme) {
  context.fillStyle = theme.grid;
  for (const [value] of xTicks) context.fillRect(x(value) - 0.5, top, 1, h);
  for (const [value] of yTicks) context.fillRect(left, y(value) - 0.5, w, 1);
}

/** @type {typeof paintGrid} */
function paintMargins(context, frame, theme) {
  const { left, top, w, h, text } = frame;
  context.font = `${text}px ${theme.font}`;
  context.textBaseline = "alphabetic";
  const gap = 0.2 * text + 3; // as Plotly leaves, so that the ticks hold still when it takes over
  context.fillStyle = theme.muted;
  context.textAlign = "center";
  for (const [value, label] of frame.xTicks) context.fillText(label, frame.x(value), top + h + gap + text);
  context.textAlign = "right";
  for (const [value, label] of frame.yTicks)
    context.fillText(label, left - gap, frame.y(value) + text * 0.35);
  context.strokeStyle = faded(theme.muted, 0.5);
  context.lineWidth = 1;
  context.strokeRect(left - 0.5, top - 0.5, w + 1, h + 1);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {PlacedText} placed
 * @param {Theme} theme
 */
function paintText(context, { text, x, y, size, color, bold, upright, backed }, theme) {
  context.save();
  context.translate(x, y);
  if (upright) context.rotate(-Math.PI / 2);
  context.fillStyle = faded(theme.paper, 0.75);
  if (backed) context.fillRect(1.5 - backed, -size * 0.62, 2 * backed - 3, size * 1.24);
  context.font = `${bold ? 600 : 400} ${size}px ${theme.font}`;
  Object.assign(context, {
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: theme.color(color ?? "ink"),
  });
  context.fillText(text, 0, 1);
  context.restore();
}
