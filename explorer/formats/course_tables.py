"""The lecturer's tables, which a host offers to every visitor. Links to them need carry no rows."""

import logging
import os
from functools import cache
from pathlib import Path

from datasets import DataError
from explorer.evaluation.upload import Upload, open_upload

FOLDER_VARIABLE = "BOUNDARY_EXPLORER_TABLES"


def files_of_tables(folder: Path) -> list[Path]:
    """Not the hidden files, nor those that a spreadsheet keeps while it is open."""
    return [
        path for path in sorted(folder.glob("*")) if path.is_file() and not path.name.startswith((".", "~$"))
    ]


@cache
def course_tables() -> dict[str, Upload]:
    found = {}
    for path in files_of_tables(Path(os.environ[FOLDER_VARIABLE])) if FOLDER_VARIABLE in os.environ else []:
        try:
            found[path.name] = open_upload(path.read_bytes(), path.name)
        except DataError as error:
            logging.getLogger(__name__).warning("Skipped the table %s. %s", path, error)
    return found
