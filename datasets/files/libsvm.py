"""LIBSVM's and SVMlight's format: a label, then `index:value` for each feature that is not 0."""

import re

import numpy as np

from ..dataset import Floats
from ..limits import DataError, check_size
from ..wording import quoted

_NUMBER = r"[+-]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?+\d++)?+"
_PAIR = rf"[ \t]++\d{{1,9}}+:{_NUMBER}"
_LABEL = rf"[ \t]*+{_NUMBER}"
_ROW = re.compile(rf"{_LABEL}(?:{_PAIR})*+", re.ASCII)
_START = re.compile(
    rf"(?:\s*+(?:#.*+|{_NUMBER}[ \t]*+\n))*+\s*+{_LABEL}(?: qid:\d+)?(?:{_PAIR})++[ \t]*+(#|$)", re.M
)
_IGNORED = re.compile(r"#.*| qid:\d+")


def is_libsvm(text: str) -> bool:
    return bool(_START.match(text))


def read_libsvm(text: str) -> list[tuple[str, Floats]]:
    """The named columns, with the label last."""
    check_size(rows=text.count("\n") - 2 * text.count("\n\n") - text.count("#"))
    lines = [line.rstrip() for line in _IGNORED.sub("", text).split("\n")]
    for number, line in enumerate(lines, start=1):
        if line and not _ROW.fullmatch(line):
            raise DataError(
                f"Line {number}, {quoted(line)}, is not in LIBSVM's form: a number for the class, then pairs "
                "such as 3:0.5."
            )
    numbers = [number for number, line in enumerate(lines, start=1) if line]
    pairs = np.array([line.count(":") for line in lines if line])
    values = np.fromstring(" ".join(lines).replace(":", " "), sep=" ")
    is_label = np.zeros(len(values), dtype=bool)
    is_label[np.cumsum(2 * pairs + 1) - 2 * pairs - 1] = True
    indices, entries = values[~is_label].reshape(-1, 2).T
    first, last = min(1, int(indices.min())), int(indices.max())
    check_size(rows=len(pairs), columns=last - first + 2, dense=True)

    rows, columns = np.repeat(np.arange(len(pairs)), pairs), indices.astype(np.intp) - first
    X = np.zeros((last - first + 1, len(pairs)))
    X[columns, rows] = entries
    if (differs := X[columns, rows] != entries).any():
        raise DataError(f"Line {numbers[rows[differs.argmax()]]} gives one feature two values. Keep one.")
    return [*((f"feature {at}", column) for at, column in enumerate(X, first)), ("label", values[is_label])]
