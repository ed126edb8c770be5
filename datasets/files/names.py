"""Names of columns and classes, made fit for a menu, a link or an exported picture."""

import re
from collections.abc import Container

from ..limits import MAX_NAME_LENGTH
from ..wording import quoted

# XML, and so SVG, cannot hold most of these. Control characters that are white space become spaces instead.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_SHORTENED_LENGTH = 40


def printable(text: str) -> str:
    """One line, with single spaces and no control characters."""
    return " ".join(_UNPRINTABLE.sub("", text).split())


def distinct_name(text: str, taken: Container[str]) -> str:
    """The text, numbered if it is taken, and cut short if it is then over the limit."""
    name, copies = text, 1
    while name in taken or len(name) > MAX_NAME_LENGTH:
        if len(name) > MAX_NAME_LENGTH:
            name = text = f"{text[:_SHORTENED_LENGTH].rstrip()}…"
            copies = 1
        else:
            copies += 1
            name = f"{text} ({copies})"
    return name


def shortening_note(name: str) -> str:
    return f"A name of more than {MAX_NAME_LENGTH:,} characters was shortened to {quoted(name)}."
