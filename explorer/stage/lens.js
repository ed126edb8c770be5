// Where things fall in a 3D panel, in pixels, and which position a pixel stands for. Plotly sees alike.

import { clamp } from "./dom.js";

/** @import { Panel, State } from "./wire.js" */

export const HOME_CAMERA = [1.1, -1.65, 0.68, 0, 0, -0.16];
const HALF_VIEW = Math.tan(Math.PI / 8); // Plotly's eye sees 45° from top to bottom

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: number[], b: number[]) => number[]} */
const minus = (a, b) => a.map((value, axis) => value - b[axis]);
/** @type {(a: number[], b: number[]) => number[]} */
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
/** @param {number[]} vector */
const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));

/**
 * The box round the axes, and the margin above it.
 * @param {Panel} panel
 * @param {number} width
 * @param {number} height
 * @param {number} text The size of its text.
 */
export function boxOf({ axes, layers, features, equal, title }, width, height, text) {
  // Three features are a space, and get a cube. Heights over a floor get a lower box.
  const isSpace = features === 3 || !(features || layers.some(({ kind }) => kind === "surface"));
  const spans = axes.map((axis) => axis.high - axis.low);
  const longest = Math.max(...spans.slice(0, isSpace ? 3 : 2));
  // A tall, narrow panel would cut off the sides of the box, and the axes' names beside it.
  const room = Math.max(width - 5 * text, width / 2);
  const zoom = (isSpace ? 1.03 : 1.24) * Math.min(1, room / height / (isSpace ? 1.15 : 1.35));
  const sides = spans.map(
    (span, axis) => zoom * (axis === 2 && !isSpace ? 0.62 : equal ? span / longest : 1),
  );
  return { sides, top: title ? Math.round(text * 1.6) : 0 };
}

/**
 * @param {Panel} panel
 * @param {number} width
 * @param {number} height
 * @param {number} text
 * @param {State["camera"]} camera
 */
export function lensOf(panel, width, height, text, camera) {
  const { axes } = panel;
  const { sides, top } = boxOf(panel, width, height, text);
  const [eye, centre] = [0, 3].map((first) => (camera ?? HOME_CAMERA).slice(first, first + 3));
  const ahead = unit(minus(centre, eye));
  const right = unit(cross(ahead, [0, 0, 1]));
  const up = cross(right, ahead);
  const [middleX, middleY, focus] = [width / 2, (top + height) / 2, (height - top) / 2 / HALF_VIEW];
  /** @param {number[]} at */
  const inBox = (at) =>
    axes.map(({ low, high }, axis) => ((at[axis] - low) / (high - low) - 0.5) * sides[axis]);
  /** @type {(x: number, y: number) => number[]} */
  const rayThrough = (x, y) =>
    ahead.map((value, axis) => value + (right[axis] * (x - middleX) + up[axis] * (middleY - y)) / focus);
  /** @type {(ray: number[], distance: number) => number[]} */
  const along = (ray, distance) =>
    axes.map(
      ({ low, high }, axis) =>
        low + (high - low) * clamp((eye[axis] + distance * ray[axis]) / sides[axis] + 0.5, 0, 1),
    );
  // Points on a surface have two features, and so move level with the floor.
  const normal = panel.features === 3 ? ahead : [0, 0, 1];
  /** @type {(ray: number[], through: number[]) => number} */
  const toPlane = (ray, through) => dot(minus(through, eye), normal) / dot(ray, normal);

  const [away, diagonal] = [-dot(eye, ahead), Math.hypot(...sides)];
  /**
   * A position's pixel, and how near it is: from 0 at the back of the box to 1 at its front.
   * @param {number[]} at
   */
  const seen = (at) => {
    const ray = minus(inBox(at), eye);
    const distance = Math.max(dot(ray, ahead), 1e-9);
    const [x, y] = [
      middleX + (focus * dot(ray, right)) / distance,
      middleY - (focus * dot(ray, up)) / distance,
    ];
    return [x, y, 0.5 + (away - distance) / diagonal];
  };

  return {
    seen,
    /** @param {number[]} at */
    pixel: (at) => seen(at).slice(0, 2),
    /** @param {number} nearness */
    inverseDistance: (nearness) => 1 / (away - (nearness - 0.5) * diagonal),
    /** The box's depth, in pixels. */
    depth: (focus * diagonal) / away,
    /** For each axis, the walls whose inside faces the eye: true for the one at its high end. */
    farWalls: sides.map((side, axis) =>
      [false, true].filter((isHigh) => (isHigh ? 1 : -1) * eye[axis] < side / 2),
    ),

    /**
     * Where a point goes when it is dragged to this pixel, in the plane that faces the camera.
     * @param {number[]} pixel
     * @param {number[]} from
     */
    moved([x, y], from) {
      const ray = rayThrough(x, y);
      const distance = toPlane(ray, inBox(from));
      return along(ray, distance >= 0 && distance < 100 ? distance : 100);
    },

    /**
     * Where a new point goes: in that plane through the middle of the box, or as near it as the box allows.
     * Under a surface it goes on the floor. Null if the pixel misses the box.
     * @param {number[]} pixel
     */
    placed([x, y]) {
      const ray = rayThrough(x, y);
      const walls = sides.map((side, axis) =>
        [-side, side].map((wall) => (wall / 2 - eye[axis]) / ray[axis]),
      );
      const enters = Math.max(0, ...walls.map((pair) => Math.min(...pair)));
      const leaves = Math.min(...walls.map((pair) => Math.max(...pair)));
      const distance = toPlane(ray, [0, 0, panel.features === 3 ? 0 : -sides[2] / 2]);
      const isOffFloor = panel.features < 3 && !(distance >= enters - 1e-6 && distance <= leaves + 1e-6);
      return enters > leaves || isOffFloor ? null : along(ray, clamp(distance, enters, leaves));
    },
  };
}
