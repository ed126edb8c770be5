// What stands beside the picture: the headline numbers, the sentence, formulas, tables and notes.

import { element, isNews, reconcile, setText } from "./dom.js";
import { createTable, layoutOf } from "./table.js";

/** @import { Katex } from "./assets.js" */
/** @import { Channel } from "./channel.js" */
/** @import { Picture } from "./wire.js" */

const TYPESETTING = { displayMode: true, fleqn: true, throwOnError: false, strict: "ignore" };
// Typesetting is the slowest part of a frame, and no one reads a formula forty times a second.
const DETAIL_INTERVAL = 160;

/** @param {number} wait */
const afterPaint = (wait) => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, wait)));

export class Words {
  /** @type {Pick<Picture, "tables" | "notes" | "formulas">} */
  details = { tables: [], notes: [], formulas: [] };
  detailsDue = 0;
  turn = 0;

  /**
   * @param {Channel} channel
   * @param {(text: string) => void} complain
   * @param {Promise<Katex>} katex
   */
  constructor(channel, complain, katex) {
    this.channel = channel;
    this.complain = complain;
    this.katex = katex;
    this.headline = element("dl", { class: "headline" });
    this.sentence = element("p", { class: "sentence" });
    this.charts = element("div", { class: "charts" });
    this.formulas = element("div", { class: "formulas" });
    this.tables = element("div", { class: "tables" });
    this.notes = element("ul", { class: "notes" });
    const summary = element("div", { class: "summary" }, this.headline, this.sentence);
    this.node = element(
      "section",
      { class: "words", "aria-label": "Results", tabindex: 0 },
      summary,
      this.charts,
      this.formulas,
      this.tables,
      this.notes,
    );
  }

  /**
   * @param {Picture} picture
   * @param {boolean} isSettled
   */
  async show(picture, isSettled) {
    this.details = picture;
    this.sentence.setAttribute("aria-live", isSettled ? "polite" : "off");
    this.sentence.classList.toggle("problem", Boolean(picture.problem));
    setText(this.sentence, picture.problem || picture.sentence);
    reconcile(
      this.headline,
      picture.headline,
      (_, index) => index,
      () => ({ node: element("div", {}, element("dt"), element("dd")) }),
    ).forEach(({ node }, index) => {
      for (const [part, text] of picture.headline[index].entries()) setText(node.children[part], text);
    });
    // The plot is painted first. A later call takes over from one that is still waiting.
    const turn = ++this.turn;
    await afterPaint(isSettled ? 0 : this.detailsDue - performance.now());
    if (turn === this.turn) await this.showDetails();
  }

  async showDetails() {
    this.detailsDue = performance.now() + DETAIL_INTERVAL;
    const { tables, notes } = this.details;
    if (isNews(this.notes, notes))
      this.notes.replaceChildren(...notes.map((note) => element("li", {}, note)));
    const parts = reconcile(this.tables, tables, layoutOf, (table) =>
      createTable(table, this.channel, this.complain),
    );
    for (const [index, part] of parts.entries()) part.fill(tables[index]);
    const typesetter = await this.katex;
    const { formulas } = this.details;
    const output = this.channel.isBusy ? "html" : "htmlAndMathml"; // screen readers wait for the release
    const create = () => ({
      node: element("figure", {}, element("figcaption"), element("div", { class: "formula" })),
    });
    reconcile(this.formulas, formulas, (_, index) => index, create).forEach(({ node }, index) => {
      const [caption, formula] = node.children;
      setText(caption, formulas[index].caption);
      if (!isNews(formula, [formulas[index].latex, output])) return;
      typesetter.render(formulas[index].latex, formula, { ...TYPESETTING, output });
    });
    this.fitFormulas();
  }

  // A formula shrinks to the width of its column. It grows back only at rest, so that it does not pulse.
  fitFormulas() {
    /** @type {NodeListOf<HTMLElement>} */
    const formulas = this.formulas.querySelectorAll(".formula");
    for (const formula of formulas) {
      if (!this.channel.isBusy) formula.style.fontSize = "";
      const room = formula.clientWidth / formula.scrollWidth;
      if (room < 1)
        formula.style.fontSize = `${Math.max(parseFloat(formula.style.fontSize || "1") * room * 0.98, 0.5)}em`;
    }
  }
}
