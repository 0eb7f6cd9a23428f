"""Bad input gets a sentence that names the cause."""

import math

import numpy as np
import pytest

from svmdemo import Gaussian, Polynomial, Sigmoid, fit_classifier, fit_regressor

X, Y = [[0, 0], [1, 1]], [1, -1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: fit_classifier([[0, 0], [1, math.nan]], Y), "Point 2 holds nan"),
        (lambda: fit_classifier([math.inf, 0], Y), "Point 1 holds inf"),
        (lambda: fit_classifier([1e200, 0], Y), "at most 1e100"),
        (lambda: fit_regressor(X, [0, math.nan]), "Point 2 holds nan"),
        (lambda: fit_classifier([[0, 0], [1]], Y), "rows of one length"),
        (lambda: fit_classifier(["a", "b"], Y), "real numbers"),
        (lambda: fit_classifier([1j, 0], Y), "real numbers"),
        (lambda: fit_classifier(np.zeros((2, 2, 2)), Y), "shape"),
        (lambda: fit_classifier(X, [1, -1, 1]), "2 points but 3"),
        (lambda: fit_classifier(X, [1, 0]), "point 2 has 0"),
        (lambda: fit_classifier(X, [1, 1]), "other class"),
        (lambda: fit_classifier([], []), "no points"),
        (lambda: fit_classifier(np.zeros(20_001), np.ones(20_001)), "limit is 20,000"),
        (lambda: fit_classifier(X, Y, C=0), "C must be greater than 0"),
        (lambda: fit_classifier(X, Y, C=math.nan), "C must be"),
        (lambda: fit_classifier(X, Y, C=(1, 2, 3)), "pair"),
        (lambda: fit_classifier(X, Y, "rbf"), "kernel must be"),
        (lambda: fit_regressor(X, Y, epsilon=-1), "ε must be 0 or more"),
        (lambda: Gaussian(0), "width must be greater than 0"),
        (lambda: Polynomial(2.5), "whole number from 1 to 15"),
        (lambda: Polynomial(16), "whole number from 1 to 15"),
        (lambda: Sigmoid(offset=math.inf), "offset must be a finite number"),
        (lambda: fit_classifier(X, Y).decision([[1, 2, 3]]), "2 features"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_solution_outlives_changes_to_the_callers_arrays():
    x = np.array(X, float)
    solution = fit_classifier(x, Y, Gaussian())
    x[:] = 7
    assert solution.decision(X) == pytest.approx(Y)
