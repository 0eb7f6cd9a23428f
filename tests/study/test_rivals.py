import math

import numpy as np
import pytest
from sklearn.cluster import KMeans

from svmdemo.study.box import CANVAS
from svmdemo.study.rivals import mlp, perceptron
from svmdemo.study.rivals.fleet import Fleet, Task, with_bias
from svmdemo.study.rivals.rbf import _least_squares, k_means, train_rbf_networks
from svmdemo.study.rivals.tracing import clearance, trace
from svmdemo.study.shapes import Recipe, generate

XOR = np.array([[-1.0, 1], [1, -1], [-1, -1], [1, 1]]), np.array([1.0, 1, -1, -1])
NETWORKS = [mlp.train_mlps, train_rbf_networks]


def go_on():
    pass


def networks(train, x, y, nodes=10, regression=False, seed=0):
    return train(Task(x, y, regression), 6, np.random.default_rng(seed), go_on, nodes)


def perceptrons(x, y):
    task = Task(x, y)
    separable = perceptron.is_separable(task, go_on)
    return perceptron.train_perceptrons(task, 6, np.random.default_rng(0), go_on, separable)


def accuracy(fleet, x, y):
    return np.mean(np.sign(fleet.f(x)) == y, axis=1)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-6, 0), (1e3, 1e9)])
def test_the_perceptron_converges_to_different_lines_where_a_line_separates(scale, shift):
    x, y = generate(Recipe("overlap", 60, 0.35))
    fleet = perceptrons(x * scale + shift, y)
    assert fleet.converged.all()
    assert accuracy(fleet, x * scale + shift, y).tolist() == [1] * 6
    assert len(np.unique(fleet.f(x[:1]))) == 6


def test_the_perceptron_cannot_learn_xor_and_keeps_its_best_line():
    assert not perceptron.is_separable(Task(*XOR), go_on)
    fleet = perceptrons(*XOR)
    assert not fleet.converged.any()
    assert accuracy(fleet, *XOR).tolist() == [0.75] * 6


@pytest.mark.parametrize("train", NETWORKS)
def test_the_networks_learn_xor(train):
    fleet = networks(train, *XOR)
    assert fleet.converged.all()
    assert accuracy(fleet, *XOR).tolist() == [1] * 6


def test_one_hidden_node_is_too_few_for_xor():
    assert accuracy(networks(mlp.train_mlps, *XOR, nodes=1), *XOR).max() <= 0.75


@pytest.mark.parametrize("train", NETWORKS)
def test_the_networks_generalise_on_the_circles(train):
    recipe = Recipe("circles", 200, 0.3)  # the rings are seven deviations apart
    assert accuracy(networks(train, *generate(recipe)), *generate(recipe, 1)).min() > 0.97


@pytest.mark.parametrize("train", NETWORKS)
def test_the_networks_fit_a_function_to_well_within_the_noise(train):
    x, t = generate(Recipe("sinc", 200, 0.3))
    truth = generate(Recipe("sinc", 200, 0.0))[1]
    fleet = networks(train, x, 1000 * t, regression=True)
    assert fleet.converged.all()
    assert np.sqrt(np.mean((fleet.f(x) / 1000 - truth) ** 2, axis=1)).max() < 0.15


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("train", NETWORKS)
def test_the_networks_converge_on_constant_targets(train):
    x = np.arange(5.0)[:, None]
    fleet = networks(train, x, np.full(5, 3.0), regression=True)
    assert fleet.converged.all()
    assert fleet.f(x) == pytest.approx(3)


@pytest.mark.parametrize("train", NETWORKS)
def test_a_seed_decides_the_starts(train):
    x, y = generate(Recipe("moons", 40, 0.5))
    first, again, other = (networks(train, x, y, seed=seed).f(x) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


@pytest.mark.parametrize("regression", [False, True])
def test_backpropagation_matches_finite_differences(regression):
    task = Task(*generate(Recipe("moons", 20, 0.5)), regression)
    inputs, weights = with_bias(task.x), np.random.default_rng(0).standard_normal((1, 13))
    up, down = (mlp._losses(task, weights + h * np.eye(13), inputs)[0] for h in (1e-6, -1e-6))
    # Under heavy damping, a step is the gradient divided by the damping.
    step = mlp._newton_steps(task, weights, inputs, np.array([1e10]))[0]
    assert 1e10 * step == pytest.approx((up - down) / 2e-6, rel=1e-4)


def test_k_means_ends_where_scikit_learn_cannot_improve_it():
    x = generate(Recipe("moons", 150, 0.5))[0]
    centres, settled = k_means(x, 7, 3, np.random.default_rng(0), go_on)
    assert settled.all()
    for each in centres:
        assert KMeans(7, init=each, n_init=1).fit(x).cluster_centers_ == pytest.approx(each)


def test_the_leave_one_out_short_cut_equals_refitting():
    random = np.random.default_rng(0)
    design, y = random.standard_normal((15, 4)), random.standard_normal(15)
    fits = [np.linalg.lstsq(np.delete(design, i, 0), np.delete(y, i))[0] for i in range(15)]
    expected = np.sum((np.sum(design * fits, axis=1) - y) ** 2)
    assert _least_squares(design[None], y)[1] == pytest.approx([expected], rel=1e-3)


def test_a_traced_circle_has_its_radius():
    task = Task(np.array([[4.0, 4], [6, 6]]), np.array([1.0, -1]))  # centred on (5, 5)
    fleet = Fleet(task, lambda x: 9 - np.sum(x**2, axis=1)[None], np.array([True]), 0)
    (lines,) = trace(fleet, CANVAS, go_on)
    assert clearance(lines, np.array([[5.0, 5.5], [9.75, 5]])) == pytest.approx(1.75, abs=1e-3)


def test_clearance_is_to_the_nearest_place_on_a_segment():
    line = np.array([[0.0, 0], [10, 0], [10, 0]])
    assert clearance([line], np.array([[5.0, 2]])) == pytest.approx(2)
    assert clearance([line], np.array([[13.0, 4]])) == pytest.approx(5)
    assert math.isnan(clearance([], line))


def test_clearance_of_many_points():
    angles = np.linspace(0, 2 * np.pi, 2000)
    points = np.random.default_rng(0).uniform(-9, 9, (3000, 2))
    points = points[np.abs(np.hypot(*points.T) - 4) > 0.5]
    circle = 4 * np.column_stack((np.cos(angles), np.sin(angles)))
    expected = np.abs(np.hypot(*points.T) - 4).min()
    assert clearance([circle], points) == pytest.approx(expected, abs=1e-5)
