import numpy as np
import pytest

from classifiers import FitError, LogisticRegression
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


SHEET = np.array([[0.0, 2], [2, 0], [1, 1], [2, 2]]), np.array([0, 0, 1, 1])


def test_one_step_from_a_given_start_with_a_penalty():
    descent = Descent(*SHEET, 2, strength=0.1, start=[0, 1, -1])
    assert descent.newton(1, halving=False).weights[1, 0] == pytest.approx([-2.581, 0.403, 1.505], abs=5e-4)
    assert descent.gradient_descent(0.5, None, 1).weights[1, 0] == pytest.approx([0, 0.769, -0.269], abs=5e-4)


def test_the_working_of_a_step_is_the_textbooks():
    (X, y), w = SHEET, np.array([0.0, 1, -1])
    design, working = np.insert(X, 0, 1, axis=1), Descent(X, y, 2, strength=0.1).working(w)
    p = 1 / (1 + np.exp(-design @ w))
    assert working.probabilities == pytest.approx(np.column_stack([1 - p, p]))
    assert working.loss == pytest.approx(loss_at(w, X, y) + 0.1 * 2)
    assert working.gradient[0] == pytest.approx(design.T @ (p - y) + 0.2 * w)
    assert working.hessian == pytest.approx(design.T * p * (1 - p) @ design + np.diag([0, 0.2, 0.2]))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("batch_size", [None, 1, 40, 500])
def test_every_step_follows_from_its_working(classes, batch_size):
    X, y = overlapping(classes)
    start = np.random.RandomState(1).randn(1 if classes == 2 else classes, 3)
    descent = Descent(X, y, classes, strength=0.3, start=start)
    run = descent.gradient_descent(0.01, None, 7, batch_size)
    assert run.losses == pytest.approx([descent.working(w).loss for w in run.weights])
    gradients = [descent.working(w, k, batch_size).gradient for k, w in enumerate(run.weights[:7])]
    assert np.diff(run.weights, axis=0) == pytest.approx(-0.01 * np.array(gradients))


@pytest.mark.parametrize("classes", [2, 3])
def test_the_batches_of_one_pass_add_up_to_the_whole_gradient(classes):
    descent = Descent(*overlapping(classes), classes, strength=2)
    w = np.random.RandomState(1).randn(1 if classes == 2 else classes, 3)
    batches = [descent.working(w, step, 40) for step in range(4)]
    assert [(len(each.rows), each.rows[0]) for each in batches] == [(40, 0), (40, 40), (10, 80), (40, 0)]
    assert sum(each.gradient for each in batches[:3]) == pytest.approx(descent.working(w).gradient)


@pytest.mark.parametrize("classes", [2, 3])
def test_newton_with_a_penalty_reaches_the_fit_and_can_go_on(classes):
    X, y = overlapping(classes)
    fit, descent = LogisticRegression(strength=2).fit(X, y), Descent(X, y, classes, strength=2)
    run = descent.newton(30)
    assert (run.steps, run.arrived) == (30, True)
    assert run.weights[-1] == pytest.approx(np.column_stack([fit.intercept_, fit.coef_]))
    assert descent.landscape(run.weights[-1], (0, 2), run.weights[-1, -1:, ::2]) == pytest.approx(
        run.losses[-1]
    )


def test_runaway_steps_end_a_run_that_has_not_arrived():
    descent = Descent(*overlapping(2), 2, strength=1, start=[50, 40, -30])
    for run in (descent.gradient_descent(1000, None, 500), descent.newton(20, halving=False)):
        assert np.isfinite(run.losses).all() and not run.arrived


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Descent(*SHEET, 2, start=[1, 2]), "bias first"),
        (lambda: Descent(*SHEET, 2, bias=False, start=[1, 2, 3]), "bias is off"),
        (lambda: Descent(*SHEET, 2).gradient_descent(-1, None, 1), "rate η"),
        (lambda: Descent(*SHEET, 2).gradient_descent(1, None, 1, 0), "batch size"),
        (lambda: Descent(*SHEET, 2).newton(10**9), "too many steps"),
    ],
)
def test_bad_settings_are_refused(attempt, words):
    with pytest.raises(FitError, match=words):
        attempt()
