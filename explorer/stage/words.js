// What stands beside the picture: the headline numbers, the sentence, formulas, tables and notes.

import { element, isNews, reconcile, setText, typedNumber, written } from "./dom.js";

const katex = import("./katex.js").then((loaded) => loaded.default);
// Typesetting is the slowest part of a frame, and no one reads a formula forty times a second.
const DETAIL_INTERVAL = 160;

const afterPaint = (wait) => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, wait)));

export class Words {
  constructor(channel, complain) {
    Object.assign(this, { channel, complain, detailsDue: 0 });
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

  async show(picture, isSettled) {
    this.picture = picture;
    this.sentence.setAttribute("aria-live", isSettled ? "polite" : "off");
    this.sentence.classList.toggle("problem", Boolean(picture.problem));
    setText(this.sentence, picture.problem || picture.sentence);
    reconcile(
      this.headline,
      picture.headline,
      (_, index) => index,
      () => ({ node: element("div", {}, element("dt"), element("dd")) }),
    ).forEach(({ node }, index) =>
      picture.headline[index].forEach((text, part) => setText(node.children[part], text)),
    );
    // The plot is painted first. A later call takes over from one that is still waiting.
    const turn = (this.turn = {});
    await afterPaint(isSettled ? 0 : this.detailsDue - performance.now());
    if (turn === this.turn) await this.showDetails();
  }

  async showDetails() {
    this.detailsDue = performance.now() + DETAIL_INTERVAL;
    const { tables, notes } = this.picture;
    if (isNews(this.notes, notes))
      this.notes.replaceChildren(...notes.map((note) => element("li", {}, note)));
    const layout = ({ header, rows }, index) =>
      JSON.stringify([index, header.length, rows.map((row) => row.map((cell) => cell.path))]);
    reconcile(this.tables, tables, layout, (table) => this.createTable(table)).forEach((part, index) =>
      part.fill(tables[index]),
    );
    const typesetter = await katex;
    const { formulas } = this.picture;
    const output = this.channel.isBusy ? "html" : "htmlAndMathml"; // screen readers wait for the release
    const create = () => ({
      node: element("figure", {}, element("figcaption"), element("div", { class: "formula" })),
    });
    reconcile(this.formulas, formulas, (_, index) => index, create).forEach(
      (
        {
          node: {
            children: [caption, formula],
          },
        },
        index,
      ) => {
        setText(caption, formulas[index].caption);
        if (!isNews(formula, [formulas[index].latex, output])) return;
        typesetter.render(formulas[index].latex, formula, {
          output,
          displayMode: true,
          fleqn: true,
          throwOnError: false,
          strict: "ignore",
        });
        // Streamlit's KaTeX is newer than its stylesheet, which knows the classes without their prefix.
        for (const part of formula.querySelectorAll('[class*="katex-"]')) {
          part.classList.add(...[...part.classList].map((name) => name.replace(/^katex-/, "")));
        }
      },
    );
    this.fitFormulas();
  }

  // A formula shrinks to the width of its column. It grows back only at rest, so that it does not pulse.
  fitFormulas() {
    for (const formula of this.formulas.querySelectorAll(".formula")) {
      if (!this.channel.isBusy) formula.style.fontSize = "";
      const room = formula.clientWidth / formula.scrollWidth;
      if (room < 1)
        formula.style.fontSize = `${Math.max(parseFloat(formula.style.fontSize || 1) * room * 0.98, 0.5)}em`;
    }
  }

  createTable({ header, rows }) {
    const caption = element("caption");
    const heads = header.map(() => element("th", { scope: "col" }));
    const cells = rows.map((row) =>
      row.map((cell, column) =>
        cell.path ? this.createInput(cell) : element(column ? "td" : "th", { scope: column ? null : "row" }),
      ),
    );
    const line = (nodes) =>
      element("tr", {}, ...nodes.map((node) => (node.tagName === "INPUT" ? element("td", {}, node) : node)));
    const fill = (table) => {
      setText(caption, table.caption);
      table.header.forEach((text, column) => setText(heads[column], text));
      table.rows.forEach((row, index) =>
        row.forEach((cell, column) => {
          const node = cells[index][column];
          if (!cell.path) return setText(node, cell);
          const text = written(cell.value, 5);
          if (node.shown !== text || !node.isBeingTyped) node.value = text;
          node.shown = text;
          node.setAttribute("aria-label", cell.label);
        }),
      );
    };
    const head = header.length > 0 && element("thead", {}, line(heads));
    return { fill, node: element("table", {}, caption, head, element("tbody", {}, ...cells.map(line))) };
  }

  createInput({ path }) {
    const input = element("input", { type: "text", class: "number", "data-path": path });
    input.oninput = () => (input.isBeingTyped = true);
    input.onchange = () => {
      const value = typedNumber(input.value);
      input.isBeingTyped = false;
      if (!Number.isNaN(value)) return this.channel.commit({ do: "press", changes: { [path]: value } });
      this.complain(`“${input.value}” is not a number. Type one such as 1.5, −2 or 2/3.`);
      input.value = input.shown;
    };
    return input;
  }
}
