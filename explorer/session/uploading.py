"""From a file that the visitor offers to a picture of it."""

from collections.abc import Sequence

from datasets import DataError
from explorer.evaluation.upload import LabelFile, Reading, Upload, first_look, open_upload
from explorer.scene.sources import Uploaded

from .pending_upload import PendingUpload
from .visit import Visit

TOO_MANY = "Open one table, or two files if one holds the features and the other the labels."


def offer_file(visit: Visit, filename: str, content: bytes, reading: Reading | None = None) -> None:
    visit.pending = PendingUpload(filename, content, reading or Reading())


def offer_files(visit: Visit, files: Sequence[tuple[str, bytes]]) -> None:
    """One table, or features and labels in either order. Each file comes with its name."""
    if len(files) > 2:
        visit.pending = PendingUpload(files[0][0], b"", problem=TOO_MANY, is_read=True)
        return
    offer_file(visit, *files[0])
    if len(files) == 2:
        offer_labels(visit, *files[1])


def offer_labels(visit: Visit, filename: str, content: bytes) -> None:
    """Join a second file to the latest, in place of any that it had."""
    if file := visit.pending or file_in_use(visit):
        first, _ = file.reading.files(file.content)
        reading = file.reading.replaced(labels=LabelFile(name=filename, size=len(content)), edition=2)
        offer_file(visit, file.filename, first + content, reading)


def read_offered_file(visit: Visit) -> None:
    """Parse the file, and show its likeliest columns."""
    pending = visit.pending
    if pending is None or pending.is_read:
        return
    try:
        pending.upload = open_upload(pending.content, pending.filename, pending.reading)
        pending.sheets = _sheets(pending.upload)
        use_columns(visit, pending, first_look(pending.upload))
    except DataError as error:
        pending.problem, pending.sheets = str(error), pending.sheets or error.sheets
    pending.is_read = True


def use_columns(visit: Visit, file: PendingUpload, source: Uploaded) -> None:
    assert file.upload is not None
    file.source, file.problem = source, ""
    try:
        visit.use_upload(file.upload, visit.scene.replaced(data=source))
    except DataError as error:
        file.problem = str(error)
    visit.pending = file if file.problem else None


def file_in_use(visit: Visit) -> PendingUpload | None:
    """The visitor's present upload, as the scene uses it."""
    upload, source = visit.upload, visit.scene.data
    if upload is None or not isinstance(source, Uploaded) or source.digest != upload.digest:
        return None
    return PendingUpload(
        upload.filename,
        upload.content,
        upload.reading,
        upload,
        source,
        sheets=_sheets(upload),
        is_read=True,
    )


def file_with_columns(visit: Visit) -> PendingUpload | None:
    """The file whose columns are offered: the new one, unless it could not be read at all."""
    pending = visit.pending
    return pending if pending and pending.source else file_in_use(visit)


def _sheets(upload: Upload) -> tuple[str, ...]:
    """A table that came already read has none."""
    return getattr(upload.table, "sheets", ())
