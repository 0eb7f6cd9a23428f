from dataclasses import replace

import numpy as np
import pytest

from svmdemo.model import edits, experiments, tuning_report
from svmdemo.model.document import new_document
from svmdemo.model.presets import preset
from svmdemo.model.scales import suited
from svmdemo.model.tuning import Tuning, fill_in, plan_for, tune

MOONS = experiments.regenerate(preset("moons").document, size=40)


def test_test_points_reach_no_fold_and_no_standardising():
    split = edits.standardize(experiments.hold_out(MOONS, 0.3), True)
    without = edits.keep_points(split, split.training)
    meddled = edits.flip_points(split, np.flatnonzero(split.held_out))
    meddled = replace(meddled, x=np.where(split.held_out[:, None], 1e3, split.x))
    assert plan_for(without).covers(plan_for(meddled))
    assert np.array_equal(tune(plan_for(without)).scores, tune(plan_for(meddled)).scores)


@pytest.mark.parametrize("scale", [1e-4, 1e5])
def test_the_grid_follows_the_scale_of_the_data(scale):
    found = tune(plan_for(suited(new_document(MOONS.x * scale, MOONS.y))))
    assert found.scores[found.best] >= 0.9
    assert 0.01 <= found.plan.values[found.best[0]] / scale**2 <= 1000
    assert max(found.plan.shape) <= 16


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
@pytest.mark.parametrize("changes", [{}, {"C_negative": 70.0}, {"hard_margin": True}])
def test_a_plan_still_holds_after_any_of_its_cells_is_applied(kernel, changes):
    document = edits.change_settings(edits.choose_kernel(MOONS, kernel), C=30, **changes)
    plan = plan_for(document)
    for cell in np.ndindex(plan.shape):
        assert plan.covers(plan_for(edits.with_settings(document, plan.settings_at(cell))))


def test_whatever_changes_the_scores_needs_a_new_plan():
    document = edits.choose_kernel(MOONS, "poly")
    others = [
        edits.change_kernel(document, offset=3),
        edits.change_settings(document, standardize=True),
        edits.change_settings(document, C_negative=1),
        edits.change_settings(document, hard_margin=True),
        edits.flip_points(document, [0]),
        experiments.toggle_test(document, [0]),
        MOONS,
    ]
    plans = [*map(plan_for, others), plan_for(document, 4)]
    assert not any(plan_for(document).covers(plan) for plan in plans)


def test_ties_go_to_the_least_cost_and_then_the_widest_kernel():
    blank = Tuning.blank(plan_for(MOONS))
    scores = np.full(blank.plan.shape, 0.5)
    scores[2:6, 3:9] = 0.9
    assert replace(blank, scores=scores).best == (5, 3)


def test_work_goes_on_from_the_rows_that_are_finished():
    plan, fits = plan_for(MOONS), []
    first = next(fill_in(Tuning.blank(plan)))
    assert np.array(plan.values)[first.finished].tolist() == [MOONS.settings.kernel.width]
    *_earlier, last = fill_in(first, fits.append)
    assert sum(fits) == plan.fits - 5 * len(plan.costs)
    assert np.array_equal(last.scores, tune(plan).scores)


def test_a_best_that_only_names_the_larger_class_is_called_so():
    x, y = np.zeros((20, 2)), np.repeat([1.0, -1.0], [5, 15])
    assert "larger class" in tuning_report.notes(tune(plan_for(new_document(x, y))))[0]
    assert tuning_report.notes(tune(plan_for(MOONS))) == []
