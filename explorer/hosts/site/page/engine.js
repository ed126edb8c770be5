// Starts the engine, before the rest of the page's code has come.

import { BrowserEngine } from "../../runtime/engine.js";

export const APP = new URL("../../../", import.meta.url).href;
export const ROOT = new URL("../", APP).href;

/** @type {{ runtime: string, openings: Record<string, string>, lessons: Record<string, string> }} */
export const SITE = JSON.parse(document.documentElement.dataset.site ?? "");
export const engine = new BrowserEngine({
  runtime: ROOT + SITE.runtime,
  archives: [`${APP}engine.bin`, `${APP}course.bin`],
  hasSnapshot: true,
});
