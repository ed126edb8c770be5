// What a lesson puts over the first plot: the student's line, and a ring round the place that it points at.

import { element } from "../dom.js";

/** @import { Panel } from "../panel.js" */

/** @typedef {[number, number][]} Line Two points, in the data's units. */

const SHORTEST_STROKE = 12;
const RING = 18;

export class Overlay {
  /** @type {Line | null} */
  line = null;
  /** @type {number[] | null} */
  place = null;
  /** @type {Panel | undefined} */
  panel;
  stroke = element("path", { class: "own-line" });
  ring = element("path", { class: "ring" });
  node = element("svg", { class: "overlay", "aria-hidden": true }, this.stroke, this.ring);

  /** @param {(line: Line) => void} onDrawn */
  constructor(onDrawn) {
    const { node } = this;
    /** @type {{ pixel: number[], at: [number, number], before: Line | null } | null} */
    let start = null;
    /** @param {PointerEvent} event */
    const locate = (event) => {
      const { left, top } = node.getBoundingClientRect();
      const pixel = [event.clientX - left, event.clientY - top];
      return { pixel, at: /** @type {[number, number]} */ (this.panel?.frame?.toData(pixel[0], pixel[1])) };
    };
    node.onpointerdown = (event) => {
      event.stopPropagation();
      node.setPointerCapture(event.pointerId);
      start = { ...locate(event), before: this.line };
    };
    node.onpointermove = (event) => {
      event.stopPropagation();
      if (!start) return;
      const { pixel, at } = locate(event);
      const length = Math.hypot(pixel[0] - start.pixel[0], pixel[1] - start.pixel[1]);
      this.line = length < SHORTEST_STROKE ? start.before : [start.at, at];
      this.draw(this.panel);
    };
    node.onlostpointercapture = () => {
      if (this.line && this.line !== start?.before) onDrawn(this.line);
      start = null;
    };
  }

  /** @param {boolean} isOn */
  takeStrokes(isOn) {
    this.node.classList.toggle("drawing-line", isOn);
  }

  /** @param {Panel | undefined} panel */
  draw(panel) {
    const { node, line, place } = this;
    this.panel = panel;
    const frame = panel?.panel.axes.length === 2 && panel.frame;
    if (!panel || !frame || !(line || place || node.classList.contains("drawing-line"))) return node.remove();
    if (node.parentElement !== panel.node) panel.node.append(node);
    const { left, top, w, h, width, height } = frame;
    node.style.clipPath = `inset(${top}px ${width - left - w}px ${height - top - h}px ${left}px)`;
    /** @param {number[]} at */
    const pixel = ([x, y]) => [frame.x(x), frame.y(y)];
    this.stroke.setAttribute("d", line ? across(pixel(line[0]), pixel(line[1]), w + h) : "");
    const [x, y] = place ? pixel(place) : [];
    const arc = `a${RING},${RING} 0 1 0`;
    this.ring.setAttribute("d", place ? `M${x - RING},${y}${arc} ${2 * RING},0${arc} ${-2 * RING},0` : "");
  }
}

/** @type {(from: number[], to: number[], reach: number) => string} */
function across([x, y], [u, v], reach) {
  const scale = reach / (Math.hypot(u - x, v - y) || 1);
  const [dx, dy] = [(u - x) * scale, (v - y) * scale];
  return `M${x - dx},${y - dy}L${u + dx},${v + dy}`;
}
