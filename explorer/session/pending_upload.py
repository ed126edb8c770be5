"""A file on its way in. The picture keeps its old data until the file and its columns give usable rows."""

from dataclasses import dataclass, field

from datasets import DataError
from explorer.evaluation.upload import Reading, Upload, first_look, open_upload
from explorer.scene.sources import Uploaded

from .visit import Visit


@dataclass
class Draft:
    filename: str
    content: bytes
    reading: Reading = field(default_factory=Reading)
    upload: Upload | None = None
    source: Uploaded | None = None
    problem: str = ""
    is_read: bool = False

    @classmethod
    def in_use(cls, visit: Visit) -> "Draft | None":
        """The visitor's present upload, as the scene uses it."""
        upload, source = visit.upload, visit.scene.data
        if upload is None or not isinstance(source, Uploaded) or source.digest != upload.digest:
            return None
        return cls(upload.filename, upload.content, upload.reading, upload, source, is_read=True)

    def read(self, visit: Visit) -> None:
        """Parse the file, and show its likeliest columns."""
        self.upload = self.source = None
        try:
            self.upload = open_upload(self.content, self.filename, self.reading)
            self.use(visit, first_look(self.upload))
        except DataError as error:
            self.problem = str(error)
        self.is_read = True

    def use(self, visit: Visit, source: Uploaded) -> None:
        assert self.upload is not None
        self.source, self.problem = source, ""
        try:
            visit.use_upload(self.upload, visit.scene.replaced(data=source))
        except DataError as error:
            self.problem = str(error)
