// The lines of a derivation, with the buttons that step through it.

import { element, isNews, reconcile, setText } from "./dom.js";

/** @import { Katex } from "./assets.js" */
/** @import { Channel } from "./channel.js" */
/** @import { Fold } from "./wire.js" */

const STEPS = /** @type {const} */ ([
  ["back", "Back"],
  ["forward", "Next line"],
  ["to_end", "All lines"],
]);

export class Working {
  /**
   * @param {Channel} channel
   * @param {Promise<Katex>} katex
   */
  constructor(channel, katex) {
    this.channel = channel;
    this.katex = katex;
    this.lines = element("ol", { class: "worked-lines" });
    this.buttons = STEPS.map(([, label]) => element("button", { type: "button" }, label));
    this.steps = element("div", { class: "buttons worked-steps" }, ...this.buttons);
    this.node = element("div", { class: "working" }, this.lines, this.steps);
  }

  /** @param {Fold} fold */
  async show(fold) {
    this.node.hidden = !fold.lines.length;
    STEPS.forEach(([name], index) => {
      const changes = fold[name];
      // Not disabled, which would drop the keyboard's focus at the last line.
      this.buttons[index].setAttribute("aria-disabled", String(!changes));
      this.buttons[index].onclick = () => changes && this.channel.commit({ do: "press", changes });
    });
    const typesetter = await this.katex;
    const output = this.channel.isBusy ? "html" : "htmlAndMathml";
    const create = () => ({
      node: element("li", {}, element("p"), element("div"), element("div", { class: "numbers" })),
    });
    reconcile(this.lines, fold.lines, (_, index) => index, create).forEach(({ node }, index) => {
      const [caption, ...rows] = node.children;
      const { reason, symbols, numbers } = fold.lines[index];
      setText(caption, reason);
      [symbols, numbers].forEach((latex, row) => {
        // Set in a line of text, a long formula breaks where a displayed one would have to shrink.
        if (isNews(rows[row], [latex, output]))
          typesetter.render(latex && `\\displaystyle ${latex}`, rows[row], { throwOnError: false, output });
      });
    });
    if (isNews(this.lines, fold.aside) && fold.lines.length > 1) this.node.scrollIntoView({ block: "end" });
  }
}
