// The page's keeper of work, which outlives its stages and the sessions behind them.

import { Keeper } from "../../../stage/keeper.js";
import { Shelf } from "../../../stage/shelf.js";
import { served } from "./page.js";

export const ROOT = served("../../");
export const keeper = new Keeper(new Shelf(`boundary-explorer ${new URL(ROOT).pathname}`));

// Streamlit's picker takes the file to the server. The keeper gets it on the way.
/** @param {Event} event */
function noteFile(event) {
  const files =
    event instanceof DragEvent
      ? event.dataTransfer?.files
      : /** @type {HTMLInputElement} */ (event.target).files;
  if (files?.length) keeper.file = files[0];
}
for (const type of ["change", "drop"]) document.addEventListener(type, noteFile, true);
