"""The ways in which a valid scene can have no picture. Each has a message for the user."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from classifiers import FitError
from datasets import DataError


@dataclass(frozen=True)
class Offer:
    label: str
    changes: Mapping[str, Any]  # paths and their values, set in order; the path "open" takes a view's name


class CannotShow(ValueError):
    """A view cannot show this scene. The message says what it needs, and the offers bring that about."""

    def __init__(self, message: str, *offers: Offer) -> None:
        super().__init__(message)
        self.offers = offers


REFUSALS = (CannotShow, FitError, DataError)
