// A page's visit: the picture from the build at once, and the engine's once that has loaded.

import { CommandQueue } from "./command_queue.js";
import { engine } from "./engine.js";
import { keepForOffline, noteLive, opening } from "./site.js";

/** @import { Screen } from "../../../stage/wire.js" */

const FROM_STORAGE = ["restore", "open-item", "item", "sync"];

export class Session {
  token = crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** Whether the user has done something that the engine has yet to hear of. Leaving would lose it. */
  isOwed = false;

  /** @param {{ show(screen: Screen): unknown, showProgress(text: string, canStop?: boolean): void }} page */
  constructor(page) {
    this.page = page;
    this.engine = engine;
    engine.showProgress = (text) => page.showProgress(text, engine.isReady);
    this.previews = this.engine.previews();
  }

  /**
   * @param {string} name Of the page.
   * @param {URLSearchParams} query
   */
  async start(name, query) {
    const { page, token } = this;
    const arrival = [name, JSON.stringify(Object.fromEntries(query)), token];
    const started = engine.call("start", arrival);
    started.catch(() => {}); // the first command says so
    /** @param {Error} error */
    const fail = (error) => {
      console.error(error);
      this.isOwed = false;
      noteLive();
      page.showProgress(
        engine.isReady
          ? "Something went wrong in drawing this. Your settings are kept: try another example or view."
          : "The engine could not be loaded. Check the connection and reload, or try a newer browser.",
      );
    };
    /** @param {Screen} screen */
    const show = (screen) => {
      this.isOwed = false;
      page.show(screen);
      if (!document.documentElement.dataset.engine) keepForOffline();
      document.documentElement.dataset.engine = "ready";
      noteLive();
    };
    this.commands = new CommandQueue(engine, started, show, fail);
    const first = await opening(query.size ? `${name}?${decodeURIComponent(String(query))}` : name);
    if (first) page.show({ ...first, state: { ...first.state, token } });
    if (!this.commands.isRunning) this.commands.send({ token, view: "", commands: [] });
  }

  /** @param {import("../../../stage/wire.js").Queue} queue */
  send(queue) {
    this.isOwed =
      !(engine.isReady || engine.failure) &&
      queue.commands.some(([, each]) => !FROM_STORAGE.includes(each.do));
    this.commands?.send(queue);
  }
}
