"""The perceptron against exercise sheets worked in exact fractions."""

from fractions import Fraction

import numpy as np
import pytest

from classifiers import FitError, Perceptron, Polynomial, WithBasis
from classifiers.analysis.hyperplane import GivenWeights, mistakes_by_bias
from tests.classifiers.examples import AND, CORNERS, XOR, blobs

FOUR_POINTS = [[2, 1], [-1, 2], [1, -3], [-2, -2]], [1, 1, -1, -1]


def outcome(model):
    return model.n_updates_, [*model.intercept_, *model.coef_[0]]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"ties": "negative"}, (10, [-2, 2, 1])),
        ({"ties": "positive"}, (11, [-3, 2, 1])),
        ({"ties": "mistake"}, (18, [-4, 3, 2])),
        ({"start": [0.3, 0.2, 0.5]}, (11, [-2.7, 2.2, 1.5])),
        ({"start": [0.3, 0.2, 0.5], "rate": 0.1}, (5, [-0.2, 0.1, 0.2])),
    ],
)
def test_and_under_each_convention(settings, expected):
    model = Perceptron(**settings).fit(CORNERS, AND)
    assert outcome(model) == expected
    assert model.score(CORNERS, AND) == 1


@pytest.mark.parametrize(("first_row", "expected"), [(0, (2, [0, 1, 3])), (2, (1, [0, -1, 3]))])
def test_no_bias_from_a_chosen_row(first_row, expected):
    model = Perceptron(fit_intercept=False, ties="mistake", first_row=first_row, start=[0, 0])
    assert outcome(model.fit(*FOUR_POINTS)) == expected


def on_paper(X, y, W, rate, bias, ties, first_row, max_updates):
    """Each visit as (row, scores, is a mistake, weights after). With two classes W has one row."""
    lines, n_updates = [], 0
    while True:
        updates_before = n_updates
        for row in [*range(first_row, len(X)), *range(first_row)]:
            x, true = np.array([int(bias), *X[row]]), y[row]
            shown = list(W.dot(x))
            scores = [0, *shown] if len(W) == 1 else shown
            order = sorted(range(len(scores)), reverse=ties == "positive")
            rival = max((c for c in order if c != true), key=scores.__getitem__)
            loses_tie = ties == "mistake" or order.index(rival) < order.index(true)
            wrong = scores[rival] > scores[true] or (scores[rival] == scores[true] and loses_tie)
            if wrong and n_updates == max_updates:
                return lines[: 1 + max(k for k, line in enumerate(lines) if line[2])]
            if wrong:
                signs = [int(c == true) - int(c == rival) for c in range(len(scores))][-len(W) :]
                W, n_updates = W + rate * np.outer(signs, x), n_updates + 1
            lines.append((row, [float(s) for s in shown], wrong, W.astype(float).ravel().tolist()))
        if n_updates == updates_before:
            return lines


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("ties", ["negative", "positive", "mistake"])
def test_random_sheets_agree_with_exact_fractions(ties, bias, n_classes):
    random, n_ties = np.random.RandomState(0), 0

    def fractions(*shape):
        return random.randint(-4, 5, shape).astype(object) * Fraction(
            1, int(random.choice([1, 3, 10, 10, 100]))
        )

    for _ in range(25):
        n, D = random.randint(3, 7), random.randint(1, 4)
        X, y = fractions(n, D), random.permutation(n) % n_classes
        W = fractions(1 if n_classes == 2 else n_classes, D + 1)
        W[:, 0] *= bias
        rate, first_row = Fraction(random.choice(["1", "0.1", "0.3", "1/3", "2.5"])), random.randint(n)
        start = np.squeeze(W).astype(float)
        model = Perceptron(70, start, False, float(rate), bias, ties, first_row).fit(X.astype(float), y)

        expected, trace = on_paper(X, y, W, rate, bias, ties, first_row, 70), model.trace_
        lines = [(v.row, v.scores.tolist(), v.is_mistake, v.weights.ravel().tolist()) for v in trace.visits()]
        assert lines == expected
        after = [line[3] for line in expected if line[2]]
        assert [v.weights.ravel().tolist() for v in trace.updates()] == after
        assert [trace.weights_after(k + 1).ravel().tolist() for k in range(len(trace))] == after
        if model.converged_:
            given = GivenWeights.ready(trace.weights_after(len(trace)), ties)
            assert model.score(X.astype(float), y) == given.score(X.astype(float), y) == 1
        n_ties += sum(len({0, *line[1]} if n_classes == 2 else {*line[1]}) < n_classes for line in expected)
    assert n_ties > 10


def test_any_stretch_of_the_table_can_be_read_alone():
    trace = Perceptron(150, rate=0.5, first_row=9).fit(*blobs(2)).trace_
    for lines in (trace.visits, trace.updates):
        whole, part = (
            [(v.number, v.n_updates, *v.weights) for v in each] for each in (lines(), lines(70, 90))
        )
        assert part == whole[70:90]
    assert len(list(trace.visits())) == trace.n_visits


def test_a_cycle_in_decimals_is_seen():
    assert Perceptron(start=[0.1, 0.2, 0.3], rate=0.7).fit(CORNERS * 0.1, XOR).cycle_length_ is not None


def test_a_basis_keeps_the_rule_for_ties():
    model = WithBasis(Polynomial(1), Perceptron(ties="positive")).fit(CORNERS, AND)
    assert (model.decision_function([[1, 1]]), model.predict([[1, 1]])) == (0, 1)


def test_typed_weights_tie_as_on_paper():
    X, y = np.array([[1.0, 1.0]]), np.array([0])
    assert GivenWeights.ready([-0.3, 0.1, 0.2]).decision_function(X) == 0
    assert mistakes_by_bias(np.array([0.1, 0.2]), X, y, np.array([-0.3])) == 0


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rate": 0}, "rate η is 0"),
        ({"ties": "zero"}, "negative, positive, mistake"),
        ({"first_row": 4}, "beyond the 4 rows"),
        ({"first_row": -1}, "whole number"),
        ({"fit_intercept": False, "start": [1, 0, 0]}, "bias is off"),
    ],
)
def test_a_bad_convention_is_refused(settings, words):
    with pytest.raises(FitError, match=words):
        Perceptron(**settings).fit(CORNERS, AND)
