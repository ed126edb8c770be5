import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB

from classifiers import FitError, GaussianClassifier, NaiveBayes, boundary
from tests.classifiers.examples import blobs, column, has_note

TOYS, KINDS = [["red", "small"]] * 2 + [["blue", "large"]] * 2, list("AABB")


def test_numeric_columns_agree_with_scikit_learn_and_a_diagonal_gaussian():
    X, y = blobs(3, 4)
    expected = GaussianNB(var_smoothing=0).fit(X, y).predict_proba(X)
    assert_allclose(NaiveBayes().fit(X, y).predict_proba(X), expected)
    assert_allclose(GaussianClassifier("diagonal", shared=False).fit(X, y).predict_proba(X), expected)


def test_unbiased_variances_and_given_priors():
    X, y = blobs(2)
    model = NaiveBayes(unbiased=True, priors=[0.2, 0.8]).fit(X, y)
    assert_allclose(model.variances_, [X[y == c].var(axis=0, ddof=1) for c in range(2)])
    assert_allclose(model.priors_, [0.2, 0.8])


def test_mixed_columns_multiply_their_likelihoods():
    X, y = blobs(3, 3)
    codes = np.digitize(X[:, [1]], [-1, 0, 1])
    mixed = X.astype(object)
    mixed[:, 1] = np.array(list("wxyz"))[codes.ravel()]
    model = NaiveBayes(categorical=[1], alpha=0.5).fit(mixed, y)
    counted = CategoricalNB(alpha=0.5).fit(codes, y).feature_log_prob_[0][:, codes.ravel()].T
    measured = GaussianNB(var_smoothing=0).fit(X[:, ::2], y).predict_joint_log_proba(X[:, ::2])
    assert_allclose(model.class_scores(mixed), counted + measured)
    assert_allclose(model.evidence(mixed)[:, 1], counted)
    assert_allclose(model.evidence(mixed).sum(axis=1) + np.log(model.priors_), model.class_scores(mixed))


def test_an_unseen_category_is_no_evidence():
    model = NaiveBayes(categorical=[0, 1]).fit(TOYS, KINDS)
    assert_allclose(model.predict_proba([["red", "medium"]]), [[0.75, 0.25]])


def test_without_smoothing_a_point_that_every_class_rules_out_has_a_posterior():
    model = NaiveBayes(categorical=[0, 1], alpha=0).fit(TOYS, KINDS)
    assert_allclose(
        model.predict_proba([["red", "large"], ["red", "small"]]), [[0.5, 0.5], [1, 0]], atol=1e-12
    )
    assert has_note(model, "Raise α")


@pytest.mark.parametrize(
    ("categorical", "X", "words"),
    [
        ([2], TOYS, "positions from 0 to 1"),
        (0, TOYS, "List column positions"),
        (None, TOYS, "List column positions"),
        ([0], TOYS, "holds text"),
        ([0], [["a"], [None], ["b"], ["a"]], "Column 1 has missing values"),
    ],
)
def test_wrongly_declared_columns_are_refused(categorical, X, words):
    with pytest.raises(FitError, match=words):
        NaiveBayes(categorical).fit(X, KINDS)


@pytest.mark.parametrize(
    "model",
    [
        NaiveBayes.from_parameters(["poisson"], [[2, 6]]),
        NaiveBayes(distributions="poisson").fit(column(1, 3, 5, 7), KINDS),
    ],
)
def test_poisson_rates_of_two_and_six(model):
    assert_allclose(model.parameters(0)["rate"], [2, 6])
    assert boundary(model, [(0, 10)])[0].vertices.item() == pytest.approx(3.641, abs=5e-4)
    assert model.predict_proba([[4]])[0, 1] == pytest.approx(0.597, abs=5e-4)


@pytest.mark.parametrize(
    "model",
    [
        NaiveBayes.from_parameters(["exponential"], [[1, 3]]),
        NaiveBayes(distributions="exponential").fit(column(0.5, 1.5, 1 / 6, 1 / 2), KINDS),
    ],
)
def test_exponential_rates_of_one_and_three(model):
    assert_allclose(model.parameters(0)["rate"], [1, 3])
    assert boundary(model, [(0, 10)])[0].vertices.item() == pytest.approx(0.549, abs=5e-4)


NAMES = ["poisson", "gaussian", "bernoulli", "exponential", "gaussian"]


def mixed_table():
    random, y = np.random.RandomState(0), np.arange(90) % 3
    columns = [random.poisson(2 + y), random.randn(90) + y, random.rand(90) < (1 + y) / 4]
    return np.column_stack([*columns, random.exponential(1 + y), 5 * random.randn(90)]), y


def test_each_column_has_the_density_that_scipy_gives():
    X, y = mixed_table()
    model = NaiveBayes(alpha=0, distributions=NAMES).fit(X, y)
    for c in range(3):
        mean, deviation = X[y == c].mean(axis=0), X[y == c].std(axis=0)
        expected = [
            stats.poisson.logpmf(X[:, 0], mean[0]),
            stats.norm.logpdf(X[:, 1], mean[1], deviation[1]),
            stats.bernoulli.logpmf(X[:, 2], mean[2]),
            stats.expon.logpdf(X[:, 3], scale=mean[3]),
            stats.norm.logpdf(X[:, 4], mean[4], deviation[4]),
        ]
        assert_allclose(model.evidence(X)[:, :, c].T, expected)
    assert_allclose(np.diff(model.quadrics_(X)), np.diff(model.class_scores(X)), atol=1e-12)
    assert_allclose(np.diff(model.predict_log_proba(X)), np.diff(model.class_scores(X)), atol=1e-12)


def test_fitted_parameters_build_the_same_model():
    X, y = mixed_table()
    X, names = np.column_stack([X, np.arange(90) % 4]), [*NAMES, "categorical"]
    model = NaiveBayes(distributions=dict(enumerate(names))).fit(X, y)
    given = [np.squeeze(list(model.parameters(d).values())) for d in range(6)]
    assert_allclose(NaiveBayes.from_parameters(names, given).class_scores(X), model.class_scores(X))


def test_yes_or_no_columns_agree_with_scikit_learn():
    X, y = blobs(3, 4)
    ours, theirs = NaiveBayes(alpha=0.5, distributions="bernoulli"), BernoulliNB(alpha=0.5)
    assert_allclose(ours.fit(X > 0, y).predict_proba(X > 0), theirs.fit(X > 0, y).predict_proba(X > 0))


def test_impossible_values_are_marked_and_still_have_a_posterior():
    model, query = NaiveBayes(distributions=NAMES).fit(*mixed_table()), [[2.5, 0, 1, -1, 0], [-1, 0, 2, 1, 0]]
    assert model.is_possible(query).tolist() == [[0, 1, 1, 0, 1], [0, 1, 0, 1, 1]]
    assert np.isfinite(model.class_scores(query)).all()


@pytest.mark.parametrize(
    ("name", "values", "code"),
    [
        ("poisson", [0, 0, 2, 3], "all-zero"),
        ("exponential", [0, 0, 2, 3], "all-zero"),
        ("poisson", [0.5, 0, 4, 3], "not-counts"),
        ("bernoulli", [0, 0, 1, 1], "zero-count"),
    ],
)
def test_awkward_counts_fit_with_a_note(name, values, code):
    model = NaiveBayes(alpha=0, distributions=name).fit(column(*values), KINDS)
    assert [(note.code, note.columns) for note in model.notes_] == [(code, (0,))]
    assert model.score(column(*values), KINDS) == 1


@pytest.mark.parametrize(
    ("distributions", "words"),
    [
        ("poisson", "holds -1.*negative"),
        ("exponential", "holds -1.*negative"),
        ("bernoulli", "holds -1.*0 or 1"),
        ("cauchy", "Choose one of"),
        (None, "Choose one of"),
        (["poisson"] * 2, "one for each column"),
        ({1: "poisson"}, "positions from 0 to 0"),
    ],
)
def test_a_distribution_that_does_not_fit_is_refused(distributions, words):
    with pytest.raises(FitError, match=words):
        NaiveBayes(distributions=distributions).fit(column(-1, 0, 1, 2), KINDS)


@pytest.mark.parametrize(
    ("name", "values"),
    [("poisson", [0, 1]), ("exponential", [1]), ("bernoulli", [0, 2]), ("gaussian", [[0, 1], [1, 0]])],
)
def test_unusable_parameters_are_refused(name, values):
    with pytest.raises(FitError, match="Column 1 needs"):
        NaiveBayes.from_parameters([name], [values])
