// Small pictures of the conics and quadrics, as strokes on a grid of 24 by 24, by the shape's name.

/** @type {(x: number, y: number, rx: number, ry: number) => string} */
const oval = (x, y, rx, ry) => `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0`;
/** @type {(x: number, y: number, rx: number, ry: number) => string} The half of an oval that faces us. */
const rim = (x, y, rx, ry) => `M${x - rx} ${y}a${rx} ${ry} 0 0 0 ${2 * rx} 0`;
/** @type {(x: number, y: number) => string} */
const dot = (x, y) => oval(x, y, 1.3, 1.3) + oval(x, y, 0.5, 0.5);
/** @type {(rx: number, ry: number) => string} */
const tube = (rx, ry) => `${oval(12, 6, rx, ry)}${rim(12, 18, rx, ry)}M${12 - rx} 6v12M${12 + rx} 6v12`;

/** @type {Record<string, string>} */
export const SHAPE_ICONS = {
  "two points": `M2 12h20${dot(7, 12)}${dot(17, 12)}`,
  line: "M8 21L16 3",
  "parallel lines": "M8 3v18M16 3v18",
  "crossing lines": "M4 4l16 16M20 4L4 20",
  circle: oval(12, 12, 8, 8),
  point: dot(12, 12),
  empty: `${oval(12, 12, 4.5, 4.5)}M7 18L17 6`,
  ellipse: oval(12, 12, 10, 5.5),
  parabola: "M4 3Q12 37 20 3",
  hyperbola: "M3 3Q15 12 3 21M21 3Q9 12 21 21",
  plane: "M2 17l6-10h14l-6 10z",
  "parallel planes": "M2 10l6-6h14l-6 6zM2 20l6-6h14l-6 6z",
  "crossing planes": "M3 3l18 6v12L3 15zM12 6l7-4v6M12 18l-7 4v-6M12 6v12",
  sphere: oval(12, 12, 9, 9) + rim(12, 12, 9, 3.2),
  ellipsoid: oval(12, 12, 10.5, 6.5) + rim(12, 12, 10.5, 2.6),
  "elliptic paraboloid": `${oval(12, 6, 8, 2.8)}M4 6Q12 36 20 6`,
  "hyperbolic paraboloid":
    "M3 5Q12 20 21 5M3 5Q1 9 3 16Q8 16 10 21Q14 14 21 18Q23 10 21 5M10 21Q10 15 12 12.5",
  "circular cylinder": tube(5.5, 3.2),
  "elliptic cylinder": tube(10, 2.6),
  "parabolic cylinder": "M2 8Q8 32 14 8l8-4M2 8l8-4Q11 7 12.5 11M22 4Q20 14 17 16L9.5 19.7",
  "hyperbolic cylinder": "M2 2Q15 6 2 10v12Q9 20 8.5 18V6M22 2Q9 6 22 10v12Q15 20 15.5 18V6",
  "hyperboloid of one sheet": `${oval(12, 4.5, 8, 2.3)}${rim(12, 19.5, 8, 2.3)}M4 5Q13 12 4 19M20 5Q11 12 20 19`,
  cone: `${oval(12, 4.5, 8, 2.3)}${rim(12, 19.5, 8, 2.3)}M4.3 5.2L20 19.5M19.7 5.2L4 19.5`,
  "hyperboloid of two sheets": `${oval(12, 3.8, 7, 2)}M5 4.2Q12 17 19 4.2${rim(12, 20, 7, 2)}M5 20Q12 7 19 20`,
};
