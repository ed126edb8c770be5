// For Node.js: replaces each .py file in a folder by its bytecode. Only Pyodide's own Python can write that.

const [pyodideFolder, folder] = Reflect.get(globalThis, "process").argv.slice(2);
const { loadPyodide } = await import(`${pyodideFolder}/pyodide.mjs`);
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // columns take a tenth of the bytes
pyodide.mountNodeFS("/sources", folder);
pyodide.runPython(`
import pathlib, py_compile

unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
for path in list(pathlib.Path("/sources").rglob("*.py")):
    name = str(path.relative_to("/sources"))
    py_compile.compile(str(path), f"{path}c", name, doraise=True, optimize=2, invalidation_mode=unchecked)
    path.unlink()
`);

export {};
