"""The lecture's experiments (values from cvxopt) and textbook examples, to every digit given."""

import math

import numpy as np
import pytest

from svmdemo import Gaussian, Linear, Polynomial, fit_classifier, fit_regressor

pytestmark = pytest.mark.usefixtures("loop")

X = np.array([[2, 3, 2, 8, 6, 4, 9, 9, 9, 6, 7, 4], [7, 6, 2, 1, 4, 8, 5, 9, 4, 9, 4, 4]]).T
Y = np.array([1] * 5 + [-1] * 7)


def digits(values, places=6):
    return pytest.approx(values, abs=0.5 * 10.0**-places)


def numbers(indices):
    return (indices + 1).tolist()


def misclassified(solution):
    problem = solution.problem
    return numbers(np.flatnonzero(problem.y * solution.decision(problem.x) < 0))


def test_separable():
    s = fit_classifier(X[:11], Y[:11], Linear(), 10)
    assert numbers(s.support) == [5, 6, 11]
    assert s.alpha[s.support] == digits([3.125, 0.375, 2.75], 12)
    assert [*s.w, s.b, s.objective, s.margin] == digits([-2, -1.5, 19, 3.125, 0.8], 12)
    assert not s.shared


def test_outlier():
    s = fit_classifier(X, Y, Linear(), 10)
    assert misclassified(s) == [12]
    assert numbers(np.flatnonzero(s.slack)) == numbers(np.flatnonzero(s.at_limit)) == [5, 11, 12]
    assert [*s.w, s.b, s.objective] == digits([-2 / 3, -2 / 3, 7, 364 / 9], 12)
    assert s.alpha == digits([2.820789, 3.103943, 0, 4.519713, 10, 0.444444, 0, 0, 0, 0, 10, 10])
    assert s.shared


def test_island():
    s = fit_classifier(X, Y, Gaussian(8), 100)
    assert (numbers(s.support), misclassified(s)) == ([2, 3, 4, 5, 6, 11, 12], [])
    alpha = [30.37019, 14.28988, 3.86975, 100, 14.44812, 66.75669, 67.32501]
    assert s.alpha[s.support] == digits(alpha, 5)
    assert [s.b, s.objective] == digits([0.099217, 193.385664])


def test_narrow():
    s = fit_classifier(X, Y, Gaussian(1), 100)
    assert (len(s.support), misclassified(s)) == (12, [])
    assert [s.b, s.objective] == digits([-0.156209, 7.075523])


def test_wide():
    s = fit_classifier(X, Y, Gaussian(36), 100)
    assert (numbers(s.support), misclassified(s)) == ([2, 3, 4, 5, 6, 11, 12], [5, 12])
    assert [s.b, s.objective] == digits([0.068612, 359.072231])


def test_one_dimension():
    s = fit_classifier([1, 2, 4, 5, 6], [1, 1, -1, -1, 1], Polynomial(2, 1), 100)
    assert [*s.alpha, s.b] == digits([0, 2.5, 0, 22 / 3, 29 / 6, 9], 11)
    x = np.linspace(0, 7, 8)
    assert s.decision(x) == digits(2 / 3 * x**2 - 16 / 3 * x + 9, 11)


@pytest.mark.parametrize(
    ("C", "b", "objective", "wrong"),
    [(100, 6.459488, 609.024811, [5]), ((50, 100), 5.548733, 425.823161, [2, 4, 5])],
)
def test_a_C_for_each_class(C, b, objective, wrong):
    x, y = np.vstack((X, [[4, 6], [3, 3]])), np.append(Y, [-1, 1])
    x[2], y[2] = (6, 3), -1
    s = fit_classifier(x, y, Gaussian(128), C)
    assert [s.b, s.objective] == digits([b, objective])
    assert misclassified(s) == wrong


def test_tube():
    s = fit_regressor(range(1, 10), [2, 3.5, 5.5, 6, 5, 3.5, 3, 4.5, 7], Gaussian(2), 10, 0.5)
    assert s.coef == digits(
        [-2.328681, 0, 0.673594, 0.948217, 0, 0, -1.992785, -0.227631, 2.927286]
    )
    assert [s.b, s.objective] == digits([4.481185, 6.837958])


def test_li_hang_example_7_2():
    s = fit_classifier([[3, 3], [4, 3], [1, 1]], [1, 1, -1], Linear(), math.inf)
    assert [*s.alpha, s.b] == digits([0.25, 0, 0.25, -2], 12)


def test_haykins_xor():
    x = [[-1, 1], [1, -1], [-1, -1], [1, 1]]
    s = fit_classifier(x, [1, 1, -1, -1], Polynomial(2, 1), math.inf)
    assert [*s.alpha, s.b] == digits([0.125] * 4 + [0], 12)


def test_islr_exercise_9_3():
    x = [[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]]
    s = fit_classifier(x, [1, 1, 1, 1, -1, -1, -1], Linear(), math.inf)
    assert [*s.alpha, s.b] == digits([0, 2.5, 1.5, 0, 1.5, 2.5, 0, 1], 12)
    assert numbers(s.support) == [2, 3, 5, 6]
