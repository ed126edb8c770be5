// Formulas and tables: those of a picture's results, or of one of its folds.

import { element, isNews, reconcile, setText } from "./dom.js";
import { createTable, layoutOf } from "./table.js";
import { CLASS_COUNT } from "./theme.js";

/** @import { Katex } from "./assets.js" */
/** @import { Channel } from "./channel.js" */
/** @import { Formula, Table } from "./wire.js" */

const MOST_LINES = 5.5; // of text, that a formula may be as high as without counting as long
const SMALLEST_SIZE = 0.5; // in em
const CLASS_MARK = /^class-(\d+)$/;
const TYPESETTING = {
  displayMode: true,
  fleqn: true,
  throwOnError: false,
  strict: "ignore",
  // The one piece of HTML that a formula may ask for: \htmlClass{class-K}{…} takes the colour of class K.
  trust: (/** @type {{ command: string, class?: string }} */ context) =>
    context.command === "\\htmlClass" && CLASS_MARK.test(context.class ?? ""),
};

/** @param {Element} formula */
function colourClasses(formula) {
  /** @type {NodeListOf<HTMLElement>} */
  const parts = formula.querySelectorAll('[class*="class-"]');
  for (const part of parts) {
    const label = [...part.classList].map((name) => CLASS_MARK.exec(name)?.[1]).find(Boolean);
    if (label) part.style.color = `var(--class-${Number(label) % CLASS_COUNT})`;
  }
}

// Presenter mode shows a long formula only once its button is pressed.
function createFigure() {
  const unfold = element(
    "button",
    { type: "button", class: "fold-heading", "aria-expanded": false },
    "Formula in full",
  );
  const node = element("figure", {}, element("figcaption"), element("div", { class: "formula" }), unfold);
  unfold.onclick = () => {
    unfold.ariaExpanded = String(node.classList.toggle("open"));
    node.dispatchEvent(new Event("refit", { bubbles: true }));
  };
  return { node };
}

export class Details {
  /** @type {Formula[]} */
  latest = [];

  /**
   * @param {Channel} channel
   * @param {(text: string) => void} complain
   * @param {Promise<Katex>} katex
   */
  constructor(channel, complain, katex) {
    this.channel = channel;
    this.complain = complain;
    this.katex = katex;
    this.formulas = element("div", { class: "formulas" });
    this.tables = element("div", { class: "tables" });
  }

  /** @param {{ formulas: Formula[], tables: Table[] }} content */
  async show({ formulas, tables }) {
    const parts = reconcile(this.tables, tables, layoutOf, (table) =>
      createTable(table, this.channel, this.complain),
    );
    for (const [index, part] of parts.entries()) part.fill(tables[index]);
    this.latest = formulas;
    this.typeset(await this.katex);
  }

  /** @param {Katex} typesetter */
  typeset(typesetter) {
    const formulas = this.latest;
    const output = this.channel.isBusy ? "html" : "htmlAndMathml"; // screen readers wait for the release
    reconcile(this.formulas, formulas, (_, index) => index, createFigure).forEach(({ node }, index) => {
      const [caption, formula] = node.children;
      setText(caption, formulas[index].caption);
      if (!isNews(formula, [formulas[index].latex, output])) return;
      typesetter.render(formulas[index].latex, formula, { ...TYPESETTING, output });
      colourClasses(formula);
    });
    this.fit();
  }

  // A formula shrinks to the width of its column. It grows back only at rest, so that it does not pulse.
  fit() {
    /** @type {NodeListOf<HTMLElement>} */
    const formulas = this.formulas.querySelectorAll(".formula");
    for (const formula of formulas) {
      if (!this.channel.isBusy) formula.style.fontSize = "";
      if (!this.channel.isBusy) {
        const lines = formula.scrollHeight / Number.parseFloat(getComputedStyle(formula).fontSize);
        formula.parentElement?.classList.toggle("long", lines > MOST_LINES);
      }
      // Letters are a whole number of pixels wide, so one step in proportion may not be enough.
      let size = Number.parseFloat(formula.style.fontSize || "1");
      while (formula.scrollWidth > formula.clientWidth && size > SMALLEST_SIZE) {
        size = Math.max((0.98 * size * formula.clientWidth) / formula.scrollWidth, SMALLEST_SIZE);
        formula.style.fontSize = `${size}em`;
      }
    }
  }
}
