// Fetches the engine's archives. The page does this, since a worker's requests would start last.

/** @import { EngineAddresses } from "./engine.js" */

const ABOUT_BYTES = 12_000_000;

/**
 * The interpreter comes first, so that it is compiled while the rest has the network to itself.
 * @param {EngineAddresses} addresses
 * @param {(percent: number) => void} report
 * @returns {{ code: Promise<ArrayBuffer>, rest: Promise<ArrayBuffer[]> }} Zips.
 */
export function downloads({ runtime, archives, hasSnapshot }, report) {
  let loaded = 0;
  /** @param {string} address */
  async function download(address) {
    const response = await fetch(address);
    if (!response.ok || !response.body) throw new Error(`${address} is missing.`);
    const counter = new TransformStream({
      transform(chunk, next) {
        loaded += chunk.length;
        report(Math.min(Math.round((100 * loaded) / ABOUT_BYTES), 99));
        next.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter)).arrayBuffer();
  }
  const others = hasSnapshot ? archives : [`${runtime}library.bin`, ...archives];
  const first = download(`${runtime}python.bin`);
  const later = first.then(() => Promise.all(others.map(download)));
  const [code, rest] = [first.then((archive) => [archive]), later].map((each) => unpacked(runtime, each));
  return { code: code.then(([zip]) => zip), rest };
}

/**
 * @param {string} runtime
 * @param {Promise<ArrayBuffer[]>} archives
 * @returns {Promise<ArrayBuffer[]>}
 */
function unpacked(runtime, archives) {
  const worker = new Worker(new URL("./unpacker.js", import.meta.url), { type: "module" });
  const zips = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message || "An archive could not be unpacked."));
    };
    worker.postMessage(runtime);
    archives.then((all) => worker.postMessage(all, all), reject);
  });
  return zips.finally(() => worker.terminate());
}
