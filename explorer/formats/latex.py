"""A picture's equations, table of steps and working, as LaTeX for any engine."""

import re
import unicodedata
from collections.abc import Iterable

from explorer.picture.formulas import escaped, uncoloured
from explorer.picture.picture import Picture, Table, WorkedLine

MOST_ROWS = 2000  # TeX holds a table in memory, and fifty pages are enough
WIDE = 8  # columns

_GREEK = re.compile(r"GREEK (SMALL|CAPITAL) LETTER (\w+)")
_OWN_CAPITALS = ("gamma", "delta", "theta", "lambda", "xi", "pi", "sigma", "upsilon", "phi", "psi", "omega")
_SYMBOLS = {
    "−": "-", "×": r"\times", "·": r"\cdot", "±": r"\pm", "÷": r"\div", "≈": r"\approx", "≥": r"\ge",
    "≤": r"\le", "∞": r"\infty", "∂": r"\partial", "∇": r"\nabla", "‖": r"\|", "←": r"\leftarrow",
    "→": r"\rightarrow", "ℓ": r"\ell", "′": "{}'", "°": r"{}^\circ", "½": r"\frac12", "…": r"\ldots",
    "ᵀ": r"{}^\top",
}  # fmt: skip
_KNOWN_TO_PDFLATEX = frozenset("“”‘’–—\N{NO-BREAK SPACE}ßæÆøØœŒłŁ")
_ACCENTS = frozenset("\u0300\u0301\u0302\u0303\u0308\u030a\u0327")


def equations_latex(picture: Picture) -> str:
    """The picture's formulas, for a document that loads amsmath."""
    blocks = []
    for formula in picture.formulas:
        comment = f"% {' '.join(formula.caption.split())}\n" if formula.caption else ""
        blocks.append(f"{comment}\\[\n{_portable(uncoloured(formula.latex))}\n\\]\n")
    return "\n".join(blocks)


def steps_latex(table: Table) -> str:
    def row(cells: Iterable[object]) -> str:
        return " & ".join("{" + _words(str(cell)) + "}" for cell in cells) + r" \\"

    columns, left_out = len(table.header), len(table.rows) - MOST_ROWS
    body = [
        rf"\section*{{{_words(table.caption)}}}",
        r"\scriptsize" if columns > WIDE else "",
        rf"\begin{{longtable}}{{*{{{columns}}}{{r}}}}",
        row(table.header) + r" \hline \endhead",
        *map(row, table.rows[:MOST_ROWS]),
        r"\end{longtable}",
        f"Another {left_out:,} rows are in the CSV." if left_out > 0 else "",
    ]
    return _document(body)


def working_latex(title: str, derivations: Iterable[tuple[str, Iterable[WorkedLine]]]) -> str:
    body = [rf"\section*{{{_words(title)}}}"]
    for heading, lines in derivations:
        body.append(rf"\subsection*{{{_words(heading)}}}")
        for line in lines:
            body += ["", rf"\noindent {_words(line.reason)}"]
            body += [rf"\[ {uncoloured(each)} \]" for each in (line.symbols, line.numbers) if each]
    return _document(body)


def _document(body: list[str]) -> str:
    preamble = [
        r"\documentclass[fleqn]{article}",
        r"\usepackage{amsmath,amssymb,longtable}",
        r"\usepackage[a4paper,landscape,margin=15mm]{geometry}",
        r"\setcounter{MaxMatrixCols}{40}",
    ]
    return _portable("\n".join([*preamble, r"\begin{document}", *body, r"\end{document}", ""]))


def _words(words: str) -> str:
    """The usual font has other signs where these three should be."""
    return re.sub(r"[<>|]", lambda sign: f"${sign[0]}$", escaped(words))


def _portable(latex: str) -> str:
    """pdfLaTeX stops at any character that it does not know."""
    return re.sub(r"[^\n -~]", lambda match: _spelt(match[0]), latex)


def _spelt(character: str) -> str:
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if character in _KNOWN_TO_PDFLATEX or (accents and ord(character) < 0x180 and set(accents) <= _ACCENTS):
        return character
    symbol = _SYMBOLS.get(character) or _script(character) or _greek(letter)
    return rf"\ensuremath{{{symbol}}}" if symbol else f"[U+{ord(character):04X}]"


def _script(character: str) -> str:
    mark = {"<sub>": "_", "<super>": "^"}.get(unicodedata.decomposition(character).partition(" ")[0])
    level = unicodedata.normalize("NFKC", character).replace("−", "-")
    return f"{{}}{mark}{{{level}}}" if mark and level.isascii() else ""


def _greek(letter: str) -> str:
    if not (match := _GREEK.fullmatch(unicodedata.name(letter, ""))) or not "Α" <= letter <= "ω":
        return ""
    name = match[2].lower().replace("lamda", "lambda")
    if match[1] == "SMALL":
        return "o" if name == "omicron" else f"\\{name}"
    return f"\\{name.title()}" if name in _OWN_CAPITALS else ""
