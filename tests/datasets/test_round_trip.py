"""A random table, written in a random dialect, reads back as it was."""

import csv

import numpy as np
import pandas as pd
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from datasets import DataError, read_table

NAMES = ["mass", "petal length", "größe", "x₁", "<b>x</b>", "$a_1$", "width, cm", "a;b", 'the "size"']
LABELS = [[0, 1], [-1, 1], [1, 2, 3], ["yes", "no"], ["big cat", "Adélie", "=1+1"], ["a, b", "c; d"]]


@st.composite
def tables(draw):
    random = np.random.RandomState(draw(st.integers(0, 10**6)))
    rows = draw(st.sampled_from([12, 40, 150]))
    names = draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=4, unique=True))
    scale, digits = draw(st.sampled_from([(1, 2), (1, 6), (1000, 1), (100, 0), (1e-6, 10)]))
    values = (scale * random.normal(size=(rows, len(names)))).round(digits)
    if draw(st.booleans()):
        values[random.random_sample(values.shape) < 0.1] = np.nan
    frame = pd.DataFrame(values, columns=names)
    labels = np.resize(draw(st.sampled_from(LABELS)), rows)
    frame.insert(
        draw(st.sampled_from([0, len(names)])), "class", draw(st.sampled_from([labels, np.sort(labels)]))
    )
    return frame


@st.composite
def dialects(draw):
    separator = draw(st.sampled_from(",;\t| "))
    return {
        "sep": separator,
        "decimal": draw(st.sampled_from(".,")),
        "header": draw(st.booleans()),
        "index": draw(st.booleans()),
        "na_rep": draw(st.sampled_from(["NA", "?"] + [""] * (separator != " "))),
        "quoting": draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        "lineterminator": draw(st.sampled_from(["\n", "\r\n", "\r"])),
    }


@settings(max_examples=200)
@given(
    tables(),
    dialects(),
    st.sampled_from(["", "Measurements\n\n", "# exported on a rainy day, by me\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_table_reads_back(frame, dialect, title, encoding):
    # "size 1,5" may as well be the label "size 1" and the number 5.
    assume(frame.shape[1] > 2 or (dialect["sep"], dialect["decimal"]) != (" ", ","))
    table = read_table((title + frame.to_csv(**dialect)).encode(encoding), "table.txt")
    usable = [name for name in table.frame if name in table.numeric_columns + table.text_columns]
    read = table.frame[usable]
    assert read.shape == frame.shape
    if dialect["header"]:
        assert (usable, table.guess_label()) == (list(frame), "class")
    read = read.set_axis(frame.columns, axis="columns")
    assert read["class"].tolist() == frame["class"].tolist()
    np.testing.assert_allclose(read.drop(columns="class"), frame.drop(columns="class"), rtol=1e-12)


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*'0123,,;\t  \n\n\n".-#%|a', "NA", "1.5", "max", "1,2\n"]), max_size=40))
def test_any_text_gives_finite_data_or_a_message(pieces):
    try:
        data = read_table("".join(pieces).encode(), "noise.txt").dataset()
    except DataError as error:
        assert str(error).endswith(".")
    else:
        assert len(data.X) == len(data.y) > 0
        assert not pd.isna(data.X).any()
