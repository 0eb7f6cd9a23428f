"""Seeded random problems, from the ordinary to the absurd."""

import math

import numpy as np

from svmdemo import Gaussian, Linear, Polynomial, Sigmoid
from svmdemo.svm.problem import classification, regression


def overlapping(size, seed=0, features=2):
    y = np.resize([1.0, -1.0], size)
    return 5 + y[:, None] + np.random.default_rng(seed).normal(0, 1.3, (size, features)), y


def random_problem(seed, wild=False, most=25):
    """Wild ones range over many powers of ten in scale, offset, C and the kernel's parameters."""
    rng = np.random.default_rng(seed)

    def power(low, high, wild_low, wild_high):
        return 10 ** (rng.uniform(wild_low, wild_high) if wild else rng.uniform(low, high))

    def sometimes(chance=0.3):
        return rng.random() < chance

    size, features = rng.integers(2, most + 1), rng.choice([1, 2, 2, 2, 3, 7])
    x = rng.uniform(0, 10, (size, features))
    trend = (x - 5) @ rng.normal(size=features) + rng.choice([0, 1, 10]) * rng.normal(size=size)
    if sometimes():
        x = np.round(x / rng.choice([1, 3]))
    if sometimes(0.2):
        x = x[rng.integers(0, size, size)]
    scale = power(0, 0, -8, 8) if sometimes() else 1.0
    x = x * scale * (power(0, 0, -3, 3) ** np.arange(features) if sometimes(0.1) else 1)
    x = x + (scale * power(0, 0, 0, 7) if sometimes(0.15) else 0)
    kernel = [
        Linear(),
        Polynomial(
            rng.integers(1, 16 if wild and sometimes() else 4), rng.choice([1, 1, 0, 5, -1])
        ),
        Gaussian(power(-1, 2, -4, 9) * (scale**2 if sometimes(0.7) else 1)),
        Sigmoid(power(-3, 0, -6, 2), rng.choice([-1, 0, 1])),
    ][rng.choice([0, 0, 1, 1, 2, 2, 3])]
    C = power(-2, 3, -14, 14)
    if sometimes():
        C = (C, math.inf if wild and sometimes() else C * power(-1, 1, -3, 3))
    elif wild and sometimes(0.2):
        C = math.inf
    if sometimes():
        unit = power(0, 0, -12, 12) if sometimes() else 1.0
        targets = (np.round(trend) if sometimes() else trend) + sometimes() * power(0, 1, 0, 6)
        return regression(x, targets * unit, kernel, C, rng.choice([0, 0.5, 0.5, 3]) * unit)
    y = np.where(trend > 0, 1, -1)
    y[0] = -y[-1] if abs(y.sum()) == size else y[0]
    return classification(x, y, kernel, C)
