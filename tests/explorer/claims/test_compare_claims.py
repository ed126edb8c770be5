"""What the Compare page says, against calculations that share no code with it."""

import re

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB

from classifiers import boundary_shape
from classifiers.analysis.validation import stratified_folds
from explorer.evaluation.evaluation import Evaluation
from explorer.formats.lesson import lessons
from explorer.scene.models import Gaussian, NaiveBayes
from explorer.views.compare.draws import pool_of
from tests.explorer.checks import example, picture_of
from tests.explorer.claims.scenes import on_random_data


def value(text):
    return float(text.partition("±")[0].rstrip("%°.,"))


def lda():
    return LinearDiscriminantAnalysis(solver="lsqr")


def roomy_scenes(start, count, **kinds):
    """Random data with no text, and enough points that no Σ is singular and no scores tie."""
    scenes = (on_random_data(start, seed, **kinds) for seed in range(10 * count))
    trains = ((scene, Evaluation(scene).data.train) for scene in scenes if scene.data.kind != "drawn")
    roomy = (scene for scene, train in trains if train.counts.min() > 6 and not train.categories)
    return [next(roomy) for _ in range(count)]


def test_side_by_side():
    for scene in roomy_scenes(example("compare", models=(Gaussian(), NaiveBayes())), 6):
        train, picture = Evaluation(scene).data.train, picture_of(scene)
        folds = PredefinedSplit(stratified_folds(train.y, 10))
        errors = {
            name: 100 - 100 * cross_val_score(model, train.X, train.y, cv=folds).mean()
            for name, model in (("LDA", lda()), ("Naive Bayes", GaussianNB(var_smoothing=0)))
        }
        assert {row[0]: value(row[3]) for row in picture.tables[0].rows} == pytest.approx(errors, abs=0.051)
        if "fewest errors" in picture.sentence:
            assert picture.sentence.startswith(min(errors, key=errors.get))
        is_samplers = scene.data.is_gaussian and not scene.edits
        assert ("Bayes error" in picture.headline) == is_samplers


@pytest.mark.parametrize("classes", [(2,), (3,)])
def test_outliers(classes):
    random = np.random.RandomState(0)
    for scene in roomy_scenes(example("outliers", models=(Gaussian(),)), 12, classes=classes):
        data, (low, high) = Evaluation(scene).data, np.array(Evaluation(scene).plot.window).T
        at = random.uniform(2 * low - high, 2 * high - low).tolist()
        picture = picture_of(scene.changed({"view.at": at, "view.count": int(random.choice([1, 20, 100]))}))
        spoilt, train = picture.models[0].sample, data.train
        cluster, spoilt = spoilt.X[len(data.sample) :], spoilt.take(~spoilt.is_test)
        old, new = (lda().fit(rows.X, rows.y) for rows in (train, spoilt))
        judged, words = data.test if len(data.test) else train, picture.sentence

        is_own = old.predict(cluster) == data.n_classes - 1
        assert ("own class's side" in words, "partly" in words) == (is_own.all(), is_own.any() > is_own.all())
        before, after = (np.mean(model.predict(judged.X) != judged.y) for model in (old, new))
        assert (f"rises from {before:.1%} to {after:.1%}" if after > before else "No error rises") in words
        changed = (old.predict(data.sample.X) != new.predict(data.sample.X)).sum()
        if "stays put" in words or "its mind" in words:
            assert changed == int(next(iter(re.findall(r"mind on (\d+)", words)), 0))
        if data.n_classes == 2:
            u, v = (model.coef_[0] / np.linalg.norm(model.coef_) for model in (old, new))
            angle = np.degrees(np.arccos(min(abs(u @ v), 1)))
            assert value(next(iter(re.findall(r"turns by (\S+)", words)), "0")) == pytest.approx(
                angle, abs=0.5
            )
            assert ("swaps" in words) == (u @ v < 0)
            centre = train.X.mean(axis=0)
            nearest = centre - u * old.decision_function([centre]) / np.linalg.norm(old.coef_)
            shift = abs(new.decision_function([nearest])[0]) / np.linalg.norm(new.coef_)
            said = value(next(iter(re.findall(r"shifts by (\S+)", words)), "0"))
            assert said == pytest.approx(shift, rel=0.05, abs=0.005 * (high - low).min())


def test_learning_curves():
    for scene in roomy_scenes(example("sample-size", models=(Gaussian(),), view__size=7), 2):
        picture, pool = picture_of(scene), pool_of(Evaluation(scene).data, 0)
        X, y, errors = pool.rows.X, pool.rows.y, []
        for drawn in pool.draws(int(picture.facts["size"])):
            unseen = np.setdiff1d(np.arange(min(len(y), 3000)), drawn)
            errors.append(np.mean(lda().fit(X[drawn], y[drawn]).predict(X[unseen]) != y[unseen]))
        assert value(picture.facts["lda_error"]) == pytest.approx(100 * np.mean(errors), abs=0.051)


def test_dimensions():
    """The added columns say nothing of the class, and the count is that of the numbers that were fitted."""
    for scene in roomy_scenes(example("dimensions", models=(Gaussian(),), view__features=9), 4):
        picture, own = picture_of(scene), Evaluation(scene).data.dimensions
        model, rows = picture.models[0].full_model, picture.models[0].sample
        learnt = model.means_.size + len(np.unique(model.covariances_.round(9))) + len(model.priors_) - 1
        assert int(picture.facts["lda_parameters"]) == learnt
        assert f"With {9 - own} useless features" in picture.sentence and rows.X.shape[1] == 9
        scores = model.means_[:, own:] * np.sqrt(rows.counts)[:, None] / rows.X[:, own:].std()
        assert np.abs(scores).max() < 4


def before_and_after(lesson, number):
    step = lessons()[lesson].steps[number - 1]
    return picture_of(step.scene()), picture_of(step.scene(answered=True))


def test_the_words_of_the_lesson_on_choosing_a_model():
    assert boundary_shape(before_and_after("which-model", 1)[1].models[1].model) == "hyperbola"
    naive = before_and_after("which-model", 4)[1].models[1].model
    rise = naive.decision_function([[0, 1], [1, 0]]) - naive.decision_function([[0, -1], [-1, 0]])
    assert abs(rise[0]) < 0.2 * abs(rise[1])
    first, second = (
        np.array([value(each.facts[name]) for name in ("lda_cv", "naive_bayes_cv")])
        for each in before_and_after("which-model", 5)
    )
    assert np.abs(second - first).min() > max(np.ptp(first), np.ptp(second))
    iris = before_and_after("which-model", 6)[0].models[0]
    assert np.bincount(iris.sample.y[iris.wrong]).argmax() == 1
