"""What each control does when the user gives it a new value."""

from datasets import BUILT_IN
from explorer.editing.actions import Press, apply
from explorer.editing.carrying import edits_in_other_units
from explorer.editing.column_controls import COLUMN_KEYS, with_choice
from explorer.editing.pasted_points import pasted_actions
from explorer.evaluation.table_rows import table_rows
from explorer.evaluation.upload import PendingUpload, first_look
from explorer.formats.course_tables import course_tables
from explorer.formats.lesson import lesson_called
from explorer.scene.sources import BuiltIn, Drawn, Edits, Sampled, Source, built_in
from explorer.views.topics import TOPICS, view_called

from .controls import LABELLINGS
from .uploading import file_with_columns, read_again, use_columns
from .visit import Visit

FIRST_OF_KIND: dict[str, Source] = {"sampled": Sampled(), "built-in": built_in("penguins"), "drawn": Drawn()}


def operate(visit: Visit, key: str, value: object) -> None:
    scene = visit.scene
    if key == "view":
        visit.open_view(view_called(str(value)))
    elif key == "example":
        visit.open_example(str(value))
    elif key == "page":
        visit.open_page(TOPICS[str(value)])
    elif key == "course table":
        upload = course_tables()[str(value)]
        use_columns(
            visit,
            PendingUpload(upload.filename, upload.content, upload=upload, is_read=True),
            first_look(upload),
        )
    elif key.startswith("reading."):
        read_again(visit, key.removeprefix("reading."), value)
    elif key == "dismiss upload":
        visit.pending = None
    elif key == "lesson":
        if (lesson := lesson_called(str(value))) is None:
            raise ValueError("This course has no such lesson.")
        visit.start_lesson(lesson)
    elif key == "classifier":
        visit.choose_classifier(str(value))
    elif key == "source":
        visit.switch_source(str(value), FIRST_OF_KIND.get(str(value)))
        visit.awaits_file_over = visit.scene.data if value == "uploaded" else None
    elif key == "data.name":
        visit.change({"data": built_in(str(value))})
    elif key == "labelling":
        visit.change({"data.names": LABELLINGS[str(value)]})
    elif key == "points":
        with visit.attempt():
            visit.act(*pasted_actions(visit.evaluation().data, str(value)))
    elif key == "new points":
        with visit.attempt():
            sheet = Press(changes={"data": Drawn(), "edits": Edits(), "window": None})
            visit.act(sheet, *pasted_actions(apply(visit.evaluation(), [sheet]).data, str(value)))
    elif key == "data.standardise":
        with visit.attempt():
            visit.change(
                {key: value, "edits": edits_in_other_units(visit.evaluation(), scene.set(key, value))}
            )
    elif key in COLUMN_KEYS:
        with visit.attempt():
            _choose_columns(visit, key, value)
    else:
        visit.change({key: value})


def _choose_columns(visit: Visit, key: str, value: object) -> None:
    source, file = visit.scene.data, file_with_columns(visit)
    if isinstance(source, BuiltIn) and visit.awaits_file_over != source:
        table = BUILT_IN[source.name].plain_table()
        source = with_choice(table, source, key, value)
        if key == "formula":
            table_rows(source, table)  # so that one with no value for some row is refused
        visit.change({"data": source})
    elif file and file.upload and file.source:
        chosen = with_choice(file.upload.table, file.source, key, value)
        if key == "formula":
            visit.use_upload(file.upload, visit.scene.replaced(data=chosen))
        else:
            use_columns(visit, file, chosen)
