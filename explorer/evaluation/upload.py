"""A visitor's own table. It lives in their session and nowhere else."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from math import prod
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

import datasets
from datasets import DataError, PlainTable
from explorer.scene.settings import Settings
from explorer.scene.sources import Uploaded

from .cache import Cache

CACHED_CELLS = 10_000_000
_READ_ALREADY = b'{"format":"boundary-explorer table"'


class LabelFile(Settings):
    """A second file, whose bytes follow the first's in an upload's content."""

    name: str
    size: Annotated[int, Field(ge=0)]


class Reading(Settings):
    """The user's corrections to what the reader guessed."""

    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    labels: LabelFile | None = None
    edition: Literal[1, 2] = 2  # of the reader, whose later guesses may name other columns and classes

    @property
    def options(self) -> dict[str, Any]:
        """The arguments of `read_table` that differ from its defaults, but for the labels."""
        return self.model_dump(exclude={"labels"}, exclude_defaults=True)

    def files(self, content: bytes) -> tuple[bytes, bytes | None]:
        """The first file, and the second if there is one."""
        if self.labels is None:
            return content, None
        end = max(len(content) - self.labels.size, 0)
        return content[:end], content[end:]


@dataclass(frozen=True, eq=False)
class Upload:
    filename: str
    content: bytes
    reading: Reading
    table: PlainTable
    digest: str

    @cached_property
    def content_id(self) -> str:
        """Unlike `digest`, the same however the file is read."""
        return sha256(self.content).hexdigest()[:20]

    @cached_property
    def cache(self) -> Cache:
        """Its own, so that results go when it goes. Of a large table, few are kept."""
        return Cache(min(max(CACHED_CELLS // max(prod(self.table.shape), 1), 12), 100))


class _ReadTable(Settings):
    format: Literal["boundary-explorer table"] = "boundary-explorer table"
    version: Literal[1] = 1
    digest: Annotated[str, Field(max_length=40)]
    table: dict[str, Any]


def open_upload(content: bytes, filename: str, reading: Reading | None = None) -> Upload:
    """Raises `DataError` if the file cannot be read. Only what `plain_content` gave opens without pandas."""
    reading = reading or Reading()
    if content.startswith(_READ_ALREADY):
        try:
            stored = _ReadTable.model_validate_json(content)
        except ValidationError:
            raise DataError("This stored table is damaged, or from a newer version of the app.") from None
        return Upload(filename, content, reading, PlainTable.from_json(stored.table), stored.digest)
    first, labels = reading.files(content)
    table = datasets.read_table(first, filename, labels=labels, **reading.options)
    digest = sha256(content)
    # Stored scenes name their table by this digest, so the first edition's must never change.
    digest.update(
        reading.model_dump_json(exclude={"labels", "edition"} if reading.edition == 1 else None).encode()
    )
    return Upload(filename, content, reading, table, digest.hexdigest()[:20])


def plain_content(upload: Upload) -> bytes:
    """The table as it was read, in JSON. `open_upload` gives it the same rows and digest as the file."""
    stored = _ReadTable(digest=upload.digest, table=upload.table.to_json())
    return json.dumps(dict(stored), separators=(",", ":"), ensure_ascii=False).encode()


def first_look(upload: Upload) -> Uploaded:
    """The likeliest label with two numeric columns, or with the text columns if there are no numbers."""
    table = upload.table
    label = table.guess_label()
    numeric = [name for name in table.numeric_columns if name != label]
    features = numeric[:2] or [name for name in table.text_columns if name != label]
    # With no usable column at all, the table says why.
    features = features or list(table.dataset(label=label).feature_names)
    return Uploaded(digest=upload.digest, label=label, features=tuple(features))
