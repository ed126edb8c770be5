// The engine's controls as the browser's own widgets.

import { element, isNews, reconcile, setText, typedNumber, written } from "../dom.js";

/** @import { Control, ControlCommand } from "../wire.js" */

/** @typedef {(value: ControlCommand["value"]) => void} Change */
/** @typedef {{ node: HTMLElement, show(control: Control): void }} Widget */

const MOST_SEGMENTS = 4;
const MOST_SEGMENT_LETTERS = 24;
const MOST_SLIDER_STEPS = 5000;

/**
 * @param {Element} parent
 * @param {Control[]} controls
 * @param {(key: string, value: ControlCommand["value"]) => void} operate
 */
export function showControls(parent, controls, operate) {
  const widgets = reconcile(
    parent,
    controls,
    ({ key, kind, label, options, low, high }) => JSON.stringify([key, kind, label, options, low, high]),
    (control) => WIDGETS[control.kind](control, (value) => operate(control.key, value)),
  );
  for (const [index, widget] of widgets.entries()) {
    widget.node.title = controls[index].help;
    widget.show(controls[index]);
  }
}

/**
 * A row of buttons, of which one may be chosen.
 * @param {Element} row
 * @param {Control} control
 * @param {Change} change
 */
export function showChoices(row, { label, options, value }, change) {
  if (isNews(row, options)) {
    row.setAttribute("role", "radiogroup");
    row.setAttribute("aria-label", label);
    row.replaceChildren(
      ...options.map(([option, name]) =>
        element("button", { type: "button", role: "radio", onclick: () => change(option) }, name),
      ),
    );
  }
  for (const [index, [option]] of options.entries())
    row.children[index].setAttribute("aria-checked", String(option === value));
}

/** @type {(control: Control, ...inputs: Node[]) => HTMLElement} */
const labelled = ({ label }, ...inputs) =>
  element("div", { class: "control" }, element("span", { class: "control-name" }, label), ...inputs);

/** @type {Record<Control["kind"], (control: Control, change: Change) => Widget>} */
const WIDGETS = {
  choice(control, change) {
    const { options, label } = control;
    const letters = options.reduce((sum, [, name]) => sum + name.length, 0);
    if (options.length <= MOST_SEGMENTS && letters <= MOST_SEGMENT_LETTERS && !control.quotes_the_user) {
      const row = element("div", { class: "segments" });
      return { node: labelled(control, row), show: (now) => showChoices(row, now, change) };
    }
    const list = element("select", { "aria-label": label }, ...options.map(([, name]) => new Option(name)));
    list.onchange = () => change(options[list.selectedIndex][0]);
    return {
      node: labelled(control, list),
      show({ value }) {
        list.selectedIndex = options.findIndex(([option]) => option === value);
      },
    };
  },

  several(control, change) {
    /** @type {string[]} In the order in which they were chosen, which for features is that of the axes. */
    let chosen = [];
    const boxes = control.options.map(([option]) => {
      const box = element("input", { type: "checkbox" });
      box.onchange = () => {
        chosen = box.checked ? [...chosen, String(option)] : chosen.filter((each) => each !== option);
        if (chosen.length || control.when_empty) change(chosen);
      };
      return box;
    });
    const lines = boxes.map((box, index) => element("label", {}, box, control.options[index][1]));
    const list = element("div", { class: "checks", role: "group", "aria-label": control.label }, ...lines);
    const remark = element("span", { class: "remark" });
    return {
      node: labelled(control, remark, list),
      show({ value, when_empty }) {
        chosen = /** @type {string[]} */ (value);
        for (const [index, box] of boxes.entries())
          box.checked = chosen.includes(String(control.options[index][0]));
        setText(remark, chosen.length ? "" : when_empty);
      },
    };
  },

  switch({ label }, change) {
    const box = element("input", { type: "checkbox", role: "switch", onchange: () => change(box.checked) });
    return {
      node: element("label", { class: "switch" }, box, label),
      show({ value }) {
        box.checked = Boolean(value);
      },
    };
  },

  number(control, change) {
    const { low, high, step, label } = control;
    const isWhole = [low, high, step].every(Number.isInteger);
    const box = textBox(`${label}, as a number`, (text) => {
      const value = typedNumber(text, isWhole);
      box.node.setCustomValidity(Number.isNaN(value) ? "Type a number, such as 1.5, −2 or 2/3." : "");
      if (box.node.reportValidity()) change(value);
    });
    const slider = element("input", { type: "range", min: low, max: high, step, "aria-label": label });
    slider.hidden = !step || (Number(high) - Number(low)) / step > MOST_SLIDER_STEPS;
    slider.oninput = () => box.show(written(slider.valueAsNumber));
    slider.onchange = () => change(slider.valueAsNumber);
    return {
      node: labelled(control, element("div", { class: "number-row" }, slider, box.node)),
      show({ value }) {
        if (!slider.matches(":active")) slider.value = String(value);
        box.show(written(Number(value), 6));
      },
    };
  },

  text(control, change) {
    const box = textBox(control.label, change);
    return {
      node: labelled(control, box.node),
      show({ value, when_empty }) {
        box.node.placeholder = when_empty;
        box.show(String(value ?? ""));
      },
    };
  },
};

/**
 * What is being typed is not overwritten by a state that arrives meanwhile.
 * @param {string} label
 * @param {(text: string) => void} change
 */
function textBox(label, change) {
  let isBeingTyped = false;
  const node = element("input", { type: "text", "aria-label": label });
  node.oninput = () => {
    isBeingTyped = true;
    node.setCustomValidity("");
  };
  node.onchange = () => {
    isBeingTyped = false;
    change(node.value);
  };
  return {
    node,
    /** @param {string} text */
    show(text) {
      if (!isBeingTyped) node.value = text;
    },
  };
}
