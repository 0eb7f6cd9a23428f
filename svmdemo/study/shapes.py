"""Seeded families of points, sized for the 0–10 canvas."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmdemo.svm.arrays import Points, Vector
from svmdemo.svm.checks import as_number, check_count

# A shape maps each point's class and two uniform numbers to its place before the noise.
Shape = Callable[[Vector, Vector, Vector], Points]


@dataclass(frozen=True)
class Recipe:
    shape: str
    size: int
    noise: float  # the standard deviation, in canvas units
    seed: int = 1

    def __post_init__(self) -> None:
        check_count(self.size)
        as_number(self.noise, "noise")


def _polar(radius: Vector, angle: Vector) -> Points:
    return np.column_stack((radius * np.cos(angle), radius * np.sin(angle)))


def _moons(y: Vector, along: Vector, _across: Vector) -> Points:
    return 5 + y[:, None] * (_polar(np.full_like(y, 2.6), np.pi * along) - (1.3, 0.65))


def _circles(y: Vector, along: Vector, _across: Vector) -> Points:
    return 5 + _polar(np.where(y > 0, 1.5, 3.6), 2 * np.pi * along)


def _spirals(y: Vector, along: Vector, _across: Vector) -> Points:
    turn = np.sqrt(0.02 + 0.98 * along)  # the root spaces the points evenly along the arm
    return 5 + _polar(4.4 * y * turn, 3 * np.pi * turn)


def _two_clouds(y: Vector, _along: Vector, _across: Vector) -> Points:
    return np.column_stack((5 - y, 5 - 0.8 * y))


def _ellipse(y: Vector, along: Vector, across: Vector) -> Points:
    radius = np.where(y > 0, 0.2 + 0.6 * across, 1.2 + 0.35 * across)
    return _polar(radius, 2 * np.pi * along) * (2.8, 1.9)


def _sinc(_y: Vector, along: Vector, _across: Vector) -> Points:
    x = 0.3 + 9.4 * along
    return np.column_stack((x, 3 + 5 * np.sinc(0.7 * (x - 5))))


# Each shape, and the share of its points that is in class +1.
SHAPES: dict[str, tuple[Shape, float]] = {
    "moons": (_moons, 0.5),
    "circles": (_circles, 0.5),
    "spirals": (_spirals, 0.5),
    "overlap": (_two_clouds, 0.5),
    "imbalanced": (_two_clouds, 0.1),
    "ellipse": (_ellipse, 0.4),
    "sinc": (_sinc, 0.0),
}


def generate(recipe: Recipe, stream: int = 0) -> tuple[Points, Vector]:
    """The points and labels, or x and targets. Another `stream` gives an independent sample."""
    shape, share = SHAPES[recipe.shape]
    # NumPy promises that RandomState's numbers never change, so presets stay the same.
    # Drawing row by row lets a larger sample keep the points of a smaller one.
    uniform = np.random.RandomState([recipe.seed, stream, 0]).random_sample((recipe.size, 2))
    noise = np.random.RandomState([recipe.seed, stream, 1]).standard_normal((recipe.size, 2))
    y = np.where(np.diff(np.ceil(np.arange(recipe.size + 1) * share - 1e-9)) > 0, 1.0, -1.0)
    positions = shape(y, uniform[:, 0], uniform[:, 1])
    if not share:
        return positions[:, :1].round(3), (positions[:, 1] + recipe.noise * noise[:, 1]).round(3)
    return (positions + recipe.noise * noise).round(3), y
