import math

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from svmdemo import Gaussian, Linear, Polynomial, Sigmoid
from svmdemo.study.settings import Settings
from svmdemo.study.shapes import Recipe, generate
from svmdemo.study.validation import Trial, deal_folds

COSTS = (0.03, 0.3, 1, 10, 100)
X, Y = generate(Recipe("moons", 83, 0.8, seed=3))
PEERS = [
    (Linear(), {"kernel": "linear"}),
    (Gaussian(0.1), {"gamma": 5}),
    (Gaussian(4), {"gamma": 1 / 8}),
    (Polynomial(2, 1), {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
    (Sigmoid(0.002, -1), {"kernel": "sigmoid", "gamma": 0.002, "coef0": -1}),
]


def predictions(model, trial):
    return cross_val_predict(model, trial.x, trial.y, cv=PredefinedSplit(trial.folds))


@pytest.mark.parametrize("count", [2, 5, 7])
def test_folds_are_stratified_and_seeded(count):
    y = np.repeat([1.0, -1.0], [13, 50])
    folds = deal_folds(y, count)
    for group in (folds, folds[y > 0], folds[y < 0]):
        assert np.ptp(np.bincount(group, minlength=count)) <= 1
    assert np.array_equal(folds, deal_folds(y, count))
    assert len(set(folds[::count])) > 1, "the points were dealt without a shuffle"


@pytest.mark.parametrize(("kernel", "peer"), PEERS)
@pytest.mark.parametrize("features", [1, 2])
def test_accuracy_equals_scikit_learns(kernel, peer, features):
    trial = Trial(X[:, -features:] - 5, Y, 5)
    expected = [np.mean(predictions(SVC(C=C, tol=1e-7, **peer), trial) == Y) for C in COSTS]
    assert trial.scores([Settings(kernel, C) for C in COSTS]) == pytest.approx(expected)


def test_each_fold_standardises_on_its_own_training_part():
    x = X * (1, 300)
    x[0] = (90, 0)  # whether the scaler has seen this point makes a great difference
    trial = Trial(x, Y, 4)
    own, leaky = [], []
    for C in COSTS:
        model = SVC(C=C, gamma=0.5, tol=1e-7)
        own.append(np.mean(predictions(make_pipeline(StandardScaler(), model), trial) == Y))
        leaky.append(
            np.mean(predictions(model, Trial(StandardScaler().fit_transform(x), Y, 4)) == Y)
        )
    assert own != leaky
    path = [Settings(Gaussian(1), C, standardize=True) for C in COSTS]
    assert trial.scores(path) == pytest.approx(own)


def test_a_cost_for_each_class():
    trial = Trial(X, Y, 5)
    models = [SVC(C=C, gamma=0.1, class_weight={1: 1, -1: 6}, tol=1e-7) for C in COSTS]
    expected = [np.mean(predictions(model, trial) == Y) for model in models]
    assert trial.scores([Settings(Gaussian(5), C, 6 * C) for C in COSTS]) == pytest.approx(expected)


def test_as_many_folds_as_points_leaves_one_out():
    x, y = X[:25], Y[:25]
    models = [SVC(C=C, gamma=0.25, tol=1e-7) for C in COSTS]
    expected = [np.mean(cross_val_predict(m, x, y, cv=LeaveOneOut()) == y) for m in models]
    path = [Settings(Gaussian(2), C) for C in COSTS]
    assert Trial(x, y, 25).scores(path) == pytest.approx(expected)


def test_function_fitting_gives_the_root_mean_square_error():
    trial = Trial(*generate(Recipe("sinc", 50, 0.3)), 5, regression=True)
    models = [SVR(C=C, gamma=0.5, epsilon=0.2, tol=1e-8) for C in COSTS]
    expected = [math.sqrt(np.mean((predictions(m, trial) - trial.y) ** 2)) for m in models]
    path = [Settings(Gaussian(1), C, epsilon=0.2) for C in COSTS]
    assert trial.scores(path) == pytest.approx(expected, rel=1e-3)


def test_a_hard_margin_scores_only_where_it_exists():
    trial = Trial(X, Y, 5)
    soft, hard = trial.scores([Settings(C=1), Settings(hard_margin=True)])
    assert soft > 0.7
    assert math.isnan(hard)
    expected = np.mean(predictions(SVC(C=1e9, gamma=2, tol=1e-7), trial) == Y)
    path = [Settings(Gaussian(0.25), 1), Settings(Gaussian(0.25), hard_margin=True)]
    assert trial.scores(path)[1] == pytest.approx(expected)


def test_a_setting_that_cannot_converge_has_no_score():
    scores = Trial(X, Y, 3).scores([Settings(Gaussian(1e4), C) for C in (1, 1e40)])
    assert np.isnan(scores).tolist() == [False, True]


def test_progress_adds_up_and_can_end_the_work():
    trial, path, counts = Trial(X, Y, 5), [Settings(Gaussian(0.1), C) for C in COSTS], []
    trial.scores(path, counts.append)
    assert sum(counts) == 5 * len(COSTS)

    def interrupt(_fits):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trial.scores(path, interrupt)
