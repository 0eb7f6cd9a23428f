"""Every change to a Document, as a pure function. A refusal is a ValueError with a sentence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from svmdemo.language import _
from svmdemo.model.document import Document, Names, Overlay, Position, new_document
from svmdemo.model.scales import default_kernel, one_digit, scale_of
from svmdemo.study.box import CANVAS, NUMBER_LINE, Box, box_around
from svmdemo.study.settings import Settings
from svmdemo.svm.arrays import Indices, Points
from svmdemo.svm.checks import as_number
from svmdemo.svm.kernels import Gaussian, Sigmoid

Which = Sequence[int] | Indices


def empty(features: int = 2, regression: bool = False) -> Document:
    home = NUMBER_LINE if features == 1 and not regression else CANVAS
    document = new_document(np.empty((0, features)), np.empty(0), regression, home)
    return choose_kernel(document, Gaussian.name) if regression else document


def as_regression(document: Document) -> Document:
    """Points on a number line, with their labels as targets."""
    return replace(
        new_document(document.x, document.y, regression=True),
        held_out=document.held_out,
        names=Names(document.names.horizontal),
        settings=replace(document.settings, C_negative=None),
    )


def add_points(document: Document, positions: Points, label: float) -> Document:
    """Add points at canvas positions. In function fitting the height is the target."""
    y = positions[:, 1] if document.regression else np.full(len(positions), float(label))
    return replace(
        document,
        x=np.vstack((document.x, positions[:, : document.features])),
        y=np.concatenate((document.y, y)),
        held_out=np.concatenate((document.held_out, np.zeros(len(y), bool))),
    )


def move_points(document: Document, which: Which, positions: Points) -> Document:
    x, y, rows = document.x.copy(), document.y, np.asarray(which, np.intp)
    x[rows] = positions[:, : document.features]
    if document.regression:
        y = y.copy()
        y[rows] = positions[:, 1]
    return replace(document, x=x, y=y)


def keep_points(document: Document, which: Which) -> Document:
    rows = np.asarray(which, np.intp)
    x, y, held_out = document.x[rows], document.y[rows], document.held_out[rows]
    return replace(document, x=x, y=y, held_out=held_out)


def delete_points(document: Document, which: Which) -> Document:
    return keep_points(document, np.delete(np.arange(len(document)), np.asarray(which, np.intp)))


def clear(document: Document) -> Document:
    return replace(keep_points(document, []), preset="", recipe=None, pins=(), probe=None)


def flip_points(document: Document, which: Which) -> Document:
    if document.regression:
        return document
    y = document.y.copy()
    y[np.asarray(which, np.intp)] *= -1
    return replace(document, y=y)


def swap_classes(document: Document) -> Document:
    """Make +1 the other class. Each class keeps its name and its C."""
    names, settings = document.names, document.settings
    if settings.C_negative is not None:
        settings = replace(settings, C=settings.C_negative, C_negative=settings.C)
    return replace(
        flip_points(document, range(len(document))),
        names=replace(names, positive=names.negative, negative=names.positive),
        settings=settings,
        recipe=None,
    )


def change_settings(document: Document, **changes: Any) -> Document:
    return with_settings(document, replace(document.settings, **changes))


def with_settings(document: Document, settings: Settings) -> Document:
    """The kernel that is put aside is remembered."""
    old, others = document.settings.kernel, document.other_kernels
    if old.name != settings.kernel.name:
        others = (*(k for k in others if k.name not in (old.name, settings.kernel.name)), old)
    return replace(document, settings=settings, other_kernels=others)


def choose_kernel(document: Document, name: str) -> Document:
    known = (document.settings.kernel, *document.other_kernels)
    kernel = next((k for k in known if k.name == name), None) or default_kernel(name, document)
    return change_settings(document, kernel=kernel)


def change_kernel(document: Document, **parameters: Any) -> Document:
    kernel: Any = document.settings.kernel
    return change_settings(document, kernel=replace(kernel, **parameters))


def standardize(document: Document, on: bool) -> Document:
    """Where this changes the units a great deal, the kernel's own scale follows."""
    changed = change_settings(document, standardize=on)
    ratio, kernel = scale_of(changed).span / scale_of(document).span, document.settings.kernel
    if 1 / 4 < ratio < 4:
        return changed
    if isinstance(kernel, Gaussian):
        kernel = Gaussian(one_digit(kernel.width * ratio**2))
    elif isinstance(kernel, Sigmoid):
        kernel = default_kernel(kernel.name, changed)
    return replace(change_settings(changed, kernel=kernel), other_kernels=())


def show_overlay(document: Document, overlay: Overlay, on: bool) -> Document:
    return replace(document, overlays=document.overlays - {overlay} | ({overlay} if on else set()))


def set_probe(document: Document, x: Sequence[float] | None) -> Document:
    if x is not None and len(x) != document.features:
        message = _("A new x needs {features} coordinates here, not {given}.")
        raise ValueError(message.format(features=document.features, given=len(x)))
    return replace(document, probe=None if x is None else tuple(as_number(v, "x") for v in x))


def fit_view(document: Document) -> Document:
    """Show the home region, and any points that have left it."""
    view = document.home
    if not view.contains(document.positions).all():
        view = view.union(box_around(document.positions))
    if document.on_number_line:
        view = view._replace(bottom=document.home.bottom, top=document.home.top)
    return replace(document, view=view)


def zoomed(document: Document, factor: float, about: Position | None = None) -> Box:
    """The view after zooming, which stops before the picture becomes meaningless."""
    view = document.view.scaled(factor, factor, about)
    ratio = view.width / document.home.width
    too_near = ratio < 1e-3 or view.width < 1e-10 * abs(view.left)
    return document.view if (too_near if factor < 1 else ratio > 1e3) else view
