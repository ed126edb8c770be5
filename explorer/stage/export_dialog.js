// The dialog in which a figure's content, colours and format are chosen.

import { exportAnimation } from "./animation.js";
import { openDialog } from "./dialog.js";
import { element, setText } from "./dom.js";
import { exportPicture } from "./export.js";

/** @import { Look } from "./figure.js" */
/** @import { Stage } from "./stage.js" */

const OPTIONS = /** @type {const} */ ([
  ["isAlone", "The plot alone, without the results"],
  ["isLight", "Light colours"],
  ["isClear", "Clear background, except in an animation"],
]);
const PICTURES = /** @type {const} */ ([
  ["png", "Picture as PNG"],
  ["svg", "Picture as SVG"],
  ["html", "Figure as offline HTML"],
]);

/** @type {Look} A lecturer makes many figures alike, so the last choice stands. */
const look = {};

/** @param {Stage} stage */
export function openExportDialog(stage) {
  const status = element("p", { role: "status" });
  const options = OPTIONS.filter(([name]) => name !== "isLight" || stage.theme.mode === "dark").map(
    ([name, label]) => {
      const box = element("input", { type: "checkbox" });
      box.checked = Boolean(look[name]);
      box.onchange = () => Object.assign(look, { [name]: box.checked });
      return element("label", {}, box, label);
    },
  );

  /** @type {(label: string, save: () => Promise<void>) => HTMLButtonElement} */
  const button = (label, save) => element("button", { type: "button", onclick: () => run(save) }, label);
  let isSaving = false;
  /** @param {() => Promise<void>} save */
  async function run(save) {
    if (isSaving) return;
    isSaving = true;
    setText(status, "Drawing…");
    try {
      await save();
      setText(status, "Saved.");
    } catch (error) {
      setText(status, `It could not be saved. ${/** @type {Error} */ (error).message}`);
    }
    isSaving = false;
  }
  /** @type {(frame: number, count: number) => boolean} */
  const goOn = (frame, count) => {
    setText(status, `Drawing frame ${frame} of ${count}. Close this to stop.`);
    return dialog.open;
  };

  const pictures = PICTURES.map(([kind, label]) =>
    button(label, () => exportPicture(stage, kind, { ...look })),
  );
  const animations = stage.sliderParts.map((part) => {
    const { player, knob } = part.slider;
    const label = player ? "Animate the steps" : `Animate ${knob.label}`;
    return button(label, () => exportAnimation(stage, part, { ...look }, goOn));
  });
  const dialog = openDialog(
    stage.node,
    "Save a figure",
    ...options,
    element("h3", {}, "As it stands"),
    element("div", { class: "buttons" }, ...pictures),
    ...(animations.length ? [element("h3", {}, "Moving, as a GIF")] : []),
    element("div", { class: "buttons" }, ...animations),
    status,
  );
}
