// Saves a player's run, or a slider's sweep, as a GIF.

import { compose, inColours, rasterise } from "./figure.js";
import { saveFile } from "./files.js";
import { applyPalette, GIFEncoder, quantize } from "./vendor/gifenc.js";

/** @import { Box, Look } from "./figure.js" */
/** @import { Slider } from "./sliders.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Action } from "./wire.js" */

const MOST_FRAMES = 36;
const SCALE = 1.5;
const DELAYS = { whole: 5000, slowest: 800, last: 1500 }; // milliseconds
const MOST_TRIES = 20;
const REFUSALS = {
  heavy: "Each of its frames would take too long to fit. Try fewer points or a simpler model.",
  busy: "The server is busy. Try again in a moment.",
  unreachable: "The server cannot be reached.",
};

/**
 * Null where the scene does not allow the value.
 * @param {Stage} stage
 * @param {Action} action
 */
async function pictureAfter({ host, state }, action) {
  for (let tries = 1; ; tries++) {
    const answer = state.live ? await host.previews.ask(state, [action]) : "heavy";
    if (answer === "invalid") return null;
    if (typeof answer !== "string") return answer;
    if (answer !== "busy" || tries === MOST_TRIES) throw new Error(REFUSALS[answer]);
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
}

/**
 * Leaves the scene as it is, since the frames are previews.
 * @param {Stage} stage
 * @param {Slider} slider
 * @param {Look} look
 * @param {(frame: number, count: number) => boolean} goOn Is told how far it has come.
 */
export async function exportAnimation(stage, slider, look, goOn) {
  /** @type {Action[]} */
  const actions = slider.sweep(MOST_FRAMES);
  const gif = GIFEncoder();
  const opaque = { ...look, isClear: false }; // a GIF has no half-clear pixels, which the shading needs
  /** @type {Box | undefined} */
  let crop;

  async function record() {
    for (const [index, action] of actions.entries()) {
      if (!goOn(index + 1, actions.length)) return false;
      const picture = await pictureAfter(stage, action);
      if (!picture?.panels.length) continue;
      await stage.show(picture, true);
      await stage.words.showDetails();
      const figure = await compose(stage, opaque, { control: slider.node, crop });
      crop = figure.bounds;
      const context = await rasterise(figure, SCALE);
      const { data, width, height } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
      const palette = quantize(data, 256);
      const delay =
        index === actions.length - 1 ? DELAYS.last : Math.min(DELAYS.whole / actions.length, DELAYS.slowest);
      gif.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
    }
    if (!crop) throw new Error("No value of this slider gives a plot.");
    return true;
  }

  stage.holdStill(true);
  try {
    if (!(await inColours(stage, look, record))) return;
  } finally {
    stage.holdStill(false);
    await stage.show(stage.state.picture, true);
  }
  gif.finish();
  saveFile("boundary.gif", new Blob([gif.bytes()], { type: "image/gif" }));
}
