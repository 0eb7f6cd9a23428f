import numpy as np
from pytest import approx

from svmdemo.study.geometry import dashes


def test_no_dash_bridges_two_lines():
    lines = [np.array([[0.0, 0], [3, 0], [7, 0]]), np.array([[100.0, 50], [100, 58]])]
    starts, ends = dashes(lines, (3, 2))
    assert starts == approx(np.array([[0, 0], [5, 0], [100, 53], [100, 58]]), abs=1e-5)
    assert ends == approx(np.array([[3, 0], [7, 0], [100, 56], [100, 58]]), abs=1e-5)
