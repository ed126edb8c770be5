// The page's end of the engine in a worker.

import { previewRequests } from "../../stage/server_previews.js";
import { downloads } from "./downloads.js";

/** @import { Previews } from "../../stage/channel.js" */

/**
 * @typedef {object} EngineAddresses
 * @property {string} runtime The folder with Pyodide and the packages, ending in a slash.
 * @property {string[]} archives Of the project's own Python, and of any course.
 * @property {boolean} [hasSnapshot] Whether they hold the engine as it is once it has started.
 */
/** @typedef {{ id: number, name: string, values: string[], ticket?: string }} Call */
/** @typedef {{ id?: number, answer?: string, failure?: string, progress?: string }} Reply */

export class BrowserEngine {
  /** @type {Map<number, (report: Reply) => void>} */
  waiting = new Map();
  lastId = 0;
  isReady = false;
  /** Why it could not be loaded. */
  failure = "";
  /** @type {(text: string) => void} */
  showProgress = () => {};

  /** @param {EngineAddresses} addresses */
  constructor(addresses) {
    const { code, rest } = downloads(addresses, (percent) =>
      this.showProgress(`Loading the engine… ${percent}%`),
    );
    this.worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    /** @param {MessageEvent<Reply>} event */
    this.worker.onmessage = ({ data }) => {
      if (data.id) this.waiting.get(data.id)?.(data);
      else this.showProgress(data.progress ?? "");
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message || "It could not start.");
    };
    Promise.all([
      code.then((zip) => this.worker.postMessage({ part: "start", content: { addresses, zip } }, [zip])),
      rest.then((zips) => this.worker.postMessage({ part: "rest", content: zips }, zips)),
    ]).then(
      () => this.showProgress("Starting the engine…"),
      (error) => this.fail(String(error)),
    );
    /** Is rejected if the engine cannot be loaded. */
    this.ready = this.call("").then(() => {
      this.isReady = true;
    });
    this.ready.catch(() => {
      this.showProgress = () => {}; // other downloads go on, and must not paint over the failure
    });
  }

  /** @param {string} failure */
  fail(failure) {
    if (!this.isReady) this.failure = failure;
    for (const settle of this.waiting.values()) settle({ failure });
  }

  /**
   * @param {string} name Of a function in in_worker.py.
   * @param {string[]} values
   * @param {string} [ticket] The address of a blob. Revoking it asks a long draw to stop.
   */
  async call(name, values = [], ticket = undefined) {
    if (this.failure) throw new Error(this.failure);
    const id = ++this.lastId;
    /** @type {Promise<Reply>} */
    const reported = new Promise((settle) => this.waiting.set(id, settle));
    this.worker.postMessage({ id, name, values, ticket });
    const { answer, failure } = await reported;
    this.waiting.delete(id);
    if (answer === undefined) throw new Error(failure);
    return JSON.parse(answer);
  }

  /** @returns {Previews} */
  previews() {
    const request = previewRequests();
    return {
      engine: "browser",
      ask: async (state, actions) =>
        this.isReady ? this.call("preview", [request(state, actions)]) : "busy",
    };
  }
}
