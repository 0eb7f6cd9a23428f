"""All that decides the machine, besides the points."""

import math
from dataclasses import dataclass, field

from svmdemo.svm.checks import as_epsilon, as_positive
from svmdemo.svm.kernels import Kernel, Linear


@dataclass(frozen=True)
class Settings:
    kernel: Kernel = field(default_factory=Linear)
    C: float = 10.0
    C_negative: float | None = None  # class −1's own C, which makes `C` that of class +1
    hard_margin: bool = False  # C is kept, for when the margin is soft again
    epsilon: float = 0.5
    standardize: bool = False

    def __post_init__(self) -> None:
        as_positive(self.C, "C")
        as_epsilon(self.epsilon)
        if self.C_negative is not None:
            as_positive(self.C_negative, "C")

    @property
    def costs(self) -> tuple[float, float]:
        """(C₊, C₋), as the solver takes them."""
        if self.hard_margin:
            return math.inf, math.inf
        return self.C, self.C if self.C_negative is None else self.C_negative
