"""Data to classify: seeded samples, built-in sets, and a reader for people's own files."""

from .built_in import BUILT_IN, BuiltIn
from .dataset import Dataset
from .export import spreadsheet_safe
from .limits import MAX_BYTES, MAX_CLASSES, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, DataError
from .reader import read_table
from .sampling import sample
from .shapes import SHAPES, Shape, default_means
from .subsets import split, stratified_sample
from .table import Table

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
