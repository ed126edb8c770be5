"""A lesson's sentences, with their facts filled in. Version 1 is plain text, and version 2 is Markdown."""

import html
import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from .facts import NAME

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

FACT = re.compile(rf"\{{({NAME})\}}")
# In an escape, a formula or code, braces are only braces.
_FACT_IN_MARKDOWN = re.compile(
    rf"\\.|\$\$.+?\$\$|(?<![0-9])\$(?!\s)[^$]+(?<!\s)\$(?![0-9])|`[^`]+`|{FACT.pattern}", re.DOTALL
)
_MARKS = re.compile(r"[\\`*_\[\]<>$&#~|]|^[-+=]|(?<=[0-9])[.)](?= )")


def with_facts(text: str, fact: Callable[[str], str], is_markdown: bool) -> str:
    """A fact may quote a user's class or column, which stays text."""
    if not is_markdown:
        return FACT.sub(lambda match: fact(match[1]), text)
    return _FACT_IN_MARKDOWN.sub(lambda match: escaped(fact(match[1])) if match[1] else match[0], text)


def escaped(text: str) -> str:
    """Markdown that reads as this very text."""
    return _MARKS.sub(lambda mark: "\\" + mark[0], " ".join(text.split()))


def as_markdown(plain_text: str) -> str:
    """A sentence of version 1, with its facts still to be filled in."""
    return re.sub(r"\{[a-z0-9_\\]+\}", lambda fact: fact[0].replace("\\_", "_"), escaped(plain_text))


def as_html(text: str, is_markdown: bool) -> str:
    """No HTML of the author's gets through, and no image. The stage typesets what has the class `math`."""
    if not text:
        return ""
    return str(_markdown().render(text)).strip() if is_markdown else f"<p>{html.escape(text)}</p>"


@cache
def _markdown() -> "MarkdownIt":
    # Loaded here, since a picture needs none of it.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    markdown = MarkdownIt("commonmark", {"html": False}).disable("image").enable("table")
    # So that prices such as $5 and $6 are no formula.
    return markdown.use(
        dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False, double_inline=True
    )
