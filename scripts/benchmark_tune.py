"""Times a 15×15 grid of 5-fold cross-validation against scikit-learn's `GridSearchCV`.

Both get the same noisy moons from a fresh seed, the same folds, the sliders' whole ranges and one
core, and CPU time counts. Fails if svmdemo is less than 20 times as fast at either size.
"""

import argparse
import secrets
import sys
import time
from dataclasses import replace

import numpy as np
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from svmdemo.model.experiments import regenerate
from svmdemo.model.presets import preset
from svmdemo.model.tuning import Plan, plan_for, tune
from svmdemo.svm import engine
from svmdemo.svm.arrays import Matrix

SIZES = (200, 1000)
STEPS = 15
LEAST_RATIO = 20.0


def square_plan(size: int, seed: int) -> Plan:
    plan = plan_for(regenerate(preset("moons").document, size=size, seed=seed), folds=5)
    costs, values = (
        tuple(np.geomspace(axis[0], axis[-1], STEPS).tolist()) for axis in (plan.costs, plan.values)
    )
    return replace(plan, costs=costs, values=values)


def grid_search(plan: Plan) -> Matrix:
    grid = {"C": plan.costs, "gamma": [1 / (2 * width) for width in plan.values]}
    search = GridSearchCV(SVC(), grid, cv=PredefinedSplit(plan.trial.folds), refit=False, n_jobs=1)
    search.fit(plan.trial.x, plan.trial.y)
    return search.cv_results_["mean_test_score"].reshape(STEPS, STEPS).T


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(2**31))
    seed = parser.parse_args().seed
    engine.prepare(wait=True)
    threadpool_limits(1)
    print(f"seed {seed}\npoints  svmdemo  GridSearchCV   ratio  equal cells  largest difference")
    ratios = []
    for size in SIZES:
        plan = square_plan(size, seed)
        start = time.process_time()
        ours = tune(plan).scores
        middle = time.process_time()
        theirs = grid_search(plan)
        our_time, their_time = middle - start, time.process_time() - middle
        ratios.append(their_time / our_time)
        differences = np.abs(ours - theirs)
        print(
            f"{size:6}  {our_time:5.2f} s  {their_time:10.2f} s  {ratios[-1]:5.1f}×"
            f"  {np.count_nonzero(differences < 1e-9):4} of {ours.size}  {differences.max():18.1%}"
        )
    return int(min(ratios) < LEAST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
