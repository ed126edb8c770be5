import io

import numpy as np
import pandas as pd
import pytest

from datasets import DataError, read_table, split, spreadsheet_safe, stratified_sample

SIZES = np.random.RandomState(0).normal(size=40).round(3)
KINDS = np.resize(["a", "b", "c", "a"], 40)
BITS = np.resize([0, 1], 40)


def table(**columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False).encode(), "table.csv")


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"size": SIZES, "flag": BITS, "kind": KINDS}, "kind"),
        ({"kind": KINDS, "size": SIZES, "mass": -SIZES}, "kind"),
        ({"flag": BITS, "size": SIZES, "mass": -SIZES}, "flag"),
        ({"size": SIZES, "target": BITS, "kind": KINDS}, "target"),
        ({"kind": KINDS, "x": SIZES, "y": np.arange(40) * 7 % 25}, "kind"),
        ({"size": SIZES, "flag": BITS, "site_id": KINDS}, "flag"),
    ],
)
def test_the_label_is_first_last_or_named_and_never_an_id(columns, label):
    assert table(**columns).guess_label() == label


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Nr", np.arange(40)[::-1]),
        ("anything", np.arange(1, 41)),
        ("PassengerId", np.arange(40) * 3),
        ("day", pd.date_range("2020-01-01", periods=40)),
        ("who", [f"person {at}" for at in range(40)]),
    ],
)
def test_what_only_tells_rows_apart_is_no_feature(name, values):
    found = table(**{name: values}, size=SIZES, kind=KINDS)
    assert (found.numeric_columns, found.text_columns) == (["size"], ["kind"])
    assert name in found.why_not_numeric(name)


def test_text_features_and_chosen_classes():
    data = table(size=SIZES, site=np.resize(["N", "S"], 40), kind=KINDS).dataset(
        ["site", "size"], "kind", ["c", "b"]
    )
    assert data.categorical == (0,)
    assert data.X[:2].tolist() == [["S", SIZES[1]], ["N", SIZES[2]]]
    assert data.encoded()[0] == ("b", "c")


def test_numeric_classes_sort_as_numbers():
    assert table(size=SIZES, label=100 - BITS).classes("label") == ["99", "100"]


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"label": "size"}, "rather than classes"),
        ({"label": "nope"}, "no column “nope”"),
        ({"features": []}, "at least one feature"),
        ({"features": ["kind"]}, "both the label and a feature"),
        ({"classes": ["z"]}, "no class “z”"),
        ({"classes": []}, "at least one class"),
    ],
)
def test_a_bad_choice_names_the_cause(choice, message):
    with pytest.raises(DataError, match=message):
        table(size=SIZES, kind=KINDS).dataset(**choice)


def test_downloads_keep_formulas_as_text_and_numbers_as_numbers():
    cells = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "-1", "<b>é</b>"]
    frame = pd.DataFrame({"=x": cells, "kind": pd.Categorical(cells), "n": -1.5})
    saved = spreadsheet_safe(frame)
    back = pd.read_csv(io.BytesIO(saved))
    assert saved.startswith(b"\xef\xbb\xbf'=x,kind,n\r\n")
    assert back["'=x"].tolist() == back["kind"].tolist() == [f"'{cell}" for cell in cells[:5]] + cells[5:]
    assert back["n"].tolist() == [-1.5] * 7


def test_a_split_takes_its_share_of_each_class_and_leaves_a_training_row():
    y = np.repeat(["a", "b", "c"], [100, 20, 1])
    some, more, most = (split(y, share, seed=3) for share in (0.2, 0.5, 1))
    assert y[some].tolist() == ["a"] * 20 + ["b"] * 4
    assert more[some].all()
    assert y[~most].tolist() == ["a", "b", "c"]


def test_a_plotted_sample_keeps_rare_classes_and_the_others_proportions():
    y = np.repeat([0, 1, 2], [30_000, 10_000, 3])
    rows = stratified_sample(y, 2_000)
    assert len(set(rows)) == 2_000
    assert np.bincount(y[rows]).tolist() == pytest.approx([1498, 499, 3], abs=1)


def test_thousands_of_names_are_kept_but_are_no_feature():
    names = [f"person {at}" for at in range(3_000)]
    found = table(who=names, size=np.resize(SIZES, 3_000), kind=np.resize(KINDS, 3_000))
    assert (found.frame["who"].tolist(), found.text_columns) == (names, ["kind"])


def test_a_download_written_in_pieces_equals_the_whole():
    frame = pd.DataFrame({"=x": SIZES, "kind": pd.Categorical(np.resize(["=1", "é", "a,b"], 40))})
    pieces = (spreadsheet_safe(frame[at : at + 7], header=at == 0) for at in range(0, 40, 7))
    assert b"".join(pieces) == spreadsheet_safe(frame)


@pytest.mark.parametrize("length", [1_001, 100_000])
def test_over_long_names_are_shortened_and_stay_distinct(length):
    first, second, short = "w" * (length - 1) + "a", "w" * (length - 1) + "b", "w" * 40 + "…"
    found = table(**{first: SIZES, second: -SIZES}, kind=["c"] * 37 + [first, second, "c"])
    assert found.numeric_columns == [short, f"{short} (2)"]
    assert found.dataset().y[-3:].tolist() == [short, f"{short} (2)", "c"]
    assert sum("was shortened" in note for note in found.notes) == 3


def test_a_name_at_the_limit_is_kept_unless_its_number_would_pass_it():
    name = "w" * 1_000
    found = read_table(f"{name},{name},kind\n1,2,{name}\n3,4,b".encode(), "table.csv")
    assert (found.numeric_columns, found.classes("kind")) == ([name, "w" * 40 + "…"], ["b", name])


def test_control_characters_are_dropped_from_names_classes_and_notes():
    text = "Ti\x02tle\nsi\x01ze,size\x7f,ki\x1bnd\n" + "1,2,a\x08\n3,4,b\x0bc\n" + "5,6,a\n" * 99
    found = read_table(text.encode(), "table.csv")
    assert (list(found.frame), found.classes("kind")) == (["size", "size (2)", "kind"], ["a", "b c"])
    assert "".join(found.notes).isprintable()
