"""Times the solver against LIBSVM, through scikit-learn, and prints the ratios.

Ours aims for a KKT violation of 1e-6 and LIBSVM for its default 1e-3. Every fit starts cold,
except in the `drag` part. Times are the best of a few runs, in CPU seconds, so they leave out
the cost of touching fresh memory for the first time.
"""

import argparse
import random
import statistics
import time
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from itertools import chain, product
from typing import Any

import numpy as np
from sklearn.svm import SVC, SVR  # type: ignore[import-untyped]
from threadpoolctl import threadpool_limits

from svmdemo import Gaussian, Linear, Polynomial, Sigmoid, fit_classifier, fit_regressor
from svmdemo.study.shapes import Recipe, generate
from svmdemo.svm import engine
from svmdemo.svm.arrays import Points, Vector
from svmdemo.svm.fit import solve
from svmdemo.svm.kernels import Kernel
from svmdemo.svm.problem import classification

Data = Callable[[int, int], tuple[Points, Vector]]

KERNELS = (Linear(), Gaussian(0.15), Gaussian(1), Gaussian(36))
COSTS = (1, 10, 100)


def canvas(shape: str, noise: float, size: int, seed: int) -> tuple[Points, Vector]:
    return generate(Recipe(shape, size, noise, seed))


def clouds(features: int, size: int, seed: int) -> tuple[Points, Vector]:
    """Two overlapping clouds, about as far apart and as wide in all as those on the canvas."""
    y = np.resize([1.0, -1.0], size)
    noise = np.random.default_rng(seed).normal(size=(size, features))
    return 5 + y[:, None] * (1.3 / features**0.5) + noise * (3 / features) ** 0.3, y


def slope(size: int, seed: int) -> tuple[Points, Vector]:
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, (size, 1))
    return x, 1 + 0.7 * x[:, 0] + rng.normal(0, 0.8, size)


CLASSES: dict[str, Data] = {
    "overlap": partial(canvas, "overlap", 1.2),
    "moons": partial(canvas, "moons", 0.6),
    "circles": partial(canvas, "circles", 0.6),
    "separable": partial(canvas, "overlap", 0.25),
    "13 features": partial(clouds, 13),
    "30 features": partial(clouds, 30),
}
CURVES: dict[str, Data] = {"sinc": partial(canvas, "sinc", 0.5), "slope": slope}


def timed(run: Callable[[], Any], runs: int = 20) -> tuple[float, Any]:
    times: list[float] = []
    while len(times) < runs and sum(times) < (1.0 if len(times) < 2 else 0.04):
        began = time.process_time()
        result = run()
        times.append(time.process_time() - began)
    return min(times), result


def libsvm_kernel(kernel: Kernel) -> dict[str, Any]:
    return {"kernel": kernel.name, "gamma": getattr(kernel, "gamma", 1.0)}


def compare(shapes: dict[str, Data], regress: bool, sizes: list[int], seed: int) -> None:
    """One row for each shape and size. C takes turns, so that every kernel meets every C."""
    ours = partial(fit_regressor, epsilon=0.5) if regress else fit_classifier
    theirs = partial(SVR, epsilon=0.5) if regress else SVC
    print(f"{'':18}", *(f"{kernel!r:>26}" for kernel in KERNELS))
    groups: dict[str, list[float]] = {}
    for row, (size, name) in enumerate(product(sizes, shapes)):
        x, y = shapes[name](size, seed + row)
        ratios = groups.setdefault("many features" if x.shape[1] > 2 else "on the canvas", [])
        print(f"{name:12}{size:6}", end="")
        for column, kernel in enumerate(KERNELS):
            C = COSTS[(seed + row + column) % len(COSTS)]
            seconds, solution = timed(partial(ours, x, y, kernel, C))
            assert solution.converged
            peer = theirs(C=C, **libsvm_kernel(kernel))
            ratios.append(timed(partial(peer.fit, x, y))[0] / seconds)
            print(f"   C={C:<3} {seconds * 1e3:7.2f} ms {ratios[-1]:6.1f}×", end="", flush=True)
        print()
    for group, ratios in (groups | {"all": list(chain(*groups.values()))}).items():
        mean = statistics.geometric_mean(ratios)
        print(f"{group}: geometric mean {mean:.1f}×, worst {min(ratios):.1f}×")


def cubic(seed: int) -> None:
    x, y = CLASSES["overlap"](200, seed)
    seconds, solution = timed(partial(fit_classifier, x, y, Polynomial(3), 100))
    peer = SVC(C=100, kernel="poly", degree=3, gamma=1, coef0=1, max_iter=2_000_000)
    with warnings.catch_warnings(action="ignore"):
        peer_seconds = timed(partial(peer.fit, x, y))[0]
    print(f"{seconds * 1e3:.2f} ms, {peer_seconds / seconds:.0f}× LIBSVM capped at 2e6 steps")
    peer_coef = np.zeros(len(y))
    peer_coef[peer.support_] = peer.dual_coef_[0]
    for name, coef, f in (
        ("ours", solution.coef, solution.decision(x)),
        ("LIBSVM", peer_coef, peer.decision_function(x)),
    ):
        primal = coef @ f / 2 + 100 * np.maximum(1 - y * f, 0).sum()
        dual = y @ coef - coef @ f / 2
        print(f"{name}: relative duality gap {abs(primal - dual) / primal:.1e}")


def drag(seed: int) -> None:
    """One of 2,000 points crosses the canvas. As in the window, the sigmoid starts cold."""
    x, y = CLASSES["overlap"](2000, seed)
    for kernel in (*KERNELS, Gaussian(), Polynomial(2), Polynomial(3), Sigmoid()):
        coef, times = fit_classifier(x, y, kernel).coef, []
        for place in np.linspace(2, 8, 40):
            x[0] = place
            guess = coef if kernel.is_inner_product else None
            seconds, solution = timed(partial(solve, classification(x, y, kernel, 10), guess), 1)
            coef = solution.coef
            times.append(seconds * 1e3)
        print(f"{kernel!r:36} median {np.median(times):5.2f} ms, worst {max(times):5.2f} ms")


def large(seed: int) -> None:
    x, y = CLASSES["overlap"](20_000, seed)
    for kernel in (*KERNELS, Polynomial(3)):
        tracemalloc.start()
        ticks = [time.process_time()]
        watch = partial(lambda ticks, _solver: ticks.append(time.process_time()), ticks)
        solution = solve(classification(x, y, kernel, 10), watch=watch)
        ticks.append(time.process_time())
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{kernel!r:36} {ticks[-1] - ticks[0]:5.2f} s, converged: {solution.converged}, "
            f"longest slice {np.diff(ticks).max() * 1e3:3.0f} ms, {peak / 1e6:.0f} MB allocated"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="of large, svc, svr, cubic, drag (default: all)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 200, 1000, 5000])
    options = parser.parse_args()
    parts: dict[str, Callable[[int], None]] = {
        "large": large,  # first, so that its memory includes the buffers that solves pass on
        "svc": partial(compare, CLASSES, False, options.sizes),
        "svr": partial(compare, CURVES, True, options.sizes),
        "cubic": cubic,
        "drag": drag,
    }
    engine.prepare(wait=True)
    print(f"seed {options.seed}, compiled: {engine.is_compiled()}")
    with threadpool_limits(1):
        for name in options.parts or parts:
            print(f"\n{name}")
            parts[name](options.seed)


if __name__ == "__main__":
    main()
