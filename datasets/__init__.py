"""Data to classify: seeded samples, built-in sets, and a reader for people's own files."""

from typing import TYPE_CHECKING

from ._moved import moved_module
from .built_in import BUILT_IN, BuiltIn
from .dataset import Dataset
from .files.export import spreadsheet_safe
from .files.reader import read_table
from .files.table import Table
from .limits import MAX_BYTES, MAX_CLASSES, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, DataError
from .sampling import sample
from .shapes import SHAPES, Shape, default_means
from .subsets import split, stratified_sample

__all__ = [
    "BUILT_IN",
    "MAX_BYTES",
    "MAX_CLASSES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "SHAPES",
    "BuiltIn",
    "DataError",
    "Dataset",
    "Shape",
    "Table",
    "default_means",
    "read_table",
    "sample",
    "split",
    "spreadsheet_safe",
    "stratified_sample",
]

if not TYPE_CHECKING:  # where it would hide misspelt names
    __getattr__ = moved_module
