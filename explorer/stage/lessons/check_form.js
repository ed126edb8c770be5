// The editor's fields for the way that a question is checked.

import { button, element, iconButton, typedNumber } from "../dom.js";
import { listField, row, switchField, textField } from "./fields.js";

/** @typedef {{ text: string, when?: string, right?: boolean, why?: string }} Option */
/**
 * As in the lesson's file. What cannot be read stays as text, and the engine says what is wrong with it.
 * @typedef {object} Check
 * @property {string} kind
 * @property {Option[]} [options]
 * @property {string} [fact]
 * @property {number | string | null} [tolerance]
 * @property {string} [reach]
 * @property {string[] | null} [using]
 * @property {number | string} [agreement]
 */

/** @type {[string, string][]} */
const KINDS = [
  ["", "They only think, and reveal the answer"],
  ["choice", "They choose an option"],
  ["number", "They type a number"],
  ["goal", "They reach a goal on the picture"],
  ["line", "They draw a line before the fit is shown"],
];
const MAY_MOVE_POINTS = ["view", "models", "decision", "data", "edits"];

/** @param {string} text */
const numberOrText = (text) => (Number.isNaN(typedNumber(text)) ? text : typedNumber(text));

/**
 * @param {Check | undefined} stored
 * @param {[string, string][]} facts
 * @param {(check: Check | null) => void} change
 */
export function checkForm(stored, facts, change) {
  /** @type {Check} */
  let check = stored ?? { kind: "" };
  const details = element("div", { class: "fields" });
  /** @param {Partial<Check>} changes */
  const set = (changes) => {
    check = { ...check, ...changes };
    change(check.kind ? check : null);
  };

  /** @type {(option: Option, index: number) => HTMLElement} */
  const optionRow = (option, index) => {
    /** @param {Partial<Option>} changes */
    const edit = (changes) =>
      set({ options: check.options?.with(index, { ...check.options[index], ...changes }) });
    const remove = iconButton("close", `Remove option ${index + 1}`, () => {
      set({ options: check.options?.toSpliced(index, 1) });
      fill();
    });
    return row(
      textField(`Option ${index + 1}`, option.text, (text) => edit({ text })),
      textField("Right if", option.when, (when) => edit({ when }), { placeholder: example }),
      switchField("Always right", Boolean(option.right), (right) => edit({ right })),
      textField("Said to whoever chooses it", option.why, (why) => edit({ why })),
      remove,
    );
  };
  const example = `${facts[0]?.[0] ?? "loss"} < 5`;

  /** @type {Record<string, () => Node[]>} */
  const forms = {
    choice: () => [
      ...(check.options ?? []).map(optionRow),
      button("Add an option", () => {
        set({ options: [...(check.options ?? []), { text: "" }] });
        fill();
      }),
    ],
    number: () => [
      row(
        listField(
          "The right number",
          facts.map(([name, value]) => [name, `${name} (${value})`]),
          check.fact,
          (fact) => set({ fact }),
        ),
        textField(
          "Tolerance",
          check.tolerance,
          (text) => set({ tolerance: text ? numberOrText(text) : null }),
          {
            placeholder: "1% of it",
          },
        ),
      ),
    ],
    goal: () => [
      row(
        textField("The goal", check.reach, (reach) => set({ reach }), { placeholder: example }),
        switchField("The points may be changed", Boolean(check.using?.includes("edits")), (isOn) =>
          set({ using: isOn ? MAY_MOVE_POINTS : null }),
        ),
      ),
    ],
    line: () => [
      textField("Share of the points to be parted as by the fit", check.agreement ?? 0.9, (text) =>
        set({ agreement: numberOrText(text) }),
      ),
    ],
  };
  const fill = () => details.replaceChildren(...(forms[check.kind]?.() ?? []));
  const kinds = listField("How students answer", KINDS, check.kind, (kind) => {
    check = { kind };
    const firsts = { choice: { options: [{ text: "" }, { text: "" }] }, number: { fact: facts[0]?.[0] } };
    set(Reflect.get(firsts, kind) ?? {});
    fill();
  });
  fill();
  return element("div", { class: "fields" }, kinds, details);
}
