// A table of results, in which some numbers can be typed over.

import { element, setText, typedNumber, written } from "./dom.js";

/** @import { Channel } from "./channel.js" */
/** @import { Cell, Table } from "./wire.js" */

/**
 * Tables with one layout can be filled into the same nodes.
 * @param {Table} table
 * @param {number} index
 */
export const layoutOf = ({ header, rows }, index) =>
  JSON.stringify([
    index,
    header.length,
    rows.map((row) => row.map((cell) => typeof cell !== "string" && cell.path)),
  ]);

/**
 * @param {Table} table
 * @param {Channel} channel
 * @param {(text: string) => void} complain
 */
export function createTable({ header, rows }, channel, complain) {
  const caption = element("caption");
  const heads = header.map(() => element("th", { scope: "col" }));
  const cells = rows.map((row) =>
    row.map((cell, column) => {
      if (typeof cell !== "string") return new NumberCell(cell.path, channel, complain);
      return { node: column ? element("td") : element("th", { scope: "row" }) };
    }),
  );
  /** @param {Table} table */
  const fill = (table) => {
    setText(caption, table.caption);
    for (const [column, text] of table.header.entries()) setText(heads[column], text);
    table.rows.forEach((row, index) => {
      row.forEach((cell, column) => {
        const part = cells[index][column];
        if (typeof cell === "string") setText(part.node, cell);
        else if (part instanceof NumberCell) part.show(cell);
      });
    });
  };
  const head = header.length > 0 && element("thead", {}, element("tr", {}, ...heads));
  const lines = cells.map((row) => element("tr", {}, ...row.map(({ node }) => node)));
  return { fill, node: element("table", {}, caption, head, element("tbody", {}, ...lines)) };
}

class NumberCell {
  shown = "";
  isBeingTyped = false;
  /** @type {Cell["of"]} */
  of = null;

  /**
   * @param {string} path
   * @param {Channel} channel
   * @param {(text: string) => void} complain
   */
  constructor(path, channel, complain) {
    const input = element("input", { type: "text", class: "number", "data-path": path });
    input.oninput = () => {
      this.isBeingTyped = true;
    };
    input.onchange = () => {
      const value = typedNumber(input.value);
      this.isBeingTyped = false;
      const setting = this.of ? this.of[1].with(this.of[0], value) : value;
      if (!Number.isNaN(value)) return channel.commit({ do: "press", changes: { [path]: setting } });
      complain(`“${input.value}” is not a number. Type one such as 1.5, −2 or 2/3.`);
      input.value = this.shown;
    };
    this.input = input;
    this.node = element("td", {}, input);
  }

  /** @param {Cell} cell */
  show({ value, label, of }) {
    this.of = of;
    const text = written(value, 5);
    if (this.shown !== text || !this.isBeingTyped) this.input.value = text;
    this.shown = text;
    this.input.setAttribute("aria-label", label);
  }
}
