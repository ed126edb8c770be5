// The lesson's text above the picture.

import { element, iconButton, setText } from "./dom.js";

/** @import { Channel } from "./channel.js" */
/** @import { LessonStop } from "./wire.js" */

export class LessonBar {
  /** @type {LessonStop | null} */
  lesson = null;

  /** @param {Channel} channel */
  constructor(channel) {
    /** @param {number} by */
    const step = (by) => () => channel.commit({ do: "step", by });
    this.parts = Object.fromEntries(
      ["title", "text", "question", "answer"].map((name) => [name, element("span", { class: name })]),
    );
    this.back = iconButton("chevron_left", "Previous step", step(-1));
    this.next = element("button", {
      type: "button",
      class: "primary",
      onclick: () => (this.lesson?.last ? end() : step(1)()),
    });
    const end = () => channel.commit({ do: "end-lesson" });
    const { title, ...prose } = this.parts;
    this.node = element(
      "section",
      { class: "lesson", "aria-label": "Lesson" },
      element("p", { "aria-live": "polite" }, title, ...Object.values(prose)),
      element(
        "span",
        { class: "lesson-buttons" },
        this.back,
        this.next,
        iconButton("close", "Leave the lesson", end),
      ),
    );
  }

  /** @param {LessonStop | null} lesson */
  show(lesson) {
    this.lesson = lesson;
    this.node.hidden = !lesson;
    if (!lesson) return;
    const { text, question, answer } = lesson;
    const texts = { text, question, answer, title: `${lesson.title}, ${lesson.progress}` };
    for (const [name, words] of Object.entries(texts)) setText(this.parts[name], words && `${words} `);
    this.back.disabled = lesson.first;
    setText(this.next, lesson.last ? "Finish" : lesson.question && !lesson.answer ? "Reveal" : "Next");
  }
}
