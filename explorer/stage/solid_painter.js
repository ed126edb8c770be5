// Paints a 3D panel on a canvas while it moves. It covers the box that Plotly drew, whose labels stay in sight.

import { byKind } from "./layers.js";
import { plainLayers } from "./marks.js";
import { paintLayer } from "./painter.js";
import { IN_PIXELS } from "./sketch.js";
import { surfaceColors, wallColors } from "./solid_figure.js";
import { channels } from "./theme.js";

/** @import { ByKind, SolidKind } from "./layers.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Column, Layer, Panel } from "./wire.js" */

/** @typedef {ReturnType<typeof import("./lens.js").lensOf>} Lens */
/** @typedef {{ faces: Map<string, Path2D>, hidden: Layer[], clear: Layer[] }} Slab */

// Things are painted from the back, a slab at a time, since one path of many faces fills far sooner than each.
const SLABS = 12;
const ON_A_FACE = 0.01; // of the box's depth
const SHADES = 40;
const MARKERS = 1.3; // Plotly draws them this much larger in 3D

class Space {
  /** @type {Slab[]} */
  slabs = Array.from({ length: SLABS }, () => ({ faces: new Map(), hidden: [], clear: [] }));
  /** @type {number[][][]} */
  triangles = [];

  /**
   * @param {Panel} panel
   * @param {Lens} lens
   * @param {Theme} theme
   */
  constructor({ axes }, lens, theme) {
    this.axes = axes;
    this.lens = lens;
    this.theme = theme;
  }

  /** @param {Column[]} columns */
  seen([xs, ys, zs]) {
    return xs.map((x, index) => {
      const [y, z] = [ys[index], zs[index]];
      return x === null || y === null || z === null ? null : this.lens.seen([x, y, z]);
    });
  }

  /** @param {number} nearness From 0 to 1. */
  slabAt(nearness) {
    return this.slabs[Math.max(Math.min(Math.floor(nearness * SLABS), SLABS - 1), 0)];
  }

  /**
   * Whether a face lies in front of this place. Slabs cannot tell, since one face may reach through them all.
   * @param {number[]} seen
   */
  hides([x, y, nearness]) {
    return this.triangles.some((corners) => {
      const [a, b, c] = [corners[0], corners[1], corners[2]];
      if (x < Math.min(a[0], b[0], c[0]) || x > Math.max(a[0], b[0], c[0])) return false;
      const area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
      const u = ((x - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (y - a[1])) / area;
      const v = ((b[0] - a[0]) * (y - a[1]) - (x - a[0]) * (b[1] - a[1])) / area;
      if (!(u >= 0 && v >= 0 && u + v <= 1)) return false;
      // In perspective it is the inverse of the distance that runs evenly across the screen.
      const { inverseDistance: of } = this.lens;
      return (1 - u - v) * of(a[2]) + u * of(b[2]) + v * of(c[2]) > of(nearness + ON_A_FACE);
    });
  }

  /**
   * @param {(number[] | null)[]} corners
   * @param {number[]} color
   * @param {number} opacity
   */
  addFace(corners, color, opacity) {
    const [a, b, c] = corners;
    if (!a || !b || !c) return;
    this.triangles.push([a, b, c]);
    const [u, v] = [b, c].map(([x, y, near]) => [x - a[0], y - a[1], (near - a[2]) * this.lens.depth]);
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    const facing = Math.abs(normal[2]) / (Math.hypot(...normal) || 1);
    const light = Math.round((opacity < 1 ? 0.76 + 0.16 * facing : 0.94 + 0.06 * facing) * SHADES) / SHADES;
    const fill = `rgba(${color.map((value) => Math.round(value * light))},${opacity})`;
    const { faces } = this.slabAt((a[2] + b[2] + c[2]) / 3);
    const path = faces.get(fill) ?? new Path2D();
    faces.set(fill, path);
    // All the same way round, or neighbours would leave a seam.
    const [second, third] = normal[2] > 0 ? [b, c] : [c, b];
    path.moveTo(a[0], a[1]);
    path.lineTo(second[0], second[1]);
    path.lineTo(third[0], third[1]);
  }
}

/** @param {(number[] | null)[]} seen */
const flat = (seen) => [0, 1].map((axis) => seen.map((at) => at?.[axis] ?? null));

/** @type {<T>(lines: T[]) => T[]} Every other line of a grid, and its last. */
const thinned = (lines) => lines.filter((_, index) => index % 2 === 0 || index === lines.length - 1);

/** @type {ByKind<SolidKind, [Space], void>} */
const ADD = {
  labels() {}, // they come back when the picture rests

  curves(layer, space) {
    const isOnFloor = layer.paths[2].every((z) => z === null || z <= space.axes[2].low);
    (isOnFloor ? space.slabAt(0).hidden : space.slabAt(1).clear).push({
      ...layer,
      fill: 0,
      paths: flat(space.seen(layer.paths)),
    });
  },

  points(layer, space) {
    const seen = space.seen(layer.at);
    const lists = seen.map((at) => at && space.slabAt(at[2])[space.hides(at) ? "hidden" : "clear"]);
    for (const list of new Set(lists))
      list?.push({ ...layer, at: flat(seen.map((at, index) => (lists[index] === list ? at : null))) });
  },

  mesh({ vertices, faces: [first, second, third], color, opacity }, space) {
    const [seen, tint] = [
      space.seen(vertices),
      channels(space.theme.color(color === "muted" ? "sheet" : color)),
    ];
    for (const [face, corner] of first.entries())
      space.addFace([seen[corner], seen[second[face]], seen[third[face]]], tint, opacity);
  },

  surface(layer, space) {
    const [x, y, z] = [thinned(layer.x), thinned(layer.y), thinned(layer.z).map(thinned)];
    const seen = z.map((row, index) => space.seen([x, x.map(() => y[index]), row]));
    const colors = surfaceColors(layer, space.theme);
    const heights = z.flat().filter((height) => height !== null);
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    /** @param {number} height */
    const colorAt = (height) => {
      const place = (Math.round(((height - low) / (high - low || 1)) * 16) / 16) * (colors.length - 1);
      const [below, above] = [colors[Math.floor(place)], colors[Math.ceil(place)]];
      return below.map((value, channel) => value + (place % 1) * (above[channel] - value));
    };
    for (let row = 1; row < y.length; row++)
      for (let column = 1; column < x.length; column++) {
        const [own, across] = [z[row][column], z[row - 1][column - 1]];
        if (own === null || across === null) continue;
        const [color, diagonal] = [
          colorAt((own + across) / 2),
          [seen[row][column], seen[row - 1][column - 1]],
        ];
        space.addFace([...diagonal, seen[row][column - 1]], color, 1);
        space.addFace([...diagonal, seen[row - 1][column]], color, 1);
      }
  },
};
const add = byKind("a 3D panel", ADD);

/**
 * The three far walls, which between them hide all that is in the box.
 * @param {CanvasRenderingContext2D} context
 * @param {Space} space
 */
function paintWalls(context, { axes, lens, theme }) {
  const { wall, grid } = wallColors(theme);
  const middle = axes.map(({ low, high }) => (low + high) / 2);
  /** @param {number[][]} positions */
  const through = (positions) => new Path2D(`M${positions.map(lens.pixel).join("L")}`);
  for (const [axis, { low, high }] of axes.entries())
    for (const end of lens.farWalls[axis].map((isHigh) => (isHigh ? high : low))) {
      const [u, v] = [0, 1, 2].filter((other) => other !== axis);
      /** @type {(first: number, second: number) => number[]} */
      const at = (first, second) => middle.with(axis, end).with(u, first).with(v, second);
      const [{ low: u0, high: u1 }, { low: v0, high: v1 }] = [axes[u], axes[v]];
      const outline = through([at(u0, v0), at(u1, v0), at(u1, v1), at(u0, v1), at(u0, v0)]);
      Object.assign(context, { fillStyle: wall, strokeStyle: wall, lineWidth: 1 });
      context.fill(outline);
      context.stroke(outline);
      Object.assign(context, { strokeStyle: grid, lineWidth: 0.6 });
      for (const [tick] of axes[u].ticks) context.stroke(through([at(tick, v0), at(tick, v1)]));
      for (const [tick] of axes[v].ticks) context.stroke(through([at(u0, tick), at(u1, tick)]));
    }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Panel} panel
 * @param {Lens} lens
 * @param {Theme} theme
 */
export function paintSolid(context, panel, lens, theme) {
  const space = new Space(panel, lens, theme);
  /** @type {Layer[]} */
  const layers = plainLayers(panel, null, theme);
  const hasFaces = (/** @type {Layer} */ { kind }) => Number(kind === "mesh" || kind === "surface");
  for (const layer of layers.toSorted((a, b) => hasFaces(b) - hasFaces(a))) add(layer, space);
  paintWalls(context, space);
  // In 3D Plotly gives a marker no pale rim, and a hollow one no filling.
  const larger = { ...theme, markers: theme.markers * MARKERS, paper: "transparent" };
  /** @param {"hidden" | "clear"} side */
  const paintMarks = (side) => {
    for (const layer of space.slabs.flatMap((slab) => slab[side]))
      paintLayer(context, layer, IN_PIXELS, larger);
  };
  paintMarks("hidden");
  for (const { faces } of space.slabs)
    for (const [fill, path] of faces) {
      Object.assign(context, { fillStyle: fill, strokeStyle: fill, lineWidth: 1, lineJoin: "bevel" });
      context.fill(path);
      if (fill.endsWith(",1)")) context.stroke(path); // an opaque surface would show seams between its shades
    }
  paintMarks("clear");
}
