"""A site's engine: a snapshot of Python with our code imported, and the files that it has yet to import."""

import json
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.hosts.runtime.archives import archive, files_in, files_of, write_files
from explorer.hosts.runtime.fetch import compiled, run_in_node
from explorer.hosts.runtime.location import HERE
from explorer.hosts.runtime.sources import engine_sources

MOST_KEPT = 3


def engine_archive(runtime: Path) -> bytes:
    """It takes half a minute to make and holds nothing of a course, so the latest few are kept."""
    sources = engine_sources()
    recipe = sources | {path.name: path.read_bytes() for path in (*HERE.glob("*.js"), Path(__file__))}
    digest = sha256(b"".join(name.encode() + recipe[name] for name in sorted(recipe))).hexdigest()
    kept = runtime / f"engine-{digest[:12]}.bin"
    if kept.exists():
        return kept.read_bytes()
    content = archive(_started(compiled(sources, runtime), runtime))
    with suppress(OSError):  # the runtime's folder may be read-only
        _keep(kept, content)
    return content


def _keep(path: Path, content: bytes) -> None:
    with TemporaryDirectory(dir=path.parent) as scratch:  # another build must never read half of it
        write_files(Path(scratch), {path.name: content})
        Path(scratch, path.name).replace(path)
    for old in sorted(path.parent.glob("engine-*.bin"), key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
        old.unlink()


def _started(own: Mapping[str, bytes], runtime: Path) -> dict[str, bytes]:
    code, library = (
        files_of((runtime / "web" / name).read_bytes()) for name in ("python.bin", "library.bin")
    )
    parts = {"code": code, "files": library | dict(own)}
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        for name, files in parts.items():
            write_files(work / name, files)
        write_files(
            work, {"names.json": json.dumps({name: [*each] for name, each in parts.items()}).encode()}
        )
        zipfile.ZipFile(work / "empty.zip", "w").close()
        run_in_node("snapshot.js", runtime, work)
        snapshot = files_in(work / "made")
        imported, needed = map(set, json.loads((work / "imported.json").read_bytes()))
    files = {name: content for name, content in library.items() if name in needed} | dict(own)
    later = [_module_of(name) for name in library if name not in needed and name.endswith((".pyc", ".so"))]
    unread = {name: content for name, content in files.items() if name not in imported}
    return snapshot | unread | {"later.json": json.dumps(later).encode()}


def _module_of(path: str) -> str:
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")
