// The page's previews: the server's, until the engine has loaded in the background and proves the quicker.

import { serverPreviews } from "../../../stage/server_previews.js";
import { BrowserEngine } from "../../runtime/engine.js";
import { QuickerPreviews } from "../../runtime/quicker.js";
import { ROOT } from "./keeper.js";

/** @import { State } from "../../../stage/wire.js" */
/** @import { EngineAddresses } from "../../runtime/engine.js" */

const AFTER_THE_PICTURE = 1000; // so that the page's own files come first

export const previews = new QuickerPreviews(serverPreviews(`${ROOT}preview`));

/** @type {State | undefined} The latest that can be previewed. */
let trial;

/**
 * @param {EngineAddresses | null} addresses
 * @param {State} state One that has been drawn.
 */
export function loadEngine(addresses, state) {
  if (!addresses || !state.live) return;
  if (!trial)
    load({ runtime: ROOT + addresses.runtime, archives: addresses.archives.map((name) => ROOT + name) });
  trial = state;
}

/** @param {EngineAddresses} addresses */
async function load(addresses) {
  await new Promise((resolve) => setTimeout(resolve, AFTER_THE_PICTURE));
  /** @type {BrowserEngine | undefined} */
  let engine;
  try {
    engine = new BrowserEngine(addresses);
    await engine.ready;
    if (trial) await previews.admit(engine.previews(), trial);
    for (const node of document.querySelectorAll(".stage")) node.setAttribute("data-engine", previews.engine);
  } catch (error) {
    engine?.worker.terminate();
    console.warn("Previews stay with the server.", error);
  }
}
