// Small helpers for building the page. Text only ever enters it as text nodes.

export function element(tag, attributes = {}, ...children) {
  const isSvg = ["svg", "path", "text", "g", "rect", "style"].includes(tag);
  const node = isSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== null) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

export const icon = (name) => element("span", { class: "icon", "aria-hidden": true, translate: "no" }, name);

export function iconButton(name, label, onclick) {
  return element(
    "button",
    { type: "button", class: "square", title: label, "aria-label": label, onclick },
    icon(name),
  );
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// True if `value` differs from what was last seen for `node`, so that unchanged parts are left alone.
export function isNews(node, value) {
  const description = JSON.stringify(value);
  const changed = node.lastSeen !== description;
  node.lastSeen = description;
  return changed;
}

// Keeps one part for each key, so that focus and pointer capture survive an update.
export function reconcile(parent, items, keyOf, create) {
  const old = parent.parts ?? new Map();
  parent.parts = new Map(
    items.map((item, index) => [keyOf(item, index), old.get(keyOf(item, index)) ?? create(item)]),
  );
  for (const [key, part] of old) {
    if (parent.parts.has(key)) continue;
    part.dispose?.();
    part.node.remove();
  }
  const parts = items.map((item, index) => parent.parts.get(keyOf(item, index)));
  parts.forEach((part, index) => {
    if (parent.children[index] !== part.node) parent.insertBefore(part.node, parent.children[index] ?? null);
  });
  return parts;
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const written = (value, digits = 4) =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(digits))).replace("-", "−");

// Reads a number as people type it. Anything else gives NaN.
export function typedNumber(text, whole = false) {
  const bare = text.replace(/\s/g, "").replace("−", "-");
  const [top, bottom = "1", ...rest] = bare.replace(/,/g, whole ? "" : ".").split("/");
  const value = top && bottom && !rest.length ? Number(top) / Number(bottom) : NaN;
  return Number.isFinite(value) ? value : NaN;
}
