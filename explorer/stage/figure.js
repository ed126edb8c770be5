// What the stage shows, as one SVG figure.

import { element } from "./dom.js";
import { embeddedFonts, snapshot } from "./snapshot.js";

/** @import { Plotly } from "./assets.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Figure } from "./plotly.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Look
 * @property {boolean} [isAlone] The plot with its legend and scale, without the results.
 * @property {boolean} [isLight] Light colours, whatever the screen's.
 * @property {boolean} [isClear] No background.
 */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box In pixels of the stage. */

const MARGIN = 12;
const SOLID_SCALE = 3;
const LIGHT = { "--stage-paper": "#ffffff", "--stage-ink": "#1c2030", "--stage-primary": "#5b3fc4" };

/**
 * XML allows few control characters, even as entities, and no half of a surrogate pair.
 * @param {string} text
 */
const forXml = (text) => text.replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");

/**
 * Gives the stage the look's colours for as long as `make` takes.
 * @template T
 * @param {Stage} stage
 * @param {Look} look
 * @param {() => Promise<T>} make
 */
export async function inColours(stage, { isLight }, make) {
  if (!isLight) return make();
  for (const [name, value] of Object.entries(LIGHT)) stage.node.style.setProperty(name, value);
  try {
    await stage.restyle();
    return await make();
  } finally {
    for (const name of Object.keys(LIGHT)) stage.node.style.removeProperty(name);
    stage.restyle();
  }
}

/**
 * The part of the screen that a panel has drawn on.
 * @param {Panel} panel
 */
function inked({ node, frame }) {
  const box = node.getBoundingClientRect();
  if (!frame) return box;
  const { left, top, right, bottom } = frame.margin;
  return new DOMRect(
    box.x + frame.left - left,
    box.y + frame.top - top,
    frame.w + left + right,
    frame.h + top + bottom,
  );
}

/** @param {Box[]} boxes */
function around(boxes) {
  const shown = boxes.filter(({ width }) => width);
  const x = Math.min(...shown.map((box) => box.x)) - MARGIN;
  const y = Math.min(...shown.map((box) => box.y)) - MARGIN;
  const width = Math.ceil(Math.max(...shown.map((box) => box.x + box.width)) + MARGIN - x);
  const height = Math.ceil(Math.max(...shown.map((box) => box.y + box.height)) + MARGIN - y);
  return { x, y, width, height };
}

/**
 * @param {Stage} stage
 * @param {Look} look
 * @param {object} [options]
 * @param {boolean} [options.withPanels] Without them, the figure is to be laid over live ones.
 * @param {Element} [options.control] Shown even with the plot alone.
 * @param {Box} [options.crop] That of an earlier figure, which this one is to match.
 */
export async function compose(stage, { isAlone, isClear }, { withPanels = true, control, crop } = {}) {
  stage.words.node.scrollTop = 0;
  const { legend } = stage.toolbar;
  const extras = control ? [control] : [];
  const shown = stage.panels.filter(({ panel, node }) => node.offsetWidth && !(isAlone && panel.side));
  if (isAlone && !shown.length) throw new Error("This view has no plot just now.");
  const { shapes, fonts, box, ...whole } = snapshot(
    stage.node,
    isAlone ? [legend, stage.plots.box, ...extras] : undefined,
  );
  const parts = [...legend.children, ...stage.plots.scale.node.children, ...extras];
  const marks = [...shown.map(inked), ...parts.map((part) => part.getBoundingClientRect())];
  const bounds = crop ?? around(isAlone ? marks.map(box) : [{ x: 0, y: 0, ...whole }]);
  const panels = shown.map((panel) => {
    const [place, figure] = [box(panel.node.getBoundingClientRect()), panel.figure()];
    Object.assign(figure.layout, { paper_bgcolor: "rgba(0,0,0,0)" });
    return { ...place, x: place.x - bounds.x, y: place.y - bounds.y, figure, isSolid: panel.isSolid };
  });
  const size = { width: bounds.width, height: bounds.height };
  const drawn = [];
  for (const panel of withPanels ? panels : [])
    drawn.push(await panelAsSvg(panel, await stage.assets.plotly()));
  const svg = element(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    element("style", {}, await embeddedFonts(fonts)),
    withPanels && !isClear && element("rect", { ...size, fill: stage.theme.paper }),
    ...drawn,
    element("g", { transform: `translate(${-bounds.x} ${-bounds.y})` }, ...shapes),
  );
  return { ...size, bounds, panels, text: forXml(new XMLSerializer().serializeToString(svg)) };
}

/**
 * A flat panel stays vectors. WebGL gives pixels only, so a 3D one is taken at high resolution.
 * @param {Box & { figure: Figure, isSolid: boolean }} panel
 * @param {Plotly} Plotly
 */
async function panelAsSvg({ x, y, width, height, figure, isSolid }, Plotly) {
  const text = await Plotly.toImage(
    { ...figure, config: { ...figure.config, plotGlPixelRatio: isSolid ? SOLID_SCALE : 1 } },
    { width, height, format: "svg", imageDataOnly: true },
  );
  const svg = new DOMParser().parseFromString(forXml(text), "image/svg+xml").documentElement;
  return element("g", { transform: `translate(${x} ${y})` }, svg);
}

/**
 * @param {{ text: string, width: number, height: number }} figure
 * @param {number} scale
 */
export async function rasterise({ text, width, height }, scale) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context;
}
