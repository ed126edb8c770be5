"""A visitor's own table. It lives in their session and nowhere else."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from datasets import Table, read_table
from explorer.scene.settings import Settings
from explorer.scene.sources import Uploaded

from .cache import Cache

CACHED_CELLS = 10_000_000


class Reading(Settings):
    """The user's corrections to what the reader guessed."""

    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None


@dataclass(frozen=True, eq=False)
class Upload:
    filename: str
    content: bytes
    reading: Reading
    table: Table
    digest: str

    @cached_property
    def content_id(self) -> str:
        """Unlike `digest`, the same however the file is read."""
        return sha256(self.content).hexdigest()[:20]

    @cached_property
    def cache(self) -> Cache:
        """Its own, so that results go when it goes. Of a large table, few are kept."""
        return Cache(min(max(CACHED_CELLS // max(self.table.frame.size, 1), 12), 100))


def open_upload(content: bytes, filename: str, reading: Reading | None = None) -> Upload:
    """Raises `DataError` if the file cannot be read."""
    reading = reading or Reading()
    table = read_table(content, filename, **reading.model_dump())
    digest = sha256(content)
    digest.update(reading.model_dump_json().encode())
    return Upload(filename, content, reading, table, digest.hexdigest()[:20])


def first_look(upload: Upload) -> Uploaded:
    """The likeliest label with two numeric columns, or with the text columns if there are no numbers."""
    table = upload.table
    label = table.guess_label()
    numeric = [name for name in table.numeric_columns if name != label]
    features = numeric[:2] or [name for name in table.text_columns if name != label]
    # With no usable column at all, the table says why.
    features = features or list(table.dataset(label=label).feature_names)
    return Uploaded(digest=upload.digest, label=label, features=tuple(features))
