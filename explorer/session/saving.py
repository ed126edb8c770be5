"""The files that a visitor can ask the stage to save."""

import secrets
from collections.abc import Callable

from explorer.evaluation.evaluation import Evaluation
from explorer.formats.export import equations_latex, predictions_csv
from explorer.formats.links import write_scene_file
from explorer.formats.script import script
from explorer.picture.picture import Picture

from .visit import Visit


def exports(
    evaluation: Evaluation, picture: Picture
) -> dict[str, tuple[str, str, Callable[[], bytes | str]]]:
    if picture.problem:
        return {}
    return {
        "points.csv": ("Data and predictions as CSV", "text/csv", lambda: predictions_csv(picture)),
        "equations.tex": ("Equations as LaTeX", "text/x-tex", lambda: equations_latex(picture)),
        "fit.py": ("The fit as a Python script", "text/x-python", lambda: script(evaluation.data, picture)),
    }


def save(visit: Visit, name: str) -> None:
    if name == "scene.json":
        hand_over(visit, name, "application/json", write_scene_file(visit.scene, visit.upload, visit.camera))
        return
    evaluation = visit.evaluation()
    offered = exports(evaluation, visit.patience.draw(evaluation))
    if name not in offered:
        raise ValueError("This picture has no such file to save.")
    _, media_type, make = offered[name]
    hand_over(visit, name, media_type, make())


def hand_over(visit: Visit, name: str, media_type: str, content: bytes | str) -> None:
    text = content if isinstance(content, str) else content.decode()
    visit.file = {"id": secrets.token_hex(4), "name": name, "media_type": media_type, "text": text}
