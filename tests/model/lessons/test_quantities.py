"""Live numbers and conditions. The expected values are the lecture's, or follow from them."""

from dataclasses import replace

import pytest

from svmdemo.model import edits
from svmdemo.model.frame import Frame, make_frame
from svmdemo.model.lessons.quantities import QUANTITIES, Reading, Situation
from svmdemo.model.lessons.stage import Stage, arrange
from svmdemo.model.lessons.tasks import parse_condition, strays
from svmdemo.model.presets import preset


def staged(name, **setup):
    return arrange(Stage(preset(name).document), setup)


def situation(name, **setup):
    stage = staged(name, **setup)
    return Situation(make_frame(stage.document), stage.selection, stage.view)


def shown(text, seen):
    return Reading.parse(text).text(seen).replace("\u2009", "")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "separable",
            {
                "support": "5, 6, 11",
                "support_count": "3",
                "misclassified": "none",
                "margin": "0.8",
                "norm": "2.5",
                "b": "19",
                "w": "(−2, −1.5)",
                "objective": "3.125",
                "primal": "3.125",
                "largest_alpha": "3.125",
                "w_sum": "3.125(6, 4) − 0.375(4, 8) − 2.75(7, 4)",
                "line": "−2x₁ − 1.5x₂ + 19",
                "f[3]": "12",
                "yf[8]": "12.5",
                "coef[11]": "−2.75",
                "x[5]": "(6, 4)",
                "kernel": "Linear",
                "width": "—",
                "alpha[12]": "—",
                "K": "40",
                "dot": "40",
                "probe_f": "6",
                "probe_class": "+1",
                "alpha[selected]": "—",
            },
        ),
        (
            "outlier",
            {
                "accuracy": "91.67%",
                "misclassified": "12",
                "inside": "5, 11",
                "at_C": "5, 11, 12",
                "with_slack": "5, 11, 12",
                "on_margin": "1, 2, 4, 6",
                "slack[12]": "2.667",
                "primal": "40.44",
                "place[12]": "misclassified",
            },
        ),
        # Points 3 and 6 are √40 apart, and exp(−40/16) = 0.08208.
        ("island", {"gamma": "0.0625", "K": "0.08208", "w": "—", "objective": "193.4"}),
    ],
)
def test_values(name, expected):
    pair = [3, 6] if name == "island" else [1, 5]
    seen = situation(name, select=pair, probe=[3.5, 4])
    assert {text: shown(text, seen) for text in expected} == expected


def readings():
    return [Reading.parse(name + "[1]" * each.per_point) for name, each in QUANTITIES.items()]


def test_a_hidden_solution_gives_nothing_away():
    seen = situation("separable", hidden=True)
    assert {r.text(seen) for r in readings() if r.quantity.needs_solution} == {"?"}
    assert not parse_condition("5 in support")[0].holds(seen)
    assert not parse_condition("1 not in support")[0].holds(seen)


def test_without_a_solution_there_is_a_dash_and_while_solving_dots():
    document = preset("outlier").document
    for frame, mark in (
        (make_frame(edits.clear(document)), "—"),
        (make_frame(edits.change_settings(document, hard_margin=True)), "—"),
        (Frame(document), "…"),
        (replace(make_frame(document), progress=0.5), "…"),
    ):
        seen = Situation(frame, (0, 30))
        assert {r.text(seen) for r in readings() if r.quantity.needs_solution} == {mark}


@pytest.mark.parametrize(
    ("name", "setup"),
    [
        ("tube", {"epsilon": 3}),
        ("one-dimension", {"kernel": "linear", "probe": [3]}),
        ("xor", {"kernel": "linear", "C": 1, "own_line": True, "hidden": False}),
        ("moons", {"kernel": "sigmoid", "test_points": 20, "standardize": True, "select": [1, 2]}),
        ("li-hang", {"remove": [1, 2, 3]}),
    ],
)
def test_every_quantity_reads_in_any_state(name, setup):
    seen = situation(name, **setup)
    texts = [reading.text(seen) for reading in readings()]
    assert all(text and "nan" not in text and "None" not in text for text in texts)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("5 in support and 1 not in support", True),
        ("5 in support and 1 in support", False),
        ("margin=0.8 and b >= 18 and accuracy > 99%", True),
        ("margin != 4/5", False),
        ("alpha[selected] > alpha[6] and yf[selected] = 1", True),
        ("kernel = linear and view = none and hidden = false and C < inf", True),
        ("width > 0", False),
    ],
)
def test_conditions(condition, expected):
    seen = situation("separable", select=[5])
    assert all(clause.holds(seen) for clause in parse_condition(condition)) == expected


@pytest.mark.parametrize(
    ("change", "varies", "expected"),
    [
        ({"hidden": True, "show": ["alpha"], "pins": [{}]}, [], False),
        ({"width": 1}, ["width"], False),
        ({"width": 1}, ["C", "points"], True),
        ({"kernel": "poly"}, ["kernel"], False),
        ({"move": {"5": [1, 1]}}, [5], False),
        ({"move": {"6": [1, 1]}}, [5], True),
        ({"add": [[1, 1, 1]]}, [13], False),
        ({"remove": [5]}, [5], True),
        ({"hold_out": 0.5}, ["width"], True),
        ({"preset": "tube"}, ["points", "C", "width"], True),
    ],
)
def test_straying(change, varies, expected):
    changed = staged("island", **change).document
    assert strays(changed, preset("island").document, frozenset(varies)) == expected
