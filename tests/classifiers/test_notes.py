import copy
import pickle

import numpy as np
import pytest

from classifiers import (
    FisherDiscriminant,
    GaussianClassifier,
    LeastSquares,
    LogisticRegression,
    NaiveBayes,
    Note,
    OneVsOne,
    OneVsRest,
    Perceptron,
    Polynomial,
    WithBasis,
    WithDecision,
)

SQUARE = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
AND, XOR = [0, 0, 0, 1], [0, 1, 1, 0]
# The last class is one point, and the middle one lies between the others.
LINE, THREE = np.array([[0.0], [1], [3], [4], [7]]), np.array([0, 0, 1, 1, 2])


@pytest.mark.parametrize(
    ("model", "X", "y", "code", "classes", "columns"),
    [
        (GaussianClassifier(shared=False), LINE, np.array(list("aabbc")), "flat", ("c",), ()),
        (GaussianClassifier(), LINE[:, [0, 0]], THREE, "flat", (), ()),
        (NaiveBayes(), LINE, THREE, "flat", (2,), ()),
        (FisherDiscriminant(), LINE[:, [0, 0]], THREE, "flat", (), ()),
        (NaiveBayes([0, 1], alpha=0), SQUARE, [0, 1, 0, 0], "zero-count", (1,), (0,)),
        (LeastSquares(), LINE[:, [0, 0]], THREE, "dependent-columns", (), ()),
        (LogisticRegression(), SQUARE, AND, "separated", (), ()),
        (LogisticRegression(strength=0.01, max_iter=1), SQUARE, AND, "not-converged", (), ()),
        (Perceptron(max_updates=2), SQUARE, AND, "not-converged", (), ()),
        (Perceptron(), SQUARE, XOR, "cycle", (), ()),
        (WithBasis(Polynomial(), LeastSquares()), LINE + 1e6, THREE, "shifted-origin", (), (0,)),
        (WithDecision(GaussianClassifier(), [[1, 0], [1, 0]]), SQUARE, AND, "always-wins", (1,), ()),
        (OneVsRest(Perceptron()), LINE, THREE, "cycle", (1,), ()),
        (OneVsOne(GaussianClassifier(shared=False)), LINE, THREE, "flat", (2,), ()),
    ],
)
def test_a_note_says_what_it_is_about_and_survives_copying(model, X, y, code, classes, columns):
    note = model.fit(X, y).notes_[0]
    for same in (note, copy.deepcopy(note), pickle.loads(pickle.dumps(note))):
        assert isinstance(same, Note)
        assert (same, same.code, same.classes, same.columns) == (str(note), code, classes, columns)
        assert same.phrases == note.phrases


def test_names_are_put_in_as_they_are():
    (note,) = NaiveBayes().fit(LINE, THREE).notes_
    assert note.startswith("Class 2 is flat")
    assert note.named(["a", "b", "class 7"]).startswith("Class 7 is flat")
    named = pickle.loads(pickle.dumps(note.named(["a", "b", r"{0} $x \1"])))
    assert named.startswith(r"Class “{0} $x \1” is flat")
    assert (named.code, named.classes) == ("flat", (2,))

    note = NaiveBayes([0, 1], alpha=0).fit(SQUARE, [0, 1, 0, 0]).notes_[1]
    assert note.startswith("A value in column 2 never")
    assert note.named(["a", "b"], ["wind", "sky"]).startswith("A value in “sky” never")


def test_gathered_notes_name_the_real_classes():
    (note,) = OneVsRest(Perceptron()).fit(LINE, THREE).notes_
    assert note.named(["a", "b", "c"]).startswith("For “b” against the rest: The weights repeat")
    (note,) = OneVsOne(NaiveBayes()).fit(LINE, 2 - THREE).notes_
    assert note.startswith("For class 1 against class 0, class 2 against class 0: Class 0 is flat")


def test_a_note_from_many_contests_stays_short():
    (note,) = OneVsOne(LogisticRegression()).fit(np.arange(6.0)[:, None], np.arange(6)).notes_
    assert "class 3 against class 0 and 12 more: Some or all" in note
    assert note.classes == tuple(range(6))
