// Dialogs and menus, on the browser's own elements.

import { element, iconButton } from "../dom.js";

/**
 * Opens at once, and is gone when closed.
 * @param {Element} parent
 * @param {string} title
 * @param {(Node | false)[]} content
 */
export function openDialog(parent, title, ...content) {
  const close = iconButton("close", "Close", () => dialog.close());
  const heading = element("header", {}, element("h2", {}, title), close);
  const dialog = element("dialog", { "aria-label": title, closedby: "any" }, heading, ...content);
  dialog.onclose = () => dialog.remove();
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(label: string, onclick: () => void) => HTMLButtonElement} */
export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

/**
 * A button that opens a list of others, any of which closes it.
 * @param {string} label
 * @param {() => Node[]} items
 */
export function menu(label, items) {
  const list = element("div", { class: "menu-items", hidden: "" });
  /** @param {boolean} isOpen */
  const open = (isOpen) => {
    if (isOpen) list.replaceChildren(...items());
    list.hidden = !isOpen;
    opener.setAttribute("aria-expanded", String(isOpen));
  };
  const opener = button(label, () => {
    opener.focus(); // Safari does not, and the list closes when the focus leaves
    open(Boolean(list.hidden));
  });
  const node = element("div", { class: "menu" }, opener, list);
  list.onpointerdown = (event) => event.preventDefault();
  list.onclick = () => open(false);
  node.onkeydown = ({ key }) => void (key === "Escape" && open(false));
  node.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && node.contains(relatedTarget))) open(false);
  });
  open(false);
  return node;
}
