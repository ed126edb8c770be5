// The home page's offer to continue.

import { showLastWork } from "../../../stage/last_work.js";
import { keeper, ROOT } from "./keeper.js";

/** @param {{ parentElement: HTMLElement }} component */
export function show({ parentElement }) {
  return showLastWork(parentElement, keeper, (page) => ROOT + page);
}
