// Where a student answers: options, a box for a number, or a button for a picture or a line.

import { button, element, isNews, typedNumber, written } from "../dom.js";
import { Overlay } from "./overlay.js";
import { showProse } from "./prose.js";

/** @import { Katex } from "../assets.js" */
/** @import { Channel } from "../channel.js" */
/** @import { LessonStop, Question } from "../wire.js" */
/** @import { Line } from "./overlay.js" */

/** @type {(label: string, onclick: () => void) => HTMLButtonElement} */
const primary = (label, onclick) => button(label, onclick, "primary");

export class AnswerBox {
  node = element("div", { class: "answer-box" });
  isHomework = false;
  /** @type {HTMLInputElement[]} The line's two points, for whoever cannot drag. */
  ends = [];

  /**
   * @param {Channel} channel
   * @param {Promise<Katex>} katex
   */
  constructor(channel, katex) {
    this.channel = channel;
    this.katex = katex;
    this.overlay = new Overlay((line) => {
      this.showEnds();
      if (this.isHomework) this.send(line);
    });
  }

  /** @param {unknown} response */
  send(response) {
    this.channel.commit({ do: "answer", response });
  }

  /** @param {LessonStop | null} stop */
  show(stop) {
    const asks = stop?.asks;
    const isOpen = Boolean(asks && !stop.answer);
    this.isHomework = Boolean(stop?.homework);
    if (isNews(this.node, [stop?.id, stop?.step, stop?.homework?.student, isOpen, asks?.options])) {
      this.overlay.line = asks?.kind === "line" ? /** @type {Line | null} */ (asks.given) : null;
      this.overlay.takeStrokes(isOpen && asks?.kind === "line");
      this.node.replaceChildren(...(asks && (isOpen || asks.kind === "choice") ? this[asks.kind](asks) : []));
    }
    for (const [index, option] of [...this.node.querySelectorAll("button.option")].entries()) {
      option.setAttribute("aria-pressed", String(asks?.given === index && (this.isHomework || !isOpen)));
      option.classList.toggle("right", asks?.right_option === index);
      option.toggleAttribute("disabled", !isOpen);
    }
  }

  /** @param {Question} question */
  choice({ options }) {
    return options.map((html, index) => {
      const option = button("", () => this.send(index), "option");
      showProse(option, html, this.katex);
      return option;
    });
  }

  /** @param {Question} question */
  number({ given }) {
    const box = element("input", {
      type: "text",
      class: "number",
      "aria-label": "Your answer",
      maxlength: 40,
    });
    const send = () => this.send(box.value);
    if (this.isHomework) {
      box.value = String(given ?? "");
      box.onchange = send;
      return [element("label", {}, "Your answer ", box)];
    }
    box.onkeydown = ({ key }) => void (key === "Enter" && send());
    return [element("label", {}, "Your answer ", box), primary("Check", send)];
  }

  goal() {
    return [
      primary(this.isHomework ? "Use this picture as my answer" : "Check my picture", () => this.send(null)),
    ];
  }

  line() {
    this.ends = ["First point", "Second point"].flatMap((point) =>
      ["x₁", "x₂"].map((x) =>
        element("input", { type: "text", class: "number", placeholder: x, "aria-label": `${point}, ${x}` }),
      ),
    );
    const [a, b, c, d] = this.ends;
    for (const box of this.ends)
      box.onchange = () => {
        const [x, y, u, v] = this.ends.map(({ value }) => typedNumber(value));
        if ([x, y, u, v].some(Number.isNaN)) return;
        this.overlay.line = [
          [x, y],
          [u, v],
        ];
        this.overlay.draw(this.overlay.panel);
        if (this.isHomework) this.send(this.overlay.line);
      };
    this.showEnds();
    const typed = element("span", {}, "Drag across the plot, or type two points: ", a, b, " and ", c, d);
    return this.isHomework ? [typed] : [typed, primary("Check", () => this.send(this.overlay.line))];
  }

  showEnds() {
    for (const [index, value] of (this.overlay.line?.flat() ?? []).entries())
      this.ends[index].value = written(value, 3).replace(",", "");
  }
}
