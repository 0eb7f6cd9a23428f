import numpy as np
import pytest
from pytest import approx

from svmdemo.model import edits, experiments
from svmdemo.model.document import new_document
from svmdemo.model.frame import make_frame, viewport_for
from svmdemo.model.history import MOST_POINTS, History
from svmdemo.model.options import apply_options
from svmdemo.model.presets import preset
from svmdemo.model.scales import slider_range, suited


@pytest.mark.parametrize("name", ["overlap", "moons", "sinc"])
def test_a_warm_start_finds_the_same_f_and_what_stays_is_a_fresh_solve(name):
    document, random = preset(name).document, np.random.default_rng(3)
    frame = make_frame(document)
    for _ in range(15):
        document = edits.move_points(document, [random.integers(50)], random.uniform(0, 10, (1, 2)))
        document = edits.add_points(document, random.uniform(0, 10, (1, 2)), 1)
        document = edits.change_settings(document, C=10 ** random.uniform(0, 2))
        frame = make_frame(document, previous=frame, live=True)
        assert frame.outcome.f == approx(make_frame(document).outcome.f, abs=1e-4)
    at_rest = make_frame(document, previous=frame)
    assert np.array_equal(at_rest.outcome.coef, make_frame(document).outcome.coef)


def test_a_constant_column_is_harmless_when_standardising():
    x = np.array([[0, 0.1], [1, 0.1], [3, 0.1], [4, 0.1]])
    document = apply_options(new_document(x, np.array([-1.0, -1, 1, 1])), {"standardize": True})
    outcome = make_frame(document).outcome
    assert outcome.f == approx([-2, -1, 1, 2])
    assert (*outcome.w, outcome.b) == approx((1, 0, -2))


@pytest.mark.parametrize("factor", [1e-4, 1e5])
def test_defaults_and_sliders_follow_the_scale(factor):
    moons = preset("moons").document
    document = suited(new_document(moons.x * factor, moons.y))
    low, high = slider_range("width", document)
    assert low < 2 * factor**2 < high
    assert make_frame(document).outcome.score > 0.95
    assert make_frame(edits.standardize(document, True)).outcome.score > 0.95


def test_swapping_the_classes_negates_f():
    costs = preset("costs").document
    swapped = make_frame(edits.swap_classes(costs)).outcome
    assert (swapped.b, list(swapped.misclassified + 1)) == (approx(-5.548733, abs=1e-6), [2, 4, 5])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kernel", ["linear", "rbf", "sigmoid"])
@pytest.mark.parametrize("features", [1, 2])
@pytest.mark.parametrize("size", [1e-200, 1e100])
def test_points_of_any_size_allowed_can_be_drawn(kernel, features, size):
    x = size * np.array([[0, 0.1], [0.2, 0], [0.9, 1], [1, 0.8]])[:, :features]
    document = suited(new_document(x, np.array([-1.0, -1, 1, 1])))
    document = apply_options(document, {"kernel": kernel, "standardize": size < 1})
    assert np.isfinite(make_frame(document, viewport_for(document, 200, 200)).field.values).all()


def test_solving_a_pin_can_be_ended():
    x = np.random.default_rng(0).uniform(0, 10, (3000, 2))
    noise = new_document(x, np.resize([1.0, -1.0], 3000))
    pinned = experiments.pin(apply_options(noise, {"kernel": "rbf", "width": 0.1}))
    document = edits.keep_points(pinned, [])

    def cancel(_frame):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        make_frame(document, viewport_for(document, 200, 200), watch=cancel)


def test_undo_keeps_fewer_steps_of_many_points():
    history, steps = History(new_document(np.zeros((20_000, 2)), np.ones(20_000))), 0
    for cost in range(1, 300):
        before, history.document = history.document, edits.change_settings(history.document, C=cost)
        history.record(before)
    while history.can_undo:
        history.undo()
        steps += 1
    assert steps == MOST_POINTS // 20_000
