"""A file on its way in. The picture keeps its old data until the file and its columns give usable rows."""

from dataclasses import dataclass, field

from explorer.evaluation.upload import Reading, Upload
from explorer.scene.sources import Uploaded


@dataclass
class PendingUpload:
    filename: str
    content: bytes
    reading: Reading = field(default_factory=Reading)
    upload: Upload | None = None
    source: Uploaded | None = None
    problem: str = ""
    sheets: tuple[str, ...] = ()
    is_read: bool = False
