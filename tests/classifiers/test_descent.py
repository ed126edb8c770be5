import numpy as np
import pytest

from classifiers import LogisticRegression
from classifiers.analysis.descent import Descent
from classifiers.analysis.likelihood import GivenLogistic, guessing_loss, point_losses


def overlapping(classes):
    y = np.arange(90) % classes
    return np.random.RandomState(0).standard_normal((90, 2)) + np.column_stack([y, y % 2]) - 0.5, y


def loss_at(weights, X, y):
    return point_losses(GivenLogistic.ready(np.squeeze(weights)).class_scores(X), y).sum()


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("classes", [2, 3])
def test_both_methods_go_from_n_ln_c_to_the_fit(classes, bias):
    X, y = overlapping(classes)
    fit, descent = LogisticRegression(fit_intercept=bias).fit(X, y), Descent(X, y, classes, bias)
    newton = descent.newton()
    gradient = descent.gradient_descent(descent.safe_rate, newton.losses[-1], 2000)
    assert newton.steps <= 6 < gradient.steps
    for run in (newton, gradient):
        assert run.arrived and (np.diff(run.losses) < 0).all()
        assert run.losses[0] == pytest.approx(90 * np.log(classes)) == guessing_loss(90, classes)
        assert run.weights[-1] == pytest.approx(np.column_stack([fit.intercept_, fit.coef_]), abs=2e-3)
        assert run.losses == pytest.approx([loss_at(weights, X, y) for weights in run.weights])


def test_the_first_steps_are_those_worked_by_hand():
    X, y = overlapping(2)
    design, descent = np.column_stack([np.ones(90), X]), Descent(X, y, 2)
    gradient, hessian = design.T @ (0.5 - y), design.T @ design / 4
    assert descent.gradient_descent(0.01, 0, 1).weights[1, 0] == pytest.approx(-0.01 * gradient)
    assert descent.newton().weights[1, 0] == pytest.approx(-np.linalg.solve(hessian, gradient))


def test_newton_takes_the_same_steps_in_any_units():
    X, y = overlapping(2)
    assert Descent(X * [1e-6, 1] + [0, 1e6], y, 2).newton().losses == pytest.approx(
        Descent(X, y, 2).newton().losses
    )


@pytest.mark.parametrize("classes", [2, 3])
def test_the_landscape_is_the_loss_with_two_weights_changed(classes):
    X, y = overlapping(classes)
    descent = Descent(X, y, classes)
    best = descent.newton().weights[-1]
    moved = best.copy()
    moved[-1, 1:] = 3, -2
    assert descent.landscape(best, (1, 2), np.array([[3, -2]])) == pytest.approx([loss_at(moved, X, y)])


def test_a_confident_mistake_keeps_its_true_cost():
    assert point_losses(np.array([[0, 1000.0], [0, 0]]), np.array([0, 1])) == pytest.approx([1000, np.log(2)])
