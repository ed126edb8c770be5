"""Fetches the runtime with npm and pip, checks it against its pins, and packs it for browsers."""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

from .archives import archive, files_in, write_files
from .location import HERE, runtime_folder

PINS = tomllib.loads((HERE / "pins.toml").read_text("utf-8"))
PYODIDE_CODE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


class NoRuntime(Exception):
    """The runtime cannot be had. The message says what is missing."""


def fetch_runtime() -> Path:
    """The runtime's folder. Only the first call needs a network."""
    folder = runtime_folder()
    if folder.exists():
        return folder
    npm = _program("npm")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        work, made = Path(scratch), Path(scratch) / "runtime"
        write_files(made / "pyodide", _npm_package(npm, "pyodide", work))
        write_files(made / "katex", _katex(_npm_package(npm, "katex", work)))
        write_files(made / "web", _for_browsers(made, _npm_package(npm, "zstddec", work), work))
        if not folder.exists():  # another process may have been quicker
            made.rename(folder)
    return folder


def compiled(files: Mapping[str, bytes], runtime: Path) -> dict[str, bytes]:
    """The files with bytecode in place of Python, which halves the time that the engine takes to start."""
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch), files)
        run_in_node("compile.js", runtime, Path(scratch))
        return files_in(Path(scratch))


def run_in_node(script: str, runtime: Path, folder: Path) -> None:
    """One of the scripts beside this file, which is given Pyodide's address and the folder to work in."""
    with tempfile.TemporaryDirectory() as scratch:
        scripts = {path.name: path.read_bytes() for path in HERE.glob("*.js")}
        write_files(Path(scratch), scripts | {"package.json": b'{"type": "module"}'})
        pyodide = (runtime / "pyodide").resolve().as_uri()
        _run("Node.js could not run Pyodide", _program("node"), Path(scratch, script), pyodide, folder)


def _for_browsers(runtime: Path, zstd: Mapping[str, bytes], work: Path) -> dict[str, bytes]:
    """Their endings are those that every file host serves as they are, and with the right media type."""
    pyodide, python = runtime / "pyodide", PINS["python"]
    _run(
        "pip could not fetch the engine's packages. Is there a network?",
        *(sys.executable, "-m", "pip", "install", "--target", work / "packages", "--no-compile", "--no-deps"),
        *("--platform", PINS["platform"], "--python-version", python, "--only-binary", ":all:"),
        *("--require-hashes", "--requirement", HERE / "wheels.txt", "--retries", "1", "--no-user"),
        "--ignore-requires-python",  # pip would hold them to its own Python
    )
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as stdlib:
        stdlib.extractall(work / "stdlib")
    library: dict[str, bytes] = {}
    for name, unused in PINS["unused"].items():
        _remove(work / name, unused)
        library |= files_in(work / name)
    linked = [name for name in library if any(fnmatch(name, pattern) for pattern in PINS["linked"])]
    code = {name: library.pop(name) for name in linked}
    code |= {name: (pyodide / name).read_bytes() for name in PYODIDE_CODE}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    code["lock.json"] = json.dumps({"info": lock["info"], "packages": {}}).encode()
    with ThreadPoolExecutor() as threads:  # each keeps one core busy
        packed = threads.submit(archive, code)
        return {
            "library.bin": archive(compiled(library, runtime)),
            "python.bin": packed.result(),
            "zstd.js": zstd["dist/zstddec.mjs"],
            "licences.txt": _licences(work / "packages") + licence_section("zstddec", zstd["LICENSE"]),
        }


def _licences(packages: Path) -> bytes:
    """Those of Pyodide, whose npm package has none, and then all that the wheels bring."""
    texts = [(HERE / "licences.txt").read_bytes()]
    for path in sorted(packages.glob("*.dist-info/**/*")):
        if path.is_file() and ("licenses" in path.parts or path.name.startswith("LICENSE")):
            texts.append(licence_section(path.relative_to(packages).as_posix(), path.read_bytes()))
    return b"".join(texts)


def licence_section(title: str, text: bytes) -> bytes:
    return f"\n\n{'=' * 80}\n{title}\n{'=' * 80}\n\n".encode() + text


def _npm_package(npm: str, name: str, work: Path) -> dict[str, bytes]:
    pin = PINS["npm"][name]
    _run(
        f"npm could not fetch {name}. Is there a network?",
        *(npm, "pack", f"{name}@{pin['version']}", "--pack-destination", work, "--fetch-retries=0"),
    )
    packed = work / f"{name}-{pin['version']}.tgz"
    if (
        f"sha512-{base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode()}"
        != pin["integrity"]
    ):
        raise NoRuntime(f"The copy of {name} that npm fetched is not the one that pins.toml names.")
    with tarfile.open(packed) as package:
        opened = {member.name: package.extractfile(member) for member in package}
        return {path.removeprefix("package/"): file.read() for path, file in opened.items() if file}


def _katex(package: Mapping[str, bytes]) -> dict[str, bytes]:
    fonts = {name.removeprefix("dist/"): file for name, file in package.items() if name.endswith(".woff2")}
    # Its own module is not minified, and has twice the bytes.
    script = (
        b"const module = {}, exports = {};\n%s\nexport default module.exports;\n"
        % package["dist/katex.min.js"]
    )
    own = {"katex.css": "dist/katex.min.css", "LICENSE.txt": "LICENSE"}
    return fonts | {"katex.js": script} | {name: package[path] for name, path in own.items()}


def _remove(folder: Path, patterns: Iterable[str]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise NoRuntime(f"This needs Node.js 18 or later with npm, and {name} is not on the PATH.")


def _run(failure: str, *command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, encoding="locale", errors="replace")
    if done.returncode:
        raise NoRuntime("\n".join([failure, *done.stderr.strip().splitlines()[-5:]]))
