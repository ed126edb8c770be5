"""Weka's ARFF format, rewritten as comma-separated text with the same line numbers."""

import re

from ..limits import DataError, check_size
from .declarations import Declared
from .separators import join_rows, split_line, split_lines

_RELATION = re.compile(r"(?:\s*+%.*+)*+\s*+@(relation|attribute)\s", re.IGNORECASE)
_DATA = re.compile(r"^[ \t]*@data\b.*", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+(?:'((?:\\.|[^'\\\n])*)'|"([^"\n]*)"|([^\s{]+))[ \t]*(.*)""", re.I | re.M
)
_QUOTED_OR_COMMENT = re.compile(r"""(?<![^\s,])(['"])((?:\\.|(?!\1)[^\\\n])*+)\1|(?<![^\s,])%.*""")
_WEIGHT = re.compile(r",\s*\{[\d.]+\}\s*$", re.MULTILINE)


def is_arff(text: str) -> bool:
    return bool(_RELATION.match(text))


def arff_as_csv(text: str) -> str:
    data = _DATA.search(text)
    declared = _ATTRIBUTE.findall(text, 0, data.start()) if data else []
    if not data or not declared:
        raise DataError("This ARFF file needs @attribute lines and then a @data line.")
    check_size(columns=len(declared))
    rows = text[data.end() :]
    if any(mark in rows for mark in "'\"%"):
        rows = _QUOTED_OR_COMMENT.sub(_requoted, rows)
    if rows.lstrip().startswith("{"):
        raise DataError(
            "This is sparse ARFF, which is not supported. Convert it with Weka's SparseToNonSparse."
        )
    if "{" in rows and _WEIGHT.search(rows):
        raise DataError(
            "This ARFF file gives rows weights, such as {2}, which are not supported. Remove them."
        )
    if "," not in rows:  # Weka also takes white space between values
        rows = join_rows(split_lines(rows.split("\n"), " "), ",")
    names = [_unescaped("".join(spellings)) for *spellings, _ in declared]
    return "\n" * text.count("\n", 0, data.start()) + join_rows([names], ",").rstrip("\n") + rows


def arff_declarations(text: str) -> Declared:
    data = _DATA.search(text)
    categories = {}
    for at, (*_, kind) in enumerate(_ATTRIBUTE.findall(text, 0, data.start() if data else 0)):
        if kind.startswith("{"):
            listed = _QUOTED_OR_COMMENT.sub(_requoted, kind[1:].rpartition("}")[0])
            categories[at] = frozenset(split_line(listed, "," if "," in listed else " "))
        elif kind.lower().startswith("string"):
            categories[at] = frozenset()
    return Declared(categories)


def _requoted(match: re.Match[str]) -> str:
    return '"' + _unescaped(match[2]).replace('"', '""') + '"' if match[1] else ""


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)
