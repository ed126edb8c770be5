// A thumbnail as a Streamlit component.

import { mountThumbnail } from "../../../stage/thumbnail.js";
import { ASSETS, themed } from "./page.js";

/**
 * @param {{ parentElement: HTMLElement }} component
 * @param {Parameters<typeof mountThumbnail>[1]} content
 */
export const show = ({ parentElement }, content) =>
  mountThumbnail(themed(parentElement), content, ASSETS.stylesheets);
