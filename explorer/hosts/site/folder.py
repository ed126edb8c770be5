"""Putting a site's files in place: whole or not at all, and never over anybody else's."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from explorer.hosts.runtime.archives import write_files

from .course import SiteError

MARK = ".boundary-explorer-site"  # lists what the command wrote


def check_folder(folder: Path, keeping: Iterable[Path | None] = ()) -> None:
    if folder.exists() and not (folder.is_dir() and (_written(folder) or not any(folder.iterdir()))):
        raise SiteError(
            f"{folder} holds something that this command did not write. Choose a new or empty folder."
        )
    for kept in filter(None, keeping):
        if kept.resolve() == folder.resolve():
            raise SiteError(f"{kept} cannot hold both the site and what it is built from.")


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Whatever else has been put into an earlier site, such as .git or CNAME, stays."""
    check_folder(folder)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    tops = {name.split("/")[0] for name in files}
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".site-") as scratch:
        made = Path(scratch) / "site"
        write_files(made, {**files, MARK: json.dumps(sorted(files)).encode()})
        if not folder.exists():
            made.rename(folder)
            return
        stale = _written(folder) - set(files)
        for name in sorted(tops, key=lambda top: not (made / top).is_dir()):  # the pages' parts come first
            if (made / name).is_dir():
                shutil.copytree(made / name, folder / name, dirs_exist_ok=True)
            else:
                (made / name).replace(folder / name)
        (made / MARK).replace(folder / MARK)
    _remove(folder, stale)


def _written(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, TypeError):
        return set(map(str, json.loads((folder / MARK).read_bytes())))
    return set()


def _remove(folder: Path, names: set[str]) -> None:
    for path in sorted(folder.rglob("*"), reverse=True):
        name = path.relative_to(folder).as_posix()
        if name in names:
            path.unlink()
        elif path.is_dir() and any(each.startswith(f"{name}/") for each in names) and not any(path.iterdir()):
            path.rmdir()
