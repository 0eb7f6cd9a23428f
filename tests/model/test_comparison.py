from dataclasses import replace

import numpy as np
import pytest

from svmdemo.model import edits, experiments
from svmdemo.model.comparison import Kind, compare, train_rivals
from svmdemo.model.comparison_report import TEST, columns, verdict
from svmdemo.model.document import new_document
from svmdemo.model.frame import make_frame
from svmdemo.model.presets import PRESET_NAMES, preset


def compared(document):
    return compare(document, make_frame(document).outcome, train_rivals(document))


def test_no_separating_line_keeps_further_from_the_points_than_the_svm():
    comparison = compared(preset("separable").document)
    svm, perceptron = comparison.entries[Kind.SVM], comparison.entries[Kind.PERCEPTRON]
    assert svm.clearance == pytest.approx([0.4])  # half of the lecture's margin
    assert svm.hidden_nodes == 3
    assert (perceptron.training == 1).all()
    assert (perceptron.clearance < 0.4).all()
    assert np.ptp(comparison.entries[Kind.MLP].clearance) > 0.01
    assert "thinner margin" in " ".join(verdict(comparison))


def test_distances_on_a_number_line():
    roots = np.roots([2 / 3, -16 / 3, 9])  # of the lecture's f
    expected = np.abs(roots[:, None] - [1, 2, 4, 5, 6]).min()
    comparison = compared(preset("one-dimension").document)
    assert comparison.entries[Kind.SVM].clearance == pytest.approx([expected], abs=1e-3)
    assert "No threshold separates" in verdict(comparison)[-1]


def test_standardised_distances_are_in_the_margins_units():
    document = edits.change_settings(preset("separable").document, standardize=True, C=1e4)
    margin = make_frame(document).outcome.solution.margin
    assert compared(document).entries[Kind.SVM].clearance == pytest.approx([margin / 2])


def test_test_points_never_reach_the_rivals():
    split = experiments.fresh_test_points(preset("moons").document, 50)
    meddled = edits.flip_points(split, np.flatnonzero(split.held_out))
    meddled = replace(meddled, x=np.where(split.held_out[:, None], 1e3, split.x))
    alone = train_rivals(preset("moons").document)
    for kind, fleet in train_rivals(meddled).fleets.items():
        assert np.array_equal(fleet.f(split.x), alone.fleets[kind].f(split.x))


@pytest.mark.parametrize(
    ("name", "kernel", "winner"),
    [
        ("circles", "linear", "a rival"),
        ("sinc", "linear", "a rival"),
        ("spirals", "rbf", "the SVM"),
    ],
)
def test_the_winner_is_named(name, kernel, winner):
    document = experiments.some_test_points(edits.choose_kernel(preset(name).document, kernel))
    comparison = compare(document, make_frame(document).outcome, train_rivals(document, nodes=5))
    assert f"{winner} wins" in verdict(comparison)[0]
    assert columns(comparison)[TEST].figures[Kind.SVM].wins == (winner == "the SVM")


def test_a_thin_gap_is_not_mistaken_for_none(monkeypatch):
    monkeypatch.setattr("svmdemo.study.rivals.perceptron.MOST_UPDATES", 200)
    document = new_document(np.array([[0.0], [7], [7.001], [10]]), np.array([1.0, 1, -1, -1]))
    assert "gap is so thin" in verdict(compared(document))[-1]


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_the_networks_converge_on_every_preset(name):
    entries = compared(preset(name).document).entries
    assert entries[Kind.MLP].converged.all()
    assert entries[Kind.RBF].converged.all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("regression", [False, True])
def test_points_all_on_one_spot(regression):
    document = new_document(np.ones((2, 2 - regression)), np.array([1.0, -1]), regression)
    for entry in compared(document).entries.values():
        assert entry.training == pytest.approx(1 if regression else 0.5, abs=0.01)
