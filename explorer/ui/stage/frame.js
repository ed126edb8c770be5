// Where things fall in a flat panel, in pixels. The canvas and Plotly share it, so they draw alike.

import { clamp } from "./dom.js";
import { channels, shapeOf } from "./theme.js";

export const longestTick = (panel) => Math.max(0, ...panel.axes[1].ticks.map(([, label]) => label.length));

export function frameOf(panel, width, height, theme, tickLetters = longestTick(panel)) {
  const [xAxis, yAxis] = panel.axes;
  const text = panel.side ? theme.text * 0.9 : theme.text;
  const margin = panel.bare
    ? { left: 0, right: 0, top: 0, bottom: 0 }
    : {
        left: text * (0.55 * tickLetters + (yAxis.title ? 2.2 : 0.9)),
        right: text * 0.9,
        top: text * (panel.title ? 1.7 : 0.5),
        bottom: text * (xAxis.title ? 3 : 1.6),
      };
  const room = [Math.max(width - margin.left - margin.right, 10), Math.max(height - margin.top - margin.bottom, 10)];
  const spans = [xAxis.high - xAxis.low, yAxis.high - yAxis.low];
  const unit = Math.min(room[0] / spans[0], room[1] / spans[1]);
  const [w, h] = (panel.equal && !panel.bare ? spans.map((span) => span * unit) : room).map(Math.round);
  const left = Math.round(margin.left + (room[0] - w) / 2);
  const top = Math.round(margin.top + (room[1] - h) / 2);
  const x = (value) => left + ((value - xAxis.low) / spans[0]) * w;
  const y = (value) => top + h - ((value - yAxis.low) / spans[1]) * h;
  const widest = Math.max(0, ...xAxis.ticks.map(([, label]) => label.length));
  return {
    left, top, w, h, width, height, text, x, y,
    yTitleAt: left - margin.left + text * 0.7,
    xTicks: thinned(xAxis.ticks, x, text * (0.55 * widest + 0.6)),
    yTicks: thinned(yAxis.ticks, y, text * 1.2),
    contains: (px, py) => px >= left && px <= left + w && py >= top && py <= top + h,
    toData: (px, py) => [
      xAxis.low + clamp((px - left) / w, 0, 1) * spans[0],
      yAxis.low + clamp((top + h - py) / h, 0, 1) * spans[1],
    ],
  };
}

function thinned(ticks, toPixel, least) {
  if (ticks.length < 3) return ticks;
  const every = Math.ceil(least / Math.abs(toPixel(ticks[1][0]) - toPixel(ticks[0][0])));
  const anchor = Math.max(ticks.findIndex(([value]) => value === 0), 0);
  return ticks.filter((_, index) => (index - anchor) % every === 0);
}

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, size, theme, bold = false) {
  ruler.font = `${bold ? 600 : 400} ${size}px ${theme.font}`;
  return ruler.measureText(text).width;
}

// All the text of a panel but its ticks, each by its centre. Labels stay inside and out of each other's way.
export function textsOf(panel, frame, theme) {
  if (panel.bare) return [];
  const { left, top, w, h, text: size } = frame;
  const fitted = (text, room, bold) => Math.min(size, (size * room) / (textWidth(text, size, theme, bold) || 1));
  const [xTitle, yTitle] = panel.axes.map((axis) => axis.title);
  const texts = [
    { text: panel.title, x: left + w / 2, y: top - size * 0.8, size: fitted(panel.title, w + size, true), bold: true },
    { text: xTitle, x: left + w / 2, y: top + h + size * 2.1, size: fitted(xTitle, w + size) },
    { text: yTitle, x: frame.yTitleAt, y: top + h / 2, size: fitted(yTitle, h + size), upright: true },
  ];
  const boxes = [];
  const label = (text, [px, py], side, color, gap) => {
    if (!text || !frame.contains(px, py)) return;
    const half = textWidth(text, size, theme, true) / 2 + 2;
    const [dx, dy] = { center: [0, 0], left: [-1, 0], right: [1, 0], above: [0, -1], below: [0, 1] }[side];
    const x = clamp(px + dx * (half + gap), left + half, left + w - half);
    const wanted = py + dy * (size * 0.6 + gap);
    const heights = [0, 1, -1, 2, -2].map((rows) => clamp(wanted + rows * (dy || 1) * size * 1.25, top + size * 0.7, top + h - size * 0.7));
    const isFree = (y) => boxes.every((box) => Math.abs(box.x - x) > box.half + half || Math.abs(box.y - y) > size * 1.2);
    const y = heights.find(isFree) ?? heights[0];
    boxes.push({ x, y, half });
    texts.push({ text, x, y, size, color, bold: true, backed: half });
  };
  for (const layer of panel.layers) {
    const at = (index) => [frame.x(layer.at[0][index]), frame.y(layer.at[1][index])];
    if (layer.kind === "labels") layer.texts.forEach((text, index) => label(text, at(index), layer.side, layer.color, 6));
    if (layer.kind === "handle") label(layer.label, at(0), "above", layer.color, 12 * theme.scale);
  }
  return texts.filter(({ text }) => text);
}

// A layer of points as groups that share one look.
export function markerGroups(layer, theme) {
  const rows = [...layer.at[0].keys()].filter((index) => layer.at.every((column) => column[index] !== null));
  return [...new Set(layer.classes ?? [null])].map((label) => {
    const indices = layer.classes ? rows.filter((index) => layer.classes[index] === label) : rows;
    const color = theme.color(label ?? layer.color);
    const shape = shapeOf(layer.ring || layer.round ? 0 : label ?? (typeof layer.color === "number" ? layer.color : 0));
    return {
      indices, shape, color,
      fill: layer.ring ? "rgba(0,0,0,0)" : layer.hollow ? theme.paper : color,
      stroke: layer.ring || layer.hollow ? color : theme.paper,
      strokeWidth: (layer.ring ? 1.3 : layer.hollow ? 1.6 : 0.7) * theme.scale,
      size: (index) => (layer.size[index] ?? layer.size) * shape.size * theme.scale,
    };
  });
}

// Arrows and handles as the plainer layers that they are made of.
export function plainLayers(panel, frame, theme) {
  return panel.layers.flatMap((layer) => {
    if (layer.kind === "handle") {
      const dot = { kind: "points", at: layer.at, color: layer.color, opacity: 1 };
      return [{ ...dot, size: 21, opacity: 0.25, round: true }, { ...dot, size: 21, ring: true }, { ...dot, size: 10 }];
    }
    if (layer.kind !== "arrows") return [layer];
    const [shafts, heads] = [panel.axes.map(() => []), panel.axes.map(() => [])];
    const add = (paths, ...points) => paths.forEach((path, axis) => path.push(...points.map((point) => point[axis]), null));
    layer.start[0].forEach((_, index) => {
      const [from, to] = [layer.start, layer.end].map((ends) => ends.map((column) => column[index]));
      if ([...from, ...to].includes(null)) return;
      const head = arrowHead(from, to, panel, frame, (6 + 2.4 * layer.width) * theme.scale);
      if (!head) return;
      add(shafts, from, frame ? head.base : to);
      add(heads, head.barbs[0], to, head.barbs[1], head.barbs[0]);
    });
    const curves = { ...layer, kind: "curves", opacity: 1, fill: 0 };
    return [{ ...curves, paths: shafts }, { ...curves, paths: heads, dash: "solid", fill: 1, width: frame ? 1 : layer.width }];
  });
}

function arrowHead(from, to, panel, frame, size) {
  const pixels = frame ? [frame.w, frame.h] : [350, 350, 350];
  const unit = panel.axes.map((axis, index) => pixels[index] / (axis.high - axis.low));
  const along = to.map((value, axis) => (value - from[axis]) * unit[axis]);
  const length = Math.hypot(...along);
  if (length < 1) return null;
  const flat = Math.hypot(along[0], along[1]);
  const across = flat ? [-along[1] / flat, along[0] / flat, 0] : [1, 0, 0];
  const depth = Math.min(size, length * 0.6);
  const point = (side) => to.map((value, axis) => value + (depth * (side * across[axis] - along[axis] / length)) / unit[axis]);
  return { base: point(0), barbs: [point(0.42), point(-0.42)] };
}

// A field as a small image, which the browser stretches smoothly.
export function fieldImage(layer, theme) {
  const [rows, columns] = layer.shape;
  const image = new ImageData(columns, rows);
  const strength = atob(layer.strength);
  let cell = 0;
  (layer.ends ?? [rows * columns]).forEach((end, run) => {
    const [red, green, blue] = channels(theme.color(layer.classes?.[run] ?? "ink"));
    for (; cell < end; cell++) {
      const at = 4 * ((rows - 1 - Math.floor(cell / columns)) * columns + (cell % columns));
      image.data[at] = red;
      image.data[at + 1] = green;
      image.data[at + 2] = blue;
      image.data[at + 3] = strength.charCodeAt(cell) * theme.shade * (layer.classes ? 1 : 1.6);
    }
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}
