from dataclasses import replace

import numpy as np
import pytest

from svmdemo.model import edits, experiments, typing_in
from svmdemo.model.document import Names, new_document
from svmdemo.model.frame import make_frame
from svmdemo.model.outcome import Outcome
from svmdemo.model.point_table import Column, PointTable
from svmdemo.model.presets import preset


def table_of(document):
    return PointTable(document, make_frame(document).outcome)


def test_slack_above_and_below_the_tube():
    """Most targets are 0, so the fit stays there, and ±3 at one x cancel each other's pull."""
    x, t = np.array([0.0, 1, 2, 3, 2, 2]), np.array([0.0, 0, 0, 0, 3, -3])
    table = table_of(edits.change_settings(new_document(x, t, True), C=1, epsilon=0))
    assert [table.text(Column.SLACK, index) for index in (4, 5)] == ["3", "3*"]
    assert table.condition(4) == "α = C, t − f ≥ ε"
    assert table.condition(5) == "α* = C, f − t ≥ ε"


def test_a_hard_margin_has_no_upper_bound():
    table = table_of(edits.change_settings(preset("separable").document, hard_margin=True))
    assert table.condition(4) == "α > 0, y·f = 1"


def test_a_test_point_has_f_but_no_alpha_and_sorts_last():
    table = table_of(experiments.toggle_test(preset("separable").document, [7]))
    assert (table.text(Column.ALPHA, 7), table.text(Column.FIT, 7)) == ("", "12.5")
    assert table.condition(7) == "test point"
    assert [table.order(Column.ALPHA, way)[-1] for way in (False, True)] == [7, 7]


def test_an_unfinished_solution_is_not_said_to_meet_kkt():
    """At α = 0 every y·f is 0, short of the 1 that KKT asks for."""
    solved = make_frame(preset("separable").document).outcome
    start = replace(solved.solution, coef=np.zeros(11), fitted=np.zeros(11), converged=False)
    table = PointTable(
        solved.document, Outcome(solved.document, replace(solved.machine, solution=start))
    )
    assert table.condition(0) == "KKT not met"
    assert "not yet" in table.explanation(0)


@pytest.mark.parametrize("value", [1 / 3, 0.1 + 0.2, -1e-49, 1e22, 100.0, 5e-324])
def test_exact_text_reads_back(value):
    assert typing_in.parse_cell(edits.empty(), Column.X1, typing_in.exact_text(value)) == value


@pytest.mark.parametrize(
    ("text", "label"), [("+", 1), ("1", 1), ("−1", -1), ("－１", -1), (" cat", 1), ("DOG", -1)]
)
def test_ways_to_type_a_class(text, label):
    document = replace(edits.empty(), names=Names(positive="Cat", negative="Dog"))
    assert typing_in.parse_cell(document, Column.CLASS, text) == label
