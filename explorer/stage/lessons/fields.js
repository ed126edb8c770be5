// Labelled fields for the lesson editor. Each reports as it is typed in, so closing the editor loses nothing.

import { element } from "../dom.js";

const PAUSE = 500;

/**
 * @param {string} label
 * @param {unknown} value
 * @param {(text: string) => void} change
 * @param {{ rows?: number, placeholder?: string, maxlength?: number }} attributes
 */
export function textField(label, value, change, attributes = {}) {
  const box = attributes.rows
    ? element("textarea", attributes)
    : element("input", { type: "text", ...attributes });
  box.value = String(value ?? "");
  let timer = 0;
  let reported = box.value;
  const report = () => {
    clearTimeout(timer);
    if (box.value !== reported) change(box.value);
    reported = box.value;
  };
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(report, PAUSE);
  };
  box.onchange = report;
  return element("label", { class: "field" }, element("span", {}, label), box);
}

/**
 * @param {string} label
 * @param {[string, string][]} options Each value with its name.
 * @param {unknown} value
 * @param {(value: string) => void} change
 */
export function listField(label, options, value, change) {
  const list = element(
    "select",
    { "aria-label": label },
    ...options.map(([key, name]) => new Option(name, key)),
  );
  list.value = String(value ?? "");
  list.onchange = () => change(list.value);
  return element("label", { class: "field" }, element("span", {}, label), list);
}

/** @type {(label: string, isOn: boolean, change: (isOn: boolean) => void) => HTMLElement} */
export function switchField(label, isOn, change) {
  const box = element("input", { type: "checkbox", onchange: () => change(box.checked) });
  box.checked = isOn;
  return element("label", { class: "switch" }, box, label);
}

/** @param {(Node | false)[]} parts */
export const row = (...parts) => element("div", { class: "row" }, ...parts);
