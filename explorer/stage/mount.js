// The way in: a host mounts a stage on a node, and shows it each state of the engine.

import { Assets } from "./assets.js";
import { Stage } from "./stage.js";

/** @import { AddressBar } from "./address.js" */
/** @import { AssetAddresses } from "./assets.js" */
/** @import { Previews } from "./channel.js" */
/** @import { Queue, State } from "./wire.js" */

/**
 * All that a stage knows of the world outside its node.
 * @typedef {object} Host
 * @property {(queue: Queue) => void} send Takes commands to the engine, whose next state acknowledges them.
 * @property {Previews} previews
 * @property {AssetAddresses} assets
 * @property {Pick<AddressBar, "mirror">} [address] Without it, the page's address is left alone.
 * @property {boolean} [ownsPage] Whether keys pressed anywhere on the page are meant for this stage.
 * @property {string} [editors] A selector for the host's widgets that have an undo of their own.
 */

/**
 * @param {Element} node
 * @param {Host} host
 */
export function mount(node, host) {
  const assets = new Assets(host.assets);
  /** @type {Stage | undefined} */
  let stage;
  let isDisposed = false;
  const styled = assets.stylesheets();
  return {
    /**
     * Resolves once the state has been drawn.
     * @param {State} state
     */
    async show(state) {
      await styled; // nothing can be measured before
      if (isDisposed) return;
      stage ??= new Stage(node, host, assets, state);
      await stage.receive(state);
    },
    dispose() {
      isDisposed = true;
      stage?.dispose();
    },
  };
}
