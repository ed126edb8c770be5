// Streamlit's KaTeX is newer than its stylesheet, which knows the classes without their prefix.

import { served } from "./page.js";

/** @import { Katex } from "../../../stage/assets.js" */

/** @type {Katex} */
const katex = (await import(served("katex.js"))).default;

/** @type {Katex} */
export default {
  render(latex, node, options) {
    katex.render(latex, node, options);
    for (const part of node.querySelectorAll('[class*="katex-"]')) {
      part.classList.add(...[...part.classList].map((name) => name.replace(/^katex-/, "")));
    }
  },
};
