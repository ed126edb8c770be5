// Starts Python in this worker, and then answers the page's calls of in_worker.py, one at a time.

import { decompressor, filesOf } from "./archives.js";
import { startPython, write } from "./interpreter.js";

/** @import { Files } from "./archives.js" */
/** @import { Call, EngineAddresses, Reply } from "./engine.js" */

const EMPTY_ZIP = Uint8Array.from({ length: 22 }, (_, at) => [80, 75, 5, 6][at] ?? 0);

/** @param {Reply} report */
const tell = (report) => postMessage(report);

/**
 * @param {Promise<{ addresses: EngineAddresses, zip: ArrayBuffer }>} start
 * @param {Promise<ArrayBuffer[]>} zips
 */
async function load(start, zips) {
  const { addresses, zip } = await start;
  const { runtime, hasSnapshot = false } = addresses;
  const code = filesOf(zip);
  const rest = zips.then((all) => new Map(all.flatMap((each) => [...filesOf(each)])));
  const [loader, decompress] = await Promise.all([loaderOf(code, runtime), decompressor(runtime)]);
  serveFrom(code);
  const { pyodide } = await startPython(loader, code, rest, hasSnapshot);
  const module = pyodide.pyimport("engine").in_worker;
  /** @param {ArrayBuffer} archive */
  const install = (archive) => write(pyodide._module, filesOf(decompress(archive)));
  if (hasSnapshot) module.resume(fetcher(`${runtime}library.bin`, install));
  for (const files of [code, await rest]) files.clear(); // Pyodide holds on to them
  return module;
}

/**
 * @param {Files} code
 * @param {string} indexURL
 */
async function loaderOf(code, indexURL) {
  const [{ loadPyodide }, python] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => {
      const address = URL.createObjectURL(new Blob([code.get(name) ?? ""], { type: "text/javascript" }));
      return import(address).finally(() => URL.revokeObjectURL(address));
    }),
  );
  const lockFileContents = new TextDecoder().decode(code.get("lock.json"));
  return { loadPyodide, createPyodideModule: python.default, options: { indexURL, lockFileContents } };
}

/**
 * Pyodide fetches its code and a zip of the standard library by name. Ours is among the other files.
 * @param {Files} code
 */
function serveFrom(code) {
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(code.get("pyodide.asm.wasm"), { headers: { "Content-Type": "application/wasm" } })
      : new Response(EMPTY_ZIP);
}

/**
 * Python calls the result in the middle of an import, and waits.
 * @param {string} address
 * @param {(archive: ArrayBuffer) => void} install
 * @returns {() => boolean} Whether the archive could be had.
 */
const fetcher = (address, install) => () => {
  const request = new XMLHttpRequest();
  tell({ progress: "Loading the reader of files…" });
  try {
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) return false;
    install(request.response);
    tell({ progress: "Reading the table…" });
    return true;
  } catch {
    return false;
  }
};

/**
 * A busy worker gets no messages, and shared memory needs special headers. So the page withdraws a call by
 * revoking its ticket, the address of a blob, which the worker can look up without waiting.
 * @param {string} ticket
 */
function isWithdrawn(ticket) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", ticket, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** @type {Record<string, (content: any) => void>} */
const takers = {};
/** @param {"start" | "rest"} part Of the engine, as the page hands it over. */
const arrival = (part) => new Promise((resolve) => Object.assign(takers, { [part]: resolve }));
const module = load(arrival("start"), arrival("rest"));

/** @param {Call} call */
async function answer({ id, name, values, ticket }) {
  try {
    const functions = await module;
    /** @type {(done: number, progress: string) => void} */
    const show = (_, progress) => tell({ progress });
    const watchers = ticket ? [() => isWithdrawn(ticket), show] : [];
    tell({ id, answer: name ? functions[name](...values, ...watchers) : "null" });
  } catch (error) {
    tell({ id, failure: String(error) });
  }
}

/** @param {MessageEvent<{ part: string, content: unknown } | Call>} event */
self.onmessage = ({ data }) => {
  if (!("part" in data)) return answer(data);
  takers[data.part](data.content);
  delete takers[data.part]; // or it would keep the archive in memory
};
