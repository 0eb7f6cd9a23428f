"""The four kernels. `rows.py` evaluates them inside the solver's loop."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import ClassVar

import numpy as np

from svmdemo.language import N_, _
from svmdemo.svm import rows
from svmdemo.svm.arrays import Indices, Matrix, Points, Vector
from svmdemo.svm.checks import as_number, as_positive

MAX_DEGREE = 15


class Kernel(ABC):
    name: ClassVar[str]  # on the command line and in files
    title: ClassVar[str]
    formula: ClassVar[str]

    @abstractmethod
    def __call__(self, x: Points, z: Points) -> Matrix:
        """K(x, z), with a row for each x and a column for each z."""

    @abstractmethod
    def for_loop(self) -> tuple[int, int, float, float]:
        """The kernel, degree, factor and offset that `rows.shape_row` takes."""

    def weighted_sum(self, centres: Points, coef: Vector, points: Points) -> Vector:
        """Σ coefᵢ·K(centreᵢ, x) at each point, where Σ coef = 0."""
        return self(points, centres) @ coef

    def sum_in_blocks(self, centres: Points, coef: Vector, points: Points) -> Vector:
        """`weighted_sum`, for any number of points."""
        sums = np.empty(len(points))
        block = max(1, 100_000 // max(1, len(coef)))  # keeps each kernel matrix in the cache
        for start in range(0, len(points), block):
            part = slice(start, start + block)
            sums[part] = self.weighted_sum(centres, coef, points[part])
        return sums

    def features(self, x: Points) -> Matrix | None:
        """φ(x) with K(x, z) = φ(x)·φ(z), where a short, real φ exists."""
        return None

    def span(self, x: Points) -> Matrix | None:
        """Orthonormal columns that span all the values that f can have at x, if φ is short."""
        features = self._even_features(x)
        if features is None:
            return None
        sizes = np.abs(features).max(axis=0)
        columns = np.column_stack((np.ones(len(x)), features[:, sizes > 0] / sizes[sizes > 0]))
        vectors, strengths, _rest = np.linalg.svd(columns, full_matrices=False)
        return np.asarray(vectors[:, strengths > 1e-11 * strengths[0]])

    def _even_features(self, x: Points) -> Matrix | None:
        """Features with the same span as φ's, but none of its cancellation."""
        return self.features(_rescaled(x - x.mean(axis=0)))

    @property
    def is_inner_product(self) -> bool:
        """Whether every kernel matrix is positive semi-definite, where Σβ = 0."""
        return True


@dataclass(frozen=True)
class Linear(Kernel):
    """K(x, z) = x·z."""

    name = "linear"
    title = N_("Linear")
    formula = "x·z"

    def __call__(self, x: Points, z: Points) -> Matrix:
        return x @ z.T

    def for_loop(self) -> tuple[int, int, float, float]:
        return rows.LINEAR, 1, 1.0, 0.0

    def weighted_sum(self, centres: Points, coef: Vector, points: Points) -> Vector:
        return points @ (coef @ centres)

    def features(self, x: Points) -> Matrix:
        return x


@dataclass(frozen=True)
class Polynomial(Kernel):
    """K(x, z) = (x·z + offset)^degree."""

    degree: int = 2
    offset: float = 1.0

    name = "poly"
    title = N_("Polynomial")
    formula = "(x·z + c)^q"

    def __post_init__(self) -> None:
        degree = as_number(self.degree, _("The degree"))
        if degree not in range(1, MAX_DEGREE + 1):
            message = _("The degree must be a whole number from 1 to {limit}, not {value:g}.")
            raise ValueError(message.format(limit=MAX_DEGREE, value=degree))
        object.__setattr__(self, "degree", int(degree))
        object.__setattr__(self, "offset", as_number(self.offset, _("The offset")))

    def __call__(self, x: Points, z: Points) -> Matrix:
        return (x @ z.T + self.offset) ** self.degree

    def for_loop(self) -> tuple[int, int, float, float]:
        return rows.POLYNOMIAL, self.degree, 1.0, self.offset

    def monomials(self, dimensions: int) -> list[tuple[float, tuple[int, ...]]]:
        """Weights and powers, such that K(x, z) = Σ weight·x^powers·z^powers."""
        terms = []
        for factors in combinations_with_replacement(range(dimensions + 1), self.degree):
            counts = Counter(factors)
            ways = math.factorial(self.degree) // math.prod(map(math.factorial, counts.values()))
            if weight := ways * math.prod([self.offset] * counts[0], start=1.0):  # `**` may raise
                terms.append((weight, tuple(counts[axis + 1] for axis in range(dimensions))))
        return terms

    def features(self, x: Points) -> Matrix | None:
        if not self.is_inner_product or math.comb(x.shape[1] + self.degree, self.degree) > 500:
            return None
        weights, powers = _roots_and_powers(self, x.shape[1])
        ladder = np.ones((self.degree + 1, *x.T.shape))
        for power in range(self.degree):
            ladder[power + 1] = ladder[power] * x.T
        columns: Matrix = weights[:, None] * ladder[powers[:, 0], 0]
        for axis in range(1, x.shape[1]):
            columns *= ladder[powers[:, axis], axis]
        return columns.T

    def _even_features(self, x: Points) -> Matrix | None:
        if self.offset > 0:
            return Polynomial(self.degree).features(_rescaled(x - x.mean(axis=0)))
        return self.features(_rescaled(x))  # without the lower powers, the origin matters

    @property
    def is_inner_product(self) -> bool:
        return self.offset >= 0


def _rescaled(x: Points) -> Points:
    sizes = np.abs(x).max(axis=0)
    return x / np.where(sizes > 0, sizes, 1.0)


@lru_cache(maxsize=32)
def _roots_and_powers(kernel: Polynomial, dimensions: int) -> tuple[Vector, Indices]:
    weights, powers = zip(*kernel.monomials(dimensions), strict=True)
    return np.sqrt(weights), np.array(powers)


@dataclass(frozen=True)
class Gaussian(Kernel):
    """K(x, z) = exp(−‖x − z‖² / 2σ²), with width = σ²."""

    width: float = 8.0

    name = "rbf"
    title = N_("Gaussian")
    formula = "exp(−‖x − z‖² / 2σ²)"

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", as_positive(self.width, _("The width")))

    @property
    def gamma(self) -> float:
        return 1 / (2 * self.width)

    def __call__(self, x: Points, z: Points) -> Matrix:
        return np.exp(self._exponent(x, z))

    def for_loop(self) -> tuple[int, int, float, float]:
        return rows.GAUSSIAN, 1, -self.gamma, 0.0

    def weighted_sum(self, centres: Points, coef: Vector, points: Points) -> Vector:
        return np.expm1(self._exponent(points, centres)) @ coef

    def _exponent(self, x: Points, z: Points) -> Matrix:
        # From differences: ‖x‖² − 2x·z + ‖z‖² cancels badly far from the origin.
        squares: Matrix = np.square(x[:, 0, None] - z[:, 0], dtype=float)
        for axis in range(1, x.shape[1]):
            squares += np.square(x[:, axis, None] - z[:, axis])
        squares *= -self.gamma
        return squares


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """K(x, z) = tanh(slope·x·z + offset)."""

    slope: float = 0.01
    offset: float = -1.0

    name = "sigmoid"
    title = N_("Sigmoid")
    formula = "tanh(ν x·z + c)"

    def __post_init__(self) -> None:
        object.__setattr__(self, "slope", as_positive(self.slope, _("The slope")))
        object.__setattr__(self, "offset", as_number(self.offset, _("The offset")))

    def __call__(self, x: Points, z: Points) -> Matrix:
        return np.tanh(self.slope * (x @ z.T) + self.offset)

    def for_loop(self) -> tuple[int, int, float, float]:
        return rows.SIGMOID, 1, self.slope, self.offset

    @property
    def is_inner_product(self) -> bool:
        return False


KERNELS: dict[str, type[Kernel]] = {k.name: k for k in (Linear, Polynomial, Gaussian, Sigmoid)}
