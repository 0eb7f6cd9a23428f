"""All that a user can change and save. A Document never changes: an edit makes a new one."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from svmdemo.language import _
from svmdemo.study.box import CANVAS, NUMBER_LINE, Box, box_around
from svmdemo.study.settings import Settings
from svmdemo.study.shapes import Recipe
from svmdemo.svm import checks
from svmdemo.svm.arrays import Indices, Mask, Points, Vector
from svmdemo.svm.kernels import Kernel

MOST_PINS = 3
MOST_UNEQUAL = 6.0  # with sides further apart than this, equal axes would show only a sliver

Position = tuple[float, float]


class Overlay(StrEnum):
    SHADING = "shading"
    NUMBERS = "numbers"
    ALPHA = "alpha"  # α written beside each support vector
    ALPHA_SIZE = "alpha-size"  # circles sized by α
    SLACK = "slack"
    NORMAL = "normal"  # w, and the margin's width


@dataclass(frozen=True)
class Names:
    """The user's own words, always shown as plain text. Empty ones get our usual names."""

    horizontal: str = ""
    vertical: str = ""  # the second feature, or the target
    positive: str = ""
    negative: str = ""


@dataclass(frozen=True, eq=False)
class Document:
    x: Points  # one or two features
    y: Vector  # ±1, or the targets
    held_out: Mask  # test points, which the solver never sees
    regression: bool = False
    settings: Settings = field(default_factory=Settings)
    other_kernels: tuple[Kernel, ...] = ()  # as last set, for when they are chosen again
    names: Names = Names()
    home: Box = CANVAS  # the problem's natural extent, which sets the sliders' ranges
    view: Box = CANVAS  # what to show at least; the window's shape may show more
    overlays: frozenset[Overlay] = frozenset({Overlay.SHADING, Overlay.NUMBERS})
    hidden: bool = False  # the solution is kept secret, so that a class can predict it
    own_line: tuple[Position, Position] | None = None  # the handles of the student's line
    probe: tuple[float, ...] | None = None  # a new x to classify
    pins: tuple["Document", ...] = ()  # earlier states, whose boundaries stay as ghosts
    preset: str = ""  # the preset that this began as
    recipe: Recipe | None = None

    def __post_init__(self) -> None:
        checks.check_count(len(self.x))
        checks.as_points(self.x)
        checks.as_targets(self.y, len(self.x))
        if not self.regression:
            checks.check_labels(self.y)
        if self.features > (1 if self.regression else 2):
            raise ValueError(_("The canvas shows two features, or one feature and a target."))
        for array in (self.x, self.y, self.held_out):
            array.setflags(write=False)

    def __len__(self) -> int:
        return len(self.y)

    def __bool__(self) -> bool:
        return True

    @property
    def features(self) -> int:
        return int(self.x.shape[1])

    @property
    def on_number_line(self) -> bool:
        return self.features == 1 and not self.regression

    @cached_property
    def positions(self) -> Points:
        """Where each point is drawn."""
        if self.features == 2:
            return self.x
        return np.column_stack((self.x, self.y if self.regression else np.zeros(len(self))))

    @cached_property
    def training(self) -> Indices:
        return np.flatnonzero(~self.held_out)

    @property
    def has_equal_axes(self) -> bool:
        ratio = self.home.width / self.home.height
        return self.features == 2 and 1 / MOST_UNEQUAL <= ratio <= MOST_UNEQUAL

    @property
    def axis_names(self) -> tuple[str, str]:
        usual = ("x₁", "x₂") if self.features == 2 else ("x", "t" if self.regression else "f(x)")
        return self.names.horizontal or usual[0], self.names.vertical or usual[1]

    def same_points(self, other: "Document") -> bool:
        pairs = ((self.x, other.x), (self.y, other.y), (self.held_out, other.held_out))
        return self.regression == other.regression and all(
            mine is theirs or np.array_equal(mine, theirs) for mine, theirs in pairs
        )

    def same_problem(self, other: "Document") -> bool:
        """Whether both have the same solution."""
        return self.settings == other.settings and self.same_points(other)


def new_document(
    x: Points, y: Vector, regression: bool = False, home: Box | None = None
) -> Document:
    """A document on these points, with the view fitted to them unless `home` is given."""
    x, y = checks.as_points(x).copy(), checks.as_targets(y, len(x)).copy()
    if home is None:
        home = box_around(x if x.shape[1] == 2 else np.column_stack((x, y)))
        if x.shape[1] == 1 and not regression:
            home = home._replace(bottom=NUMBER_LINE.bottom, top=NUMBER_LINE.top)
    document = Document(x, y, np.zeros(len(y), bool), regression, home=home, view=home)
    return (
        replace(document, overlays=document.overlays | {Overlay.SLACK}) if regression else document
    )
