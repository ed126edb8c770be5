"""From a file that the visitor offers to a picture of it."""

from datasets import DataError
from explorer.evaluation.upload import Reading, Upload, first_look, open_upload
from explorer.scene.sources import Uploaded

from .pending_upload import PendingUpload
from .visit import Visit


def offer_file(visit: Visit, filename: str, content: bytes, reading: Reading | None = None) -> None:
    visit.pending = PendingUpload(filename, content, reading or Reading())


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
