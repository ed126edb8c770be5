// Loads the stylesheets and libraries that the host names.

/** @import { Figure } from "./plotly.js" */

/**
 * @typedef {object} AssetAddresses
 * @property {string[]} stylesheets Those of `stageStylesheets`, and KaTeX's unless the page has it.
 * @property {string} [plotly] The script plotly.min.js. Without it, flat panels stay on the canvas.
 * @property {string} [flatPlotly] A smaller one, as a module, that draws flat panels only.
 * @property {Promise<unknown>} [plotlyWaitsFor] What needs the network more than a panel at rest does.
 * @property {string} katex A module whose default export is KaTeX.
 */

/**
 * @typedef {object} Plotly
 * @property {(node: Element, figure: Figure) => Promise<unknown>} react
 * @property {(node: Element, changes: object) => Promise<unknown>} relayout
 * @property {(figure: Figure, options: object) => Promise<string>} toImage
 * @property {(node: Element) => void} purge
 */

/** @typedef {{ render(latex: string, node: Element, options: object): void }} Katex */

export const stageStylesheets = [
  "./stage.css",
  "./my_work.css",
  "./lessons/lessons.css",
  "./contents/contents.css",
].map((name) => new URL(name, import.meta.url).href);

export class Assets {
  /** @param {AssetAddresses} addresses */
  constructor(addresses) {
    this.addresses = addresses;
  }

  stylesheets() {
    return loadStylesheets(this.addresses.stylesheets);
  }

  /** @returns {Promise<Plotly>} */
  async plotly() {
    return loadOnce("script", { src: this.addresses.plotly ?? "" }).catch(() => {
      throw new Error("The 3D library could not be loaded.");
    });
  }

  /**
   * For flat panels at rest, which the canvas shows meanwhile.
   * @returns {Promise<Plotly | undefined>}
   */
  async plotlyAtLeisure() {
    const { plotly, flatPlotly: src, plotlyWaitsFor } = this.addresses;
    await plotlyWaitsFor;
    if (!plotly) return undefined;
    return (src ? loadOnce("script", { type: "module", src }) : this.plotly()).catch(() => undefined);
  }

  /** @returns {Promise<Katex>} */
  async katex() {
    return (await import(this.addresses.katex)).default;
  }
}

/** @param {string[]} addresses */
export const loadStylesheets = (addresses) =>
  Promise.allSettled(addresses.map((href) => loadOnce("link", { rel: "stylesheet", href })));

/**
 * The page itself records what it has loaded, for all its stages. What failed is tried again.
 * @param {"script" | "link"} tag
 * @param {Record<string, string>} attributes
 * @returns {Promise<any>} For a script, the Plotly that it has brought. Each replaces the one before.
 */
function loadOnce(tag, attributes) {
  /** @type {(HTMLElement & { loaded?: Promise<unknown> })[]} */
  const nodes = [...document.head.querySelectorAll(tag)];
  const earlier = nodes.find(
    (node) =>
      node.loaded && Object.entries(attributes).every(([name, value]) => node.getAttribute(name) === value),
  );
  if (earlier?.loaded) return earlier.loaded;
  const node = document.createElement(tag);
  const loaded = new Promise((resolve, reject) => {
    node.onload = () => resolve(Reflect.get(window, "Plotly"));
    node.onerror = (error) => {
      node.remove();
      reject(error);
    };
  });
  document.head.append(Object.assign(node, attributes, { loaded }));
  return loaded;
}
