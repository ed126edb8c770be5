// A topic's page. Moving to another topic keeps the engine, and only changes the address.

import { AddressBar } from "../../../stage/address.js";
import { button, centre } from "../../../stage/dom.js";
import { Workbench } from "../../../stage/workbench/workbench.js";
import { ROOT } from "./engine.js";
import { Session } from "./session.js";
import { openShare } from "./share.js";
import { ASSETS, addressOf, addSearch, keeper } from "./site.js";

const pageInAddress = () => location.href.slice(ROOT.length).split(/[/?#]/)[0];
const links = [...document.querySelectorAll("nav a[data-page]")].map(
  (link) => /** @type {HTMLAnchorElement} */ (link),
);
const address = new AddressBar({ hostParameters: ["embed"] });
const query = new URLSearchParams(location.search);
document.documentElement.classList.toggle("embedded", query.get("embed") === "true");

/** @type {Session} */
const session = new Session({
  show: (screen) => bench.show(screen),
  showProgress: (text, canStop) => bench.showProgress(text, canStop),
});
const bench = new Workbench(
  /** @type {Element} */ (document.querySelector("main")),
  {
    send: (queue) => session.send(queue),
    previews: session.previews,
    assets: ASSETS,
    keeper,
    ownsPage: true,
    address: {
      mirror(state) {
        showPage(state.kept.page);
        address.mirror(state);
      },
    },
  },
  {
    tools: [button("Share", () => openShare(bench, session.engine, addressOf(pageInAddress())))],
    privacy: "It is read in this browser, and never leaves it.",
  },
);

/** @param {string} page */
function showPage(page) {
  // A link may have come to another page than its picture's, and Back must not lead there again.
  if (page !== pageInAddress())
    history[address.last ? "pushState" : "replaceState"](null, "", addressOf(page));
  for (const link of links) {
    const wasCurrent = link.ariaCurrent;
    link.ariaCurrent = link.dataset.page === page ? "page" : null;
    if (link.ariaCurrent && !wasCurrent) centre(link);
    if (link.ariaCurrent) document.title = `${link.textContent} · Boundary Explorer`;
  }
}

// While the engine loads, another page's own picture comes sooner.
const staysHere = () => session.engine.isReady || session.isOwed;
addEventListener("beforeunload", (event) => session.isOwed && event.preventDefault());

for (const link of links) {
  link.setAttribute("href", link.href);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || !staysHere()) return;
    event.preventDefault();
    bench.operate("page", link.dataset.page ?? "");
  };
}
addSearch((target) => {
  if (staysHere()) bench.open(target);
  return staysHere();
});
addEventListener("popstate", () => {
  address.last = null;
  const query = Object.fromEntries(new URLSearchParams(location.search));
  bench.stage.commit({ do: "return", page: pageInAddress(), query });
});

// A pasted link may end in the file's name, or lack the slash.
history.replaceState(null, "", addressOf(pageInAddress()) + location.search);
session.start(pageInAddress(), query);
