"""Files as the worker loads them: a zip, compressed as a whole, so that no host need compress it."""

import io
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

QUICK, SMALLEST = 6, 19


def archive(files: Mapping[str, bytes], level: int = SMALLEST) -> bytes:
    """The same files always give the same bytes. Zstandard's are a quarter fewer than gzip's."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as zipped:
        for name in sorted(files):
            zipped.writestr(zipfile.ZipInfo(name), files[name])
    return zstd.compress(content.getvalue(), level)


def files_of(packed: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(zstd.decompress(packed))) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def files_in(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
