// For a KaTeX that is newer than its stylesheet, which knows the classes without their prefix.

/** @import { Katex } from "./assets.js" */

/** @type {(katex: Katex) => Katex} */
export const withPlainClasses = (katex) => ({
  render(latex, node, options) {
    katex.render(latex, node, options);
    for (const part of node.querySelectorAll('[class*="katex-"]')) {
      part.classList.add(...[...part.classList].map((name) => name.replace(/^katex-/, "")));
    }
  },
});
