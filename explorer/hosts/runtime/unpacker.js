// A worker that decompresses archives, while the engine's own worker gets on with something else.

import { decompressor } from "./archives.js";

/** @param {MessageEvent<string>} event The runtime's address. The archives come next. */
self.onmessage = ({ data: runtime }) => {
  const ready = decompressor(runtime);
  /** @param {MessageEvent<ArrayBuffer[]>} event */
  self.onmessage = ({ data: archives }) =>
    ready
      .then((decompress) => archives.map(decompress))
      .then((zips) => postMessage(zips, { transfer: zips }), reportError);
};
