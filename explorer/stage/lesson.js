// The lesson's text above the picture, and the keys of a presenter's clicker.

import { element, iconButton, setText } from "./dom.js";

export class LessonBar {
  constructor(channel) {
    const step = (by) => () => channel.commit({ do: "step", by });
    this.parts = Object.fromEntries(
      ["title", "text", "question", "answer"].map((name) => [name, element("span", { class: name })]),
    );
    this.back = iconButton("chevron_left", "Previous step", step(-1));
    this.next = element("button", {
      type: "button",
      class: "primary",
      onclick: () => (this.lesson.last ? end() : step(1)()),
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

  show(lesson) {
    this.lesson = lesson;
    this.node.hidden = !lesson;
    if (!lesson) return;
    const texts = { ...lesson, title: `${lesson.title}, ${lesson.progress}` };
    for (const [name, node] of Object.entries(this.parts)) setText(node, texts[name] && `${texts[name]} `);
    this.back.disabled = lesson.first;
    setText(this.next, lesson.last ? "Finish" : lesson.question && !lesson.answer ? "Reveal" : "Next");
  }
}

// Listens before anything else can, since a focused slider would take PageDown for itself.
export function listenToKeys(stage, signal) {
  window.addEventListener(
    "keydown",
    (event) => {
      const command = stage.node.isConnected && commandFor(stage, event);
      if (!command) return;
      event.preventDefault();
      event.stopPropagation();
      const player = command.do === "step" && !stage.state.lesson && stage.player;
      if (!(player && player.step(command.by))) stage.channel.commit(command);
    },
    { capture: true, signal },
  );
}

function commandFor({ state }, { key, target, ctrlKey, metaKey, shiftKey }) {
  const by = { PageDown: 1, PageUp: -1 }[key];
  if (by && !ctrlKey && (state.presenting || state.lesson)) return { do: "step", by };
  if (key === "Escape" && state.presenting) return { do: "present", on: false };
  const isTyping = target.closest?.("textarea, input:not([type=range]), [data-testid=stDataFrame]");
  if (!(ctrlKey || metaKey) || isTyping) return null;
  return { z: { do: shiftKey ? "redo" : "undo" }, y: { do: "redo" } }[key.toLowerCase()];
}
