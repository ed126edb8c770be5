// One panel: a canvas while things move, Plotly once they rest, and a clear sheet on top for the pointer.

import { freePlace } from "./banner.js";
import { reproducible } from "./camera.js";
import { clamp, element, reconcile, setText, written } from "./dom.js";
import { EnlargeButton } from "./enlarging.js";
import { flatFigure } from "./flat_figure.js";
import { frameOf } from "./frame.js";
import { listenToHandle, listenToPanel } from "./gestures.js";
import { lensOf } from "./lens.js";
import { clearCanvas, paint } from "./painter.js";
import { paintSketch } from "./sketch.js";
import { plotlyCamera, solidFigure } from "./solid_figure.js";
import { paintSolid } from "./solid_painter.js";
import { listenToTurning } from "./turning.js";

/** @import { Plotly } from "./assets.js" */
/** @import { Corner } from "./enlarging.js" */
/** @import { Frame } from "./painter.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Handle, Panel as PanelData } from "./wire.js" */

/** @typedef {Record<"eye" | "center", { x: number, y: number, z: number }>} PlotlyCamera */

const USUAL_WIDTH = 560; // of a plot for which the engine sizes its markers

export class Panel {
  /** @type {Frame | null} A 3D panel has none. */
  frame = null;
  /** @type {[number, number] | null} */
  size = null;
  /** @type {number | undefined} */
  tickLetters;
  /** @type {Plotly | undefined} Once it has drawn here. */
  plotly;
  /** @type {Corner} */
  corner = "top";
  /** Its message, if that has no place here that covers no point. */
  displaced = "";
  /** The axes, size and camera with which Plotly last drew in 3D. */
  boxDrawn = "";
  /** @type {[number, number]} Of its corner, within the plots. */
  offset = [0, 0];
  version = 0;
  isMarked = false;

  /**
   * @param {Stage} stage
   * @param {PanelData} panel
   */
  constructor(stage, panel) {
    this.stage = stage;
    this.panel = panel;
    /** As it stands in the picture. A stack shows it with fewer titles. */
    this.source = panel;
    /** As it is shown while the pointer is on none of its spots. */
    this.unlit = panel;
    this.canvas = element("canvas");
    /** @type {HTMLElement & { _fullLayout?: { scene?: { _scene?: { getCamera(): PlotlyCamera, camera: { matrix: number[] } } } } }} */
    this.plot = element("div", { class: "plot" });
    this.sheet = element("canvas", { class: "sheet" });
    this.picture = element("div", { class: "drawing", role: "img" }, this.plot, this.canvas, this.sheet);
    this.handles = element("div", { class: "handles" });
    this.message = element("p", { class: "panel-message" });
    this.enlarge = new EnlargeButton(this);
    this.node = element(
      "div",
      { class: "panel" },
      this.picture,
      this.handles,
      this.message,
      this.enlarge.node,
    );
    listenToPanel(this);
    listenToTurning(this);
    stage.pointing.listenTo(this);
    this.observer = new ResizeObserver(() => this.resized());
    this.observer.observe(this.node);
  }

  get isSolid() {
    return this.panel.axes.length === 3;
  }

  get isEditable() {
    return this.panel.features > 0;
  }

  get lens() {
    return lensOf(this.panel, ...(this.size ?? this.measure()), this.stage.theme.text, this.stage.camera);
  }

  /** @returns {(at: number[]) => number[]} From a position on its axes to its pixel. */
  get toPixel() {
    const { frame } = this;
    return frame ? ([x, y]) => [frame.x(x), frame.y(y)] : this.lens.pixel;
  }

  // Markers follow the panel's size, and lines thin down in a small one, where they would bury one another.
  get theme() {
    const { theme } = this.stage;
    const [width, height] = this.frame ? [this.frame.w, this.frame.h] : (this.size ?? [0, 0]);
    if ((this.panel.side && !this.panel.features && !this.isSolid) || !width) return theme;
    const extent = this.panel.features === 1 ? width : Math.sqrt(1.25 * width * height);
    const size =
      clamp((extent / USUAL_WIDTH) ** 0.5, 0.62, 1) * Math.min(theme.scale, 1.25 * Math.sqrt(theme.scale));
    const scale = theme.scale * clamp(extent / theme.scale / 330, 0.72, 1);
    // Along one feature the points lie in rows at the foot, where a low panel would cut them off.
    const room = this.panel.features === 1 ? clamp(height / theme.scale / 110, 0.5, 1) : 1;
    return { ...theme, scale, markers: (size * room) / scale / (this.panel.side ? theme.scale : 1) };
  }

  measure() {
    this.size = [this.node.clientWidth, this.node.clientHeight];
    this.offset = [this.node.offsetLeft, this.node.offsetTop];
    return this.size;
  }

  resized() {
    const before = String(this.size);
    this.measure();
    if (before === String(this.size)) return;
    this.draw();
    this.stage.placeExtras();
    this.stage.restSoon();
  }

  /**
   * @param {PanelData} panel
   * @param {{ tickLetters?: number, corner: Corner, hasAxisTitle: boolean }} place
   * @param {string} description
   */
  show(panel, { tickLetters, corner, hasAxisTitle }, description) {
    const shown = hasAxisTitle
      ? panel
      : { ...panel, axes: panel.axes.with(0, { ...panel.axes[0], title: "" }) };
    Object.assign(this, { panel: shown, unlit: shown, source: panel, tickLetters, corner });
    const axes = panel.axes
      .map((axis) => axis.title)
      .filter(Boolean)
      .join(" against ");
    const label = [panel.title, `Plot of ${axes}.`, panel.message, description].filter(Boolean).join(" ");
    if (this.picture.ariaLabel !== label) this.picture.ariaLabel = label;
    setText(this.message, panel.message);
    return this.draw();
  }

  draw() {
    const size = this.size ?? this.measure();
    this.version++;
    this.panel = this.stage.pointing.lit(this.unlit);
    this.node.dataset.drawn = this.isSolid ? "solid" : "canvas";
    this.frame = this.isSolid
      ? null
      : frameOf(this.panel, ...size, this.stage.theme, this.tickLetters, this.corner);
    this.placeHandles();
    this.placeMessage();
    this.enlarge.show();
    this.solidDrawn = this.frame ? undefined : this.drawSolid();
    if (this.frame) paint(this.canvas, this.panel, this.frame, this.theme, this.stage.channel.isBusy);
    this.mark();
    return this.solidDrawn;
  }

  placeMessage() {
    const { message, frame, toPixel } = this;
    this.displaced = "";
    message.hidden = false;
    if (!this.panel.message) return;
    const [w, h] = this.size ?? this.measure();
    const area = frame ?? { left: 0, top: 0, w, h };
    const marks = this.panel.layers
      .filter((layer) => layer.kind === "points" || layer.kind === "handle")
      .flatMap(({ at }) => at[0].map((_, index) => toPixel(at.map((column) => Number(column[index])))));
    message.style.maxWidth = `${0.9 * area.w}px`;
    const place = freePlace(area, [message.offsetWidth, message.offsetHeight], marks);
    if (place) message.style.translate = `${place[0]}px ${place[1]}px`;
    else this.displaced = [this.panel.title, this.panel.message].filter(Boolean).join(": ");
    message.hidden = !place;
  }

  figure() {
    const { theme } = this;
    return this.frame
      ? flatFigure(this.panel, this.frame, theme)
      : solidFigure(this.panel, ...(this.size ?? this.measure()), theme, this.stage.camera);
  }

  async rest() {
    const version = this.version;
    if (this.isSolid && this.node.classList.contains("moving")) return this.drawSolid();
    if (this.isSolid || this.node.dataset.drawn === "plotly" || !this.size?.[0]) return;
    this.plotly = await this.stage.assets.plotlyAtLeisure();
    if (!this.plotly || version !== this.version || this.stage.channel.isBusy) return;
    await this.plotly.react(this.plot, this.figure());
    if (version === this.version) this.node.dataset.drawn = "plotly";
  }

  /** @returns {Promise<void>} */
  async drawSolid() {
    const { version, stage } = this;
    const [width, height] = this.size ?? this.measure();
    const box = JSON.stringify([this.panel.axes, width, height, stage.camera]);
    // In mid-gesture the canvas is many times quicker, for as long as Plotly's labels are still right.
    if (stage.channel.current && box === this.boxDrawn) {
      paintSolid(clearCanvas(this.canvas, { width, height }), this.panel, this.lens, this.theme);
      this.node.classList.add("moving");
      return;
    }
    /** @param {Error} error */
    const explain = (error) => void setText(this.message, error.message);
    this.plotly = await this.stage.assets.plotly().catch(explain);
    if (version !== this.version) return this.solidDrawn; // a later draw has taken over
    if (!this.plotly || !this.size?.[0]) return;
    await this.plotly.react(this.plot, this.figure()).catch(explain);
    this.boxDrawn = box;
    if (version === this.version) this.node.classList.remove("moving");
  }

  // Asked of the scene itself, since Plotly reports no change of camera after a touch.
  noteCamera() {
    const scene = this.isSolid && this.plot._fullLayout?.scene?._scene;
    if (!scene) return;
    const { eye, center } = scene.getCamera();
    const numbers = [eye, center].flatMap(({ x, y, z }) => [x, y, z]);
    const { matrix } = scene.camera;
    this.stage.moveCamera(reproducible(numbers, [matrix[0], matrix[4]]));
  }

  aim() {
    if (this.isSolid && this.plot._fullLayout)
      this.plotly?.relayout(this.plot, { "scene.camera": plotlyCamera(this.stage.camera) });
  }

  placeHandles() {
    const { frame } = this;
    const handles = frame ? this.panel.layers.filter((layer) => layer.kind === "handle") : [];
    const parts = reconcile(
      this.handles,
      handles,
      ({ path }) => path,
      ({ path }) => {
        /** @type {{ node: HTMLElement, handle?: Handle, pixel?: number[] }} */
        const part = { node: element("button", { type: "button", class: "handle", "data-path": path }) };
        listenToHandle(this, part);
        return part;
      },
    );
    if (!frame) return;
    parts.forEach((part, index) => {
      const handle = handles[index];
      part.handle = handle;
      const { left, top, w, h } = frame;
      const [x, y] = [frame.x(handle.at[0][0]), frame.y(handle.at[1][0])];
      // One that has left the window waits at its edge, where it can still be fetched.
      part.pixel = [clamp(x, left, left + w), clamp(y, top, top + h)];
      part.node.classList.toggle("outside", !frame.contains(x, y));
      part.node.style.translate = `${part.pixel[0]}px ${part.pixel[1]}px`;
      const where = handle.at
        .slice(0, handle.along.length)
        .map(([value]) => written(value ?? 0, 3))
        .join(", ");
      part.node.setAttribute(
        "aria-label",
        `${handle.label || "Handle"} at ${where}. Drag it, or use the arrow keys.`,
      );
    });
  }

  get pointLayers() {
    return this.panel.layers.filter((layer) => layer.kind === "points");
  }

  /**
   * The data points within `reach` pixels, nearest first.
   * @param {number} x
   * @param {number} y
   * @param {number} reach
   */
  pointsNear(x, y, reach) {
    const { toPixel } = this;
    const near = [];
    for (const layer of this.pointLayers) {
      for (const [index, id] of layer.ids?.entries() ?? []) {
        const at = layer.at.map((column) => Number(column[index]));
        const pixel = toPixel(at);
        const distance = Math.hypot(pixel[0] - x, pixel[1] - y);
        if (distance <= reach)
          near.push({
            id,
            distance,
            pixel,
            label: layer.classes?.[index],
            row: layer.rows?.[index],
            role: layer.name,
            readout: layer.readout,
            index,
            at,
          });
      }
    }
    return near.sort((a, b) => a.distance - b.distance);
  }

  // What is drawn without waiting for Python: a ring on the point under the pointer, and the gesture so far.
  mark() {
    const { pointed, sketch } = this.stage;
    const dots = sketch?.panel === this ? [sketch.dots] : [];
    for (const layer of this.pointLayers) {
      const index = pointed === null ? -1 : (layer.ids?.indexOf(pointed) ?? -1);
      if (index < 0) continue;
      const at = [layer.at.map((column) => Number(column[index]))];
      dots.push({ at, ring: true, size: 22 }, { at, ring: true, size: 24 });
    }
    if (!dots.length && !this.isMarked) return;
    this.isMarked = dots.length > 0;
    const [width, height] = this.size ?? this.measure();
    paintSketch(clearCanvas(this.sheet, { width, height }), this, dots);
  }

  dispose() {
    this.version++;
    this.observer.disconnect();
    this.plotly?.purge(this.plot);
  }
}
