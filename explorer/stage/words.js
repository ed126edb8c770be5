// What stands beside the picture: the headline numbers, the sentence, formulas, tables and notes.

import { showButtons } from "./buttons.js";
import { Details } from "./details.js";
import { element, isNews, reconcile, setText } from "./dom.js";
import { FoldPart } from "./fold.js";
import { legendEntry, namedLayers } from "./legend.js";

/** @import { Katex } from "./assets.js" */
/** @import { Channel } from "./channel.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Picture } from "./wire.js" */

// Typesetting is the slowest part of a frame, and no one reads a formula forty times a second.
const DETAIL_INTERVAL = 400;

/** @param {number} wait */
const afterPaint = (wait) => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, wait)));

export class Words {
  /** @type {Pick<Picture, "tables" | "notes" | "formulas" | "folds">} */
  details = { tables: [], notes: [], formulas: [], folds: [] };
  /** @type {FoldPart[]} */
  foldParts = [];
  detailsDue = 0;
  turn = 0;
  isWaiting = false;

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
    this.key = element("div", { class: "chart-key" });
    this.displaced = element("p", { class: "displaced" });
    this.results = new Details(channel, complain, katex);
    this.offers = element("div", { class: "buttons" });
    this.folds = element("div", { class: "folds" });
    this.notes = element("ul", { class: "notes" });
    this.summary = element("div", { class: "summary" }, this.headline, this.sentence, this.offers);
    this.node = element(
      "section",
      { class: "words", "aria-label": "Results", tabindex: 0 },
      this.summary,
      this.displaced,
      this.charts,
      this.key,
      this.results.formulas,
      this.results.tables,
      this.folds,
      this.notes,
    );
  }

  /**
   * @param {Picture} picture
   * @param {boolean} isSettled
   */
  async show(picture, isSettled) {
    this.details = picture;
    if (isNews(this.summary, [picture.headline, picture.sentence, picture.problem, isSettled]) || isSettled)
      this.showSummary(picture, isSettled);
    if (this.isWaiting && !isSettled) return; // the call that is waiting will show this picture
    // The plot is painted first. A later call takes over from one that is still waiting.
    const turn = ++this.turn;
    this.isWaiting = true;
    await afterPaint(isSettled ? 0 : this.detailsDue - performance.now());
    if (turn !== this.turn) return;
    this.isWaiting = false;
    await this.showDetails();
  }

  /**
   * @param {Picture} picture
   * @param {boolean} isSettled
   */
  showSummary(picture, isSettled) {
    this.sentence.setAttribute("aria-live", isSettled ? "polite" : "off");
    this.sentence.classList.toggle("problem", Boolean(picture.problem));
    setText(this.sentence, picture.problem || picture.sentence);
    showButtons(this.offers, picture.problem ? picture.buttons : [], this.channel);
    reconcile(
      this.headline,
      picture.headline,
      (_, index) => index,
      () => ({ node: element("div", {}, element("dt"), element("dd")) }),
    ).forEach(({ node }, index) => {
      for (const [part, text] of picture.headline[index].entries()) setText(node.children[part], text);
    });
  }

  /**
   * The legend of the charts, which stands by them.
   * @param {Picture} picture
   * @param {Theme} theme
   */
  showKey({ panels }, theme) {
    const named = namedLayers(panels, true);
    if (isNews(this.key, [named, theme.mode]))
      this.key.replaceChildren(...named.map((layer) => legendEntry(layer, theme)));
  }

  async showDetails() {
    this.detailsDue = performance.now() + DETAIL_INTERVAL;
    const { folds, notes } = this.details;
    if (isNews(this.notes, notes))
      this.notes.replaceChildren(...notes.map((note) => element("li", {}, note)));
    this.node.classList.toggle(
      "has-working",
      folds.some(({ lines }) => lines.length),
    );
    this.foldParts = reconcile(
      this.folds,
      folds,
      ({ title }) => title,
      () => new FoldPart(this.channel, this.complain, this.katex),
    );
    await Promise.all([
      this.results.show(this.details),
      ...this.foldParts.map((part, index) => part.show(folds[index])),
    ]);
  }

  fitFormulas() {
    for (const details of [this.results, ...this.foldParts.map((part) => part.details)]) details.fit();
  }
}
