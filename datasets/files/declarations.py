"""What a file says about its own columns, which outranks any guess."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from .separators import Row

_ORANGE_NUMBER = ("c", "continuous")
_ORANGE_TEXT = ("d", "discrete", "s", "string", "text")
_ORANGE_OTHER = ("t", "time", "")
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S*)( +|$))*")
_ORANGE_ASIDE = {"m": "Orange's meta data", "i": "what Orange ignores", "w": "Orange's row weights"}
_ORANGE_VALUE = re.compile(r"(?:\\ |[^ ])+")


@dataclass(frozen=True)
class Declared:
    """Columns are known by their position."""

    categories: Mapping[int, frozenset[str]] = field(default_factory=dict)  # with their values, if listed
    set_aside: Mapping[int, str] = field(default_factory=dict)  # with what they hold
    label: int | None = None


def orange_declarations(rows: list[Row]) -> Declared | None:
    """Orange writes a row of names, a row of types such as `c c d`, and a row of roles such as `class`."""
    if len(rows) < 3 or not len(rows[0]) >= max(len(rows[1]), len(rows[2]), 2):
        return None
    _, types, flags = rows[:3]
    keywords = _ORANGE_NUMBER + _ORANGE_TEXT + _ORANGE_OTHER
    if not all(kind in keywords or " " in kind for kind in types) or not all(
        map(_ORANGE_FLAGS.fullmatch, flags)
    ):
        return None
    # Rows of data may consist of single letters too.
    is_spelled_out = {"class", "meta", "ignore"} & set(flags) or {"continuous", "discrete"} & set(types)
    if not is_spelled_out and ("c" not in types or any(flags)):
        return None
    roles = {at: word[0] for at, cell in enumerate(flags) for word in cell.split() if "=" not in word}
    categories = {
        at: frozenset(value.replace("\\ ", " ") for value in _ORANGE_VALUE.findall(kind) if " " in kind)
        for at, kind in enumerate(types)
        if kind in _ORANGE_TEXT or " " in kind
    }
    set_aside = {at: _ORANGE_ASIDE[role] for at, role in roles.items() if role != "c"}
    return Declared(categories, set_aside, next((at for at, role in roles.items() if role == "c"), None))
