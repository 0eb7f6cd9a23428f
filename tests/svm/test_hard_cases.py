"""Small inputs that trouble other solvers. The values come from 80-digit arithmetic."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmdemo import Gaussian, Linear, Polynomial, Sigmoid, fit_classifier, fit_regressor
from svmdemo.svm.solver import NotSeparable
from tests.svm.reference import optimum
from tests.svm.samples import overlapping

# x, y, the kernel, C, f and W.
CASES = {
    "unscaled age salary": (
        [[22, 21000], [27, 83000], [41, 58000], [33, 61000], [48, 33000], [52, 140000]],
        [-1, -1, -1, 1, 1, 1],
        Linear(),
        1,
        [-1.234572946, -1.0, 0.306089089, -0.403351042, 1.0, 1.0],
        2.713264234051554,
    ),
    "huge C overlap": (
        [[0, 0], [2, 1], [0.5, 2], [1, 0.9], [3, 2], [2.5, 3]],
        [-1, -1, -1, 1, 1, 1],
        Linear(),
        1e10,
        [-2.2, -0.2, -1.0, -1.04, 1.0, 1.0],
        28400000000.4,
    ),
    "no free sv": (
        [0, 1, 2, 5],
        [-1, -1, 1, 1],
        Linear(),
        0.01,
        [-0.15, -0.09, -0.03, 0.15],
        0.0382,
    ),
    "duplicate opposite": (
        [[1, 1], [1, 1], [0, 0], [2, 2]],
        [1, -1, -1, 1],
        Gaussian(width=0.5),
        10,
        [0.0, 0.0, -1.0, 1.0],
        21.00033557520084,
    ),
    "tiny scale": (
        [0.001, 0.002, 0.003, 0.007, 0.008],
        [-1, -1, -1, 1, 1],
        Gaussian(width=0.5),
        1,
        [-1.00001, -0.99999, -0.999970001, -0.999890002, -0.999870002],
        3.999900001399986,
    ),
    "offset linear": (
        [
            [100000.0, 100000.0],
            [100001.0, 100002.0],
            [99999.0, 100001.0],
            [100002.0, 100001.0],
            [100003.0, 100003.0],
            [100001.5, 100000.25],
        ],
        [-1, -1, -1, 1, 1, 1],
        Linear(),
        10,
        [-1.0, -1.0, -3.181818182, 1.181818182, 1.181818182, 1.0],
        1.322314049586777,
    ),
    "sigmoid indefinite": (
        [1, 2, 3, 4],
        [-1, -1, 1, 1],
        Sigmoid(slope=0.5, offset=0),
        10,
        [4.613144042, 0.846122011, -0.846122011, -1.475195095],
        78.90291579831553,
    ),
    "constant column": (
        [[0, 5], [1, 5], [3, 5], [4, 5]],
        [-1, -1, 1, 1],
        Linear(),
        10,
        [-2.0, -1.0, 1.0, 2.0],
        0.5,
    ),
}
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1]


@pytest.mark.parametrize("name", CASES)
def test_known_answers(loop, name):
    x, y, kernel, C, f, objective = CASES[name]
    solution = fit_classifier(x, y, kernel, C)
    assert solution.converged is True
    assert_allclose(solution.decision(x), f, atol=1e-5 if C > 1e6 else 1e-7, rtol=0)
    assert_allclose(solution.fitted, f, atol=1e-5, rtol=0)
    assert solution.objective == pytest.approx(objective, rel=1e-9)


def test_a_cubic_on_pixel_coordinates_is_right_or_says_that_it_is_not(loop):
    x = [110, 230, 310, 420, 530, 640]
    solution = fit_classifier(x, [-1, 1, -1, 1, -1, 1], Polynomial(3), 1)
    error = np.abs(solution.decision(x) - [-1, 1, 0.672955975, -0.52557652, -1, 1]).max()
    assert np.isfinite(error)
    assert error < 1e-3 or not solution.converged


def test_a_tube_that_holds_every_point_has_no_support_vectors(loop):
    solution = fit_regressor([0, 1, 2, 3], [1, 1, 1, 1.6], Gaussian(0.5), 1, 0.5)
    assert_allclose(solution.decision([0, 1.5, 9]), 1.3)
    assert (len(solution.support), solution.objective, solution.margin) == (0, 0, math.inf)
    assert solution.b_play == pytest.approx(0.2)  # any level from 1.1 to 1.5


def test_with_no_free_alpha_b_is_the_middle_of_its_interval(loop):
    solution = fit_classifier([0, 1, 2, 5], [-1, -1, 1, 1], Linear(), 0.01)
    # w = 0.06, so the points at 0 and 5 stay inside the margin for b from −1 to 0.7.
    assert (solution.b, solution.b_play) == pytest.approx((-0.15, 0.85))


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_a_flat_f_has_an_endless_margin(loop, scale):
    solution = fit_classifier(np.multiply(XOR[0], scale) + 0.1 * scale, XOR[1], Linear(), scale**-2)
    assert solution.is_flat
    assert solution.margin == math.inf


@pytest.mark.parametrize(
    "fit",
    [
        lambda: fit_classifier(*XOR, Linear(), math.inf),
        lambda: fit_classifier(*overlapping(60), Polynomial(3), math.inf),
        lambda: fit_classifier([1, 1, 2], [1, -1, 1], Gaussian(), math.inf),
        lambda: fit_classifier([1, 2, 3, 4], [-1, -1, 1, 1], Sigmoid(0.5, 0), math.inf),
        lambda: fit_regressor([0, 1, 2], [0, 5, 0], Linear(), math.inf),
    ],
)
def test_an_impossible_hard_margin_is_refused(loop, fit):
    with pytest.raises(NotSeparable, match="finite C"):
        fit()


@pytest.mark.parametrize(
    ("x", "kernel"),
    [
        (np.multiply([[0, 0], [1, 0], [0, 1], [1, 1]], [1e10, 1]), Linear()),
        ([[1e6], [1e6 + 3], [1e6 + 1], [1e6 + 2]], Polynomial(2)),
        ([[0], [3], [1], [2]], Gaussian(1e20)),
    ],
)
def test_separable_points_are_never_called_inseparable(loop, x, kernel):
    y = [-1, -1, 1, 1]
    solution = fit_classifier(x, y, kernel, math.inf)
    assert not solution.converged or np.all(y * solution.decision(x) > 0.999)


def test_one_class_may_have_a_hard_margin_alone(loop):
    x, y = overlapping(40)
    solution = fit_classifier(x, y, Linear(), (math.inf, 1))
    assert solution.converged
    assert solution.fitted[y > 0].min() > 1 - 1e-9


@pytest.mark.parametrize(("scale", "C"), [(1, 1e-30), (1e-20, 1)])
def test_a_tiny_C_or_scale_still_circles_the_nearest_points(loop, scale, C):
    # Both points of the smaller class are at C, and the two nearest of the other balance them.
    solution = fit_classifier(scale * np.array([1, 2, 3, 4, 7, 8]), [-1] * 4 + [1] * 2, C=C)
    assert solution.support.tolist() == [2, 3, 4, 5]
    assert solution.w == pytest.approx([8 * C * scale], rel=1e-9, abs=0)


@pytest.mark.parametrize("unit", [1e-60, 1e-6, 1e6, 1e60])
def test_function_fitting_scales_with_its_targets(loop, unit):
    x, t = range(1, 10), np.array([2, 3.5, 5.5, 6, 5, 3.5, 3, 4.5, 7])
    usual = fit_regressor(x, t, Gaussian(2), 10, 0.5)
    scaled = fit_regressor(x, t * unit, Gaussian(2), 10 * unit, 0.5 * unit)
    assert scaled.converged
    assert_allclose(scaled.coef / unit, usual.coef, atol=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [1e-200, 1e-90, 1e9, 1e30, 1e99])
@pytest.mark.parametrize("C", [1e-100, 1, 1e100])
@pytest.mark.parametrize(
    "kernel", [Linear(), Polynomial(15), Polynomial(4, -1e90), Gaussian(1e-100), Sigmoid(1e100)]
)
def test_extremes_end_with_finite_numbers(compiled, size, C, kernel):
    x, y = overlapping(12)
    solution = fit_classifier(x * size / 2, y, kernel, C)
    assert np.isfinite([*solution.coef, *solution.fitted, solution.b, solution.objective]).all()
    assert np.isfinite(solution.decision(x * size / 2)).all()


@pytest.mark.parametrize(
    "kernel",
    [Linear(), Polynomial(2), Polynomial(3), Polynomial(3, 0), Polynomial(3, -1), Sigmoid()]
    + [Gaussian(width) for width in (0.01, 0.1, 1, 8, 1000)],
    ids=str,
)
def test_every_usual_setting_converges_on_overlapping_points(compiled, kernel):
    for seed in range(5):
        for C in (1e-3, 1, 100, 1e4):
            assert fit_classifier(*overlapping(200, seed), kernel, C).converged


@pytest.mark.parametrize(
    ("kernel", "C", "must_converge"),
    [
        (Linear(), 1e9, True),
        (Polynomial(3), 1e5, True),
        (Polynomial(5), 10, True),
        (Gaussian(8), 1e7, True),
        (Polynomial(7), 1e-3, False),
        (Polynomial(6), 10, False),
        (Gaussian(8), 1e10, False),
    ],
    ids=str,
)
def test_converged_means_right_at_the_edge_of_float64(compiled, kernel, C, must_converge):
    x, y = overlapping(200, 1)
    solution = fit_classifier(x, y, kernel, C)
    assert solution.converged or not must_converge
    assert np.isfinite(solution.decision(x)).all()
    if solution.converged:
        assert_allclose(solution.decision(x), optimum(solution)[1], atol=1e-3, rtol=0)
