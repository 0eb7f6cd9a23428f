"""φ written out, in the order that lectures use."""

import math
from typing import NamedTuple

import numpy as np

from svmdemo.study.words import number
from svmdemo.svm.arrays import Points, Vector
from svmdemo.svm.kernels import Kernel, Linear, Polynomial

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Term(NamedTuple):
    """One coordinate of φ: √weight·x^powers."""

    weight: float
    powers: tuple[int, ...]

    def __call__(self, x: Points) -> Vector:
        values: Vector = math.sqrt(self.weight) * np.prod(x**self.powers, axis=1)
        return values

    @property
    def name(self) -> str:
        letters = ("x₁", "x₂") if len(self.powers) == 2 else ("x",)
        product = "".join(
            letter + (str(power).translate(SUPERSCRIPTS) if power > 1 else "")
            for letter, power in zip(letters, self.powers, strict=True)
            if power
        )
        root = number(math.sqrt(self.weight))
        exact = math.isclose(float(f"{math.sqrt(self.weight):.4g}") ** 2, self.weight)
        factor = root if exact else f"√{number(self.weight)}"
        return factor if not product else product if factor == "1" else f"{factor}·{product}"


def monomials_of(kernel: Kernel, features: int) -> list[Term] | None:
    """None unless the kernel is a polynomial. With a negative offset, some weights are negative."""
    kernel = Polynomial(1, 0) if isinstance(kernel, Linear) else kernel
    if not isinstance(kernel, Polynomial):
        return None

    def order(term: Term) -> tuple[int, bool, int]:
        # (x₁², √2·x₁x₂, x₂²), but (1, √2·x₁, √2·x₂, √2·x₁x₂, x₁², x₂²).
        pure = bool(kernel.offset) and term.powers in ((2, 0), (0, 2))
        return sum(term.powers), pure, -term.powers[0]

    return sorted((Term(*each) for each in kernel.monomials(features)), key=order)


def feature_map(kernel: Kernel, features: int) -> list[Term] | None:
    """The coordinates of φ, if they are real and finite in number."""
    return monomials_of(kernel, features) if kernel.is_inner_product else None
