// A menu, on the browser's own elements.

import { button, element } from "../dom.js";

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
