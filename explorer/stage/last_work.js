// For a home page: the offer to continue the last work, and the way to forget all of it.

import { element } from "./dom.js";
import { DAYS_ANSWERS_KEPT } from "./lessons/progress.js";
import { DAYS_KEPT } from "./shelf.js";
import { continueTab } from "./tab.js";

/** @import { Keeper } from "./keeper.js" */

/**
 * Leaves the node empty if nothing is kept.
 * @param {Element} node
 * @param {Keeper} keeper
 * @param {(page: string) => string} addressOf
 */
export async function showLastWork(node, keeper, addressOf) {
  const works = await keeper.shelf.list().catch(() => []);
  if (!works.length) return node.replaceChildren();
  const [tab, { title, page }] = works.find(([, { isOwn }]) => isOwn) ?? works[0];
  const onclick = () => (tab === keeper.tab.writes ? undefined : continueTab(tab));
  const forget = async () => {
    await keeper.forget();
    location.reload(); // the engine has a copy
  };
  node.replaceChildren(
    element(
      "p",
      { class: "last-work" },
      element("a", { href: addressOf(page), onclick }, `Continue: ${title}`),
      element(
        "span",
        {},
        `This browser keeps your work for ${DAYS_KEPT} days, and answers for ${DAYS_ANSWERS_KEPT}.`,
      ),
      element("button", { type: "button", onclick: forget }, "Forget it all"),
    ),
  );
}
