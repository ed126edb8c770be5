// Saves what the stage shows as SVG, PNG, or a page that works offline.

import { compose, inColours, rasterise } from "./figure.js";
import { saveFile } from "./files.js";

/** @import { Look } from "./figure.js" */
/** @import { Stage } from "./stage.js" */

/** @typedef {(stage: Stage, look: Look) => Promise<Blob>} Format */

const PNG_SCALE = 3;

/**
 * @param {Stage} stage
 * @param {"svg" | "png" | "html"} kind
 * @param {Look} look
 */
export async function exportPicture(stage, kind, look = {}) {
  const make = { svg: asSvg, png: asPng, html: asHtml }[kind];
  saveFile(`boundary.${kind}`, await inColours(stage, look, () => make(stage, look)));
}

/** @type {Format} */
async function asSvg(stage, look) {
  return new Blob([(await compose(stage, look)).text], { type: "image/svg+xml" });
}

/** @type {Format} */
async function asPng(stage, look) {
  const { canvas } = await rasterise(await compose(stage, look), PNG_SCALE);
  return canvas.convertToBlob({ type: "image/png" });
}

/** @type {Format} */
async function asHtml(stage, look) {
  const { text, width, height, panels } = await compose(stage, look, { withPanels: false });
  const library = await (await fetch(stage.assets.addresses.plotly ?? "")).text();
  const placed = panels.map(({ x, y, figure }) => ({ x, y, ...figure }));
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Boundary Explorer figure</title>
<style>
  body { background: ${look.isClear ? "none" : stage.theme.paper}; }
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
