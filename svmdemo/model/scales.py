"""Defaults and slider ranges that suit the size of the data."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from svmdemo.model.document import Document
from svmdemo.study.box import box_around
from svmdemo.svm.kernels import KERNELS, Gaussian, Kernel, Sigmoid


class Scale(NamedTuple):
    """Sizes as the solver sees them, relative to the 0–10 canvas, where each is 1."""

    span: float
    reach: float  # of the distance from the origin, which matters to x·z
    target: float


@lru_cache(maxsize=2)
def scale_of(document: Document) -> Scale:
    box = document.home
    # Points dragged or typed far outside count, but not each small move: sliders must hold still.
    if not box.scaled(3, 3).contains(document.positions).all():
        box = box_around(document.positions)
    target = box.height / 10 if document.regression else 1.0
    if document.settings.standardize:
        return Scale(0.4, 0.2, target)
    sides = np.reshape(box, (2, 2))[: document.features]
    return Scale(float(np.ptp(sides, axis=1).max() / 10), float(np.abs(sides).max() / 10), target)


def one_digit(value: float) -> float:
    return float(f"{min(max(value, 1e-90), 1e90):.0e}")


def default_kernel(name: str, document: Document) -> Kernel:
    scale = scale_of(document)
    if name == Gaussian.name:
        return Gaussian(one_digit((2 if document.regression else 8) * scale.span**2))
    if name == Sigmoid.name:
        return Sigmoid(slope=one_digit(0.01 / scale.reach**2))
    return KERNELS[name]()


def suited(document: Document) -> Document:
    """Settings that give a meaningful first picture of data of any size and shape."""
    scale = scale_of(document)
    settings = replace(
        document.settings,
        kernel=Gaussian(one_digit((0.5 if document.regression else 1.5) * scale.span**2)),
        C=one_digit(10 * scale.target),
        epsilon=one_digit(0.5 * scale.target),
    )
    return replace(document, settings=settings)


def slider_range(parameter: str, document: Document) -> tuple[float, float]:
    """The ends of a logarithmic slider: `width`, `slope`, `C` or `epsilon`."""
    scale = scale_of(document)
    # With the linear kernel, shrinking the points tenfold takes a hundred times the C.
    unit, low, high = {
        "width": (scale.span**2, 1e-2, 1e3),
        "slope": (scale.reach**-2, 1e-4, 1.0),
        "C": (scale.target, 1e-2 * min(1, scale.span**-2), 1e4 * max(1, scale.span**-2)),
        "epsilon": (scale.target, 1e-2, 10.0),
    }[parameter]
    return _nearest_power(unit * low), _nearest_power(unit * high)


def _nearest_power(value: float) -> float:
    return 10.0 ** round(math.log10(one_digit(value)))
