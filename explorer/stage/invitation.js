// Shows a first visitor, once, that the plot can be touched.

import { element, setText } from "./dom.js";

/** @import { Panel } from "./panel.js" */

const SEEN = "boundary-explorer invited";

function wasSeen() {
  try {
    return localStorage.getItem(SEEN) !== null;
  } catch {
    return true; // with storage refused, it would come back on every page
  }
}

/**
 * A handle, or else the point that stands most alone, since its effect is the easiest to see.
 * @param {Panel} panel
 */
function target({ frame, panel: { layers }, isEditable }) {
  if (!frame) return undefined;
  /** @param {{ at: (number | null)[][] }} layer */
  const pixels = ({ at: [xs, ys] }) => xs.slice(0, 300).map((x, index) => [frame.x(x), frame.y(ys[index])]);
  /** @param {number[]} pixel */
  const hasRoom = ([x, y]) => frame.contains(x - 45, y - 20) && frame.contains(x + 45, y + 50);
  const [handle] = layers
    .filter((layer) => layer.kind === "handle")
    .flatMap(pixels)
    .filter(hasRoom);
  if (handle) return { pixel: handle, text: "Drag this" };
  const points = layers
    .filter((layer) => layer.kind === "points")
    .filter(({ ids, hollow }) => isEditable && ids && !hollow)
    .flatMap(pixels);
  let pixel;
  let widest = -1;
  for (const point of points.filter(hasRoom)) {
    let gap = 1e12; // squared
    for (const other of points) {
      if (other !== point) gap = Math.min(gap, (other[0] - point[0]) ** 2 + (other[1] - point[1]) ** 2);
      if (gap <= widest) break;
    }
    if (gap > widest) [pixel, widest] = [point, gap];
  }
  return pixel && { pixel, text: "Drag a point" };
}

export class Invitation {
  text = element("span");
  node = element("div", { class: "invitation", "aria-hidden": true }, this.text);

  /** @param {"once" | "always" | "never"} when */
  constructor(when) {
    this.isWanted = when === "always" || (when === "once" && !wasSeen());
    this.isRemembered = when === "once";
  }

  /** @param {Panel[]} panels */
  show(panels) {
    this.node.remove();
    for (const panel of this.isWanted ? panels : []) {
      const found = target(panel);
      if (!found) continue;
      setText(this.text, found.text);
      this.node.style.translate = `${found.pixel[0]}px ${found.pixel[1]}px`;
      return panel.node.append(this.node);
    }
  }

  dismiss() {
    if (!this.node.isConnected) return;
    this.node.remove();
    this.isWanted = false;
    if (this.isRemembered) localStorage.setItem(SEEN, "");
  }
}
