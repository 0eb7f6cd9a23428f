"""What must hold for any problem."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import SVC, SVR

from svmdemo import Gaussian, Linear, Polynomial, Sigmoid
from svmdemo.svm import layout
from svmdemo.svm.fit import conclude, solve
from svmdemo.svm.problem import classification, regression
from svmdemo.svm.solver import NotSeparable, Solver
from tests.svm.reference import exact_output, kkt_violation, optimum
from tests.svm.samples import overlapping, random_problem

pytestmark = [pytest.mark.usefixtures("compiled"), pytest.mark.filterwarnings("error")]

KERNELS = [Linear(), Polynomial(3), Gaussian(0.2), Gaussian(8), Sigmoid()]


def attempt(problem):
    try:
        return solve(problem)
    except NotSeparable:
        return None


def fingerprint(solution):
    return solution and (solution.coef.tobytes(), solution.fitted.tobytes(), solution.converged)


def shuffled(problem):
    order = np.random.default_rng(0).permutation(len(problem.y))
    parts = {name: getattr(problem, name)[order] for name in ("x", "y", "low", "high")}
    return replace(problem, **parts), order


def test_ordinary_problems_reach_the_optimum():
    for seed in range(300):
        solution = solve(problem := random_problem(seed))
        assert solution.converged, seed
        assert kkt_violation(solution, solution.decision(problem.x)) < 1e-5, seed
        f = exact_output(solution) + solution.b
        assert_allclose(solution.fitted, f, atol=1e-5, err_msg=str(seed))
        if problem.kernel.is_inner_product:
            assert_allclose(f, optimum(solution)[1], atol=1e-5, err_msg=str(seed))


def test_converged_is_never_true_of_a_wrong_answer():
    checked = 0
    for seed in range(500):
        if solution := attempt(problem := random_problem(seed, wild=True)):
            f = solution.decision(problem.x)
            assert np.isfinite([*f, *solution.fitted, solution.b, solution.objective]).all(), seed
            if solution.converged:
                allowed = 1e-3 * ((np.ptp(problem.y) / 2 or 1) if problem.regression else 1)
                assert kkt_violation(solution, f) < allowed, seed
                assert np.abs(f - solution.fitted).max() < allowed, seed
                if problem.kernel.is_inner_product:
                    assert np.abs(f - optimum(solution)[1]).max() < allowed, seed
                checked += 1
    assert checked > 400


def points_with_f(solution):
    """Sorted, since a shuffle cannot tell apart two points on one spot in one class."""
    problem = solution.problem
    return sorted(np.column_stack((problem.x, problem.y, solution.fitted)).tolist())


def test_shuffling_the_points_changes_nothing():
    for seed in range(600):
        problem = random_problem(seed, wild=seed % 2)
        other, order = shuffled(problem)
        if first := attempt(problem):
            second = solve(other)
            assert points_with_f(second) == points_with_f(first), seed
            if first.converged:
                assert_array_equal(second.fitted, first.fitted[order], str(seed))
                assert_array_equal(second.coef != 0, first.coef[order] != 0, str(seed))
                assert_array_equal(second.at_limit, first.at_limit[order], str(seed))


def test_plain_and_compiled_agree_to_the_last_bit(go_plain):
    problems = [random_problem(seed, wild=seed % 2) for seed in range(120)]
    problems += [classification(*overlapping(600), kernel, 10) for kernel in KERNELS]
    problems.append(classification(*overlapping(100, features=13), Gaussian(8), 10))
    expected = [fingerprint(attempt(problem)) for problem in problems]
    go_plain()
    assert [fingerprint(attempt(problem)) for problem in problems] == expected


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("size", [30, 700])
def test_stepping_takes_the_same_path_and_shows_the_true_f(kernel, size):
    problem = classification(*overlapping(size), kernel, 10)
    with Solver(problem) as solver:
        before = solver.solution()
        while solver.advance(1):
            now = solver.solution()
            assert now.steps == before.steps + 1
            if step := solver.last_step:
                change = now.coef - before.coef
                assert change[step.i] == pytest.approx(-change[step.j], abs=1e-9)
                assert change[step.i] <= step.unclipped + 1e-9
            if now.steps % 20 == 0:
                assert_allclose(now.fitted, now.decision(problem.x), atol=1e-4)
            before = now
        assert fingerprint(conclude(solver)) == fingerprint(solve(problem))


def test_an_unfinished_solution_is_consistent_wherever_the_loop_pauses(go_plain):
    problem = classification(*overlapping(1100), Gaussian(8), 1)
    go_plain()
    errors = []

    def watch(solver):
        solution = solver.solution()
        errors.append(np.abs(solution.fitted - solution.decision(problem.x)).max())

    solve(problem, solve(problem).coef * 0.9, watch)
    assert len(errors) > 10
    assert max(errors) < 1e-9


def test_pair_steps_alone_reach_the_same_answer():
    problem = classification(*overlapping(30), Gaussian(2), 10)
    with Solver(problem, newton=False) as solver:
        while solver.advance(1):
            assert solver.last_step is not None
        assert_allclose(conclude(solver).fitted, solve(problem).fitted, atol=1e-4)


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("features", [1, 2, 13])
def test_thousands_of_points_meet_the_kkt_conditions(kernel, features):
    x, y = overlapping(2000, features=features)
    if features == 1:
        problem = regression(x.round(2), np.sin(x[:, 0]) + y / 2, kernel, 3, 0.4)
    else:
        problem = classification(x.round(1), y, kernel, 3)
    solution = solve(problem)
    assert solution.converged
    assert kkt_violation(solution, kernel(problem.x, problem.x) @ solution.coef + solution.b) < 2e-6


def test_a_small_row_buffer_changes_only_the_time(monkeypatch):
    problem = classification(*overlapping(2000), Gaussian(1), 10)
    expected = solve(problem).fitted
    monkeypatch.setattr(layout, "MOST_ROW_ENTRIES", 10_000)
    assert_allclose(solve(problem).fitted, expected, atol=1e-4)


@pytest.mark.parametrize("kernel", KERNELS[:-1], ids=str)
def test_any_guess_leads_to_the_same_f(kernel):
    problem = classification(*overlapping(800), kernel, 10)
    cold = solve(problem)
    for guess in (cold.coef * 1.1, np.random.default_rng(0).normal(0, 20, 800), problem.high):
        assert_allclose(solve(problem, guess).fitted, cold.fitted, atol=1e-4)


@pytest.mark.parametrize("kernel", [Linear(), Gaussian(0.5), Gaussian(8)], ids=str)
def test_libsvm_agrees(kernel):
    x, y = overlapping(300, features=3)
    t = x[:, 0] + y
    options = {"kernel": kernel.name, "gamma": getattr(kernel, "gamma", 1), "C": 2, "tol": 1e-8}
    theirs = SVC(**options).fit(x, y).decision_function(x)
    assert_allclose(solve(classification(x, y, kernel, 2)).decision(x), theirs, atol=2e-3)
    theirs = SVR(epsilon=0.3, **options).fit(x, t).predict(x)
    assert_allclose(solve(regression(x, t, kernel, 2, 0.3)).decision(x), theirs, atol=2e-3)
