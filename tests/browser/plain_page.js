// The least that a host must do. `window.engine` is the test's own Python.

import { stageStylesheets } from "/explorer/stage/assets.js";
import { mount } from "/explorer/stage/mount.js";

const KATEX = "/.venv/node_modules/katex/dist";
const assets = {
  stylesheets: [...stageStylesheets, `${KATEX}/katex.min.css`],
  plotly: "/plotly.min.js",
  katex: `${KATEX}/katex.mjs`,
};
const engine = async (...request) => JSON.parse(await window.engine(...request));

window.addStage = (id, style) => {
  const node = document.body.appendChild(Object.assign(document.createElement("div"), { id, style }));
  node.mounted = mount(node, {
    send: async (queue) => node.mounted.show(await engine("obey", id, queue)),
    previews: { engine: "browser", ask: ({ scene }, actions) => engine("preview", scene, actions) },
    assets,
  });
};
