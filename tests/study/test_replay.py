"""The recording, against SMO's formulas worked out here and the lecture's values from cvxopt."""

import math
import tracemalloc
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from svmdemo.model.presets import PRESET_NAMES, preset
from svmdemo.study.machine import pose
from svmdemo.study.replay import Kind, Run, record
from svmdemo.study.shapes import Recipe, generate
from svmdemo.svm.fit import solve
from svmdemo.svm.kernels import Gaussian, Linear, Sigmoid
from svmdemo.svm.problem import classification


def run_of(problem, newton=True, **options):
    if isinstance(problem, str):
        document = preset(problem).document
        problem = pose(document.x, document.y, document.settings, document.regression)[0]
    return Run(problem, newton, {m.step: m for m in record(problem, newton, **options)})


def dual(problem, beta):
    kernel = problem.kernel(problem.x, problem.x)
    return problem.y @ beta - problem.epsilon * np.abs(beta).sum() - beta @ kernel @ beta / 2


@pytest.mark.parametrize(
    ("C", "alpha", "W", "clipped"), [(10, 0.5, 0.5, False), (0.2, 0.2, 0.32, True)]
)
def test_two_points_by_hand(C, alpha, W, clipped):
    # Two apart, with α₁ = α₂ = α: W = 2α − 2α², which peaks at ½.
    run = run_of(classification([0, 2], [1, -1], Linear(), C), newton=False)
    assert [m.kind for m in run.moments.values()] == [Kind.START, Kind.PAIR, Kind.END]
    start, step = run.moment(0), run.moment(1)
    assert (start.dual, start.primal) == approx((0, 2 * C))
    assert step.pair.at(step.pair.peak) == approx([0.5, 0.5])
    assert step.pair.after == approx([alpha, alpha])
    assert step.pair.clipped is clipped
    assert (step.dual, run.last.primal) == approx((W, W))


@pytest.mark.parametrize("name", ["outlier", "island", "costs", "one-dimension"])
def test_each_pair_step_is_platts(name):
    run = run_of(name, newton=False)
    problem = run.problem
    y, kernel, C = problem.y, problem.kernel(problem.x, problem.x), problem.high - problem.low
    for step in range(1, min(run.steps, 80)):
        before, pair = run.moment(step - 1).solution.coef, run.moment(step).pair
        (i, j), alpha, error = pair.points, np.abs(before), kernel @ before - y
        eta = kernel[i, i] + kernel[j, j] - 2 * kernel[i, j]
        unclipped = alpha[j] + y[j] * (error[i] - error[j]) / eta
        if y[i] == y[j]:
            low, high = max(0, alpha[i] + alpha[j] - C[i]), min(C[j], alpha[i] + alpha[j])
        else:
            low, high = max(0, alpha[j] - alpha[i]), min(C[j], C[i] + alpha[j] - alpha[i])
        assert pair.at(pair.peak)[1] == approx(unclipped, abs=1e-7)
        assert sorted(pair.at(end)[1] for end in pair.allowed) == approx([low, high], abs=1e-9)
        assert pair.after[1] == approx(np.clip(unclipped, low, high), abs=1e-7)


@pytest.mark.parametrize("newton", [True, False])
@pytest.mark.parametrize(
    ("name", "W"),
    [("separable", 3.125), ("outlier", 40.444444), ("island", 193.385664), ("tube", 6.837958)],
)
def test_the_dual_rises_to_meet_the_primal(name, W, newton):
    run = run_of(name, newton)
    moments = list(run.moments.values())
    assert newton or all(m.kind is not Kind.NEWTON for m in moments)
    for before, after in pairwise(moments):
        assert after.dual == approx(dual(run.problem, after.solution.coef), abs=1e-8)
        assert before.dual - 1e-9 <= after.dual <= W + 1e-5 <= after.primal + 1e-3
        if after.pair and after.step == before.step + 1:
            assert after.pair.at(after.pair.distance) == approx(after.pair.after, abs=1e-9)
            assert after.pair.gain(after.pair.distance) == approx(
                after.dual - before.dual, abs=1e-8
            )
    assert (run.last.dual, run.last.primal) == approx((W, W), rel=1e-4)


def test_the_primal_charges_each_class_its_own_C():
    run = run_of("costs")
    problem, solution = run.problem, run.moment(3).solution
    sums = problem.kernel(problem.x, problem.x) @ solution.coef
    slack = np.maximum(1 - problem.y * (sums + solution.b), 0)
    expected = solution.coef @ sums / 2 + np.where(problem.y > 0, 50, 100) @ slack
    assert run.moment(3).primal == approx(expected)


def test_where_there_is_no_primal():
    x, y = preset("separable").document.x, preset("separable").document.y
    hard = run_of(classification(x, y, Linear(), math.inf))
    assert (hard.moment(1).primal, hard.last.primal) == (math.inf, approx(3.125))
    sigmoid = run_of(classification(x, y, Sigmoid(), 10))
    assert {m.primal for m in sigmoid.moments.values()} == {math.inf}


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_it_ends_on_the_solution(name):
    run = run_of(name)
    assert run.last.solution.coef.tolist() == solve(run.problem).coef.tolist()


def test_a_last_step_shares_alpha_evenly():
    run = run_of("outlier")
    share = run.moment(run.steps)
    assert share.kind is Kind.SHARE
    assert share.solution.alpha[[0, 1, 3]] == approx([2.820789, 3.103943, 4.519713], abs=1e-6)
    assert share.dual == approx(run.moment(run.steps - 1).dual)


def test_a_step_that_was_not_kept_is_found_again():
    problem = classification(*generate(Recipe("overlap", 60, 1.3)), Gaussian(2), 100)
    sparse, full = run_of(problem, False, dense=3), run_of(problem, False)
    skipped = sorted(set(range(60)) - set(sparse.moments))
    assert len(skipped) > 30
    for step in reversed(skipped):
        assert (
            sparse.moment(step).solution.coef.tolist() == full.moment(step).solution.coef.tolist()
        )


def test_a_long_run_keeps_little():
    problem = classification(*generate(Recipe("overlap", 20_000, 1.3)), Linear(), 0.001)
    solve(problem)  # which takes the solver's own buffer, once and for all
    tracemalloc.start()
    run = run_of(problem, newton=False)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert run.steps > 3000  # all of them would take a gigabyte
    assert kept < 40e6
