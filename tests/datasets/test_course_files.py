"""Text files as courses hand them out: declared types, other quoting, ids, splits and separate labels."""

import numpy as np
import pandas as pd
import pytest

from datasets import DataError, read_table

SIZES = np.random.RandomState(0).normal(size=12).round(3)
KINDS = list("aaaabbbbcccc")


def read(text, **options):
    return read_table(text.encode(), "file", **options)


def csv(header=True, **columns):
    return pd.DataFrame(columns).to_csv(index=False, header=header)


def content(table, **choices):
    data = table.dataset(**choices)
    return data.feature_names, data.X.tolist(), data.y.tolist()


@pytest.mark.parametrize("rows", [6, 40, 3_000])
def test_a_slip_among_numbers_that_all_differ_is_named(rows):
    x = [f"{at / 7:.4f}" for at in range(rows)]
    x[4] = "2.o"
    table = read(csv(x=x, w=np.resize(SIZES, rows), kind=np.resize(["a", "b"], rows)))
    assert table.notes == ("“x” has “2.o” on line 6, which is not a number. Correct it to use that column.",)
    assert table.guess_label() == "kind"


def test_codes_that_are_often_numbers_are_no_slips():
    tickets = [f"PC {at}" if at % 3 == 0 else str(at * 17) for at in range(12)]
    assert "names or free text" in read(csv(ticket=tickets, x=SIZES, kind=KINDS)).notes[0]


@pytest.mark.parametrize("labels", [KINDS, ["1st", "2nd"] * 6])
def test_an_ordinary_text_label_draws_no_remark(labels):
    table = read(csv(x=SIZES, kind=labels))
    assert (table.notes, table.dataset().notes) == ((), ())
    assert table.why_not_numeric("kind") == "“kind” holds text."


@pytest.mark.parametrize(
    "declarations",
    [
        "c\tc\td\n\t\tclass",
        "continuous\tcontinuous\ta b\n\t\tclass",
        "c\tc\td\n\t\t",
        "c\tc\tdiscrete\n\t\tc",
    ],
)
def test_oranges_three_header_rows(declarations):
    table = read(f"x\tw\tkind\n{declarations}\n1.5\t2\ta\n3.5\t4\tb\n")
    assert content(table) == (("x", "w"), [[1.5, 2], [3.5, 4]], ["a", "b"])
    assert table.notes == ()


def test_oranges_roles_and_types_outrank_the_guesses():
    table = read(
        "ill\tage\tward\tclass\tmass\nd\tc\td\td\tc\nclass\t\t\t\tmeta\n1\t30\t1\tu\t5\n0\t40\t2\tv\t6\n"
    )
    assert (table.numeric_columns, table.text_columns) == (["age"], ["ill", "ward", "class"])
    assert content(table) == (("age",), [[30], [40]], [1, 0])


def test_rows_of_single_letters_are_not_oranges_declarations():
    assert len(read("cap,gill,class\nc,d,s\nw,i,m\nc,d,m\nw,i,s\n").frame) == 4


@pytest.mark.parametrize(
    "text",
    [
        "+1 1:0.7 3:0.5\n-1 2:-1e1\n-1\n",
        "# comment\n+1 qid:3 1:.7 3:0.5 # first\n\n-1\t2:-10 \r\n-1 1:0",
    ],
)
def test_libsvm(text):
    names = ("feature 1", "feature 2", "feature 3")
    assert content(read(text)) == (names, [[0.7, 0, 0.5], [0, -10, 0], [0, 0, 0]], [1, -1, -1])


def test_libsvm_counted_from_zero_and_opening_on_an_empty_row():
    assert content(read("2\n1 0:5 1:6\n")) == (("feature 0", "feature 1"), [[0, 0], [5, 6]], [2, 1])


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("-1 2:o.5", "Line 2, “-1 2:o.5”"),
        ("-1 2:1 2:3", "Line 2 gives one feature two values"),
        ("-1 999999999:1", "more than 1,000 columns"),
        ("-1 999:1\n" * 26_000, "more than 25,000,000 cells"),
    ],
    ids=range(4),
)
def test_bad_libsvm_names_the_cause(rest, message):
    with pytest.raises(DataError, match=message):
        read(f"+1 1:0.7\n{rest}")


@pytest.mark.parametrize(
    "text",
    [
        "x,w,c\n1.5,2,'-1'\n3.5,4,'1'\n",
        "'x','w','c'\n'1.5', '2', '-1'\n'3.5', '4', '1'\n",
        "'x';'w';'c'\n'1,5';'2';'-1'\n'3,5';'4';'1'\n",
        "'x' 'w' 'c'\n'1.5' '2' '-1'\n'3.5' '4' '1'\n",
    ],
)
def test_single_quotation_marks(text):
    assert content(read(text)) == (("x", "w"), [[1.5, 2], [3.5, 4]], [-1, 1])


def test_apostrophes_that_wrap_no_cell_stay():
    text = "x,c\n1,it's\n2,say 'hi' now\n3,\"a,'b',c\"\n4,'d, e'\n5,'tis\n6,it's\n"
    assert content(read(text))[2] == ["it's", "say 'hi' now", "a,'b',c", "d, e", "'tis", "it's"]


@pytest.mark.parametrize("before", [0, 1, 200])
@pytest.mark.parametrize("line", ["# two", "% two", "---"])
def test_a_line_inside_a_quoted_cell_is_no_comment(before, line):
    rows = f'1,"one\n{line}",a\n# a real comment, 5" long\n2,"three",b\n'
    table = read("x,note,kind\n" + "0,plain,a\n" * before + rows + "3,plain,b\n")
    assert table.frame.iloc[before:].to_numpy().tolist() == [
        [1, f"one {line}", "a"],
        [2, "three", "b"],
        [3, "plain", "b"],
    ]


ARFF = "@relation r\n@attribute x real\n@attribute site {1,2,3}\n@attribute class {%s}\n@data\n"


def test_arff_categories_are_as_declared():
    table = read(ARFF % "NA, 'big cat', a, A" + "1,1,NA\n2,2,'big cat'\n3,3,a\n4,?,A\n5,1,?\n")
    assert (table.numeric_columns, table.text_columns) == (["x"], ["site", "class"])
    assert content(table)[2] == ["NA", "big cat", "a", "A"]
    assert table.dataset(["site"]).X.tolist() == [["1"], ["2"], ["3"]]


def test_declared_classes_that_are_numbers_sort_as_numbers():
    table = read(ARFF % "10,-1,2" + "1,1,10\n2,2,-1\n3,3,2\n")
    assert (table.classes("class"), content(table, classes=["2", "10"])[2]) == (["-1", "2", "10"], [10, 2])


def test_the_first_edition_keeps_the_names_and_types_that_stored_scenes_use():
    assert read("'x',c\n1.5,'a'\n2.5,'b'\n", edition=1).dataset(["'x'"], "c", ["'a'"]).X.tolist() == [[1.5]]
    assert read(ARFF % "a,b" + "1,1,a\n2,3,b\n", edition=1).numeric_columns == ["x", "site"]
    assert list(read("Sepal,,kind\nlength,width,\n1.5,2,a\n3.5,4,b\n", edition=1).frame)[1] == "width"


@pytest.mark.parametrize(
    ("top", "names"),
    [
        (
            "Sepal,,Petal,,kind\nlength,width,length,width,",
            "Sepal length,Sepal width,Petal length,Petal width",
        ),
        (
            "Sepal,,Petal,,\nlength,width,length,width,kind",
            "Sepal length,Sepal width,Petal length,Petal width",
        ),
        ("S,S,P,P,kind\nl,w,l,w,kind", "S l,S w,P l,P w"),
        ("Author,Smith,,,\np,q,r,s,kind", "p,q,r,s"),
        ("p,q,r,s,kind\nyears,years,kg/m2,kg/m2,", "p,q,r,s"),
    ],
)
def test_a_header_of_two_rows(top, names):
    table = read(f"{top}\n1.5,2,3,4,a\n5.5,6,7,8,b\n")
    assert ",".join(table.frame) == f"{names},kind"


@pytest.mark.parametrize("index", [[1, 2, 3, 4] * 3, [0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5]])
def test_an_index_that_counts_within_each_class_is_no_feature(index):
    assert content(read(csv(index=index, x=SIZES, kind=KINDS)))[0] == ("x",)


def test_a_count_called_n_is_a_feature():
    assert content(read(csv(n=[0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4], x=SIZES, kind=KINDS)))[0] == ("n", "x")


def test_unnamed_long_numbers_are_ids_unless_they_are_rounded_or_named():
    ids = 842_302 + np.arange(12) ** 3 * 7
    ids[5] = ids[4]
    assert content(read(csv(False, a=ids, x=SIZES, kind=KINDS)))[0] == ("column 2",)
    assert content(read(csv(False, a=ids.round(-2), x=SIZES, kind=KINDS)))[0] == ("column 1", "column 2")
    assert content(read(csv(people=ids, x=SIZES, kind=KINDS)))[0] == ("people", "x")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("is_test", [0, 0, 1]),
        ("isTest", [False, False, True]),
        ("train", ["T", "T", "F"]),
        ("part", ["train", "valid", "Test"]),
    ],
)
def test_a_flag_is_offered_as_the_split(name, values):
    table = read(csv(x=SIZES, kind=KINDS, **{name: values * 4}))
    assert (table.split_columns, table.guess_label(), content(table)[0]) == ([name], "kind", ("x",))
    assert table.dataset().is_test is None
    assert table.dataset(classes=["a"], split=name).is_test.tolist() == [False, False, True, False]
    with pytest.raises(DataError, match="cannot give the split"):
        table.dataset(["x"], split="kind")


def test_a_column_called_test_may_be_the_label():
    table = read(csv(x=SIZES, test=[0, 1] * 6))
    assert (table.guess_label(), table.split_columns) == ("test", ["test"])


R_LABELS = '"","x"\n' + "".join(f'"{at}","{kind}"\n' for at, kind in enumerate(KINDS, start=1))


@pytest.mark.parametrize("text", [R_LABELS, R_LABELS.replace('"a"', "1").replace('"b"', "2")[:43]])
def test_rs_labels_alone_have_no_features(text):
    with pytest.raises(DataError, match=r"no features.*two files"):
        read(text).dataset()


FEATURES = csv(u=SIZES, v=-SIZES)
NUMBERS = [0, 1, 1] * 4


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("\n".join(KINDS), KINDS),
        (csv(kind=KINDS), KINDS),
        (R_LABELS, KINDS),
        (pd.Series(NUMBERS, name="y").to_csv(), NUMBERS),
        ("# y\n" + "".join(f"{number:.6e}\r\n" for number in NUMBERS), NUMBERS),
        (" ".join(map(str, NUMBERS)), NUMBERS),
        (",".join(KINDS), KINDS),
        ("Iris setosa\nIris virginica\n" * 6, ["Iris setosa", "Iris virginica"] * 6),
        (f"Kinds of flower\nMeasured in May\n\n{csv(kind=KINDS)}", KINDS),
        (f"sep=,\n{csv(kind=KINDS)}", KINDS),
        (f"```csv\n{csv(kind=KINDS)}```\n", KINDS),
    ],
    ids=range(11),
)
def test_labels_in_a_second_file_are_joined_in_either_order(labels, expected):
    for first, second in ((FEATURES, labels), (labels, FEATURES)):
        table = read(first, labels=second.encode())
        assert content(table) == (("u", "v"), np.column_stack([SIZES, -SIZES]).tolist(), expected)


def test_one_feature_and_pandas_numbered_headers_are_joined():
    assert content(read(csv(u=SIZES), labels=csv(y=NUMBERS).encode()))[2] == NUMBERS
    X, y = (pd.DataFrame(each).to_csv(index=False) for each in (np.outer(SIZES, [1, 2, 3]), NUMBERS))
    assert content(read(X, labels=y.encode()))[2] == NUMBERS


def test_files_that_share_ids_are_joined_by_them():
    features, ids = csv(id=range(12), u=SIZES), np.arange(12)[::-1]
    assert content(read(features, labels=csv(id=ids, y=KINDS[::-1]).encode()))[2] == KINDS
    with pytest.raises(DataError, match="differ in “id”"):
        read(features, labels=csv(id=ids + 1, y=KINDS).encode())


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("\n".join(KINDS[1:]), "12 rows of features, but the other has 11 labels"),
        ("0\n" * 13, "12 rows of features, but the other has 13 labels"),
        (FEATURES, "only the labels"),
        ("", "In the second file: .* is empty"),
    ],
)
def test_files_that_do_not_pair_name_the_cause(labels, message):
    with pytest.raises(DataError, match=message):
        read(FEATURES, labels=labels.encode())
