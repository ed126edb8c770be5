// A lesson's sentences. The engine has made their HTML, and lets none of the author's through.

import { isNews } from "../dom.js";

/** @import { Katex } from "../assets.js" */

/**
 * @param {HTMLElement} node
 * @param {string} html
 * @param {Promise<Katex>} katex
 */
export async function showProse(node, html, katex) {
  if (!isNews(node, html)) return;
  node.classList.add("prose");
  node.innerHTML = html;
  for (const link of node.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  for (const formula of node.querySelectorAll(".math")) {
    const options = {
      displayMode: formula.tagName === "DIV",
      throwOnError: false,
      strict: false,
      maxSize: 10,
    };
    (await katex).render(formula.textContent ?? "", formula, options);
  }
}
