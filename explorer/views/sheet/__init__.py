"""The folds that every view gets: a point to classify, the working, and its handles as numbers."""

from explorer.evaluation.evaluation import Evaluation
from explorer.picture.picture import Picture

from .classifying import query_fold
from .handles import handles_fold
from .query import mark_query
from .working import working_fold


def add_sheet(picture: Picture, evaluation: Evaluation) -> None:
    """A closed fold costs only its heading."""
    sheet, handles = evaluation.scene.sheet, handles_fold(picture, evaluation)
    if picture.models:
        picture.common_folds = [query_fold(picture, evaluation), working_fold(picture, evaluation)]
        if sheet.shows_query or sheet.shows_working:
            mark_query(picture, evaluation)
    if handles:
        picture.common_folds.append(handles)
