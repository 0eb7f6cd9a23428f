import numpy as np
import pytest
from pytest import approx
from sklearn.metrics.pairwise import pairwise_kernels

from svmdemo import Gaussian, Linear, Polynomial, Sigmoid
from svmdemo.study.box import CANVAS
from svmdemo.study.field import Viewport, f_on_grid, field_of
from svmdemo.study.machine import train
from svmdemo.study.settings import Settings
from svmdemo.study.shapes import Recipe, generate

VIEWPORT = Viewport(CANVAS, 600, 600)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("kernel", "peer"),
    [
        (Linear(), {"metric": "linear"}),
        (Polynomial(3, 2), {"metric": "poly", "degree": 3, "gamma": 1, "coef0": 2}),
        (Polynomial(2, 0), {"metric": "poly", "degree": 2, "gamma": 1, "coef0": 0}),
        (Gaussian(0.5), {"metric": "rbf", "gamma": 1}),
        (Gaussian(12.5), {"metric": "rbf", "gamma": 0.04}),
        (Sigmoid(0.01, -1), {"metric": "sigmoid", "gamma": 0.01, "coef0": -1}),
        (Sigmoid(0.08, -3), {"metric": "sigmoid", "gamma": 0.08, "coef0": -3}),
        (Sigmoid(1, -5), {"metric": "sigmoid", "gamma": 1, "coef0": -5}),
    ],
)
def test_each_short_cut_gives_the_plain_sum(kernel, peer, standardize):
    x, y = generate(Recipe("moons", 60, 0.6))
    machine = train(x, y, Settings(kernel, standardize=standardize))
    xs, ys = np.linspace(0, 10, 120), np.linspace(1, 9, 110)
    grid = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)
    if standardize:
        grid, x = ((points - x.mean(axis=0)) / x.std(axis=0) for points in (grid, x))
    expected = pairwise_kernels(grid, x, **peer) @ machine.solution.coef + machine.solution.b
    assert f_on_grid(machine, xs, ys).ravel() == approx(expected, abs=1e-3)


def test_a_tiny_island_between_the_grids_nodes_is_drawn():
    x = np.array([[2, 2], [8, 8], [2, 8], [5.0123, 5.0037]])
    machine = train(x, np.array([1.0, 1, 1, -1]), Settings(Gaussian(1e-5)))
    (island,) = field_of(machine, VIEWPORT).lines[0]
    # With K = I, b = ½ and f = ½ − 1½·K round the lone point, which is 0 where K = ⅓.
    radius = np.sqrt(2e-5 * np.log(3))
    assert np.hypot(*(island - x[3]).T) == approx(radius, rel=0.2)


def test_a_flat_f_draws_no_lines():
    x = np.array([[1.1, 1.3], [3.1, 3.3], [1.1, 3.3], [3.1, 1.3]])
    machine = train(x, np.array([1.0, 1, -1, -1]), Settings())
    assert not any(field_of(machine, VIEWPORT).lines.values())
