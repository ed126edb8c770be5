"""A header of two rows, where a name such as Sepal stands over length and width."""

from dataclasses import replace

from .cells import is_number
from .layout import Body, Layout
from .separators import Row, filled


def with_group_names(layout: Layout, rows: list[Row]) -> Layout:
    """Join the two rows above the data, if neither names every column and together they do."""
    above = [at for at, row in enumerate(rows[: layout.first_row]) if any(row)][-2:]
    if len(above) < 2 or layout.header_row not in above:
        return layout
    body = layout.body
    upper, lower = ((rows[at] + [""] * body.width)[: body.width] for at in above)
    lower = ["" if name == group else name for group, name in zip(upper, lower, strict=True)]
    if len(filled(upper)) < 2 or _names_all(upper, body) or _names_all(lower, body):
        return layout
    names, group, is_numeric = [], "", False
    for at, (over, name) in enumerate(zip(upper, lower, strict=True)):
        if over or not name or is_numeric != (at in body.numeric):  # a group holds one kind of column
            group, is_numeric = over, at in body.numeric
        names.append(f"{group} {name}".strip())
    if not _names_all(names, body):
        return layout
    return replace(layout, header_row=above[0], names=names, second_header_row=above[1])


def _names_all(names: Row, body: Body) -> bool:
    """Whether each column has a name of its own. Row names, in the first column, need none."""
    used = [at for at, cells in enumerate(body.columns) if any(cells)]
    first = body.columns[used[0]]
    if not names[used[0]] and max(first.values()) == 1 and not any(is_number(c) and "." in c for c in first):
        del used[0]
    return len({names[at] for at in used} - {""}) == len(used)
