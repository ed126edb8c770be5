// A modal dialog, which is gone once it is closed.

import { element, iconButton } from "./dom.js";

/**
 * @param {Element} parent
 * @param {string} title
 * @param {Node[]} content
 */
export function openDialog(parent, title, ...content) {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = element(
    "dialog",
    { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    element("div", { class: "dialog-title" }, element("h2", {}, title), close),
    ...content,
  );
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
