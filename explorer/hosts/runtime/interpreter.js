// Starts Python, afresh or from a snapshot of its memory, in a worker or in Node.js.
//
// Pyodide's own snapshots cannot hold numpy, since a compiled module lands wherever there is room when it is
// imported. So all such modules are linked before Python starts, which always puts them in the same places.
// This uses parts of Pyodide that may change with any version. pins.toml fixes the version.

/** @import { Files } from "./archives.js" */

/**
 * @typedef {object} Pyodide
 * @property {(code: string) => unknown} runPython
 * @property {(name: string) => any} pyimport
 * @property {Emscripten} _module
 */

/**
 * @typedef {object} Emscripten
 * @property {Uint8Array} HEAPU8
 * @property {Uint32Array} HEAPU32
 * @property {WebAssembly.Table} wasmTable
 * @property {(slot: number, value: unknown) => void} setWasmTableEntry
 * @property {Record<string, { value: number }>} GOT Each symbol's address, or a function's slot in the table.
 * @property {Record<string, unknown>} preloadedWasm
 * @property {(code: Uint8Array, flags: object, path: string, scope: object) => Promise<unknown>} loadWebAssemblyModule
 * @property {(name: string) => void} addRunDependency
 * @property {(name: string) => void} removeRunDependency
 * @property {(bytes: number) => void} growMemory
 * @property {() => number} _emscripten_get_sbrk_ptr
 * @property {{ mkdirTree(path: string): void, writeFile(path: string, content: Uint8Array, options: object): void }} FS
 * @property {{ restoreSnapshot(): unknown, serializeHiwireState(): unknown }} API
 */

/**
 * @typedef {object} Loader
 * @property {(options: object) => Promise<Pyodide>} loadPyodide
 * @property {(settings: { preRun: unknown[] }) => Promise<unknown>} createPyodideModule
 * @property {object} options Say where its own files are.
 */

const ROOT = "/engine";
const [MEMORY, REFERENCES] = ["snapshot/memory", "snapshot/references.json"];
// Browsers put different numbers of functions into the table, so each module has room to spare there.
const [ROOM_FOR_PYTHON, ROOM_FOR_A_MODULE] = [2 ** 14, 2 ** 13];
const ENVIRONMENT = {
  PYTHONPATH: ROOT,
  PYDANTIC_DISABLE_PLUGINS: "1",
  BOUNDARY_EXPLORER_LESSONS: `${ROOT}/course/lessons`,
  BOUNDARY_EXPLORER_TABLES: `${ROOT}/course/tables`,
};

/**
 * @param {Loader} loader
 * @param {Files} code Those of python.bin.
 * @param {Promise<Files>} rest What Python can import, and any snapshot. It may still be on its way.
 * @param {boolean} hasSnapshot
 */
export async function startPython({ loadPyodide, createPyodideModule, options }, code, rest, hasSnapshot) {
  /** @type {Uint32Array} The memory before anything has run. A snapshot holds what differs from it. */
  let untouched;
  /** @param {Emscripten} module */
  async function prepare(module) {
    module.addRunDependency("engine");
    await undefined; // Pyodide's own preparations come first
    await link(module, code);
    untouched = module.HEAPU32.slice(0, wordsInUse(module));
    const files = await rest;
    write(module, files);
    module.API.restoreSnapshot = () => restore(module, files, untouched);
    module.removeRunDependency("engine");
  }
  /** @type {Pyodide} */
  const pyodide = await new Promise((resolve, reject) => {
    /** @param {Emscripten} module */
    const hook = (module) => prepare(module).catch(reject);
    loadPyodide({
      ...options,
      env: ENVIRONMENT,
      _sysExecutable: "python",
      _loadSnapshot: hasSnapshot ? new Uint8Array() : undefined,
      /** @param {{ preRun: unknown[] }} settings */
      createPyodideModule: (settings) =>
        createPyodideModule({ ...settings, preRun: [...settings.preRun, hook] }),
    }).then(resolve, reject);
  });
  return { pyodide, snapshot: () => snapshotOf(pyodide._module, untouched) };
}

/**
 * @param {Emscripten} module
 * @param {Files} files
 */
export function write({ FS }, files) {
  for (const [name, content] of files) {
    if (name === MEMORY) continue;
    const path = `${ROOT}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    // A copy, since a view would keep the whole archive in memory.
    FS.writeFile(path, content.slice(), { canOwn: true });
  }
}

/**
 * @param {Emscripten} module
 * @param {Files} code
 */
async function link(module, code) {
  const modules = [...code].filter(([name]) => name.endsWith(".so"));
  for (const [index, [name, content]] of modules.entries()) {
    module.wasmTable.grow(ROOM_FOR_PYTHON + index * ROOM_FOR_A_MODULE - module.wasmTable.length);
    const [path, flags] = [`${ROOT}/${name}`, { loadAsync: true, nodelete: true }];
    module.preloadedWasm[path] = await module.loadWebAssemblyModule(content, flags, path, {});
    write(module, new Map([[name, new Uint8Array()]])); // Python only needs to find it
  }
}

/** @param {Emscripten} module */
const wordsInUse = (module) => module.HEAPU32[module._emscripten_get_sbrk_ptr() / 4] / 4;

/**
 * @param {Emscripten} module
 * @param {Uint32Array} untouched
 */
function snapshotOf(module, untouched) {
  const memory = module.HEAPU32.slice(0, wordsInUse(module));
  flip(memory, untouched);
  const references = JSON.stringify({
    objects: module.API.serializeHiwireState(),
    addresses: symbolsOf(module).map(({ value }) => value),
  });
  return { [MEMORY]: new Uint8Array(memory.buffer), [REFERENCES]: new TextEncoder().encode(references) };
}

/**
 * @param {Emscripten} module
 * @param {Files} files
 * @param {Uint32Array} untouched
 */
function restore(module, files, untouched) {
  const memory = files.get(MEMORY) ?? new Uint8Array();
  module.growMemory(Math.max(memory.length, module.HEAPU8.length));
  module.HEAPU8.set(memory);
  flip(module.HEAPU32, untouched);
  const { objects, addresses } = JSON.parse(new TextDecoder().decode(files.get(REFERENCES)));
  // Safari gives a function that has two names two slots. Each goes where the memory expects it.
  const moves = symbolsOf(module).flatMap((symbol, index) =>
    symbol.value === addresses[index]
      ? []
      : [{ symbol, slot: addresses[index], content: module.wasmTable.get(symbol.value) }],
  );
  for (const { symbol, slot, content } of moves) {
    module.setWasmTableEntry(slot, content);
    symbol.value = slot;
  }
  return objects;
}

/** @param {Emscripten} module */
const symbolsOf = ({ GOT }) =>
  Object.keys(GOT)
    .sort()
    .map((name) => GOT[name]);

/** @type {(memory: Uint32Array, mask: Uint32Array) => void} */
const flip = (memory, mask) => {
  for (let at = 0; at < mask.length; at++) memory[at] ^= mask[at];
};
