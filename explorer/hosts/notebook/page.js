// The workbench in a notebook's output.

import { element } from "../../stage/dom.js";
import { compose, rasterise } from "../../stage/figure.js";
import { previewRequests } from "../../stage/server_previews.js";
import { Workbench } from "../../stage/workbench/workbench.js";
import { Errands } from "../site/page/errands.js";

/** @import { Ask, Files } from "./loader.js" */
/** @import { Screen } from "../../stage/wire.js" */

const STYLESHEETS = [
  "stage/stage.css",
  "stage/lessons/lessons.css",
  "stage/workbench/workbench.css",
  "hosts/notebook/notebook.css",
  "css/katex.css",
];
const STILL_DELAY = 800;

/** @type {string | undefined} */
let katex;

/** @type {(parent: HTMLElement, ask: Ask, files: Files) => Workbench} */
export function open(parent, ask, { addressOf, topics }) {
  const typesetter = `import katex from "${addressOf("katex.js")}";
    import { withPlainClasses } from "${addressOf("stage/katex_classes.js")}";
    export default withPlainClasses(katex);`;
  katex ??= URL.createObjectURL(new Blob([typesetter], { type: "text/javascript" }));
  const request = previewRequests();
  const options = Object.entries(topics).map(([name, title]) => new Option(title, name));
  const topic = element("select", { "aria-label": "Topic" }, ...options);
  const hideStill = element("style");
  // JupyterLab would take keys that are pressed here for its own commands.
  const node = element("div", { class: "boundary-explorer", "data-lm-suppress-shortcuts": "" }, hideStill);
  parent.append(node);
  const bench = new Workbench(
    node,
    {
      send: (queue) => errands.send(queue),
      previews: {
        engine: "server",
        ask: async (state, actions) => (await ask("preview", request(state, actions))).answer,
      },
      assets: { stylesheets: STYLESHEETS.map(addressOf), plotly: addressOf("plotly.min.js"), katex },
    },
    { tools: [topic] },
  );
  topic.onchange = () => bench.operate("page", topic.value);

  let timer = 0;
  async function keepStill() {
    const stage = Reflect.get(node.querySelector(".stage") ?? {}, "stage");
    if (!stage?.panels.length || stage.channel.isBusy || !node.clientWidth) return;
    const { canvas } = await rasterise(await compose(stage, {}), 1);
    const reader = new FileReader();
    reader.onload = () => ask("still", String(reader.result).split(",")[1]);
    reader.readAsDataURL(await canvas.convertToBlob({ type: "image/png" }));
  }
  /** @param {Screen} screen */
  async function show(screen) {
    topic.value = screen.page;
    hideStill.textContent = `img.still-${screen.state.token} { display: none !important; }`;
    await bench.show(screen);
    clearTimeout(timer);
    timer = setTimeout(keepStill, STILL_DELAY);
  }
  /** @type {(name: string, values?: string[]) => Promise<Screen>} */
  const call = async (name, values = []) => (await ask(name, values[0])).answer;
  const errands = new Errands({ call }, Promise.resolve(), show, (error) =>
    bench.showProgress(error.message),
  );
  errands.send({ token: "", view: "", commands: [] });
  return bench;
}
