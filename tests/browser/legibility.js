// Lists the stage's text that is cut off, or that lies over other text.

/** @param {HTMLElement} root */
export function faults(root) {
  const UNSEEN = ".katex, .invitation, .readout, option";
  const lines = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    if (!node.data.trim() || parent.closest(UNSEEN) || !parent.checkVisibility({ visibilityProperty: true }))
      continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const box of range.getClientRects())
      lines.push({ text: node.data, node, parent, box: inked(box, parent) });
  }
  for (const formula of root.querySelectorAll(".formula"))
    if (formula.checkVisibility({ visibilityProperty: true }))
      lines.push({ text: "a formula", node: formula, parent: formula, box: formula.getBoundingClientRect() });

  const found = [];
  for (const [index, line] of lines.entries()) {
    if (isCut(line, root)) found.push(`cut: ${line.text}`);
    for (const other of lines.slice(0, index))
      if (other.node !== line.node && overlap(line.box, other.box))
        found.push(`${line.text} over ${other.text}`);
  }
  return found;
}

// A line's box is higher than its letters.
function inked({ left, right, top, bottom }, parent) {
  const size = Number.parseFloat(getComputedStyle(parent).fontSize);
  const isUpright = Math.abs(parent.getScreenCTM?.().b ?? 0) > 0.5;
  const [x, y] = isUpright ? [(right - left - 0.9 * size) / 2, 0] : [0, (bottom - top - 0.9 * size) / 2];
  return { left: left + x, right: right - x, top: top + y, bottom: bottom - y };
}

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

// What can be scrolled to is not cut off, but nothing may need scrolling sideways except a table.
function isCut({ box, parent }, root) {
  if (parent.matches(".formula") && parent.scrollWidth > parent.clientWidth + 1) return true;
  let [across, down] = [true, true];
  for (let node = parent; node !== root.parentElement; node = node.parentElement) {
    const { overflowX, overflowY } = getComputedStyle(node);
    const edge = node.getBoundingClientRect();
    const isEdge = (overflow) => node === root || (overflow === "hidden" && node instanceof HTMLElement);
    if (across && isEdge(overflowX) && (box.left < edge.left - 1 || box.right > edge.right + 1)) return true;
    if (down && isEdge(overflowY) && (box.top < edge.top - 1 || box.bottom > edge.bottom + 1)) return true;
    across &&= overflowX !== "auto";
    down &&= overflowY !== "auto" && !node.matches(".words");
  }
  return false;
}
