// A heading under the results that opens. The scene says whether it is open, so links and undo keep that.

import { showSets } from "./buttons.js";
import { Details } from "./details.js";
import { element, setText } from "./dom.js";
import { Working } from "./working.js";

/** @import { Katex } from "./assets.js" */
/** @import { Channel } from "./channel.js" */
/** @import { Fold } from "./wire.js" */

export class FoldPart {
  wasClicked = false;

  /**
   * @param {Channel} channel
   * @param {(text: string) => void} complain
   * @param {Promise<Katex>} katex
   */
  constructor(channel, complain, katex) {
    this.channel = channel;
    this.details = new Details(channel, complain, katex);
    this.boxes = new Details(channel, complain, katex);
    this.working = new Working(channel, katex);
    this.title = element("span");
    this.aside = element("span", { class: "aside" });
    this.heading = element("button", { type: "button", class: "fold-heading" }, this.title, this.aside);
    this.sentence = element("p", { class: "sentence" });
    this.buttons = element("div", { class: "sets" });
    const { tables, formulas } = this.details;
    this.body = element(
      "div",
      { class: "fold-body" },
      this.boxes.tables,
      this.buttons,
      this.sentence,
      tables,
      formulas,
      this.working.node,
    );
    this.node = element("div", { class: "fold" }, this.heading, this.body);
  }

  /** @param {Fold} fold */
  async show(fold) {
    // One that an example has opened must not scroll the results away.
    const isOpening = fold.is_open && this.wasClicked;
    if (fold.is_open) this.wasClicked = false;
    setText(this.title, fold.title);
    setText(this.aside, fold.aside && ` ${fold.aside}`);
    this.heading.setAttribute("aria-expanded", String(fold.is_open));
    this.heading.onclick = () => {
      this.wasClicked = !fold.is_open;
      this.channel.commit({ do: "press", changes: fold.toggle });
    };
    this.node.classList.toggle("has-working", fold.lines.length > 0);
    this.body.hidden = !fold.is_open;
    setText(this.sentence, fold.sentence);
    showSets(this.buttons, fold.buttons, this.channel);
    await Promise.all([
      this.boxes.show({ formulas: [], tables: fold.boxes }),
      this.details.show(fold),
      this.working.show(fold),
    ]);
    if (isOpening) this.node.scrollIntoView({ block: "nearest" });
  }
}
