"""Where α is not unique."""

import numpy as np
import pytest
from cvxopt import matrix, solvers
from scipy.linalg import orth
from scipy.optimize import linprog

from svmdemo import Gaussian, Linear, Polynomial, Sigmoid, fit_classifier, fit_regressor


def test_symmetric_points_get_equal_alpha(loop):
    x = [[column, row] for column in (0, 2) for row in range(5)]
    solution = fit_classifier(x, [-1] * 5 + [1] * 5)
    assert solution.alpha == pytest.approx([0.1] * 10, abs=1e-12)  # Σα = ‖w‖² = 1
    assert solution.shared


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), Gaussian(2), Sigmoid(0.1)], ids=str)
def test_copies_of_a_point_share_its_alpha(loop, kernel):
    single = fit_classifier([0, 3], [-1, 1], kernel, 100)
    copied = fit_classifier([0, 3, 3, 3], [-1, 1, 1, 1], kernel, 100)
    assert copied.alpha == pytest.approx(single.alpha[0] * np.array([1, 1 / 3, 1 / 3, 1 / 3]))
    assert (single.shared, copied.shared) == (False, True)


def test_copies_share_in_a_large_set_too(compiled):
    x = np.random.default_rng(0).uniform(0, 10, (600, 2))
    y = np.where(np.sin(x[:, 0]) > 0, 1, -1)
    solution = fit_classifier(np.vstack((x, x)), np.tile(y, 2), Gaussian(0.05), 100)
    assert solution.alpha[:600] == pytest.approx(solution.alpha[600:], abs=1e-12)


def test_targets_on_both_edges_of_the_tube_at_one_spot_do_not_cancel_needlessly(loop):
    solution = fit_regressor([0, 0, 9], [0, 1, 3], Gaussian(0.1), 10, 0.5)
    # K is 1 or 0, f(0) = 0.5 and f(9) = 2.5, so the two spots carry ∓1.
    assert solution.coef == pytest.approx([-1, 0, 1], abs=1e-12)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2)], ids=str)
def test_on_grids_alpha_is_the_smallest_and_shared_only_if_there_is_another(compiled, kernel):
    rng, shared = np.random.default_rng(0), 0
    for trial in range(80):
        x = rng.integers(0, 4, (14, 2)).astype(float)
        y = np.where(x @ rng.integers(-1, 2, 2) + rng.choice([0, 0, 0, 2, -2], 14) > 0, 1.0, -1.0)
        y[:2] = 1, -1
        solution = fit_classifier(x, y, kernel, 2)
        on = np.abs(y * solution.fitted - 1) < 1e-7
        if not on.any():
            continue
        # All the optimal β: the same Kβ and Σβ, changing only on the margin.
        beta, low, high = solution.coef[on], solution.problem.low[on], solution.problem.high[on]
        kept = orth(np.vstack((kernel(x, x[on]), np.ones(on.sum()))).T, 1e-10).T
        direction, box = rng.normal(size=len(beta)), np.column_stack((low, high))
        ends = [
            linprog(c, A_eq=kept, b_eq=kept @ beta, bounds=box).x for c in (direction, -direction)
        ]
        assert solution.shared == (np.abs(ends[0] - ends[1]).max() > 1e-6), trial
        # β is the smallest if no other optimal β lies further in the direction of −β.
        assert linprog(beta, A_eq=kept, b_eq=kept @ beta, bounds=box).fun > beta @ beta - 1e-7, (
            trial
        )
        shared += solution.shared
    assert 20 < shared < 80


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), Gaussian(1)], ids=str)
def test_cvxopt_finds_the_same_objective_on_a_grid(compiled, kernel):
    x = np.array([[a, b] for a in range(5) for b in range(5)], float)
    y = np.where((x.sum(axis=1) > 4) ^ (np.arange(25) % 7 == 0), 1.0, -1.0)
    box = matrix(np.vstack((-np.eye(25), np.eye(25)))), matrix(np.repeat([0.0, 3.0], 25))
    theirs = solvers.qp(
        matrix(np.outer(y, y) * kernel(x, x)),
        matrix(-np.ones(25)),
        *box,
        matrix(y[None]),
        matrix(0.0),
        options={"show_progress": False},
    )
    assert fit_classifier(x, y, kernel, 3).objective == pytest.approx(-theirs["primal objective"])
