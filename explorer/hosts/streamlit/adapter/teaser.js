// The home page's live plot. It keeps no work and leaves the address alone.

import { mount } from "../../../stage/mount.js";
import { serverPreviews } from "../../../stage/server_previews.js";
import { ASSETS, served, themed } from "./page.js";

/** @import { State } from "../../../stage/wire.js" */
/** @import { Component } from "./stage.js" */

/** @type {{ component: Component, stage: ReturnType<typeof mount> } | undefined} */
let current;

/**
 * @param {Component} component
 * @param {State} state
 */
export function show(component, state) {
  const node = component.parentElement;
  if (!node.isConnected) return;
  if (current?.component.parentElement !== node) {
    current?.stage.dispose();
    const stage = mount(themed(node), {
      send: (queue) => current?.component.setStateValue("queue", queue),
      previews: serverPreviews(served("../../preview")),
      assets: ASSETS,
      isTeaser: true,
    });
    current = { component, stage };
  }
  current.component = component;
  return current.stage.show(state);
}
