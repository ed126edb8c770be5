// The place among Streamlit's widgets where the stage puts a picture's own buttons.

import { themed } from "./page.js";
import { lend } from "./stage.js";

/** @param {{ parentElement: HTMLElement }} component */
export const show = ({ parentElement }) => lend(themed(parentElement));
