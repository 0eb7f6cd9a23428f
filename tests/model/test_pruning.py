import numpy as np
import pytest

from svmdemo.model import edits, experiments
from svmdemo.model.document import new_document
from svmdemo.model.frame import make_frame
from svmdemo.model.presets import preset
from svmdemo.model.pruning import keep_support, what_pruning_did


def pruned(document):
    before = make_frame(document).outcome
    kept = keep_support(document, before)
    return kept, what_pruning_did(before, make_frame(kept).outcome)


@pytest.mark.parametrize(
    ("name", "count"),
    [("separable", 3), ("outlier", 7), ("island", 7), ("one-dimension", 3), ("tube", 6)],
)
def test_the_lecture_solutions_stay_put(name, count):
    kept, sentence = pruned(preset(name).document)
    assert len(kept) == count
    assert "stayed put" in sentence


def test_b_moves_within_its_interval():
    """α = C = 0.1 at x = ±1 gives w = 0.2, and b from −0.8 to 0.8. x = 6 demands b ≥ −0.2."""
    document = new_document(np.array([-1.0, 1, 6]), np.array([-1.0, 1, 1]))
    _kept, sentence = pruned(edits.change_settings(document, C=0.1))
    assert "interval" in sentence
    assert "from 0.3 to 0." in sentence


def test_standardising_moves_the_boundary():
    _kept, sentence = pruned(edits.standardize(preset("island").document, True))
    assert "The boundary moved, because standardising" in sentence


def test_test_points_stay():
    kept, sentence = pruned(experiments.toggle_test(preset("separable").document, [7]))
    assert kept.x[kept.held_out].tolist() == [[9, 9]]
    assert "stayed put" in sentence


def test_a_flat_fit_has_nothing_to_keep():
    with pytest.raises(ValueError, match="no support vectors"):
        pruned(edits.change_settings(preset("tube").document, epsilon=5))
