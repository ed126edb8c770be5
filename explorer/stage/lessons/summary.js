// The end of a lesson: how each question went, and the way on.

import { button, element, isNews } from "../dom.js";
import { showProse } from "./prose.js";

/** @import { Katex } from "../assets.js" */
/** @import { Command, LessonStop, Question } from "../wire.js" */

/** @type {Record<Question["standing"], string>} */
export const STANDINGS = {
  open: "Not answered",
  answered: "✓ Answered",
  unreadable: "✗ Not a number",
  right: "✓ Right",
  wrong: "✗ Not right",
  revealed: "Revealed",
};

/**
 * @param {HTMLElement} node
 * @param {LessonStop} stop
 * @param {(command: Command) => void} commit
 * @param {Promise<Katex>} katex
 */
export function showSummary(node, { summary, homework }, commit, katex) {
  if (!isNews(node, [summary, homework])) return;
  if (!summary) return node.replaceChildren();
  const { questions, next } = summary;
  const rows = questions.map(({ step, stop, question, state }) => {
    const words = element("div");
    showProse(words, question, katex);
    const goBack = button(`Step ${step}`, () => commit({ do: "go-to-stop", stop }), "link");
    return element("li", { class: state }, goBack, words, element("span", {}, STANDINGS[state]));
  });
  const right = questions.filter(({ state }) => state === "right").length;
  // A lecturer who has only revealed the answers to a class has no score.
  const hasTried = questions.some(({ state }) => state === "right" || state === "wrong");
  const score = hasTried ? ` You got ${right} of ${questions.length} right at the first try.` : "";
  const sentence = homework
    ? `You have answered ${homework.answered} of ${homework.questions} questions. ` +
      "Nothing is handed in yet: save your answers, and hand in the file."
    : `That is the end of this lesson.${score}`;
  const ways = homework
    ? [button("Save my answers", () => commit({ do: "save-answers" }), "primary")]
    : [
        next &&
          button(
            `Next lesson: ${next[1]}`,
            () => commit({ do: "control", key: "lesson", value: next[0] }),
            "primary",
          ),
        button("Explore on my own", () => commit({ do: "end-lesson" })),
      ];
  node.replaceChildren(
    element("p", {}, sentence),
    element("ol", {}, ...rows),
    element("p", { class: "ways" }, ...ways.filter((each) => each !== null)),
  );
}
