// What every page of the site has: its addresses, its search, its kept work, and its copy for use offline.

import { stageStylesheets } from "../../../stage/assets.js";
import { searchButton } from "../../../stage/contents/search.js";
import { Keeper } from "../../../stage/keeper.js";
import { APP, ROOT, SITE } from "./engine.js";

/** @import { Guide, Target } from "../../../stage/contents/search.js" */

/** Says that the engine has drawn its first picture, or failed to. Until then it has the network and the cores. */
export let noteLive = () => {};
const live = new Promise((resolve) => {
  noteLive = () => resolve(undefined);
});

export const ASSETS = {
  stylesheets: [...stageStylesheets, `${APP}katex/katex.css`],
  plotly: `${APP}plotly.min.js`,
  flatPlotly: `${APP}plotly-flat.js`,
  plotlyWaitsFor: live,
  katex: `${APP}katex/katex.js`,
};
export const keeper = Keeper.inBrowser(new URL(ROOT).pathname);

/** @param {string} page */
export const addressOf = (page) => `${ROOT}${page}/`;

/**
 * Puts the search in the page's header.
 * @param {(target: Target) => boolean} openHere Whether it could be opened without loading a page.
 * @returns {Guide}
 */
export function addSearch(openHere = () => false) {
  /** @type {Guide} */
  const guide = {
    contents: async () => (await fetch(`${APP}contents.json`)).json(),
    open(target) {
      const query = String(new URLSearchParams(target.query));
      if (!openHere(target)) location.assign(addressOf(target.page) + (query && `?${query}`));
    },
  };
  document.querySelector("header")?.append(searchButton(guide, window));
  return guide;
}

/**
 * The screen that was drawn when the site was built, if there is one.
 * @param {string} key A page, with its query.
 * @returns {Promise<import("../../../stage/wire.js").Screen | undefined>}
 */
export async function opening(key) {
  if (!Object.hasOwn(SITE.openings, key)) return undefined;
  const response = await fetch(APP + SITE.openings[key]).catch(() => null);
  return response?.ok ? response.json() : undefined;
}

// Browsers allow this on https and on this computer. Elsewhere the site needs its host on each visit.
export function keepForOffline() {
  navigator.serviceWorker?.register(`${ROOT}offline.js`).catch(console.warn);
}
