// Saves what the stage shows as SVG, PNG, or a page that works offline.

import { element } from "./dom.js";
import { embeddedFonts, snapshot } from "./snapshot.js";

/** @import { Plotly } from "./assets.js" */
/** @import { Figure } from "./plotly.js" */
/** @import { Stage } from "./stage.js" */

const MARGIN = 12;
const PNG_SCALE = 3;

/**
 * @param {Stage} stage
 * @param {"svg" | "png" | "html"} kind
 */
export async function exportPicture(stage, kind) {
  const content = await { svg: asSvg, png: asPng, html: asHtml }[kind](stage);
  const href = URL.createObjectURL(content);
  element("a", { href, download: `boundary.${kind}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Stage} stage
 * @param {boolean} withPanels
 */
async function compose(stage, withPanels) {
  stage.words.node.scrollTop = 0;
  const { shapes, fonts, box, width, height } = snapshot(stage.node);
  const panels = stage.panels.map((panel) => ({
    ...box(panel.node.getBoundingClientRect()),
    figure: panel.figure(),
    isSolid: panel.isSolid,
  }));
  const size = { width: Math.ceil(width + 2 * MARGIN), height: Math.ceil(height + 2 * MARGIN) };
  const drawn = [];
  for (const panel of withPanels ? panels : [])
    drawn.push(await panelAsSvg(panel, await stage.assets.plotly()));
  const svg = element(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    element("style", {}, await embeddedFonts(fonts)),
    withPanels && element("rect", { ...size, fill: stage.theme.paper }),
    element("g", { transform: `translate(${MARGIN} ${MARGIN})` }, ...drawn, ...shapes),
  );
  return { ...size, panels, text: new XMLSerializer().serializeToString(svg) };
}

/**
 * A flat panel stays vectors. WebGL gives pixels only, so a 3D one is taken at high resolution.
 * @param {{ x: number, y: number, width: number, height: number, figure: Figure, isSolid: boolean }} panel
 * @param {Plotly} Plotly
 */
async function panelAsSvg({ x, y, width, height, figure, isSolid }, Plotly) {
  const options = { width, height, format: "svg", imageDataOnly: true };
  const text = await Plotly.toImage(
    { ...figure, config: { ...figure.config, plotGlPixelRatio: isSolid ? PNG_SCALE : 1 } },
    options,
  );
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  return element("g", { transform: `translate(${x} ${y})` }, svg);
}

/** @param {Stage} stage */
async function asSvg(stage) {
  return new Blob([(await compose(stage, true)).text], { type: "image/svg+xml" });
}

/** @param {Stage} stage */
async function asPng(stage) {
  const { text, width, height } = await compose(stage, true);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

/** @param {Stage} stage */
async function asHtml(stage) {
  const { text, width, height, panels } = await compose(stage, false);
  const library = await (await fetch(stage.assets.addresses.plotly)).text();
  const placed = panels.map(({ x, y, figure }) => ({ x: x + MARGIN, y: y + MARGIN, ...figure }));
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Boundary Explorer figure</title>
<style>
  body { background: ${stage.theme.paper}; }
  main { position: relative; width: ${width}px; height: ${height}px; margin: auto; }
  main > * { position: absolute; }
  main > svg { z-index: 1; pointer-events: none; }
</style>
<main>${text}</main>
<script>${library}</script>
<script>
  for (const { x, y, ...figure } of ${JSON.stringify(placed).replaceAll("<", "\\u003c")}) {
    const panel = document.querySelector("main").appendChild(document.createElement("div"));
    Object.assign(panel.style, { left: x + "px", top: y + "px" });
    Plotly.newPlot(panel, figure);
  }
</script>
</html>`;
  return new Blob([page], { type: "text/html" });
}
