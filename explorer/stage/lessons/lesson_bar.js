// The lesson above the picture: its text, its question, and the way on.

import { button, element, iconButton, setText } from "../dom.js";
import { fileButton } from "../files.js";
import { AnswerBox } from "./answer_box.js";
import { showProse } from "./prose.js";
import { STANDINGS, showSummary } from "./summary.js";

/** @import { Katex } from "../assets.js" */
/** @import { Channel } from "../channel.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Command, LessonStop } from "../wire.js" */

const MOST_ANSWER_BYTES = 500_000;

export class LessonBar {
  /** @type {LessonStop | null} */
  stop = null;
  title = element("span");
  text = element("div", { class: "text" });
  question = element("div", { class: "question" });
  verdict = element("p", { class: "verdict" });
  why = element("div");
  answer = element("div", { class: "answer" });
  summary = element("div", { class: "summing-up" });
  standing = element("span");

  /**
   * @param {Channel} channel
   * @param {Promise<Katex>} katex
   */
  constructor(channel, katex) {
    this.channel = channel;
    this.katex = katex;
    this.box = new AnswerBox(channel, katex);
    /** @param {Command} command */
    const does = (command) => () => this.commit(command);
    this.back = iconButton("chevron_left", "Previous step", does({ do: "step", by: -1 }));
    this.next = button("", does({ do: "step", by: 1 }), "primary");
    this.showAll = button("", () => this.commit({ do: "show-all", on: !this.stop?.shows_all }), "link");
    this.again = button("Start again", does({ do: "start-again" }), "link");
    this.save = button("Save my answers", does({ do: "save-answers" }), "link");
    const change = button("Change ID", does({ do: "identify", text: "" }), "link");
    this.homework = element("p", { class: "homework" }, this.standing, this.save, change);
    this.identity = this.identityForm();
    const leave = iconButton("close", "Leave the lesson", does({ do: "end-lesson" }));
    this.node = element(
      "section",
      { class: "lesson", "aria-label": "Lesson", hidden: "" },
      element("p", { class: "title" }, this.title, this.showAll, this.again),
      element("span", { class: "lesson-buttons" }, this.back, this.next, leave),
      element(
        "div",
        { class: "lesson-words" },
        element("div", { "aria-live": "polite" }, this.text, this.question, this.summary),
        this.identity,
        this.box.node,
        element("div", { class: "feedback", "aria-live": "polite" }, this.verdict, this.why, this.answer),
        this.homework,
      ),
    );
  }

  /**
   * Whatever has been typed goes first.
   * @param {Command} command
   */
  commit(command) {
    this.box.typing.send();
    this.channel.commit(command);
  }

  identityForm() {
    const box = element("input", { type: "text", class: "number", required: "", autocomplete: "off" });
    const form = element(
      "form",
      { class: "answer-box" },
      element("p", {}, "This is homework. Your student ID gives you your own data, so type it exactly."),
      element("label", {}, "Student ID ", box),
      element("button", { class: "primary" }, "Begin"),
      fileButton("Open my saved answers", MOST_ANSWER_BYTES, (content) =>
        this.commit({ do: "open", kind: "answers", content }),
      ),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.commit({ do: "identify", text: box.value });
    };
    return form;
  }

  /**
   * @param {LessonStop | null} stop
   * @param {HTMLElement} root The stage's, whose styles lay out what is left and point at its parts.
   */
  show(stop, root) {
    this.stop = stop;
    this.node.hidden = !stop;
    this.box.show(stop);
    const pointsAt = stop?.point_at ?? "";
    this.box.overlay.place = typeof pointsAt === "string" ? null : pointsAt;
    root.dataset.pointsAt = typeof pointsAt === "string" ? pointsAt : "";
    root.dataset.without = stop ? [...stop.hidden, stop.has_picture ? "" : "picture"].join(" ") : "";
    this.identity.hidden = stop?.homework?.student !== "";
    if (this.identity.hidden) this.identity.reset(); // or the next person would find this ID
    this.showHomework(stop);
    if (!stop) return;
    const { asks, homework, summary } = stop;
    const place = summary ? stop.title : `${stop.title}, ${stop.step} of ${stop.steps}`;
    setText(this.title, [place, !summary && stop.score].filter(Boolean).join(" · "));
    setText(this.showAll, stop.shows_all ? "Only what the step needs" : "Show all controls");
    this.showAll.hidden = Boolean(homework || summary);
    this.again.hidden = !stop.score;
    for (const name of /** @type {const} */ (["text", "question", "answer"]))
      showProse(this[name], stop[name], this.katex);
    showSummary(this.summary, stop, (command) => this.commit(command), this.katex);
    const feedback = asks?.feedback;
    const isLate = feedback?.is_right && asks?.standing !== "right";
    const verdict = feedback?.is_right ? "✓ Right." : "✗ Not quite.";
    setText(
      this.verdict,
      feedback ? `${verdict} ${feedback.says}${isLate ? " Only a first try scores." : ""}` : "",
    );
    showProse(this.why, feedback?.why ?? "", this.katex);
    const hasToReveal = Boolean(stop.question && !stop.answer && !homework);
    this.back.disabled = stop.first || !this.identity.hidden;
    this.next.disabled = Boolean(summary) || !this.identity.hidden;
    this.next.classList.toggle("primary", !(hasToReveal && asks) && !summary);
    setText(this.next, stop.last ? "Finish" : hasToReveal ? "Reveal" : "Next");
  }

  /** @param {LessonStop | null} stop */
  showHomework(stop) {
    const { student = "", answered = 0, questions = 0 } = stop?.homework ?? {};
    const here = stop?.asks ? `${STANDINGS[stop.asks.standing]}. ` : "";
    this.homework.hidden = !student;
    this.save.hidden = Boolean(stop?.summary);
    setText(this.standing, student && `${here}${student} has ${answered} of ${questions} answers.`);
  }

  /** @param {Panel | undefined} panel The first, once it is drawn. */
  mark(panel) {
    this.box.overlay.draw(panel);
  }
}
