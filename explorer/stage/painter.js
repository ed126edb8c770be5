// Paints a flat panel on a canvas. Plotly redraws too slowly to follow a hand.

import { textsOf } from "./frame.js";
import { fieldImage, markerGroups, plainLayers } from "./marks.js";
import { dashPattern, faded } from "./theme.js";

export function clearCanvas(canvas, { width, height }) {
  const [wide, high] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== wide || canvas.height !== high) Object.assign(canvas, { width: wide, height: high });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

export function paint(canvas, panel, frame, theme) {
  const context = clearCanvas(canvas, frame);
  if (!panel.bare) paintAxes(context, frame, theme);
  context.save();
  context.beginPath();
  context.rect(frame.left, frame.top, frame.w, frame.h);
  context.clip();
  for (const layer of plainLayers(panel, frame, theme)) paintLayer(context, layer, frame, theme);
  context.restore();
  for (const text of textsOf(panel, frame, theme)) paintText(context, text, theme);
}

export function paintLayer(context, layer, frame, theme) {
  context.save();
  PAINTERS[layer.kind]?.(context, layer, frame, theme);
  context.restore();
}

const PAINTERS = {
  field(context, layer, frame, theme) {
    context.drawImage(fieldImage(layer, theme), frame.left, frame.top, frame.w, frame.h);
  },

  curves(context, layer, frame, theme) {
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

  points(context, layer, frame, theme) {
    context.globalAlpha = layer.opacity;
    context.resetTransform();
    const ratio = devicePixelRatio;
    for (const group of markerGroups(layer, theme)) {
      const stamps = new Map();
      for (const index of group.indices) {
        const size = Math.round(group.size(index) * 2) / 2;
        if (!stamps.has(size)) stamps.set(size, stampOf(group, size, ratio));
        const stamp = stamps.get(size);
        const [x, y] = [frame.x(layer.at[0][index]), frame.y(layer.at[1][index])];
        context.drawImage(
          stamp,
          Math.round(x * ratio - stamp.width / 2),
          Math.round(y * ratio - stamp.height / 2),
        );
      }
    }
  },
};

// Copying a marker is several times quicker than drawing it.
const STAMPS = new Map();
const MOST_STAMPS = 500;

function stampOf({ shape, fill, stroke, strokeWidth }, size, ratio) {
  const key = [shape.name, fill, stroke, strokeWidth, size, ratio].join();
  if (STAMPS.size > MOST_STAMPS) STAMPS.clear();
  if (!STAMPS.has(key)) {
    const side = Math.ceil((1.3 * size + 2 * strokeWidth) * ratio) + 2;
    const context = new OffscreenCanvas(side, side).getContext("2d");
    const outline = new Path2D(shape.outline(side / 2, side / 2, (size * ratio) / 2));
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: strokeWidth * ratio });
    context.fill(outline);
    context.stroke(outline);
    STAMPS.set(key, context.canvas.transferToImageBitmap());
  }
  return STAMPS.get(key);
}

function paintAxes(context, frame, theme) {
  const { left, top, w, h, text } = frame;
  context.font = `${text}px ${theme.font}`;
  context.textBaseline = "middle";
  const rule = (x, y, width, height) => {
    context.fillStyle = theme.grid;
    context.fillRect(x, y, width, height);
    context.fillStyle = theme.muted;
  };
  context.textAlign = "center";
  for (const [value, label] of frame.xTicks) {
    rule(frame.x(value) - 0.5, top, 1, h);
    context.fillText(label, frame.x(value), top + h + text * 0.8);
  }
  context.textAlign = "right";
  for (const [value, label] of frame.yTicks) {
    rule(left, frame.y(value) - 0.5, w, 1);
    context.fillText(label, left - 4, frame.y(value));
  }
  context.strokeStyle = faded(theme.muted, 0.5);
  context.lineWidth = 1;
  context.strokeRect(left - 0.5, top - 0.5, w + 1, h + 1);
}

function paintText(context, { text, x, y, size, color, bold, upright, backed }, theme) {
  context.save();
  context.translate(x, y);
  if (upright) context.rotate(-Math.PI / 2);
  context.fillStyle = faded(theme.paper, 0.75);
  if (backed) context.fillRect(-backed, -size * 0.65, 2 * backed, size * 1.3);
  context.font = `${bold ? 600 : 400} ${size}px ${theme.font}`;
  Object.assign(context, {
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: theme.color(color ?? "ink"),
  });
  context.fillText(text, 0, 1);
  context.restore();
}
