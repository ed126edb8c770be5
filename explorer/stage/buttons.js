// A row of buttons, each of which makes some changes to the scene.

import { element, isNews, reconcile } from "./dom.js";

/** @import { Channel } from "./channel.js" */
/** @import { Button } from "./wire.js" */

/**
 * @param {Element} row
 * @param {Button[]} buttons
 * @param {Channel} channel
 */
export function showButtons(row, buttons, channel) {
  reconcile(
    row,
    buttons,
    ({ label }, index) => `${index} ${label}`,
    ({ label }) => ({ node: element("button", { type: "button" }, label) }),
  ).forEach(({ node }, index) => {
    const { changes, selected } = buttons[index];
    node.onclick = () => channel.commit({ do: "press", changes });
    if (isNews(node, selected) && selected !== null) node.setAttribute("aria-pressed", String(selected));
  });
}
