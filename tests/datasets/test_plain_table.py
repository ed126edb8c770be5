"""A table without pandas gives what the table that was read gives."""

import json

import numpy as np
import pytest

from datasets import BUILT_IN, DataError, PlainTable, read_table

AWKWARD = (
    b"id,x,slip,colour,is_test,kind,big\n1,1.5,1,red,0,a,9007199254740993\n2,inf,2.o,Red,1,b,1\n"
    b"3,0.1,3,,0,a,1\n4,-2e-300,4,blue,1,b,1\n5,,5,blue,0,,1\n6,7,6,red,0,B,1\n"
)


def through_json(table):
    return PlainTable.from_json(json.loads(json.dumps(table.to_json(), allow_nan=False)))


def said(table, **choices):
    try:
        data = table.dataset(**choices)
    except DataError as error:
        return str(error)
    arrays = [(each.dtype, each.tolist()) for each in (data.X, data.y, np.asarray(data.is_test))]
    return arrays, data.feature_names, data.categorical, data.notes


def outline(table):
    reasons = list(map(table.why_not_numeric, table.column_names))
    roles = table.numeric_columns, table.text_columns, table.split_columns, table.guess_label()
    return table.shape, table.column_names, table.notes, reasons, roles


@pytest.mark.parametrize("entry", BUILT_IN.values(), ids=BUILT_IN)
def test_a_built_in_set_is_the_same_with_and_without_the_reader(entry):
    plain, read = entry.plain_table(), entry.table()
    assert outline(plain) == outline(read)
    assert said(plain, features=entry.features) == said(read, features=entry.features)


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"features": ["colour", "x"]},
        {"features": ["slip"]},
        {"label": "big", "features": ["x"]},
        {"split": "is_test", "classes": ["b"]},
        {"classes": ["z"]},
    ],
    ids=str,
)
def test_a_table_survives_json(choices):
    table = read_table(AWKWARD, "file")
    back = through_json(table)
    assert (outline(back), said(back, **choices)) == (outline(table), said(table, **choices))
    assert back.to_json() == table.to_json()


def test_a_small_table_can_be_typed():
    table = PlainTable.of({"x": [1, 2.5, None], "sky": ["sun", "rain", "sun"], "play": [1, -1, 1]}, "play")
    data = table.dataset(["x", "sky"])
    assert (data.X.tolist(), data.y.tolist()) == ([[1, "sun"], [2.5, "rain"]], [1, -1])
    assert (table.values("x"), table.values("sky", 2)) == ([1, 2.5, None], ["sun", "rain"])


Y = {"name": "y", "values": ["a", "b"]}


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ({"name": "x", "values": [1, "2"]}, "“x” must hold only numbers or only text"),
        ({"name": "x", "values": [[1], [2]]}, "only numbers or only text"),
        ({"name": "x", "values": [1, 10**400]}, "too large"),
        ({"name": "x", "values": [1]}, "differ in length"),
        ({"name": "x", "values": [1, 2], "colour": 1}, "“colour” cannot be used"),
        ({"name": "x"}, "lacks"),
        (None, "lacks"),
        (Y, "two columns called “y”"),
    ],
)
def test_a_damaged_table_names_the_cause(column, message):
    with pytest.raises(DataError, match=message):
        PlainTable.from_json({"label": "y", "columns": [column, Y]})
