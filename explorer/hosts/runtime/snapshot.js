// For Node.js: starts the engine as a browser would, and writes a snapshot of it beside its files.

import { startPython } from "./interpreter.js";

/** @import { Files } from "./archives.js" */

const [pyodideFolder, folder] = Reflect.get(globalThis, "process").argv.slice(2);
/** @param {string} name */
const load = (name) => import(name);
const disk = await load("node:fs");
/** @type {Record<"code" | "files", string[]>} */
const names = JSON.parse(disk.readFileSync(`${folder}/names.json`));
/** @type {(part: "code" | "files") => Files} */
const read = (part) =>
  new Map(names[part].map((name) => [name, new Uint8Array(disk.readFileSync(`${folder}/${part}/${name}`))]));

const loader = {
  loadPyodide: (await load(`${pyodideFolder}/pyodide.mjs`)).loadPyodide,
  createPyodideModule: (await load(`${pyodideFolder}/pyodide.asm.mjs`)).default,
  options: { stdLibURL: `${folder}/empty.zip`, _makeSnapshot: true },
};
const { pyodide, snapshot } = await startPython(loader, read("code"), Promise.resolve(read("files")), false);
pyodide.runPython("from engine import rehearsal; rehearsal.warm_up()");
disk.mkdirSync(`${folder}/made/snapshot`, { recursive: true });
for (const [name, content] of Object.entries(snapshot()))
  disk.writeFileSync(`${folder}/made/${name}`, content);
disk.writeFileSync(`${folder}/imported.json`, pyodide.runPython("rehearsal.imported_before_and_after()"));
